package chiffres_test

import (
	"slices"
	"sync"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

func TestReachAgreesWithPlainSearch(t *testing.T) {
	random := seeded(3)
	ranges := [][2]int{
		{100, 999}, {1, 63}, {64, 64}, {1, 2000}, {5000, 10_111}, {9000, 12_000}, {130_000, 135_000}, {995_000, chiffres.MaxTarget},
	}
	for _, maxProduct := range []int{0, 300, chiffres.HandheldCap} {
		// Sets of every size share each surveyor, and so what it remembers.
		var surveyors []*chiffres.Surveyor
		for _, r := range ranges {
			rules := chiffres.Rules{MinTarget: r[0], MaxTarget: r[1], MaxProduct: maxProduct}
			surveyors = append(surveyors, testenv.Must(chiffres.NewSurveyor(rules)))
		}
		for _, size := range append(slices.Repeat([]int{1, 2, 3, 4, 5}, 12), 6, 6) {
			tiles := randomTiles(random, size)
			fewest := plainFewest(tiles, maxProduct)
			for _, surveyor := range surveyors {
				compareReach(t, testenv.Must(surveyor.Reach(tiles...)), fewest)
			}
		}
	}
}

// Random tiles seldom need this step, and the sweep has a loop just for it.
func TestReachDividesAFewTilesByTheRest(t *testing.T) {
	for _, tiles := range [][]int{{1, 7, 9, 9}, {25, 50, 75, 100}} {
		compareReach(t, testenv.Must(chiffres.Rules{MinTarget: 1, MaxTarget: 63}.Reach(tiles...)), plainFewest(tiles, 0))
	}
}

func compareReach(t *testing.T, got chiffres.Reach, fewest map[int]int) {
	t.Helper()
	var made, missed []int
	var needing [chiffres.MaxTiles + 1]int
	for target := got.Rules.MinTarget; target <= got.Rules.MaxTarget; target++ {
		want := fewest[target]
		if got.TilesNeeded(target) != want {
			t.Fatalf("%v under %v: %d needs %d tiles, want %d", got.Tiles, got.Rules, target, got.TilesNeeded(target), want)
		}
		if want == 0 {
			missed = append(missed, target)
		} else {
			made = append(made, target)
			needing[want]++
		}
	}
	if !slices.Equal(got.Targets(), made) || !slices.Equal(got.Missed(), missed) || got.Count() != len(made) {
		t.Fatalf("%v: want %d made and %d missed", got, len(made), len(missed))
	}
	for tiles, want := range needing {
		if got.CountNeeding(tiles) != want {
			t.Fatalf("%v: %d need %d tiles, want %d", got, got.CountNeeding(tiles), tiles, want)
		}
	}
	if got.TilesNeeded(got.Rules.MinTarget-1) != 0 || got.TilesNeeded(got.Rules.MaxTarget+1) != 0 {
		t.Fatalf("%v: a number outside the targets is made", got)
	}
}

// Seven and eight tiles are too many for the plain search, but the solver shares no search with Reach.
func TestReachAgreesWithSolveOnManyTiles(t *testing.T) {
	random := seeded(4)
	for _, tiles := range [][]int{
		{1, 1, 2, 2, 3, 3, 4, 4}, {2, 2, 4, 25, 25, 100, 100, 100}, {3, 5, 7, 8, 50, 75, 913}, {1, 2, 2, 5, 6, 9, 9},
	} {
		for _, low := range []int{100, 6000, 60_000} {
			rules := chiffres.Rules{MinTarget: low, MaxTarget: low + 899, MaxProduct: pick(random, 0, chiffres.HandheldCap)}
			reach := testenv.Must(rules.Reach(tiles...))
			for range 6 {
				target, want := low+random.IntN(900), 0
				if best := testenv.Must(chiffres.Puzzle{Tiles: tiles, Target: target, Rules: rules}.Solve()); best.Distance() == 0 {
					want = best.TilesUsed()
				}
				if got := reach.TilesNeeded(target); got != want {
					t.Errorf("%v under %v: %d needs %d tiles, but %d by the solver", tiles, rules, target, got, want)
				}
			}
		}
	}
}

func TestASharedSurveyorAnswersAlikeAfterItHasForgotten(t *testing.T) {
	testenv.Long(t)
	shared := testenv.Must(chiffres.NewSurveyor(chiffres.Standard))
	var workers sync.WaitGroup
	for worker := range uint64(2) {
		workers.Go(func() {
			// Each set of unrelated tiles adds over 80 KB, so the surveyor's memory fills up twice.
			random := seeded(worker)
			for range 1000 {
				tiles := random.Perm(300)[:6]
				for i := range tiles {
					tiles[i]++
				}
				got, want := testenv.Must(shared.Reach(tiles...)), testenv.Must(chiffres.Standard.Reach(tiles...))
				if !slices.Equal(got.Missed(), want.Missed()) {
					t.Errorf("got %v, want %v", got, want)
				}
			}
		})
	}
	workers.Wait()
}

func TestBadRulesAreRefused(t *testing.T) {
	for cause, rules := range map[string]chiffres.Rules{
		"pool of 101 tiles is over the limit": {Pool: slices.Repeat([]int{1}, 101)},
		"draw of 9 tiles":                     {Tiles: 9},
		"pool of 2 tiles is too small":        {Pool: []int{1, 2}},
		"outside the limits 1..999999":        {MaxTarget: 1_000_000},
		"100..50 are an empty range":          {MaxTarget: 50},
		"tile -4":                             {Pool: []int{-4, 1}, Tiles: 1},
	} {
		_, err := rules.Reach(1, 2)
		wantError(t, err, chiffres.ErrIllegal, cause)
		_, err = rules.Deal(1)
		wantError(t, err, chiffres.ErrIllegal, cause)
	}
	_, err := chiffres.Standard.Reach()
	wantError(t, err, chiffres.ErrIllegal, "no tiles")
	_, err = new(chiffres.Surveyor).Reach(1)
	wantError(t, err, chiffres.ErrIllegal, "NewSurveyor")
}

// Sets of seven are settled by their parts where they can be. These tiles leave targets for every later stage.
func TestSevenTilesThatShareParts(t *testing.T) {
	rules := chiffres.Rules{MinTarget: 900, MaxTarget: 1099}
	surveyor := testenv.Must(chiffres.NewSurveyor(rules))
	for _, tiles := range [][]int{{1, 2, 2, 3, 3, 3, 7}, {2, 2, 2, 3, 3, 3, 7}, {3, 3, 3, 25, 25, 100, 100}} {
		fewest := map[int]int{}
		for target := rules.MinTarget; target <= rules.MaxTarget; target++ {
			if best := testenv.Must(chiffres.NewPuzzle(target, tiles...).Solve()); best.Distance() == 0 {
				fewest[target] = best.TilesUsed()
			}
		}
		compareReach(t, testenv.Must(surveyor.Reach(tiles...)), fewest)
	}
}
