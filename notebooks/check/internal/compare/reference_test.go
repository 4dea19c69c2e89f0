package compare

import (
	"slices"
	"testing"

	"puzzlebook/puzzles/wordsearch"
)

// The lesson must not teach other rules than the engine plays by.
func TestWordsAgreeWithTheEngine(t *testing.T) {
	dictionary := wordsearch.English().Words()
	for seed := range 20 {
		var want []string
		for _, placement := range wordsearch.NewBoard(seed).Solve(wordsearch.English()).Words {
			want = append(want, placement.Word)
		}
		if got := slices.Sorted(slices.Values(Words(MakeBoard(seed), dictionary))); !slices.Equal(got, want) {
			t.Errorf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}
