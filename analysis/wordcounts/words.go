package wordcounts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/collation"
	"puzzlebook/internal/number"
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
	found, s, err := tallyKinds(b, func(p wordsearch.Placement) int { return p.Length }, present.Labelled("Words by length", options))
	if err != nil {
		return Breakdown{}, err
	}
	result := newBreakdown(b, "Letters in the word", "length")
	result.logScale = true
	if len(found) == 0 {
		return result, nil
	}
	lengths, weights := slices.Sorted(maps.Keys(found)), s.weights()
	longest := lengths[len(lengths)-1]
	for length := lengths[0]; length <= longest; length++ {
		expected := weights[length] * s.copies(length)
		result.Groups = append(result.Groups, Group{strconv.Itoa(length), found[length].summary(b.Seeds.Len()), expected})
	}
	top := slices.MaxFunc(result.Groups, byMean)
	result.stressed = []int{slices.Index(result.Groups, top)}
	result.findings = []string{
		fmt.Sprintf("Words of length %s make up %s of all words found.", top.Name, number.Percent(top.Words.Mean/totalMean(result.Groups))),
		fmt.Sprintf("The greatest length is %s, reached on %s of %s.",
			number.Of(longest, "letter"), number.Count(found[longest].atLeast[0]), number.Of(b.Seeds.Len(), "board")),
	}
	return result, nil
}

// ByDirection counts the words that run in each direction, clockwise from N.
func ByDirection(b Boards, options ...sweep.Option) (Breakdown, error) {
	way := func(p wordsearch.Placement) wordsearch.Direction { return p.Direction }
	found, s, err := tallyKinds(b, way, present.Labelled("Words by direction", options))
	if err != nil {
		return Breakdown{}, err
	}
	result := newBreakdown(b, "Direction of reading", "direction")
	weights := s.weights()
	var diagonal, expectedDiagonal float64
	for _, direction := range wordsearch.AllDirections() {
		g := Group{direction.String(), found[direction].summary(b.Seeds.Len()), s.expected(weights, direction)}
		if dRow, dColumn := direction.Step(); dRow != 0 && dColumn != 0 {
			result.stressed = append(result.stressed, len(result.Groups))
			diagonal, expectedDiagonal = diagonal+g.Words.Mean, expectedDiagonal+g.Expected
		}
		result.Groups = append(result.Groups, g)
	}
	if len(found) > 0 {
		result.title = "The four diagonal directions hold " + number.Percent(diagonal/totalMean(result.Groups)) + " of the words"
		const sentence = "The four diagonal directions hold %s of the words; by the room that they offer, theory gives them %s."
		result.findings = []string{fmt.Sprintf(sentence,
			number.Percent(diagonal/totalMean(result.Groups)), number.Percent(expectedDiagonal/s.expected(weights)))}
	}
	return result, nil
}

// Commonest returns the n words with the most copies. Ties go in alphabetical order.
func Commonest(b Boards, n int, options ...sweep.Option) (Breakdown, error) {
	if n < 1 {
		return Breakdown{}, fmt.Errorf("ask for at least 1 of the commonest words, not %d", n)
	}
	found, s, err := tallyKinds(b, func(p wordsearch.Placement) string { return p.Word }, present.Labelled("Commonest words", options))
	if err != nil {
		return Breakdown{}, err
	}
	result := newBreakdown(b, "Word", "word")
	if len(found) == 0 {
		return result, nil
	}
	totals := map[string]int{}
	for w, c := range found {
		for _, boards := range c.atLeast {
			totals[w] += boards
		}
	}
	ranked := slices.SortedFunc(maps.Keys(found), func(v, w string) int { return cmp.Or(totals[w]-totals[v], collation.Compare(v, w)) })
	shown := ranked[:min(n, len(ranked))]
	expected := s.expectedCopies(shown)
	for _, w := range shown {
		result.Groups = append(result.Groups, Group{w, found[w].summary(b.Seeds.Len()), expected[w]})
	}
	top, verb := present.Leaders(ranked, func(v, w string) int { return totals[v] - totals[w] }), "is"
	if len(top) > 1 {
		verb = "are"
	}
	commonest := fmt.Sprintf("Of the %s that turned up, the commonest %s %s, found %s.",
		number.Of(len(found), "different word"), verb, present.Few(top, strconv.Quote), number.Of(totals[top[0]], "time"))
	times := roughly(expected[top[0]] * float64(b.Seeds.Len()))
	result.findings = []string{commonest, fmt.Sprintf("Theory for %v has %q found about %s times.", b.Letters, top[0], times)}
	result.title = fmt.Sprintf("No word is commoner than %q, found %s where theory gives %s",
		top[0], number.Of(totals[top[0]], "time"), times)
	result.stressed = []int{0}
	if b.Letters == nil {
		result.title = fmt.Sprintf("Luck puts %q first, found %s where any word of its length expects %s",
			top[0], number.Of(totals[top[0]], "time"), times)
		const luck = "With uniform letters all words of %s are equally likely, so luck decides their order: " +
			"each should be found about %s times."
		result.findings = []string{fmt.Sprintf(luck, number.Of(utf8.RuneCountInString(top[0]), "letter"), times), commonest}
	}
	return result, nil
}
