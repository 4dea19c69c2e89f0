package straights

import (
	"fmt"
	"maps"
	"slices"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/internal/progress"
	"puzzlebook/puzzles/pousse"
)

// A Solution is who wins a board under perfect play.
type Solution struct {
	Player *pousse.Perfect // holds the openings, and plays the winner's side
}

// Solve calls [pousse.Solve] for the 3×3 or the 4×4 board, with a progress bar. It uses one core.
func Solve(size int, options ...sweep.Option) (Solution, error) {
	tell, stop := progressBars(options)
	defer stop()
	player, err := pousse.Solve(sweep.ContextOf(options), size, tell)
	return Solution{player}, err
}

// Verify calls [pousse.Perfect.Verify], with a progress bar.
func (s Solution) Verify(options ...sweep.Option) (pousse.Verification, error) {
	tell, stop := progressBars(options)
	defer stop()
	return s.Player.Verify(sweep.ContextOf(options), tell)
}

// progressBars shows a bar for each stage in turn.
func progressBars(options []sweep.Option) (tell pousse.Progress, stop func()) {
	var bar *progress.Bar
	shown, quiet := "", sweep.IsQuiet(options)
	return func(stage string, done, total int) {
		if stage != shown && !quiet {
			bar.Stop()
			shown, bar = stage, progress.Start(stage, total)
		}
		bar.Set(done)
	}, func() { bar.Stop() }
}

// Findings says who wins, and how soon.
func (s Solution) Findings() []string {
	openings := s.Player.Openings()
	if len(openings) == 0 {
		return []string{"No board was solved."}
	}
	won, byLength := 0, map[int][]string{}
	for _, opening := range openings {
		byLength[opening.Within] = append(byLength[opening.Within], opening.Move.String())
		if opening.Winner == pousse.X {
			won++
		}
	}
	some := fmt.Sprintf("%d of the", won)
	if won == len(openings) {
		some = "all"
	}
	findings := []string{fmt.Sprintf("With perfect play on %s, X wins after %s %d first moves.",
		board(s.Player.Size()), some, len(openings))}
	for _, length := range slices.Sorted(maps.Keys(byLength)) {
		moves := number.List(byLength[length])
		if len(byLength) == 1 {
			moves = "each of them"
		}
		findings = append(findings, fmt.Sprintf("After %s the game is over by move %d, whatever the loser does.", moves, length))
	}
	return findings
}

// Chart returns nil: the table says it all.
func (s Solution) Chart() *chart.Chart { return nil }

// Table gives the winner after each first move.
func (s Solution) Table() *table.Table {
	t := newTable("move", "winner")
	for _, opening := range s.Player.Openings() {
		t.Add(opening.Move.String(), opening.Winner.String())
	}
	return t
}

// String returns the findings and the table.
func (s Solution) String() string { return present.Text(s) }

// MIMEBundle returns the solution as a notebook shows it.
func (s Solution) MIMEBundle() (map[string][]byte, error) { return present.Bundle(s) }
