package wordcounts

import (
	"errors"
	"fmt"
	"slices"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/base/number"
	"puzzlebook/puzzles/wordsearch"
)

// BySize counts the words on square boards with each of the given sides. The size in b is not used.
func BySize(b Boards, sides []int, options ...sweep.Option) (Breakdown, error) {
	if len(sides) == 0 {
		return Breakdown{}, errors.New("give at least one board size to compare")
	}
	counter, err := b.OfSize(0, 0).counter()
	if err != nil {
		return Breakdown{}, err
	}
	sides = slices.Compact(slices.Sorted(slices.Values(sides)))
	counters := make([]*wordsearch.Counter, len(sides))
	for i, side := range sides {
		if counters[i], err = counter.OfSize(side, side); err != nil {
			return Breakdown{}, err
		}
	}
	result := Breakdown{Scope: b.Dictionary.Name() + ", " + b.seedText(), title: "Words by board size", axis: "Board", column: "size"}
	for i, side := range sides {
		g, err := measure(fmt.Sprintf("%d×%d", side, side), counters[i], b.Seeds, options)
		if err != nil {
			return Breakdown{}, err
		}
		result.Groups = append(result.Groups, g)
	}
	result.findings = []string{result.contrast("on a %s board")}
	if i := slices.IndexFunc(result.Groups, func(g Group) bool { return g.Words.Max > arraySize }); i >= 0 {
		result.findings = append(result.findings, fmt.Sprintf("The smallest of these sizes to overflow the assignment's array of %d words is %s, where a board held %s.",
			arraySize, result.Groups[i].Name, number.Count(int(result.Groups[i].Words.Max))))
	}
	return result, nil
}

// ByDictionary counts the words of each dictionary on the same boards. The dictionary in b is not used.
func ByDictionary(b Boards, dictionaries []*wordsearch.Dictionary, options ...sweep.Option) (Breakdown, error) {
	if len(dictionaries) == 0 {
		return Breakdown{}, errors.New("give at least one dictionary to compare")
	}
	rows, columns := b.size()
	result := Breakdown{Scope: fmt.Sprintf("%d×%d boards, %s", rows, columns, b.seedText()), title: "Words by dictionary", axis: "Dictionary", column: "dictionary"}
	for _, d := range dictionaries {
		counter, err := b.With(d).counter()
		if err != nil {
			return Breakdown{}, err
		}
		g, err := measure(d.Name(), counter, b.Seeds, options)
		if err != nil {
			return Breakdown{}, err
		}
		result.Groups = append(result.Groups, g)
	}
	result.findings = []string{result.contrast("with %s")}
	return result, nil
}

func measure(name string, counter *wordsearch.Counter, seeds sweep.Range, options []sweep.Option) (Group, error) {
	t, err := tallySeeds(counter, seeds, present.Labelled("Counting words: "+name, options))
	return Group{name, t.distribution().Summary(), expectedWords(counter)}, err
}

// contrast says how far the groups differ. where makes a phrase of a group's name.
func (b Breakdown) contrast(where string) string {
	phrase := func(g Group) string { return figure(g.Words.Mean) + " words " + fmt.Sprintf(where, g.Name) }
	least, most := slices.MinFunc(b.Groups, byMean), slices.MaxFunc(b.Groups, byMean)
	if least == most {
		return fmt.Sprintf("The mean is %s.", phrase(most))
	}
	return fmt.Sprintf("The mean runs from %s to %s.", phrase(least), phrase(most))
}
