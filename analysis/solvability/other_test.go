package solvability_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"puzzlebook/analysis/solvability"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

var nearly = cmpopts.EquateApprox(1e-9, 1e-9)

func TestTileWorthsAgreeWithSolvingEachPuzzle(t *testing.T) {
	plain, solved := solveEach(small, everyDraw(small)), func(s chiffres.Solution) bool { return s.Distance() == 0 }
	var want []solvability.TileRow
	for _, tile := range slices.Compact(slices.Clone(small.Pool)) {
		want = append(want, solvability.TileRow{
			Tile:    tile,
			With:    plain.of(solved, func(s chiffres.Solution) bool { return slices.Contains(s.Puzzle.Tiles, tile) }),
			Without: plain.of(solved, func(s chiffres.Solution) bool { return !slices.Contains(s.Puzzle.Tiles, tile) }),
		})
	}
	if diff := cmp.Diff(want, testenv.Must(solvability.ByTile(small)).Rows, nearly); diff != "" {
		t.Error(diff)
	}
}

func TestDifficultyAgreesWithListingSolutions(t *testing.T) {
	rules := small
	rules.MaxTarget = 60
	var dealt [][]int
	for item := range 30 {
		dealt = append(dealt, testenv.Must(rules.Deal(sweep.Seed(5, item))).Tiles)
	}
	for draws, sets := range map[int][][]int{solvability.EverySet: everyDraw(rules), len(dealt): dealt} {
		got, all := testenv.Must(solvability.BySolutions(rules, draws, 5)), sweep.Distribution{}
		for _, row := range got.Rows {
			var counts sweep.Distribution
			for _, tiles := range sets {
				counts.Add(len(testenv.Must(chiffres.Puzzle{Tiles: tiles, Target: row.Target, Rules: rules}.Solutions())))
			}
			all.Merge(counts)
			if diff := cmp.Diff(counts.Summary(), row.Solutions, nearly); diff != "" {
				t.Errorf("target %d: %s", row.Target, diff)
			}
		}
		if diff := cmp.Diff(all, got.Puzzles); diff != "" || len(got.Rows) != 21 {
			t.Errorf("%d targets: %s", len(got.Rows), diff)
		}
		if doubts := strings.Contains(got.String(), "cannot tell"); doubts == got.Exact {
			t.Errorf("the findings of %d draws are %q", draws, got.Findings())
		}
		testenv.Must(got.MIMEBundle())
	}
	if _, err := solvability.BySolutions(chiffres.Rules{Tiles: 7}, 1, 1); err == nil || !strings.Contains(err.Error(), "at most 6 tiles") {
		t.Errorf("seven tiles give %v", err)
	}
}

func TestATieIsNoWin(t *testing.T) {
	sweepOf := func(rules chiffres.Rules, sets ...[]int) *solvability.Survey {
		return testenv.Must(solvability.SweepSets(rules, sets))
	}
	survey := sweepOf(chiffres.Rules{MinTarget: 100, MaxTarget: 100}, []int{10, 10}, []int{1, 100}, []int{25, 50}, []int{25, 50, 25})
	for _, test := range []struct {
		findings []string
		want     string
	}{
		{survey.ByLargeTiles().Findings(), "The best choice is a tie between 0, 1 and 3 large tiles"},
		{survey.ByLargeTiles().Findings(), "Per set, the best is a tie between 0, 1 and 3 large tiles"},
		{survey.ByTilesNeeded().Findings(), "Shortest solutions of 1, 2 and 3 tiles are equally common"},
		{survey.ByTile().Findings(), "Worth most: 1, 10 and 100."},
	} {
		if !strings.Contains(strings.Join(test.findings, " "), test.want) {
			t.Errorf("%q lacks %q", test.findings, test.want)
		}
	}
	var svg strings.Builder
	testenv.OK(t, sweepOf(survey.Rules, []int{100}).ByDistance().Chart().Write(&svg, "svg"))
	if !strings.Contains(svg.String(), "No data") {
		t.Error("shares of no unsolvable puzzles are drawn")
	}
}
