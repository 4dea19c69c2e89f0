package solvability

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

// TileWorths says what it is worth to hold each tile.
type TileWorths struct {
	Scope
	Rows []TileRow // from the lowest tile, without any that every set holds
}

// A TileRow is the solvable part of the puzzles whose set holds a tile, and of the others.
type TileRow struct {
	Tile          int
	With, Without Share
}

func (r TileRow) gain() float64 { return r.With.Weighted - r.Without.Weighted }

// ByTile finds how much more often a puzzle can be solved with each tile than without it.
func ByTile(rules chiffres.Rules, options ...sweep.Option) (*TileWorths, error) {
	return study(rules, withoutDistances, options, (*Survey).ByTile)
}

// ByTile says how much more often a puzzle can be solved with each tile than without it.
func (s *Survey) ByTile() *TileWorths {
	var solvable count
	holding, solvableHolding := map[int]count{}, map[int]count{}
	for _, set := range s.sets {
		made := set.once().times(set.Solvable)
		solvable.add(made)
		for _, tile := range slices.Compact(slices.Clone(set.Tiles)) {
			holding[tile], solvableHolding[tile] = holding[tile].plus(set.once()), solvableHolding[tile].plus(made)
		}
	}
	w := &TileWorths{Scope: s.Scope}
	for _, tile := range slices.Sorted(maps.Keys(holding)) {
		lacking, solvableLacking := count{s.Sets, s.Draws}.plus(holding[tile].times(-1)), solvable.plus(solvableHolding[tile].times(-1))
		if lacking.sets > 0 {
			with, without := solvableHolding[tile].of(holding[tile].times(s.width())), solvableLacking.of(lacking.times(s.width()))
			w.Rows = append(w.Rows, TileRow{tile, with, without})
		}
	}
	return w
}

// Findings names the tiles that are worth most and least.
func (w *TileWorths) Findings() []string {
	if len(w.Rows) == 0 {
		return []string{"Every set holds the same tiles."}
	}
	best := present.Leaders(w.Rows, func(a, b TileRow) int { return cmp.Compare(a.gain(), b.gain()) })
	worst := present.Leaders(w.Rows, func(a, b TileRow) int { return cmp.Compare(b.gain(), a.gain()) })
	if len(best) == len(w.Rows) && len(best) > 1 {
		return []string{"Each tile is worth as much as any other."}
	}
	describe := func(rows []TileRow, extreme, weighting string) string {
		name := func(r TileRow) string { return fmt.Sprint(r.Tile) }
		return fmt.Sprintf("Worth %s: %s. With a %d, %s of the puzzles can be solved, and without one %s, %s.",
			extreme, present.Few(rows, name), rows[0].Tile,
			number.Percent(rows[0].With.Weighted), number.Percent(rows[0].Without.Weighted), weighting)
	}
	if len(w.Rows) == 1 {
		return []string{describe(best, "comparing", w.weighting())}
	}
	return []string{describe(best, "most", w.weighting()), describe(worst, "least", "weighted")}
}

// Chart draws each tile's gain.
func (w *TileWorths) Chart() *chart.Chart {
	c := chart.Of(w.Table(), "tile", "gain").Bars().Noted(w.describe()+", "+w.weighting()).
		Titled("No tile is worth more than another", "Tile", "Solvable with it, minus without")
	if best := present.Leaders(w.Rows, func(a, b TileRow) int { return cmp.Compare(a.gain(), b.gain()) }); len(best) < len(w.Rows) {
		c.Title = fmt.Sprintf("No tile is worth more than %d: with it %s of the puzzles dealt can be solved, and without it %s",
			best[0].Tile, number.Percent(best[0].With.Weighted), number.Percent(best[0].Without.Weighted))
		c.Highlight(float64(slices.Index(w.Rows, best[0])), "")
	}
	return c
}

// Table has the columns tile, with, without and gain, all weighted.
func (w *TileWorths) Table() *table.Table {
	rows := newTable("tile", "with", "without", "gain")
	for _, r := range w.Rows {
		rows.Add(r.Tile, table.Percent(r.With.Weighted), table.Percent(r.Without.Weighted), table.Percent(r.gain()))
	}
	return rows
}

// String returns the findings and the table.
func (w *TileWorths) String() string { return present.Text(w) }

// MIMEBundle returns the study as a notebook shows it.
func (w *TileWorths) MIMEBundle() (map[string][]byte, error) { return present.Bundle(w) }
