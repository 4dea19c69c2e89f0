package solvability_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/stat/combin"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/report"
	"puzzlebook/analysis/solvability"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

var small = chiffres.Rules{Pool: []int{1, 2, 2, 2, 5, 7, 7, 25, 60}, Tiles: 4, MinTarget: 40, MaxTarget: 170}

// everyDraw lists each choice of places in the pool, so a set comes as often as it can be drawn.
func everyDraw(rules chiffres.Rules) (draws [][]int) {
	for _, places := range combin.Combinations(len(rules.Pool), rules.Tiles) {
		for i, place := range places {
			places[i] = rules.Pool[place]
		}
		draws = append(draws, places)
	}
	return draws
}

// plainShare solves each puzzle of each draw alone, and counts those of a kind among others.
type plainShare struct {
	solutions []chiffres.Solution
	isRepeat  []bool
}

func solveEach(rules chiffres.Rules, draws [][]int) (p plainShare) {
	seen := map[string]bool{}
	for _, tiles := range draws {
		for target := rules.MinTarget; target <= rules.MaxTarget; target++ {
			p.solutions = append(p.solutions, testenv.Must(chiffres.Puzzle{Tiles: tiles, Target: target, Rules: rules}.Solve()))
			p.isRepeat = append(p.isRepeat, seen[fmt.Sprint(tiles)])
		}
		seen[fmt.Sprint(tiles)] = true
	}
	return p
}

type kind = func(chiffres.Solution) bool

func (p plainShare) of(wanted, among kind) solvability.Share {
	var perSet, weighted sweep.Rate
	for i, s := range p.solutions {
		if among(s) {
			if weighted.Add(wanted(s)); !p.isRepeat[i] {
				perSet.Add(wanted(s))
			}
		}
	}
	return solvability.Share{Puzzles: perSet.Hits, PerSet: perSet.Value(), Weighted: weighted.Value()}
}

func TestStudiesAgreeWithSolvingEachPuzzle(t *testing.T) {
	capped, far := small, small
	capped.MaxProduct = 100
	far.Tiles, far.MinTarget, far.MaxTarget = 3, 900, 1100
	for _, rules := range []chiffres.Rules{small, capped, far} {
		compareWithPlain(t, testenv.Must(solvability.Sweep(rules)), everyDraw(rules))
	}
	own := [][]int{{3, 9, 913}, {50}, {3, 9, 913}, {1, 4, 6, 11, 12}}
	compareWithPlain(t, testenv.Must(solvability.SweepSets(small, own)), own)
}

func compareWithPlain(t *testing.T, s *solvability.Survey, draws [][]int) {
	t.Helper()
	plain := solveEach(s.Rules, draws)
	all := func(chiffres.Solution) bool { return true }
	exact := func(s chiffres.Solution) bool { return s.Distance() == 0 }
	want := func(what any, got solvability.Share, wanted, among kind) {
		t.Helper()
		if diff := cmp.Diff(plain.of(wanted, among), got, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
			t.Errorf("%v, %+v:\n%s", s.Rules, what, diff)
		}
	}
	want("all", s.Solvable, exact, all)
	for _, row := range s.ByTarget().Rows {
		want(row, row.Share, exact, func(s chiffres.Solution) bool { return s.Puzzle.Target == row.Target })
	}
	for _, row := range s.ByLargeTiles().Rows {
		want(row, row.Share, exact, func(s chiffres.Solution) bool {
			return len(slices.DeleteFunc(slices.Clone(s.Puzzle.Tiles), func(tile int) bool { return tile <= 10 })) == row.Large
		})
	}
	for _, row := range s.ByTilesNeeded().Rows {
		want(row, row.Share, func(s chiffres.Solution) bool { return exact(s) && s.TilesUsed() == row.Tiles }, all)
	}
	puzzles := s.Solvable.Puzzles
	for _, row := range s.ByDistance().Rows {
		puzzles += row.Puzzles
		want(row, row.Share, func(s chiffres.Solution) bool { return s.Distance() == row.Distance },
			func(s chiffres.Solution) bool { return !exact(s) })
	}
	if puzzles != s.Puzzles() || s.Draws != len(draws) {
		t.Errorf("%v: the distances cover %d puzzles, and there are %d draws", s, puzzles, len(draws))
	}
	for _, set := range s.BySet().Rows {
		solved := plain.of(exact, func(s chiffres.Solution) bool { return slices.Equal(s.Puzzle.Tiles, set.Tiles) })
		if solved.Puzzles != set.Solvable {
			t.Errorf("got %+v, want %d solvable", set, solved.Puzzles)
		}
	}
}

