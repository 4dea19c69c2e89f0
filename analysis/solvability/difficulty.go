package solvability

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

// EverySet stands for a number of draws, and has [BySolutions] count every set by the chance of drawing it.
const EverySet = -1

// Difficulty says how many distinct solutions puzzles have. The fewer, the harder one is to find.
type Difficulty struct {
	Rules   chiffres.Rules
	Draws   int  // of tiles, each with every target
	Seed    int  // of the draws
	Exact   bool // all draws were counted
	Rows    []DifficultyRow
	Puzzles sweep.Distribution // by their number of solutions
}

// A DifficultyRow is the numbers of solutions that one target has, over the draws.
type DifficultyRow struct {
	Target    int
	Solutions sweep.Summary
}

// BySolutions counts the distinct solutions of every target, as [chiffres.Puzzle.Solutions] lists them, for
// so many seeded draws of at most six tiles. A core does about a hundred draws a second.
func BySolutions(rules chiffres.Rules, draws, seed int, options ...sweep.Option) (*Difficulty, error) {
	rules, err := rules.Resolve()
	if err != nil {
		return nil, err
	}
	d := &Difficulty{Rules: rules, Draws: draws, Seed: seed, Exact: draws == EverySet}
	var every []Set
	items := draws
	if d.Exact {
		var scope Scope
		if scope, every, err = poolScope(rules); err != nil {
			return nil, err
		}
		d.Draws, items = scope.Draws, len(every)
	} else if draws < 1 {
		return nil, fmt.Errorf("count the solutions of at least one draw, or of EverySet, not of %d", draws)
	}
	setOf := func(item int) (Set, error) {
		if d.Exact {
			return every[item], nil
		}
		p, err := rules.Deal(sweep.Seed(seed, item))
		return Set{Tiles: p.Tiles, Draws: 1}, err
	}
	ctx := sweep.ContextOf(options)
	step := func(part *waysTally, item int) error {
		set, err := setOf(item)
		if err != nil {
			return err
		}
		ways, err := rules.CountWays(ctx, set.Tiles...)
		part.add(ways, set.Draws)
		return err
	}
	newWorker := func() func(*waysTally, int) error { return step }
	total, err := sweep.Fold(items, newWorker, (*waysTally).merge, present.Labelled("Counting solutions", options)...)
	if err != nil {
		return nil, present.Cause(err)
	}
	d.Puzzles = total.puzzles
	for i, s := range total.targets {
		d.Rows = append(d.Rows, DifficultyRow{rules.MinTarget + i, s.summary(d.Draws)})
	}
	return d, nil
}

type waysTally struct {
	targets []sums
	puzzles sweep.Distribution
}

// sums are exact, as they add whole numbers.
type sums struct{ total, squares, least, most int }

func (s sums) summary(n int) sweep.Summary {
	mean := float64(s.total) / float64(n)
	variance := (float64(s.squares) - float64(mean*float64(s.total))) / float64(max(n-1, 1))
	return sweep.Summary{N: n, Mean: mean, StdDev: math.Sqrt(max(variance, 0)), Min: float64(s.least), Max: float64(s.most)}
}

func (t *waysTally) add(ways []int, draws int) {
	set := waysTally{make([]sums, len(ways)), sweep.Distribution{}}
	for i, n := range ways {
		set.targets[i] = sums{draws * n, draws * n * n, n, n}
		set.puzzles[n] += draws
	}
	t.merge(set)
}

func (t *waysTally) merge(other waysTally) {
	t.puzzles.Merge(other.puzzles)
	if len(t.targets) == 0 {
		t.targets = other.targets
		return
	}
	for i, s := range other.targets {
		own := t.targets[i]
		t.targets[i] = sums{own.total + s.total, own.squares + s.squares, min(own.least, s.least), max(own.most, s.most)}
	}
}

func (d *Difficulty) describe() string {
	if d.Exact {
		return fmt.Sprintf("Every draw of %v", d.Rules)
	}
	return fmt.Sprintf("%s of %v, seed %d", number.Of(d.Draws, "draw"), d.Rules, d.Seed)
}

// Findings names the targets with the fewest and the most solutions, and says how far a sample can be trusted.
func (d *Difficulty) Findings() []string {
	if len(d.Rows) == 0 {
		return []string{"No solutions were counted."}
	}
	fewest, most := present.Leaders(d.Rows, func(a, b DifficultyRow) int { return byMean(b, a) }), present.Leaders(d.Rows, byMean)
	name := func(r DifficultyRow) string { return fmt.Sprint(r.Target) }
	findings := []string{fmt.Sprintf("Every target has %.1f solutions on average.", most[0].Solutions.Mean)}
	if len(fewest) < len(d.Rows) {
		findings[0] = fmt.Sprintf("Solutions are fewest for %s, with %.1f for a draw on average, and most for %s, with %.1f.",
			present.Few(fewest, name), fewest[0].Solutions.Mean, present.Few(most, name), most[0].Solutions.Mean)
	}
	_, ceiling := fewest[0].Solutions.Interval()
	rivals := slices.DeleteFunc(slices.Clone(d.Rows), func(r DifficultyRow) bool {
		low, _ := r.Solutions.Interval()
		return low > ceiling || byMean(r, fewest[0]) == 0
	})
	if slices.SortStableFunc(rivals, byMean); !d.Exact && len(rivals) > 0 {
		findings = append(findings, fmt.Sprintf("A sample of %s cannot tell that lowest mean from those of %s.",
			number.Of(d.Draws, "draw"), present.Few(rivals, name)))
	}
	share := func(solutions int) string {
		return number.Percent(float64(d.Puzzles[solutions]) / float64(d.Draws*len(d.Rows)))
	}
	return append(findings, fmt.Sprintf("The median puzzle has %s; %s have none, and %s just one.",
		number.Of(d.Puzzles.Quantile(0.5), "solution"), share(0), share(1)))
}

// Chart draws each target's mean, on a logarithmic axis.
func (d *Difficulty) Chart() *chart.Chart {
	c := chart.Of(d.Table().Select("target", "solutions"), "target", "solutions").Points().Log().Noted(d.describe()).
		Titled(present.Title(d.Findings()[0]), "Target", "Distinct solutions, mean for a draw")
	if len(d.Rows) > 1 {
		for _, row := range []DifficultyRow{slices.MinFunc(d.Rows, byMean), slices.MaxFunc(d.Rows, byMean)} {
			c.Highlight(float64(row.Target), fmt.Sprint(row.Target))
		}
	}
	return c
}

func byMean(a, b DifficultyRow) int { return cmp.Compare(a.Solutions.Mean, b.Solutions.Mean) }

// Table has the columns target, solutions (the mean), for a sample low and high (its 95% interval), and most.
func (d *Difficulty) Table() *table.Table {
	rows := newTable("target", "solutions", "low", "high", "most")
	for _, r := range d.Rows {
		var interval [2]any
		if low, high := r.Solutions.Interval(); d.Draws > 1 {
			interval = [2]any{max(low, 0), high}
		}
		rows.Add(r.Target, r.Solutions.Mean, interval[0], interval[1], table.Count(r.Solutions.Max))
	}
	if d.Exact {
		return rows.Select("target", "solutions", "most")
	}
	return rows
}

// String returns the findings and the table.
func (d *Difficulty) String() string { return present.Text(d) }

// MIMEBundle returns the study as a notebook shows it.
func (d *Difficulty) MIMEBundle() (map[string][]byte, error) { return present.Bundle(d) }
