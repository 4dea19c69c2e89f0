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

// Targets says how often each target can be made.
type Targets struct {
	Scope
	Rows []TargetRow // from the lowest target
}

// A TargetRow is one target. Its Puzzles are the sets that can make it.
type TargetRow struct {
	Target int
	Share
}

// ByTarget finds how often each target can be made.
func ByTarget(rules chiffres.Rules, options ...sweep.Option) (*Targets, error) {
	return study(rules, withoutDistances, options, (*Survey).ByTarget)
}

// ByTarget says how often each target can be made.
func (s *Survey) ByTarget() *Targets {
	t := &Targets{Scope: s.Scope}
	for i, c := range s.targets {
		t.Rows = append(t.Rows, TargetRow{s.Rules.MinTarget + i, c.of(count{s.Sets, s.Draws})})
	}
	return t
}

// Findings gives the share of all puzzles, and the hardest and easiest targets.
func (t *Targets) Findings() []string {
	findings := []string{t.overall()}
	if len(t.Rows) < 2 {
		return findings
	}
	bySets := func(a, b TargetRow) int { return a.Puzzles - b.Puzzles }
	hardest, easiest := slices.MinFunc(t.Rows, bySets), slices.MaxFunc(t.Rows, bySets)
	if hardest.Puzzles == easiest.Puzzles {
		return append(findings, fmt.Sprintf("Every target can be made by %s.", number.Of(hardest.Puzzles, "set")))
	}
	findings = append(findings, t.describeExtreme("hardest", hardest.Puzzles), t.describeExtreme("easiest", easiest.Puzzles))
	weighted := present.Leaders(t.Rows, func(a, b TargetRow) int { return cmp.Compare(b.Weighted, a.Weighted) })
	if slices.ContainsFunc(weighted, func(r TargetRow) bool { return r.Puzzles != hardest.Puzzles }) {
		findings = append(findings, fmt.Sprintf("Weighted, the hardest %s (%s).",
			targetsAre(weighted), number.Percent(weighted[0].Weighted)))
	}
	return findings
}

func (t *Targets) describeExtreme(extreme string, sets int) string {
	tied := slices.DeleteFunc(slices.Clone(t.Rows), func(r TargetRow) bool { return r.Puzzles != sets })
	return fmt.Sprintf("The %s %s, made by %s (%s per set).",
		extreme, targetsAre(tied), number.Of(sets, "set"), number.Percent(float64(sets)/float64(t.Sets)))
}

func targetsAre(rows []TargetRow) string {
	subject := "target is "
	if len(rows) > 1 {
		subject = "targets are "
	}
	return subject + present.Few(rows, func(r TargetRow) string { return fmt.Sprint(r.Target) })
}

// Chart draws a point for each target, per set and weighted.
func (t *Targets) Chart() *chart.Chart {
	targets := present.Map(t.Rows, func(r TargetRow) int { return r.Target })
	perSet, weighted := t.series(present.Map(t.Rows, func(r TargetRow) Share { return r.Share }))
	c := chart.Points(perSet.At(targets...), weighted.At(targets...)).
		Titled("No target was studied", "Target", "Solvable").Noted(t.describe()).Percent()
	hardest := present.Leaders(t.Rows, func(a, b TargetRow) int { return b.Puzzles - a.Puzzles })
	switch {
	case len(hardest) == 0:
	case len(hardest) == len(t.Rows):
		c.Title = fmt.Sprintf("Every target is made by %s of the sets", number.Percent(hardest[0].PerSet))
	default:
		c.Title = fmt.Sprintf("The hardest %s, made by %s of the sets", targetsAre(hardest), number.Percent(hardest[0].PerSet))
		for _, row := range hardest[:min(len(hardest), namedTies)] {
			c.Highlight(float64(row.Target), fmt.Sprint(row.Target))
		}
	}
	return c
}

// Table has the columns target, solvable_sets and probability, which is the weighted share.
func (t *Targets) Table() *table.Table {
	rows := newTable("target", "solvable_sets", "probability")
	for _, row := range t.Rows {
		rows.Add(row.Target, table.Count(row.Puzzles), table.Percent(row.Weighted))
	}
	return rows
}

// String returns the findings and the table.
func (t *Targets) String() string { return present.Text(t) }

// MIMEBundle returns the study as a notebook shows it.
func (t *Targets) MIMEBundle() (map[string][]byte, error) { return present.Bundle(t) }
