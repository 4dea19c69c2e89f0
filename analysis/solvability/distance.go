package solvability

import (
	"fmt"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

// chartedDistances is how many distances get a bar of their own. On television, an answer within 10 scores.
const chartedDistances = 10

// Distances sorts the unsolvable puzzles by how near one can come.
type Distances struct {
	Scope
	Rows []DistanceRow // for each distance that occurs, from the least
}

// A DistanceRow is the puzzles whose best answer misses by one distance, as a share of the unsolvable puzzles.
type DistanceRow struct {
	Distance int
	Share
}

// ByDistance sorts the unsolvable puzzles by how near one can come. The
// nearest value may lie outside the range of targets.
func ByDistance(rules chiffres.Rules, options ...sweep.Option) (*Distances, error) {
	return study(rules, withDistances, options, (*Survey).ByDistance)
}

// ByDistance sorts the unsolvable puzzles by how near one can come.
func (s *Survey) ByDistance() *Distances {
	var unsolvable count
	for _, c := range s.distances {
		unsolvable.add(c)
	}
	d := &Distances{Scope: s.Scope}
	for distance, c := range s.distances {
		if c.sets > 0 {
			d.Rows = append(d.Rows, DistanceRow{distance, c.of(unsolvable)})
		}
	}
	return d
}

// bins returns the shares of the charted distances, and then that of all the greater ones.
func (d *Distances) bins() []Share {
	bins := make([]Share, chartedDistances+1)
	for _, row := range d.Rows {
		bin := &bins[min(row.Distance-1, chartedDistances)]
		*bin = Share{bin.Puzzles + row.Puzzles, bin.PerSet + row.PerSet, bin.Weighted + row.Weighted}
	}
	return bins
}

// Findings gives the near misses and the far ones.
func (d *Distances) Findings() []string {
	if len(d.Rows) == 0 {
		return []string{"Every puzzle can be solved."}
	}
	near, far := d.Rows[0], d.bins()[chartedDistances]
	findings := []string{fmt.Sprintf("Of %s, the best answer is off by %d in %s (%s).",
		number.Of(d.unsolvable().Puzzles, "unsolvable puzzle"), near.Distance, number.Count(near.Puzzles), d.both(near.Share))}
	if far.Puzzles > 0 {
		findings = append(findings, fmt.Sprintf("It is off by more than %d in %s (%s).",
			chartedDistances, number.Count(far.Puzzles), far.brief()))
	}
	return append(findings, fmt.Sprintf("The widest miss is %s.", number.Count(d.Rows[len(d.Rows)-1].Distance)))
}

// Chart draws two bars for each distance up to 10, and for all the greater ones together.
func (d *Distances) Chart() *chart.Chart {
	var labels []string
	for distance := range chartedDistances {
		labels = append(labels, fmt.Sprint(distance+1))
	}
	labels, bins := append(labels, fmt.Sprint("over ", chartedDistances)), d.bins()
	const x, y = "Distance from the target", "Share of unsolvable puzzles"
	if len(d.Rows) == 0 { // there is nothing to take a share of
		return d.bars(nil, nil).Titled(present.Title(d.Findings()[0]), x, y)
	}
	near := d.Rows[0]
	title := fmt.Sprintf("Of the unsolvable puzzles, %s miss the target by just %s",
		number.Percent(near.PerSet), number.Count(near.Distance))
	return d.bars(labels, bins).Titled(title, x, y).Highlight(float64(min(near.Distance-1, chartedDistances)), "")
}

// Table has a row for each distance.
func (d *Distances) Table() *table.Table {
	rows := newTable(shareColumns("distance", "puzzles")...)
	for _, row := range d.Rows {
		rows.Add(row.cells(row.Distance)...)
	}
	return rows
}

// String returns the findings and the table.
func (d *Distances) String() string { return present.Text(d) }

// MIMEBundle returns the study as a notebook shows it.
func (d *Distances) MIMEBundle() (map[string][]byte, error) { return present.Bundle(d) }