func TestALowCapCostsWhatTwoSweepsDifferBy(t *testing.T) {
	capped := small
	capped.MaxProduct = 10
	cost := testenv.Must(solvability.CostOfCap(capped))
	want := testenv.Must(solvability.ByTarget(small)).Solvable.Puzzles - testenv.Must(solvability.ByTarget(capped)).Solvable.Puzzles
	if most := cost.Rows[0]; cost.Lost.Puzzles != want || most.Lost <= 20 || len(most.Targets) != 20 {
		t.Errorf("lost %d, want %d; the first row is %+v", cost.Lost.Puzzles, want, most)
	}
}

func TestBestAndWorstAreTheEndsOfTheRanking(t *testing.T) {
	ranking := testenv.Must(solvability.SweepSets(chiffres.Rules{MinTarget: 1, MaxTarget: 9}, [][]int{{2, 1}, {50}, {1, 2, 3}})).BySet()
	wantPrinted(t, "[{[1 2 3] 1 9} {[1 2] 1 3}]", ranking.Best(2).Rows)
	wantPrinted(t, "[{[50] 1 0} {[1 2] 1 3} {[1 2 3] 1 9}]", ranking.Worst(99).Rows)
	wantPrinted(t, "[]", ranking.Worst(-1).Rows)
}

func TestAChapterIsTheSameForAnyWorkerCount(t *testing.T) {
	text := func(workers int) string {
		var b strings.Builder
		for _, section := range testenv.Must(solvability.Chapter(small, sweep.Workers(workers))).Sections[1:] { // after the picture
			fmt.Fprintln(&b, section.Title, section.Findings, section.Chart.Note, section.Table.Rows)
		}
		return b.String()
	}
	one := text(1)
	if diff := cmp.Diff(one, text(7)); diff != "" {
		t.Error(diff)
	}
	// 14 different tiles, at most twice each, give 1001 + 14×78 + 91 sets of four.
	wantFindings(t, []string{one}, "2,184 sets of 4 tiles from the 28-tile pool", "Refusing products above 30,000")
}

func TestEveryStudyShowsEvenWithNothingToTell(t *testing.T) {
	for name, rules := range map[string]chiffres.Rules{
		"nothing solvable": {Pool: []int{1, 1}, Tiles: 2, MinTarget: 7, MaxTarget: 8},
		"all solvable":     {Pool: []int{1, 1}, Tiles: 1, MinTarget: 1, MaxTarget: 1},
		"ordinary":         small,
	} {
		for _, study := range []report.Study{
			testenv.Must(solvability.ByTarget(rules)), testenv.Must(solvability.ByLargeTiles(rules)),
			testenv.Must(solvability.ByTilesNeeded(rules)), testenv.Must(solvability.ByDistance(rules)),
			testenv.Must(solvability.BySet(rules)), testenv.Must(solvability.BySet(rules)).
				Best(0), testenv.Must(solvability.CostOfCap(rules)),
		} {
			c, text := study.Chart(), fmt.Sprint(study)
			if err := c.Write(io.Discard, chart.SVG); err != nil || c.Title == "" || c.XLabel == "" || c.YLabel == "" || c.Note == "" {
				t.Errorf("%s: the chart of %T is %v: %v", name, study, c, err)
			}
			if !strings.HasPrefix(text, study.Findings()[0]) || strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
				t.Errorf("%s: %T reads\n%s", name, study, text)
			}
		}
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	var hundred []int
	for tile := range 100 {
		hundred = append(hundred, tile+1)
	}
	failure := func(_ any, err error) error { return err }
	for cause, err := range map[string]error{
		"1,192,052,400 sets of 6 tiles, over the limit": failure(solvability.ByTarget(chiffres.Rules{Pool: hundred})),
		"empty range":   failure(solvability.CostOfCap(chiffres.Rules{MaxTarget: 5})),
		"no sets":       failure(solvability.SweepSets(small, nil)),
		"set 2: tile 0": failure(solvability.SweepSets(small, [][]int{{1}, {0}})),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one that holds %q", err, cause)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solvability.Chapter(chiffres.Standard, sweep.Context(ctx)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled sweep gave %v", err)
	}
}

func BenchmarkByTarget(b *testing.B) {
	for b.Loop() {
		testenv.Must(solvability.ByTarget(chiffres.Standard))
	}
}
