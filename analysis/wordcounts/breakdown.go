package wordcounts

import (
	"cmp"
	"slices"
	"strconv"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
)

// A Breakdown compares the words on a board from group to group:
// by length, direction, word, board size, dictionary or letters.
type Breakdown struct {
	Scope  string // the dictionary, the size and the seeds
	Groups []Group

	title        string // if it is not the first finding
	axis, column string
	theory       string // what it is for
	logScale     bool
	findings     []string
	stressed     []int // the groups that the title speaks of
}

// A Group is one row of a [Breakdown].
type Group struct {
	Name     string
	Words    sweep.Summary // on a board
	Expected float64       // the mean, if the squares were independent
}

func newBreakdown(b Boards, axis, column string) Breakdown {
	return Breakdown{Scope: b.String(), axis: axis, column: column, theory: b.Letters.String(), findings: []string{noWords}}
}

func byMean(a, b Group) int { return cmp.Compare(a.Words.Mean, b.Words.Mean) }

// Findings returns the result in sentences.
func (b Breakdown) Findings() []string { return slices.Clone(b.findings) }

// Chart returns each group's mean, with its 95% interval, beside the theory's.
func (b Breakdown) Chart() *chart.Chart {
	var labels []string
	var found []sweep.Summary
	var expected []float64
	for _, g := range b.Groups {
		labels, found, expected = append(labels, g.Name), append(found, g.Words), append(expected, g.Expected)
	}
	theory := "Theory for " + cmp.Or(b.theory, "uniform letters")
	c := chart.Bars(labels, chart.Means("Found", found), chart.Values(theory, expected))
	if len(expected) > 1 && slices.Min(expected) == slices.Max(expected) {
		c = chart.Bars(labels, chart.Means("Found", found)).MarkY(expected[0], theory)
	}
	if b.logScale {
		c = c.Log()
	}
	for _, i := range b.stressed {
		c.Highlight(float64(i), "")
	}
	title := b.title
	if title == "" && len(b.findings) > 0 {
		title = present.Title(b.findings[0])
	}
	return c.Titled(title, b.axis, "Words on a board, on average").Noted(b.Scope)
}

// Table returns a row for each group: its name, then mean, low and high (the 95% interval), expected and most.
func (b Breakdown) Table() *table.Table {
	t := newTable(cmp.Or(b.column, "group"), "mean", "low", "high", "expected", "most")
	t.Title = b.Scope
	for _, g := range b.Groups {
		low, high := interval(g.Words)
		var name any = g.Name
		if length, err := strconv.Atoi(g.Name); err == nil && b.column == "length" {
			name = length
		}
		t.Add(name, g.Words.Mean, low, high, g.Expected, int(g.Words.Max))
	}
	return t
}

// interval returns the cells of a mean's 95% interval, which one board does not give.
func interval(words sweep.Summary) (low, high any) {
	if words.N < 2 {
		return nil, nil
	}
	l, h := words.Interval()
	return max(l, 0), h
}

func (b Breakdown) String() string { return present.Text(b) }

// MIMEBundle returns the study as a notebook shows it.
func (b Breakdown) MIMEBundle() (map[string][]byte, error) { return present.Bundle(b) }
