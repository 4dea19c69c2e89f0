package chiffres_test

import (
	"math"
	"slices"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

func TestSeedsKeepTheirDeals(t *testing.T) {
	for want, got := range map[string]chiffres.Puzzle{
		"2 7 7 10 10 100 -> 889": testenv.Must(chiffres.Standard.Deal(1)),
		"4 6 7 8 25 50 -> 595":   testenv.Must(chiffres.Standard.Deal(-7)),
		"1 6 6 8 10 100 -> 595":  testenv.Must(chiffres.Standard.Deal(1, chiffres.Large(1), chiffres.Needing(4))),
		"6 25 25 75 75 100 -> 753; pool 28": testenv.Must(chiffres.Rules{Pool: chiffres.Pool28()}.Deal(
			2, chiffres.Large(5), chiffres.Solvable())),
	} {
		if got.Text() != want {
			t.Errorf("dealt %q, want %q", got.Text(), want)
		}
	}
}

func countLarge(tiles []int) int {
	return len(slices.DeleteFunc(slices.Clone(tiles), func(tile int) bool { return !chiffres.IsLarge(tile) }))
}

func TestDealsMeetTheirConditions(t *testing.T) {
	for seed := range 90 {
		large, needing := 1+seed%4, 1+seed%6
		p := testenv.Must(chiffres.Standard.Deal(seed, chiffres.Large(large), chiffres.Needing(needing), chiffres.Solvable()))
		if best := testenv.Must(p.Solve()); countLarge(p.Tiles) != large || best.Distance() != 0 || best.TilesUsed() != needing {
			t.Errorf("want %d large tiles and %d needed, got\n%v", large, needing, best)
		}
		pool := chiffres.Pool24()
		for _, tile := range p.Tiles {
			i := slices.Index(pool, tile)
			if i < 0 {
				t.Fatalf("%v is not from the pool", p)
			}
			pool = slices.Delete(pool, i, i+1)
		}
	}
}

func TestSolvableChangesOnlyAnUnsolvableDeal(t *testing.T) {
	changed := 0
	for seed := range 100 {
		plain := testenv.Must(chiffres.Standard.Deal(seed, chiffres.Large(0)))
		solvable := testenv.Must(chiffres.Standard.Deal(seed, chiffres.Large(0), chiffres.Solvable()))
		same := plain.Text() == solvable.Text()
		if testenv.Must(solvable.Solve()).Distance() != 0 || same != (testenv.Must(plain.Solve()).Distance() == 0) {
			t.Errorf("seed %d deals %v, and %v when solvable", seed, plain, solvable)
		}
		if !same {
			changed++
		}
	}
	if changed == 0 {
		t.Error("no deal was unsolvable, so the test shows nothing")
	}
}

func TestDealsAreFair(t *testing.T) {
	const deals = 12_000
	tiles, targets := map[int]int{}, map[int]int{}
	for seed := range deals {
		p := testenv.Must(chiffres.Standard.Deal(seed))
		targets[p.Target]++
		for _, tile := range p.Tiles {
			tiles[tile]++
		}
	}
	for _, tile := range chiffres.Pool24() {
		want := deals / 2.0
		if chiffres.IsLarge(tile) {
			want /= 2
		}
		if math.Abs(float64(tiles[tile])-want) > 4*math.Sqrt(want) {
			t.Errorf("tile %d was dealt %d times, want about %v", tile, tiles[tile], want)
		}
	}
	if len(targets) != 900 || targets[100] == 0 || targets[999] == 0 {
		t.Errorf("%d different targets were dealt, want all of 100..999", len(targets))
	}
}

func TestImpossibleConditionsAreRefused(t *testing.T) {
	for cause, conditions := range map[string][]chiffres.Condition{
		"0..4 large tiles, not 5":  {chiffres.Large(5)},
		"0..4 large tiles, not -1": {chiffres.Large(-1)},
		"1..6 of them, not 7":      {chiffres.Needing(7)},
		"needs exactly 1 tile":     {chiffres.Large(0), chiffres.Needing(1)},
	} {
		_, err := chiffres.Standard.Deal(1, conditions...)
		wantError(t, err, chiffres.ErrIllegal, cause)
	}
}
