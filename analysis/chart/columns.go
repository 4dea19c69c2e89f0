package chart

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"puzzlebook/analysis/internal/markup"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
)

// A column is one of a table's, in the forms that a chart needs.
type column struct {
	name, heading string
	cells         []any
	texts         []string
	numbers       []float64
	notNumbers    error     // why numbers is nil
	times         []float64 // positions, if the cells are dates
	percent       bool
	low, high     []float64 // the 95% intervals, or nil
}

func readColumn(t *table.Table, name string) (column, error) {
	own := t.Select(name)
	if err := own.Err(); err != nil {
		return column{}, err
	}
	c := column{name: own.Columns[0], heading: markup.Heading(t.Headings, own.Columns[0])}
	// Any cell can be taken in these two ways.
	c.cells, _ = table.Column[any](own, c.name)
	c.texts, _ = table.Column[string](own, c.name)
	c.numbers, c.notNumbers = table.Column[float64](own, c.name)
	if c.notNumbers != nil {
		dates, err := table.Column[time.Time](own, c.name)
		if errors.Is(err, table.ErrDateOrder) {
			return c, err
		} else if err == nil {
			c.times = positionsOf(dates)
		}
	}
	c.percent = slices.ContainsFunc(c.cells, func(cell any) bool {
		switch cell.(type) {
		case table.Percent, sweep.Rate:
			return true
		}
		return false
	})
	return c, nil
}

// readValues reads a column of numbers, with any intervals.
func readValues(t *table.Table, name string) (column, error) {
	c, err := readColumn(t, name)
	if err = cmp.Or(err, c.notNumbers); err != nil {
		return c, err
	}
	if low, high := intervalColumns(t, c.name); low != "" {
		// Saved as CSV, a percentage is a plain fraction.
		c.percent = c.percent || strings.HasSuffix(c.name, "_rate")
		if c.low, err = table.Column[float64](t, low); err == nil {
			c.high, err = table.Column[float64](t, high)
		}
		return c, err
	}
	for i, cell := range c.cells {
		if sample, ok := cell.(interface{ Interval() (low, high float64) }); ok {
			if c.low == nil {
				c.low, c.high = slices.Repeat([]float64{math.NaN()}, len(c.cells)), make([]float64, len(c.cells))
			}
			c.low[i], c.high[i] = sample.Interval()
		}
	}
	return c, nil
}

// intervalColumns knows only the names that this library gives: another table's low and high may mean anything.
func intervalColumns(t *table.Table, name string) (low, high string) {
	has := func(suffix string) bool { return slices.Contains(t.Columns, name+suffix) }
	isSampled := has("_n") || strings.HasPrefix(name, "mean_") || strings.HasSuffix(name, "_rate")
	if isSampled && has("_low") && has("_high") {
		return name + "_low", name + "_high"
	}
	after := t.Columns[slices.Index(t.Columns, name)+1:]
	if len(after) >= 2 && after[0] == "low" && after[1] == "high" && strings.HasPrefix(t.Headings["low"], "95%") {
		return "low", "high"
	}
	return "", ""
}

// levels are the different values of a column.
type levels struct {
	heading string
	names   []string
	of      []int // by row
	bare    bool  // the names, such as 4 or true, mean nothing without the heading
}

// readLevels puts all rows on one level if there is no name.
func readLevels(t *table.Table, name string) (levels, error) {
	if name == "" {
		return levels{names: []string{""}, of: make([]int, len(t.Rows))}, nil
	}
	c, err := readColumn(t, name)
	return c.levels(true), err
}

// sortsAsText matches the values whose spelling gives their order: months such as 2024-03, and false and true.
var sortsAsText = regexp.MustCompile(`^(\d{4}[-/]\d\d|false|true|)$`)

// levels keeps the order in which the values first come, unless they have one of their own and may be sorted.
func (c column) levels(sorted bool) levels {
	l := levels{heading: c.heading, bare: c.numbers != nil}
	places := map[string]int{}
	var firsts []int
	for row, text := range c.texts {
		if _, known := places[text]; !known {
			places[text], firsts = 0, append(firsts, row)
		}
	}
	switch {
	case !sorted:
	case c.times != nil:
		slices.SortFunc(firsts, func(a, b int) int { return cmp.Compare(c.times[a], c.times[b]) })
	case c.numbers != nil:
		slices.SortFunc(firsts, func(a, b int) int { return cmp.Compare(c.numbers[a], c.numbers[b]) })
	case !slices.ContainsFunc(firsts, func(row int) bool { return !sortsAsText.MatchString(c.texts[row]) }):
		slices.SortFunc(firsts, func(a, b int) int { return cmp.Compare(c.texts[a], c.texts[b]) })
	}
	for place, row := range firsts {
		name := cmp.Or(c.texts[row], "(empty)")
		switch cell := c.cells[row].(type) {
		case table.Percent:
			name = format{percent: true}.full(float64(cell))
		case bool:
			l.bare = true
		}
		places[c.texts[row]], l.names = place, append(l.names, name)
	}
	for _, text := range c.texts {
		l.of = append(l.of, places[text])
	}
	return l
}

func (l levels) name(level int, headed bool) string {
	if l.bare && headed {
		return l.heading + ": " + l.names[level]
	}
	return l.names[level]
}
