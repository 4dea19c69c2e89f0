// Package chart draws results as bars, histograms, lines, points, box plots and heat maps,
// from slices or from the columns of a table.
//
// A chart is plain data until it is drawn. Notebooks show it, [Chart.Save]
// writes it as SVG, PNG or PDF, and [Chart.Plot] hands it over to gonum. The
// same chart always gives the same bytes.
//
// Charts have Okabe and Ito's colour-blind-safe palette. They follow the theme on a screen, and are white in
// files and on paper. A PNG has 192 pixels to the inch.
//
// Text in a PDF is drawn as shapes, and cannot be selected. Text that has no room is cut short,
// past 60 categories only some are labelled, and a legend that would crowd the chart ends with "and N more".
package chart

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"puzzlebook/analysis/internal/markup"
)

type kind string

const (
	bars    kind = "bar chart"
	stacked kind = "stacked bar chart"
	columns kind = "histogram"
	lines   kind = "line chart"
	points  kind = "scatter plot"
	heat    kind = "heat map"
	boxes   kind = "box plot"
)

// A Chart is what to draw. Its setters change it and return it, so that they can be chained.
type Chart struct {
	Title string
	// Note is a smaller line under the title.
	Note string
	// XLabel names the categories or positions, and YLabel the values, even where bars lie on their side.
	XLabel, YLabel string
	// Width and Height are in points, 72 to the inch. With 0 the chart chooses.
	Width, Height float64

	kind       kind
	labels     []string // of the categories, or of a heat map's columns
	series     []Series // a heat map has one for each row
	curves     []Series // drawn as lines on top
	xMarks     []mark
	yMarks     []mark
	highlights []mark
	binned     bool    // the series hold each value's weight, until they are drawn
	bins       binning // only its width is set before then, and only by the user
	scaleLabel string
	percent    bool
	percentX   bool
	datesX     bool
	shares     bool
	counted    bool   // the chart made its values, by counting
	fractions  bool   // the table says that its values are percentages
	ownLabel   string // what the values are called, unless the user has chosen a label
	log        bool
	limits     *span
	panels     []panel // they take the place of series
	caveat     string  // what the data's source left out
	custom     *plot.Plot
	err        error
}

type mark struct {
	at    float64
	label string
}

var errNil = errors.New("the chart is nil")

// Bars draws a bar for each label. Several series stand side by side.
// Where the labels are too long to stand under the bars, the bars lie on their side.
func Bars(labels []string, series ...Series) *Chart { return newChart(bars, labels, series) }

// StackedBars is like Bars, with each series on top of the one before.
func StackedBars(labels []string, series ...Series) *Chart { return newChart(stacked, labels, series) }

// Columns draws a bar at each X of a numeric axis.
func Columns(series ...Series) *Chart { return newChart(columns, nil, series) }

// Lines joins the points of each series.
func Lines(series ...Series) *Chart { return newChart(lines, nil, series) }

// Points draws the points of each series, not joined.
func Points(series ...Series) *Chart { return newChart(points, nil, series) }

// HeatMap colours a grid by its cells, with the first row on top. A NaN is left blank.
// Rows and columns without a label are numbered from 1.
func HeatMap[T Number](rowLabels, columnLabels []string, cells [][]T) *Chart {
	rows := make([]Series, len(cells))
	for i, row := range cells {
		rows[i] = Values(labelAt(rowLabels, i), row)
	}
	return newChart(heat, columnLabels, rows)
}

// FromPlot lets a gonum plot be shown, saved and put in a report like any chart.
// Only the size of the result can be set: change the rest on the plot.
func FromPlot(p *plot.Plot) *Chart {
	c := &Chart{custom: p}
	if p != nil {
		c.Title = p.Title.Text
		if t, ok := p.X.Tick.Marker.(ticker); ok {
			c.Width, c.Height = t.page.X.Points(), t.page.Y.Points()
		}
	}
	return c
}

