package straights

import (
	"fmt"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
)

// A View is one more way to show a result, whose fields hold the numbers.
type View struct {
	findings []string
	chart    *chart.Chart
	table    *table.Table
}

// Findings returns the view's answer in sentences.
func (v View) Findings() []string { return v.findings }

// Chart returns the view's chart.
func (v View) Chart() *chart.Chart { return v.chart }

// Table returns the numbers behind the chart.
func (v View) Table() *table.Table { return v.table }

// String returns the findings and the table.
func (v View) String() string { return present.Text(v) }

// MIMEBundle returns the view as a notebook shows it.
func (v View) MIMEBundle() (map[string][]byte, error) { return present.Bundle(v) }

// noGames is the finding of a result that was never filled.
func noGames() []string { return []string{"No games were played."} }

func board(size int) string { return fmt.Sprintf("%d×%[1]d", size) }

// rateCells returns a rate and the ends of its interval, after any other cells.
func rateCells(r sweep.Rate, before ...any) []any {
	if r.Trials == 0 {
		return append(before, nil, nil, nil)
	}
	low, high := r.Interval()
	return append(before, table.Percent(r.Value()), table.Percent(low), table.Percent(high))
}

// share is a cell that stays empty where there were no trials.
func share(r sweep.Rate) any {
	if r.Trials == 0 {
		return nil
	}
	return table.Percent(r.Value())
}

// against picks the words for a rate whose interval lies below, around or above a value.
func against(r sweep.Rate, value float64, below, around, above string) string {
	switch low, high := r.Interval(); {
	case high < value:
		return below
	case low > value:
		return above
	}
	return around
}

func percent(r sweep.Rate) string {
	if r.Trials == 0 {
		return "no games"
	}
	return number.Percent(r.Value())
}

// headings are the words for the columns whose names do not explain themselves.
var headings = map[string]string{
	"size":           "Board size",
	"x_wins":         "Won by X",
	"x_won":          "Won by X",
	"mean_moves":     "Mean moves",
	"edge_straights": "Straights on an edge",
	"edge_lines":     "Lines on an edge",
	"as_x":           "Won as X",
	"as_o":           "Won as O",
	"straights":      "Mover's straights",
	"ties":           "Tied on the way",
	"share":          "Share of games",
}

func newTable(columns ...string) *table.Table { return present.Table(headings, columns...) }
