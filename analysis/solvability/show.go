package solvability

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/number"
	"puzzlebook/analysis/table"
)

// chartedSets is the most sets that get a bar each, or a row on the screen.
const chartedSets = 20

func (s Scope) describe() string {
	if !s.OwnSets {
		return fmt.Sprintf("%s of %v", number.Of(s.Sets, "set"), s.Rules)
	}
	text := fmt.Sprintf("%s, targets %d..%d", number.Of(s.Sets, "listed set"), s.Rules.MinTarget, s.Rules.MaxTarget)
	if s.Rules.MaxProduct != 0 {
		text += fmt.Sprintf(", products up to %d", s.Rules.MaxProduct)
	}
	return text
}

// weighting says what "weighted" means here.
func (s Scope) weighting() string {
	if s.OwnSets {
		return "weighted by how often a set is listed"
	}
	return "weighted by the chance of the draw"
}

func (s Scope) both(share Share) string {
	return fmt.Sprintf("%s per set, %s %s", number.Percent(share.PerSet), number.Percent(share.Weighted), s.weighting())
}

func (s Scope) overall() string {
	return fmt.Sprintf("With %s, %s of %s can be solved: %s.",
		s.describe(), number.Count(s.Solvable.Puzzles), number.Of(s.Puzzles(), "puzzle"), s.both(s.Solvable))
}

func (s Scope) series(shares []Share) (perSet, weighted chart.Series) {
	return chart.Values("per set", column(shares, func(s Share) float64 { return s.PerSet })),
		chart.Values(s.weighting(), column(shares, func(s Share) float64 { return s.Weighted }))
}

func (s Scope) bars(labels []string, shares []Share) *chart.Chart {
	perSet, weighted := s.series(shares)
	return chart.Bars(labels, perSet, weighted).Noted(s.describe()).Percent()
}

// shareColumns ends a table's columns to match cells. The last name given is that of the count.
func shareColumns(first ...string) []string { return append(first, "per_set", "weighted") }

func (s Share) cells(first ...any) []any {
	return append(first, table.Count(s.Puzzles), table.Percent(s.PerSet), table.Percent(s.Weighted))
}

func column[Row, Cell any](rows []Row, cell func(Row) Cell) []Cell {
	cells := make([]Cell, len(rows))
	for i, row := range rows {
		cells[i] = cell(row)
	}
	return cells
}

// few lists the first items, and counts the rest.
func few(items []string) string {
	const shown = 4
	if len(items) > shown+1 {
		items = append(slices.Clip(items[:shown]), number.Count(len(items)-shown)+" others")
	}
	return number.List(items)
}

func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

// barLabel has no space, at which a chart would break the line.
func barLabel(tiles []int) string { return strings.ReplaceAll(spaced(tiles), " ", ",") }
