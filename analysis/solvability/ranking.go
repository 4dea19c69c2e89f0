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

// A Ranking orders sets by how many targets they can make.
type Ranking struct {
	Scope
	Rows []Set // equal sets in ascending order of tiles

	selection string // "best" or "worst" if Rows holds only those
}

// BySet ranks every set, the best first.
func BySet(rules chiffres.Rules, options ...sweep.Option) (*Ranking, error) {
	return study(rules, withoutDistances, options, (*Survey).BySet)
}

// BySet ranks every set, the best first.
func (s *Survey) BySet() *Ranking { return &Ranking{Scope: s.Scope, Rows: ranked(s.sets, -1)} }

// ranked returns the sets with the fewest targets first, or with -1 the most.
func ranked(sets []Set, order int) []Set {
	return slices.SortedStableFunc(slices.Values(sets), func(a, b Set) int { return order * (a.Solvable - b.Solvable) })
}

// Best keeps the n sets that make the most targets, the best first.
func (r *Ranking) Best(n int) *Ranking { return r.keep(n, -1, "best") }

// Worst keeps the n sets that make the fewest targets, the worst first.
func (r *Ranking) Worst(n int) *Ranking { return r.keep(n, +1, "worst") }

func (r *Ranking) keep(n, order int, selection string) *Ranking {
	return &Ranking{r.Scope, slices.Clone(ranked(r.Rows, order)[:min(max(n, 0), len(r.Rows))]), selection}
}

// Findings names the best and the worst sets.
func (r *Ranking) Findings() []string {
	if len(r.Rows) == 0 {
		return []string{"No set is selected."}
	}
	if r.selection != "" {
		first, last := r.Rows[0], r.Rows[len(r.Rows)-1]
		if first.Solvable == last.Solvable {
			return []string{fmt.Sprintf("No set is %s than %v, which makes %s.",
				map[string]string{"best": "better", "worst": "worse"}[r.selection], first.Tiles, r.ofTargets(first.Solvable))}
		}
		return []string{fmt.Sprintf("The %s %s sets make from %s to %s of %s.", number.Count(len(r.Rows)), r.selection,
			number.Count(min(first.Solvable, last.Solvable)), number.Count(max(first.Solvable, last.Solvable)),
			number.Of(r.width(), "target"))}
	}
	best, worst := r.Rows[0].Solvable, r.Rows[len(r.Rows)-1].Solvable
	if best == worst {
		return []string{fmt.Sprintf("Every set makes %s.", r.ofTargets(best))}
	}
	return []string{r.describeExtreme("best", best), r.describeExtreme("worst", worst)}
}

func (r *Ranking) ofTargets(solvable int) string {
	if solvable == r.width() {
		return "every target"
	} else if solvable == 0 {
		return "no target"
	}
	return fmt.Sprintf("%s of %s", number.Count(solvable), number.Of(r.width(), "target"))
}

func (r *Ranking) describeExtreme(extreme string, solvable int) string {
	var tied count
	var example Set
	for _, set := range slices.Backward(r.Rows) {
		if set.Solvable == solvable {
			tied.add(set.once())
			example = set
		}
	}
	if tied.sets == 1 {
		return fmt.Sprintf("The %s set, %v, makes %s.", extreme, example.Tiles, r.ofTargets(solvable))
	}
	return fmt.Sprintf("The %s %s sets, such as %v, make %s (%s).",
		number.Count(tied.sets), extreme, example.Tiles, r.ofTargets(solvable), r.both(tied.of(count{r.Sets, r.Draws})))
}

// Chart draws a bar for each of a few sets, or a histogram of many.
func (r *Ranking) Chart() *chart.Chart {
	ofAll := ", of " + number.Count(r.width())
	if len(r.Rows) > chartedSets {
		var sets sweep.Distribution
		for _, set := range r.Rows {
			sets.Add(r.width() - set.Solvable)
		}
		missed := sets.Values()
		least, most := missed[0], missed[len(missed)-1]
		title := fmt.Sprintf("%s, and the worst makes %s", r.countBest(sets[least], r.width()-least), r.ofTargets(r.width()-most))
		return chart.Histogram(sets).BinWidth(1).Log().Titled(title, "Targets missed"+ofAll, "Distinct sets").Noted(r.describe()).
			Highlight(float64(least), number.Of(sets[least], "set")).Highlight(float64(most), "worst")
	}
	title := present.Title(r.Findings()[0])
	labels := present.Map(r.Rows, func(s Set) string { return barLabel(s.Tiles) })
	return chart.Bars(labels, chart.Values("", present.Map(r.Rows, func(s Set) int { return s.Solvable }))).
		Titled(title, "Tiles", "Targets made"+ofAll).Noted(r.describe())
}

func (r *Ranking) countBest(sets, solvable int) string {
	if sets == 1 {
		return "The best of these sets makes " + r.ofTargets(solvable)
	}
	return fmt.Sprintf("%s of %s sets make %s", number.Count(sets), number.Count(len(r.Rows)), r.ofTargets(solvable))
}

// Table has a row for each set, with the chance of drawing it.
func (r *Ranking) Table() *table.Table {
	rows := newTable("tiles", "large_tiles", "solvable_targets", "share_of_targets", "chance_of_draw")
	rows.MaxRows = chartedSets
	for _, set := range r.Rows {
		rows.Add(spaced(set.Tiles), set.large(), table.Count(set.Solvable),
			table.Percent(float64(set.Solvable)/float64(r.width())), table.Percent(float64(set.Draws)/float64(r.Draws)))
	}
	return rows
}

// String returns the findings and the table.
func (r *Ranking) String() string { return present.Text(r) }

// MIMEBundle returns the study as a notebook shows it.
func (r *Ranking) MIMEBundle() (map[string][]byte, error) { return present.Bundle(r) }
