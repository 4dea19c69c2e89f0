package solvability

import (
	"cmp"
	"fmt"
	"slices"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

// LargeTiles says how solvable the puzzles are for each count of large tiles.
type LargeTiles struct {
	Scope
	Rows []LargeRow // for each count that occurs, from the lowest
}

// A LargeRow is the sets with one count of large tiles. Its Share is the solvable part of their puzzles.
type LargeRow struct {
	Large       int
	Sets        int
	PerfectSets int // those that make every target
	Share
}

// ByLargeTiles finds how solvable the puzzles are for each count of large tiles.
func ByLargeTiles(rules chiffres.Rules, options ...sweep.Option) (*LargeTiles, error) {
	return study(rules, withoutDistances, options, (*Survey).ByLargeTiles)
}

// ByLargeTiles says how solvable the puzzles are for each count of large tiles.
func (s *Survey) ByLargeTiles() *LargeTiles {
	var groups [chiffres.MaxTiles + 1]struct {
		sets, solvable count
		perfect        int
	}
	for _, set := range s.sets {
		group := &groups[set.large()]
		group.sets.add(set.once())
		group.solvable.add(set.once().times(set.Solvable))
		if set.Solvable == s.width() {
			group.perfect++
		}
	}
	l := &LargeTiles{Scope: s.Scope}
	for large, group := range groups {
		if group.sets.sets > 0 {
			l.Rows = append(l.Rows, LargeRow{large, group.sets.sets, group.perfect, group.solvable.of(group.sets.times(s.width()))})
		}
	}
	return l
}

// choices names one count of large tiles, or several that do equally well.
func choices(rows []LargeRow) string {
	switch {
	case len(rows) > 1:
		return "a tie between " + number.List(present.Map(rows, func(r LargeRow) string { return fmt.Sprint(r.Large) })) + " large tiles"
	case rows[0].Large == 0:
		return "no large tile"
	}
	return number.Of(rows[0].Large, "large tile")
}

// Findings names the best and the worst count.
func (l *LargeTiles) Findings() []string {
	if len(l.Rows) < 2 {
		return []string{l.overall(), "Every set has the same count of large tiles."}
	}
	best := present.Leaders(l.Rows, func(a, b LargeRow) int { return cmp.Compare(a.Weighted, b.Weighted) })
	worst := present.Leaders(l.Rows, func(a, b LargeRow) int { return cmp.Compare(b.Weighted, a.Weighted) })
	perSet := present.Leaders(l.Rows, func(a, b LargeRow) int { return cmp.Compare(a.PerSet, b.PerSet) })
	if len(best) == len(l.Rows) {
		return []string{fmt.Sprintf("The count of large tiles makes no difference: with each, %s of the puzzles can be solved, %s.",
			number.Percent(best[0].Weighted), l.weighting())}
	}
	return []string{
		fmt.Sprintf("The best choice is %s: %s of the puzzles can then be solved, %s.",
			choices(best), number.Percent(best[0].Weighted), l.weighting()),
		fmt.Sprintf("The worst is %s, at %s weighted.", choices(worst), number.Percent(worst[0].Weighted)),
		fmt.Sprintf("Per set, the best is %s, at %s.", choices(perSet), number.Percent(perSet[0].PerSet)),
	}
}

// Chart draws two bars for each count: per set and weighted.
func (l *LargeTiles) Chart() *chart.Chart {
	labels := present.Map(l.Rows, func(r LargeRow) string { return fmt.Sprint(r.Large) })
	c := l.bars(labels, present.Map(l.Rows, func(r LargeRow) Share { return r.Share })).
		Titled(number.Percent(l.Solvable.Weighted)+" of the puzzles dealt can be solved", "Large tiles", "Solvable")
	if best := present.Leaders(l.Rows, func(a, b LargeRow) int { return cmp.Compare(a.Weighted, b.Weighted) }); len(best) < len(l.Rows) {
		c.Title = fmt.Sprintf("The best choice is %s, with %s of those deals solvable", choices(best), number.Percent(best[0].Weighted))
		for _, row := range best {
			c.Highlight(float64(slices.Index(l.Rows, row)), "")
		}
	}
	return c
}

// Table has a row for each count.
func (l *LargeTiles) Table() *table.Table {
	rows := newTable(shareColumns("large_tiles", "sets", "perfect_sets", "solvable_puzzles")...)
	for _, row := range l.Rows {
		rows.Add(row.cells(row.Large, table.Count(row.Sets), table.Count(row.PerfectSets))...)
	}
	return rows
}

// String returns the findings and the table.
func (l *LargeTiles) String() string { return present.Text(l) }

// MIMEBundle returns the study as a notebook shows it.
func (l *LargeTiles) MIMEBundle() (map[string][]byte, error) { return present.Bundle(l) }
