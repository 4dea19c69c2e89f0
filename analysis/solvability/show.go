package solvability

import (
	"fmt"
	"strings"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
)

// chartedSets is the most sets that get a bar each, or a row on the screen.
const chartedSets = 20

func (s Scope) describe() string {
	rules := s.Rules
	rules.MaxProduct = 0
	text := fmt.Sprintf("%s of %v", number.Of(s.Sets, "set"), rules)
	if s.OwnSets {
		text = fmt.Sprintf("%s, targets %d..%d", number.Of(s.Sets, "listed set"), rules.MinTarget, rules.MaxTarget)
	}
	if s.Rules.MaxProduct != 0 {
		text += ", products up to " + number.Count(s.Rules.MaxProduct)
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

// both labels a share in full. After that, a study goes on with brief.
func (s Scope) both(share Share) string {
	return strings.TrimSuffix(share.brief(), "weighted") + s.weighting()
}

func (s Share) brief() string {
	return fmt.Sprintf("%s per set, %s weighted", number.Percent(s.PerSet), number.Percent(s.Weighted))
}

func (s Scope) overall() string {
	return fmt.Sprintf("Of %s, %s can be solved: %s.",
		number.Of(s.Puzzles(), "puzzle"), number.Count(s.Solvable.Puzzles), s.both(s.Solvable))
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

func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

// barLabel has no space, at which a chart would break the line.
func barLabel(tiles []int) string { return strings.ReplaceAll(spaced(tiles), " ", ",") }
