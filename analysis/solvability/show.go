package solvability

import (
	"fmt"
	"strings"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
)

// chartedSets is the most sets that get a bar each, or a row on the screen.
const chartedSets = 20

// namedTies is the most points that a chart names, of those that share an extreme.
const namedTies = 4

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
	return chart.Values("per set", present.Map(shares, func(s Share) float64 { return s.PerSet })),
		chart.Values(s.weighting(), present.Map(shares, func(s Share) float64 { return s.Weighted }))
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

func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

// barLabel has no space, at which a chart would break the line.
func barLabel(tiles []int) string { return strings.ReplaceAll(spaced(tiles), " ", ",") }

// headings are the words for the columns whose names do not explain themselves.
var headings = map[string]string{
	"solvable_sets":       "Sets that make it",
	"probability":         "Chance that a draw does",
	"per_set":             "Share per set",
	"weighted":            "Weighted share",
	"perfect_sets":        "Sets that make every target",
	"lost":                "Targets lost",
	"lowest_lost_targets": "The lowest of them",
	"chance_of_draw":      "Chance of the draw",
	"solutions":           "Mean solutions",
	"most":                "Most for one draw",
	"with":                "Solvable with it",
	"without":             "Solvable without",
}

func newTable(columns ...string) *table.Table { return present.Table(headings, columns...) }
