package wordcounts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/base/number"
	"puzzlebook/puzzles/wordsearch"
)

const noWords = "No word was found."

func totalMean(groups []Group) (total float64) {
	for _, g := range groups {
		total += g.Words.Mean
	}
	return total
}

// ByLength counts the words of each length, from the shortest found to the longest.
func ByLength(b Boards, options ...sweep.Option) (Breakdown, error) {
	found, counter, err := tallyKinds(b, func(p wordsearch.Placement) int { return p.Length }, present.Labelled("Words by length", options))
	if err != nil {
		return Breakdown{}, err
	}
	result := Breakdown{Scope: b.String(), title: "Words by length", axis: "Letters in the word", column: "length", logScale: true, findings: []string{noWords}}
	if len(found) == 0 {
		return result, nil
	}
	lengths, words := slices.Sorted(maps.Keys(found)), counter.Lengths()
	longest := lengths[len(lengths)-1]
	for length := lengths[0]; length <= longest; length++ {
		expected := float64(words[length]) * expectedCopies(counter, length)
		result.Groups = append(result.Groups, Group{strconv.Itoa(length), found[length].summary(b.Seeds.Len()), expected})
	}
	top := slices.MaxFunc(result.Groups, byMean)
	result.findings = []string{
		fmt.Sprintf("Words of length %s make up %s of all words found.", top.Name, number.Percent(top.Words.Mean/totalMean(result.Groups))),
		fmt.Sprintf("The greatest length is %s, reached on %s of %s.", number.Of(longest, "letter"), number.Count(found[longest].atLeast[0]), number.Of(b.Seeds.Len(), "board")),
	}
	return result, nil
}

// ByDirection counts the words that run in each direction, clockwise from N.
func ByDirection(b Boards, options ...sweep.Option) (Breakdown, error) {
	found, counter, err := tallyKinds(b, func(p wordsearch.Placement) wordsearch.Direction { return p.Direction }, present.Labelled("Words by direction", options))
	if err != nil {
		return Breakdown{}, err
	}
	result := Breakdown{Scope: b.String(), title: "Words by direction", axis: "Direction of reading", column: "direction", findings: []string{noWords}}
	var diagonal, expectedDiagonal float64
	for _, direction := range wordsearch.AllDirections() {
		g := Group{direction.String(), found[direction].summary(b.Seeds.Len()), expectedWords(counter, direction)}
		if dRow, dColumn := direction.Step(); dRow != 0 && dColumn != 0 {
			diagonal, expectedDiagonal = diagonal+g.Words.Mean, expectedDiagonal+g.Expected
		}
		result.Groups = append(result.Groups, g)
	}
	if len(found) > 0 {
		result.findings = []string{fmt.Sprintf("The four diagonal directions hold %s of the words; by the room that they offer, theory gives them %s.",
			number.Percent(diagonal/totalMean(result.Groups)), number.Percent(expectedDiagonal/expectedWords(counter)))}
	}
	return result, nil
}

// Commonest returns the n words with the most copies. Ties go in alphabetical order.
func Commonest(b Boards, n int, options ...sweep.Option) (Breakdown, error) {
	if n < 1 {
		return Breakdown{}, fmt.Errorf("ask for at least 1 of the commonest words, not %d", n)
	}
	type word struct {
		text   string
		length int
	}
	found, counter, err := tallyKinds(b, func(p wordsearch.Placement) word { return word{p.Word, p.Length} }, present.Labelled("Commonest words", options))
	if err != nil {
		return Breakdown{}, err
	}
	result := Breakdown{Scope: b.String(), title: "The commonest words", axis: "Word", column: "word", findings: []string{noWords}}
	if len(found) == 0 {
		return result, nil
	}
	totals := map[word]int{}
	for w, c := range found {
		for _, boards := range c.atLeast {
			totals[w] += boards
		}
	}
	ranked := slices.SortedFunc(maps.Keys(found), func(v, w word) int { return cmp.Or(totals[w]-totals[v], strings.Compare(v.text, w.text)) })
	for _, w := range ranked[:min(n, len(ranked))] {
		result.Groups = append(result.Groups, Group{w.text, found[w].summary(b.Seeds.Len()), expectedCopies(counter, w.length)})
	}
	top := ranked[0]
	result.findings = []string{
		fmt.Sprintf("With uniform letters all words of %s are equally likely, so luck decides their order: each should be found about %s times.",
			number.Of(top.length, "letter"), roughly(result.Groups[0].Expected*float64(b.Seeds.Len()))),
		fmt.Sprintf("Of the %s that turned up, the commonest is %q, found %s.", number.Of(len(found), "different word"), top.text, number.Of(totals[top], "time")),
	}
	return result, nil
}
