package wordsearch

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/testenv"
)

func TestLettersComeAsOftenAsAsked(t *testing.T) {
	f := testenv.Must(NewFrequencies("test", map[string]float64{"A": 1, "a": 2, "é": 1, "z": 0}))
	text := testenv.Must(f.Board(1, 200, 200)).Text()
	if share := float64(strings.Count(text, "a")) / 40_000; math.Abs(share-0.75) > 0.01 || strings.Trim(text, "aé/") != "" {
		t.Errorf("a has a share of %v, on the board %.30s", share, text)
	}
	if got := testenv.Must(EnglishFrequencies().Board(63, 2, 5)).Text(); got != "oaeet/tehid" { // what a seed gives is promised
		t.Errorf("seed 63 gives %s", got)
	}
	if got := testenv.Must((*Frequencies)(nil).Board(63, 10, 10)).Text(); got != NewBoard(63).Text() {
		t.Errorf("no frequencies give %s", got)
	}
	for _, weights := range []map[string]float64{nil, {"ab": 1}, {"?": 1}, {"a": -1}, {"a": math.NaN()}, {"a": math.Inf(1)}} {
		if _, err := NewFrequencies("", weights); err == nil {
			t.Errorf("%v is taken", weights)
		}
	}
}

func TestChancesFollowFoldedLetters(t *testing.T) {
	f := testenv.Must(NewFrequencies("", map[string]float64{"e": 1, "é": 1, "s": 1, "ß": 1}))
	var got []string
	f.EachChance(NewDictionary("", "esse", "see", "sea", "es").With(FoldAccents()), func(word string, length int, chance float64) {
		got = append(got, fmt.Sprint(word, " ", length, " ", 1/chance))
	})
	if diff := cmp.Diff([]string{"esse 3 16", "esse 4 64", "see 3 16"}, got); diff != "" {
		t.Error(diff)
	}
}
