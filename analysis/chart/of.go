package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
)

// Past these, the colours and the panels can no longer be told apart.
const maxGroups, maxPanels = 60, 24

// A Mapping says which columns of a table to draw. Its methods that are named for a kind of chart draw them.
// Any error, the table's included, comes when that chart is shown or saved.
type Mapping struct {
	table        *table.Table
	x            string
	y            []string
	group, panel string
}

// Of maps the column x to positions, and each column y to a series of values. With no y, the rows are counted.
// The intervals that [table.Mean] and [table.Rate] make are drawn too.
//
// Lines and points space dates by time. Text in x is evenly spaced, in the order in which it first comes.
// Bars, lines and heat maps take one row for each x and group.
func Of(t *table.Table, x string, y ...string) Mapping {
	return Mapping{table: t, x: x, y: slices.Clone(y)}
}

// By gives each value in a column a colour of its own, or in a heat map a row.
func (m Mapping) By(group string) Mapping {
	m.group = group
	return m
}

// Panels gives each value in a column a small chart of its own. They share their axes.
func (m Mapping) Panels(column string) Mapping {
	m.panel = column
	return m
}

// String says what is still missing.
func (m Mapping) String() string {
	return "Choose a chart: Bars(), StackedBars(), Lines(), Points(), Histogram(), Boxes() or HeatMap()."
}

// Bars draws a bar for each row, in the table's order, or for dates in the order of time.
func (m Mapping) Bars() *Chart { return m.draw(bars) }

// StackedBars is like Bars, with each series on top of the one before.
func (m Mapping) StackedBars() *Chart { return m.draw(stacked) }

// Lines joins the points of each series.
func (m Mapping) Lines() *Chart { return m.draw(lines) }

// Points draws a point for each row.
func (m Mapping) Points() *Chart { return m.draw(points) }

// Histogram sorts x into bins, with one histogram laid over another for each group. A column y says how often each row counts.
func (m Mapping) Histogram() *Chart { return m.draw(columns) }

// Boxes draws a box for each value of x, round the middle half of y, with a line at the median.
// Whiskers reach the furthest values within 1.5 boxes, and any beyond them are dots.
func (m Mapping) Boxes() *Chart { return m.draw(boxes) }

// HeatMap draws a column for each value of x and a row for each group, and colours the cells by y.
func (m Mapping) HeatMap() *Chart { return m.draw(heat) }

func (m Mapping) draw(k kind) *Chart {
	s, err := m.read(k)
	if err != nil {
		return &Chart{kind: k, err: err}
	}
	c := &Chart{kind: k, Note: m.table.Title, XLabel: s.x.heading, labels: s.labels, percentX: s.x.percent && s.labels == nil}
	c.datesX = s.x.times != nil && s.labels == nil
	c.percent = k != columns && !slices.ContainsFunc(s.values, func(v column) bool { return !v.percent })
	c.fractions, c.binned = c.percent, k == columns
	hasFractions := func(v column) bool { return slices.ContainsFunc(v.numbers, isFraction) }
	c.counted = s.counted || c.binned && !slices.ContainsFunc(s.values, hasFractions)
	if len(s.values) == 1 {
		c.YLabel, c.ownLabel = s.values[0].heading, s.values[0].heading
	}
	if k == heat {
		c.YLabel, c.scaleLabel = s.groups.heading, c.YLabel
	}
	if s.unplaced > 0 {
		c.caveat = fmt.Sprintf("Left out: %s with no %s", number.Of(s.unplaced, "row"), m.x)
	}
	for i, rowsByGroup := range s.rows() {
		p := panel{title: s.panels.name(i, true)}
		for group, rows := range rowsByGroup {
			for _, values := range s.values {
				series, err := s.series(k, values, rows)
				if err != nil {
					return &Chart{kind: k, err: err}
				}
				series.Name = s.seriesName(k, group, values)
				p.series = append(p.series, series)
			}
		}
		c.panels = append(c.panels, p)
	}
	if m.panel == "" && len(c.panels) > 0 {
		c.series, c.panels = c.panels[0].series, nil
	}
	return c
}

// A source is the columns of a mapping, as numbers.
type source struct {
	x              column
	positions      []float64 // by row: x, or the number of its label
	distinct       []float64 // the positions in rising order, once they are needed
	labels         []string  // nil on an axis of numbers
	unplaced       int       // rows with no x
	values         []column
	counted        bool // the values are a 1 for each row
	groups, panels levels
}

