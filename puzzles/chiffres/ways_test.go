package chiffres

import (
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestCountingEveryTargetAgreesWithListingEach(t *testing.T) {
	for _, test := range []struct {
		rules  Rules
		tiles  []int
		stride int
	}{
		{Rules{MinTarget: 1, MaxTarget: 60}, []int{7}, 1},
		{Rules{MinTarget: 1, MaxTarget: 60}, []int{2, 2, 4, 1}, 1},
		{Rules{MinTarget: 1, MaxTarget: 90}, []int{3, 5, 5, 7, 7}, 1},
		{Rules{MaxProduct: 500}, []int{1, 2, 3, 6, 25}, 3},
		{Standard, []int{3, 5, 6, 6, 7, 100}, 79},
	} {
		rules := testenv.Must(test.rules.Resolve())
		counts := testenv.Must(test.rules.CountWays(t.Context(), test.tiles...))
		for target := rules.MinTarget; target <= rules.MaxTarget; target += test.stride {
			listed := testenv.Must(Puzzle{test.tiles, target, rules}.Solutions())
			if got := counts[target-rules.MinTarget]; got != len(listed) {
				t.Errorf("%v → %d: counted %d, and listed %d", test.tiles, target, got, len(listed))
			}
		}
	}
}

func TestDealsHaveTheWaysAskedFor(t *testing.T) {
	for seed, ways := range [][2]int{{1, 1}, {2, 5}, {0, 0}, {200, 1000}} {
		p := testenv.Must(Standard.Deal(seed, Ways(ways[0], ways[1]), Large(1)))
		g := testenv.Must(ParseGame(testenv.Must(NewGame(p, Ways(ways[0], ways[1]))).Text()))
		g.NewProblem()
		for _, dealt := range []Puzzle{p, g.Puzzle()} {
			if n := len(testenv.Must(dealt.Solutions())); n < ways[0] || n > ways[1] {
				t.Errorf("%v has %d solutions, want %v", dealt, n, ways)
			}
		}
		if large := slices.DeleteFunc(p.Tiles, func(tile int) bool { return !IsLarge(tile) }); len(large) != 1 {
			t.Errorf("the large tiles are %v", large)
		}
	}
	for want, rules := range map[string]Rules{"at most 6 tiles, not 7": {Tiles: 7}, "has 500..600 solutions": {Tiles: 2}} {
		if _, err := rules.Deal(1, Ways(500, 600)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that holds %q", err, want)
		}
	}
	if _, err := Standard.Deal(1, Ways(3, 2)); err == nil {
		t.Error("a range that runs backwards is taken")
	}
}

func BenchmarkCountWays(b *testing.B) {
	for seed := 0; b.Loop(); seed++ {
		testenv.Must(Standard.CountWays(b.Context(), testenv.Must(Standard.Deal(seed%20)).Tiles...))
	}
}
