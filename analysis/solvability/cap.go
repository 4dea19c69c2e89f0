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

// listedLosses bounds the targets kept for a set: a low cap loses millions.
const listedLosses = 20

// A CapCost is the puzzles that can be solved only with a product above the cap.
type CapCost struct {
	Scope        // under the cap
	Lost  Share  // of all puzzles
	Rows  []Loss // the sets that lose any, those that lose most first
}

// A Loss is what one set loses to the cap.
type Loss struct {
	Tiles   []int
	Lost    int
	Targets []int // the lowest of those lost: at most 20
}

// CostOfCap finds the puzzles that the rules' cap on products makes
// unsolvable. If the rules have no cap, it takes the handheld's.
func CostOfCap(rules chiffres.Rules, options ...sweep.Option) (*CapCost, error) {
	scope, sets, err := poolScope(rules)
	if err != nil {
		return nil, err
	}
	return costOfCap(scope, sets, options)
}

// CostOfCap is [CostOfCap] for the survey's sets, which it sweeps again.
func (s *Survey) CostOfCap(options ...sweep.Option) (*CapCost, error) {
	return costOfCap(s.Scope, s.sets, options)
}

func costOfCap(scope Scope, sets []Set, options []sweep.Option) (*CapCost, error) {
	scope.Rules.MaxProduct = cmp.Or(scope.Rules.MaxProduct, chiffres.HandheldCap)
	capped, err := chiffres.NewSurveyor(scope.Rules)
	if err != nil {
		return nil, err
	}
	freeRules := scope.Rules
	freeRules.MaxProduct = 0
	free, err := chiffres.NewSurveyor(freeRules)
	if err != nil {
		return nil, err
	}
	total, err := sweep.Fold(len(sets), func() func(*losses, int) error {
		return func(l *losses, i int) error { return l.add(sets[i], capped, free) }
	}, (*losses).merge, present.Labelled("Solving with and without the cap", options)...)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(total.rows, func(a, b Loss) int { return b.Lost - a.Lost })
	scope.Solvable = scope.share(total.solvable)
	return &CapCost{scope, scope.share(total.lost), total.rows}, nil
}

type losses struct {
	solvable, lost count
	rows           []Loss
}

func (l *losses) add(set Set, capped, free *chiffres.Surveyor) error {
	with, err := capped.Reach(set.Tiles...)
	if err != nil {
		return err
	}
	without, err := free.Reach(set.Tiles...)
	if err != nil {
		return err
	}
	l.solvable.add(set.once().times(with.Count()))
	if lost := without.Count() - with.Count(); lost > 0 {
		targets := slices.DeleteFunc(without.Targets(), func(target int) bool { return with.TilesNeeded(target) > 0 })
		l.rows = append(l.rows, Loss{set.Tiles, lost, slices.Clone(targets[:min(lost, listedLosses)])})
		l.lost.add(set.once().times(lost))
	}
	return nil
}

func (l *losses) merge(other losses) {
	l.solvable.add(other.solvable)
	l.lost.add(other.lost)
	l.rows = append(l.rows, other.rows...)
}

// Findings gives the cost, and the set that pays most.
func (c *CapCost) Findings() []string {
	limit := number.Count(c.Rules.MaxProduct)
	if len(c.Rows) == 0 {
		return []string{fmt.Sprintf("Refusing products above %s makes no puzzle unsolvable.", limit)}
	}
	most, who := c.Rows[0], "one set loses"
	if tied := len(present.Leaders(c.Rows, func(a, b Loss) int { return a.Lost - b.Lost })); tied > 1 {
		who = fmt.Sprintf("one set loses, as %s do,", number.Count(tied))
	}
	return []string{
		fmt.Sprintf("Refusing products above %s makes %s in %s unsolvable (%s).",
			limit, number.Of(c.Lost.Puzzles, "puzzle"), number.Of(len(c.Rows), "set"), c.both(c.Lost)),
		fmt.Sprintf("The most that %s is %s: %v can no longer make %d, for one.",
			who, number.Of(most.Lost, "target"), most.Tiles, most.Targets[0]),
	}
}

// Chart draws the sets that lose most.
func (c *CapCost) Chart() *chart.Chart {
	rows := c.Rows[:min(len(c.Rows), chartedSets/2)]
	labels := present.Map(rows, func(l Loss) string { return barLabel(l.Tiles) })
	title := fmt.Sprintf("Refusing products above %s costs %s of %s", number.Count(c.Rules.MaxProduct),
		number.Count(c.Lost.Puzzles), number.Of(c.Puzzles(), "puzzle"))
	return chart.Bars(labels, chart.Values("", present.Map(rows, func(l Loss) int { return l.Lost }))).
		Titled(title, "The sets that lose most", "Targets lost").Noted(c.describe()).Highlight(0, "")
}

// Table has a row for each set that loses a target.
func (c *CapCost) Table() *table.Table {
	rows := newTable("tiles", "lost", "lowest_lost_targets")
	rows.MaxRows = chartedSets
	for _, loss := range c.Rows {
		rows.Add(spaced(loss.Tiles), table.Count(loss.Lost), spaced(loss.Targets))
	}
	return rows
}

// String returns the findings and the table.
func (c *CapCost) String() string { return present.Text(c) }

// MIMEBundle returns the study as a notebook shows it.
func (c *CapCost) MIMEBundle() (map[string][]byte, error) { return present.Bundle(c) }
