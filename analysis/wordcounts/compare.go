package wordcounts

import (
	"errors"
	"fmt"
	"slices"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/wordsearch"
)

// BySize counts the words on square boards with each of the given sides. The size in b is not used.
func BySize(b Boards, sides []int, options ...sweep.Option) (Breakdown, error) {
	if len(sides) == 0 {
		return Breakdown{}, errors.New("give at least one board size to compare")
	}
	sides = slices.Compact(slices.Sorted(slices.Values(sides)))
	result := newBreakdown(b, "Board", "size")
	result.Scope = b.Dictionary.Name() + ", " + b.drawText()
	if sides[0] == 0 { // which Boards would take for the usual size
		return Breakdown{}, errors.New("a board cannot be 0×0")
	}
	err := result.measure(len(sides), options, func(i int) (string, Boards) {
		return fmt.Sprintf("%d×%[1]d", sides[i]), b.OfSize(sides[i], sides[i])
	})
	if err != nil {
		return Breakdown{}, err
	}
	result.findings = []string{result.contrast("on a %s board")}
	if i := slices.IndexFunc(result.Groups, func(g Group) bool { return g.Words.Max > arraySize }); i >= 0 {
		const overflow = "The smallest of these sizes to overflow the assignment's array of %d words is %s, where a board held %s."
		g := result.Groups[i]
		result.findings = append(result.findings, fmt.Sprintf(overflow, arraySize, g.Name, number.Count(int(g.Words.Max))))
	}
	return result, nil
}

// ByDictionary counts the words of each dictionary on the same boards. The dictionary in b is not used.
func ByDictionary(b Boards, dictionaries []*wordsearch.Dictionary, options ...sweep.Option) (Breakdown, error) {
	if len(dictionaries) == 0 {
		return Breakdown{}, errors.New("give at least one dictionary to compare")
	}
	result := newBreakdown(b, "Dictionary", "dictionary")
	result.Scope = b.sizeText() + ", " + b.drawText()
	err := result.measure(len(dictionaries), options,
		func(i int) (string, Boards) { return dictionaries[i].Name(), b.With(dictionaries[i]) })
	if err != nil {
		return Breakdown{}, err
	}
	result.findings = []string{result.contrast("with %s")}
	return result, nil
}

// ByLetters counts the words on boards drawn with each of the frequencies, where nil stands for uniform
// letters. The letters in b are not used.
func ByLetters(b Boards, letters []*wordsearch.Frequencies, options ...sweep.Option) (Breakdown, error) {
	if len(letters) == 0 {
		return Breakdown{}, errors.New("give at least one set of letter frequencies to compare")
	}
	result := newBreakdown(b.WithLetters(nil), "Boards drawn with", "letters")
	result.theory = "these letters"
	err := result.measure(len(letters), options, func(i int) (string, Boards) { return letters[i].String(), b.WithLetters(letters[i]) })
	if err != nil {
		return Breakdown{}, err
	}
	result.findings = []string{result.contrast("with %s")}
	return result, nil
}

// measure adds a group for each of n kinds of boards. It checks them all before it counts any.
func (b *Breakdown) measure(n int, options []sweep.Option, kind func(i int) (name string, boards Boards)) error {
	searchers := make([]searcher, n)
	for i := range searchers {
		name, boards := kind(i)
		s, err := boards.searcher()
		if err != nil {
			return err
		}
		searchers[i], b.Groups = s, append(b.Groups, Group{Name: name, Expected: s.expected(s.weights())})
	}
	for i, s := range searchers {
		t, err := tallySeeds(s, present.Labelled("Counting words: "+b.Groups[i].Name, options))
		if err != nil {
			return err
		}
		b.Groups[i].Words = t.distribution().Summary()
	}
	return nil
}

// contrast says how far the groups differ. where makes a phrase of a group's name.
func (b Breakdown) contrast(where string) string {
	phrase := func(g Group) string { return figure(g.Words.Mean) + " words " + fmt.Sprintf(where, g.Name) }
	least, most := slices.MinFunc(b.Groups, byMean), slices.MaxFunc(b.Groups, byMean)
	if least == most && len(b.Groups) > 1 {
		return fmt.Sprintf("The mean is the same throughout: %s words.", figure(most.Words.Mean))
	}
	if least == most {
		return fmt.Sprintf("The mean is %s.", phrase(most))
	}
	return fmt.Sprintf("The mean runs from %s to %s.", phrase(least), phrase(most))
}
