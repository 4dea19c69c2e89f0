package chiffres

import (
	"maps"
	"slices"
	"testing"

	engine "puzzlebook/puzzles/chiffres"
)

// The lesson must not teach other rules than the engine plays by.
func TestReachAgreesWithTheSolver(t *testing.T) {
	tiles := []int{3, 7, 7, 50}
	fewest := Reach(tiles)
	for target := 1; target <= 500; target++ {
		s, err := engine.NewPuzzle(target, tiles...).Solve()
		if err != nil || distanceTo(Nearest(tiles, target), target) != s.Distance() || fewest[s.Value] != s.TilesUsed() {
			t.Errorf("%d: the solver gives %v, %v; the model reaches %v", target, s, err, slices.Sorted(maps.Keys(fewest)))
		}
	}
}