func (m Mapping) read(k kind) (s source, err error) {
	if s.x, err = readColumn(m.table, m.x); err != nil {
		return s, err
	}
	if s.groups, err = readLevels(m.table, m.group); err != nil {
		return s, err
	}
	if s.panels, err = readLevels(m.table, m.panel); err != nil {
		return s, err
	}
	switch {
	case len(s.groups.names) > maxGroups && k != heat:
		return s, fmt.Errorf("column %q has %d values, and a chart has at most %d colours", m.group, len(s.groups.names), maxGroups)
	case len(s.panels.names) > maxPanels:
		return s, fmt.Errorf("column %q has %d values, and a chart has at most %d panels", m.panel, len(s.panels.names), maxPanels)
	case k == boxes && len(m.y) == 0:
		return s, fmt.Errorf("a box plot needs a column of values, as in chart.Of(t, %q, y)", m.x)
	case k == columns && s.x.notNumbers != nil:
		return s, s.x.notNumbers
	}
	s.place(k)
	if cells := len(s.labels) * len(s.groups.names) * len(s.panels.names); cells > 1<<24 {
		return s, fmt.Errorf("a chart of %s cells is too large: group the table first", number.Count(cells))
	}
	for _, name := range m.y {
		values, err := readValues(m.table, name)
		if err != nil {
			return s, err
		}
		s.values = append(s.values, values)
	}
	if s.counted = len(m.y) == 0; s.counted {
		s.values = []column{{heading: "Count", numbers: slices.Repeat([]float64{1}, len(s.positions))}}
	}
	return s, nil
}

func (s *source) place(k kind) {
	takesNumbers := k == lines || k == points || k == columns
	if takesNumbers && (s.x.notNumbers == nil || s.x.times != nil) {
		if s.positions = s.x.numbers; s.x.times != nil {
			s.positions = s.x.times
		}
		for _, x := range s.positions {
			if !number.Finite(x) {
				s.unplaced++
			}
		}
		return
	}
	// Where x comes once, its rows' order is the user's choice. Elsewhere it is chance.
	keepOrder := (k == bars || k == stacked) && s.x.times == nil && len(s.groups.names) == 1 && len(s.panels.names) == 1
	categories := s.x.levels(!keepOrder)
	if len(categories.names) < len(categories.of) {
		categories = s.x.levels(true)
	}
	s.labels, s.positions = categories.names, floats(categories.of)
}

// rows returns the numbers of the rows, by panel and by group.
func (s *source) rows() [][][]int {
	rows := make([][][]int, len(s.panels.names))
	for i := range rows {
		rows[i] = make([][]int, len(s.groups.names))
	}
	for row, x := range s.positions {
		if number.Finite(x) {
			bucket := &rows[s.panels.of[row]][s.groups.of[row]]
			*bucket = append(*bucket, row)
		}
	}
	return rows
}

func (s *source) seriesName(k kind, group int, values column) string {
	name := s.groups.name(group, k != heat)
	switch {
	case len(s.values) == 1 && (name != "" || k != heat):
		return name
	case name == "":
		return values.heading
	}
	return name + ": " + values.heading
}

func (s *source) series(k kind, values column, rows []int) (Series, error) {
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(s.positions[a], s.positions[b]) })
	series := Series{X: pick(s.positions, rows), Y: pick(values.numbers, rows), Low: pick(values.low, rows), High: pick(values.high, rows)}
	switch {
	case k == columns:
		return addedUp(series.X, series.Y), nil
	case s.counted && k == lines:
		series = s.withZeros(addedUp(series.X, series.Y))
	case s.counted:
		series = addedUp(series.X, series.Y)
	case k == points || k == boxes:
	default:
		for i := 1; i < len(rows); i++ {
			if series.X[i] == series.X[i-1] {
				return Series{}, fmt.Errorf("a %s takes one row for each %s, and %q comes again: use GroupBy first, or By, Points or Boxes",
					k, s.x.name, s.x.texts[rows[i]])
			}
		}
	}
	if k == bars || k == stacked || k == heat {
		return s.spread(series), nil
	}
	return series, nil
}

// withZeros adds a count of 0 wherever only other series have rows, or the line would pass over those positions.
func (s *source) withZeros(counts Series) Series {
	if s.distinct == nil {
		finite := slices.DeleteFunc(slices.Clone(s.positions), func(x float64) bool { return !number.Finite(x) })
		slices.Sort(finite)
		s.distinct = slices.Compact(finite)
	}
	filled := Series{X: s.distinct, Y: make([]float64, len(s.distinct))}
	for i, x := range counts.X {
		at, _ := slices.BinarySearch(s.distinct, x)
		filled.Y[at] = counts.Y[i]
	}
	return filled
}

// spread gives the series a value for each label.
func (s *source) spread(series Series) Series {
	missing := math.NaN()
	if s.counted {
		missing = 0
	}
	place := func(values []float64) []float64 {
		if values == nil {
			return nil
		}
		all := slices.Repeat([]float64{missing}, len(s.labels))
		for i, x := range series.X {
			all[int(x)] = values[i]
		}
		return all
	}
	return Series{Y: place(append([]float64{}, series.Y...)), Low: place(series.Low), High: place(series.High)}
}

func pick(values []float64, rows []int) []float64 {
	if values == nil {
		return nil
	}
	picked := make([]float64, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}
