package solvability

import (
	"fmt"
	"slices"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

// TilesNeeded sorts the solvable puzzles by the fewest tiles that solve them.
type TilesNeeded struct {
	Scope
	Rows []NeededRow // from one tile
}

// A NeededRow is the puzzles that need one count of tiles, as a share of all puzzles.
type NeededRow struct {
	Tiles int
	Share
}

// ByTilesNeeded sorts the solvable puzzles by the fewest tiles that solve them.
func ByTilesNeeded(rules chiffres.Rules, options ...sweep.Option) (*TilesNeeded, error) {
	return study(rules, withoutDistances, options, (*Survey).ByTilesNeeded)
}

// ByTilesNeeded sorts the solvable puzzles by the fewest tiles that solve them.
func (s *Survey) ByTilesNeeded() *TilesNeeded {
	n := &TilesNeeded{Scope: s.Scope}
	for tiles := 1; tiles < len(s.needing); tiles++ {
		n.Rows = append(n.Rows, NeededRow{tiles, s.share(s.needing[tiles])})
	}
	return n
}

// Findings gives the commonest count, and the highest.
func (n *TilesNeeded) Findings() []string {
	needed := slices.DeleteFunc(slices.Clone(n.Rows), func(r NeededRow) bool { return r.Puzzles == 0 })
	if len(needed) == 0 {
		return []string{"No puzzle can be solved."}
	}
	commonest := present.Leaders(needed, func(a, b NeededRow) int { return a.Puzzles - b.Puzzles })
	findings := []string{fmt.Sprintf("The shortest solution most often takes %s, as in %s (%s).",
		number.Of(commonest[0].Tiles, "tile"), number.Of(commonest[0].Puzzles, "puzzle"), n.both(commonest[0].Share))}
	if len(commonest) > 1 {
		findings[0] = fmt.Sprintf("Shortest solutions of %s tiles are equally common, with %s each.",
			present.Few(commonest, func(r NeededRow) string { return fmt.Sprint(r.Tiles) }), number.Of(commonest[0].Puzzles, "puzzle"))
	}
	if most := needed[len(needed)-1]; !slices.Contains(commonest, most) {
		findings = append(findings, fmt.Sprintf("It takes %s in %s (%s).",
			number.Of(most.Tiles, "tile"), number.Of(most.Puzzles, "puzzle"), most.brief()))
	}
	return findings
}

// Chart draws two bars for each count, and for the puzzles with no solution.
func (n *TilesNeeded) Chart() *chart.Chart {
	labels := present.Map(n.Rows, func(r NeededRow) string { return fmt.Sprint(r.Tiles) })
	shares := present.Map(n.Rows, func(r NeededRow) Share { return r.Share })
	c := n.bars(append(labels, "unsolvable"), append(shares, n.unsolvable())).
		Titled("No puzzle can be solved", "Tiles needed", "Share of all puzzles")
	commonest := present.Leaders(n.Rows, func(a, b NeededRow) int { return a.Puzzles - b.Puzzles })
	if len(commonest) == 0 || commonest[0].Puzzles == 0 {
		return c
	}
	c.Title = fmt.Sprintf("The shortest solution most often takes %s, as in %s of all puzzles",
		number.Of(commonest[0].Tiles, "tile"), number.Percent(commonest[0].PerSet))
	if len(commonest) > 1 {
		c.Title = present.Title(n.Findings()[0])
	}
	for _, row := range commonest {
		c.Highlight(float64(slices.Index(n.Rows, row)), "")
	}
	return c
}

// Table has a row for each count.
func (n *TilesNeeded) Table() *table.Table {
	rows := newTable(shareColumns("tiles_needed", "puzzles")...)
	for _, row := range n.Rows {
		rows.Add(row.cells(row.Tiles)...)
	}
	return rows
}

// String returns the findings and the table.
func (n *TilesNeeded) String() string { return present.Text(n) }

// MIMEBundle returns the study as a notebook shows it.
func (n *TilesNeeded) MIMEBundle() (map[string][]byte, error) { return present.Bundle(n) }
