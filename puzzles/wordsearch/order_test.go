package wordsearch

import (
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestListsAreInTheOrderOfADictionary(t *testing.T) {
	for language, want := range map[string]string{
		"":   "ångra chata émile hora ñandú nube zoe",
		"es": "ångra chata émile hora nube ñandú zoe",
		"sv": "chata émile hora ñandú nube zoe ångra",
		"cs": "ångra émile hora chata ñandú nube zoe",
	} {
		words, options := strings.Fields(want), []Option{Seed(1)}
		if language != "" {
			options = append(options, Language(language))
		}
		p, d := testenv.Must(Make(words, options...)), NewDictionary("", words...)
		var counted []string
		for _, c := range p.Board.Solve(d).Counts() {
			counted = append(counted, c.Word)
		}
		for list, got := range map[string][]string{
			"key":       wordsOf(p.Key),
			"read back": wordsOf(testenv.Must(ParsePuzzle(p.Text())).Key),
			"found":     p.Board.Solve(d).Distinct(),
			"counted":   counted,
			"remaining": wordsOf(NewGame(p.Board, d).Remaining()),
			"missing":   testenv.Must(ParseBoard("xxx")).Solve(d, options...).Missing,
		} {
			if !slices.Equal(got, words) {
				t.Errorf("language %q, %s: got %v, want %v", language, list, got, words)
			}
		}
		if !slices.IsSorted(d.With(options...).Words()) {
			t.Errorf("language %q: a binary search of the dictionary's words would fail", language)
		}
	}
}