func newChart(k kind, labels []string, series []Series) *Chart {
	return &Chart{kind: k, labels: slices.Clone(labels), series: slices.Clone(series)}
}

func labelAt(labels []string, i int) string {
	if i < len(labels) {
		return labels[i]
	}
	return fmt.Sprint(i + 1)
}

// Titled sets the title and the labels of both axes.
func (c *Chart) Titled(title, x, y string) *Chart {
	return c.set(func() { c.Title, c.XLabel, c.YLabel = title, x, y })
}

// Noted sets the line under the title.
func (c *Chart) Noted(note string) *Chart { return c.set(func() { c.Note = note }) }

// Scaled names a heat map's scale of colours.
func (c *Chart) Scaled(label string) *Chart { return c.set(func() { c.scaleLabel = label }) }

// Percent writes the values, which are fractions of 1, as percentages. A value above 10 is an error,
// as is one above 1 if all are whole.
// For a histogram, or a chart that counts a table's rows, it is the same as Shares.
func (c *Chart) Percent() *Chart { return c.set(func() { c.percent = true }) }

// Shares draws each value as its share of a total: that of its series, of its stack of bars, or of a whole heat map.
func (c *Chart) Shares() *Chart { return c.set(func() { c.shares = true }) }

// BinWidth sets the width of a histogram's bars. With 0 the chart chooses.
func (c *Chart) BinWidth(width float64) *Chart { return c.set(func() { c.bins.width = width }) }

// Log puts the values on a logarithmic axis, which leaves out those that are not positive, and says so.
// Bars become points, as such an axis has no zero to measure their length from.
func (c *Chart) Log() *Chart { return c.set(func() { c.log = true }) }

// Between fixes the ends of the axis of values, or of a heat map's scale.
func (c *Chart) Between(low, high float64) *Chart {
	return c.set(func() { c.limits = &span{low, high} })
}

// MarkX draws a labelled line at a position. Categories are at 0, 1, 2 and so on.
func (c *Chart) MarkX(x float64, label string) *Chart {
	return c.set(func() { c.xMarks = withMark(c.xMarks, mark{x, label}) })
}

// MarkY draws a labelled line at a value.
func (c *Chart) MarkY(y float64, label string) *Chart {
	return c.set(func() { c.yMarks = withMark(c.yMarks, mark{y, label}) })
}

// Highlight points out the first series' value at a position. A point gets a ring, and bars stand out as the others pale.
// The label, which may be empty, is written beside it. Categories are at 0, 1, 2 and so on.
func (c *Chart) Highlight(x float64, label string) *Chart {
	return c.set(func() { c.highlights = withMark(c.highlights, mark{x, label}) })
}

// withMark adds no mark twice, as a cell that is run again would.
func withMark(marks []mark, m mark) []mark {
	if slices.Contains(marks, m) {
		return marks
	}
	return append(slices.Clip(marks), m)
}

// WithLine draws a curve on top, such as what theory expects, in place of any of the same name.
// Over a histogram it gives the count for each unit of X, however wide the bins are.
func (c *Chart) WithLine(curve Series) *Chart {
	return c.set(func() {
		replaced := func(s Series) bool { return s.Name != "" && s.Name == curve.Name }
		c.curves = append(slices.DeleteFunc(slices.Clone(c.curves), replaced), curve)
	})
}

func (c *Chart) set(change func()) *Chart {
	if c != nil {
		change()
	}
	return c
}

// String describes the chart in one line, for those who cannot see it.
func (c *Chart) String() string {
	if c == nil {
		return "no chart"
	}
	if c.err != nil {
		return "error: " + markup.Line(c.err.Error())
	}
	name := cmp.Or(string(c.kind), "chart")
	text := strings.ToUpper(name[:1]) + name[1:]
	if c.Title != "" {
		text += ": " + c.Title
	}
	if c.Note != "" {
		text += " (" + c.Note + ")"
	}
	return markup.Line(text)
}
