package chart

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"puzzlebook/internal/number"
)

// Sizes in points. The usual one fills the width of a printed page.
const (
	usualWidth, usualHeight = 540, 310
	minSize, maxSize        = 200, 2000
	// axisRoom is about what an axis takes from the page, with its labels.
	axisRoom vg.Length = 60
)

// A figure is a chart on its way to a plot.
type figure struct {
	*Chart
	plot     *plot.Plot
	page     vg.Point  // the whole size, margins included
	data     [][]datum // the series, and then the curves
	x, y     axis      // of the positions and of the values
	unshown  unshown
	header   header
	edges    edgeLabels
	drawnSVG []byte
	isPanel  bool
	sideways bool // positions run down the page, and values across
}

// Plot returns the chart as a new gonum plot, to change or to add to. [FromPlot] makes it a chart again.
func (c *Chart) Plot() (*plot.Plot, error) {
	f, err := c.layOut()
	if err != nil {
		return nil, err
	}
	return f.plot, nil
}

func (c *Chart) layOut() (*figure, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	frozen := *c // the plot may outlive changes to the chart
	page := vg.Point{X: vg.Length(cmp.Or(c.Width, usualWidth)), Y: vg.Length(cmp.Or(c.Height, usualHeight))}
	if c.custom != nil {
		return &figure{Chart: &frozen, plot: c.custom, page: page}, nil
	}
	frozen.shares = c.shares || c.percent && c.counted
	frozen.percent = c.percent || c.shares
	if c.binned {
		frozen.bins = binningOf(c.allSeries(), c.bins.width)
	}
	if len(c.panels) > 0 {
		f := &figure{Chart: &frozen, plot: plainPlot(), page: page}
		f.layOutPanels()
		f.plot.Add(&f.header)
		return f, nil
	}
	f := frozen.newFigure(page)
	f.layOutAlone()
	return f, nil
}

// newFigure gathers the data, and finds the axes that they need.
func (c *Chart) newFigure(page vg.Point) *figure {
	f := &figure{Chart: c, plot: plainPlot(), page: page}
	if c.kind == heat {
		c.curves = nil
	}
	if c.binned {
		c.series = c.bins.sum(c.series)
	}
	for _, s := range slices.Concat(c.series, c.curves) {
		if f.categorical() || c.kind == heat {
			s.X = nil
		}
		f.data = append(f.data, s.data(c.log))
	}
	f.scaleValues()
	if c.log && c.kind == stacked {
		c.kind = bars // points do not stack
	}
	f.x, f.y, f.unshown = f.positionAxis(), f.valueAxis(), f.countUnshown()
	return f
}

func (f *figure) isEmpty() bool {
	return !slices.ContainsFunc(f.data, func(data []datum) bool { return len(data) > 0 })
}

func (f *figure) layOutAlone() {
	if f.isPanel {
		f.plot.BackgroundColor, f.plot.Title.TextStyle.Font.Size = nil, regular.Font.Size
	}
	switch {
	case f.isEmpty():
		f.layOutNothing()
	case f.kind == heat:
		f.layOutHeat()
	default:
		f.layOutSeries()
	}
	f.plot.Add(&f.header)
}

func (c *Chart) check() error {
	if c == nil {
		return errNil
	}
	if c.err != nil {
		return c.err
	}
	for _, size := range []float64{c.Width, c.Height} {
		if allowed := size == 0 || size >= minSize && size <= maxSize; !allowed {
			return fmt.Errorf("a chart's width and height are from %d to %d points, not %v", minSize, maxSize, size)
		}
	}
	if l := c.limits; l != nil && (l.low >= l.high || !number.Finite(l.high-l.low)) {
		return fmt.Errorf("an axis cannot run from %v to %v", l.low, l.high)
	}
	if c.log && c.limits != nil && c.limits.low <= 0 {
		return fmt.Errorf("a logarithmic axis cannot start at %v", c.limits.low)
	}
	switch width := c.bins.width; {
	case width != 0 && !c.binned:
		return errors.New("BinWidth is for a histogram")
	case width != 0 && !(width >= smallest && width <= largest):
		return fmt.Errorf("a bin cannot be %v wide", width)
	case len(c.highlights) > 0 && (c.kind == boxes || c.kind == heat):
		return fmt.Errorf("a %s has no point or bar to Highlight", c.kind)
	case c.shares && c.kind == boxes:
		return errors.New("a box plot has no total to take Shares of")
	}
	for _, s := range slices.Concat(c.allSeries(), c.curves) {
		if c.categorical() && c.labels != nil && len(s.Y) != len(c.labels) {
			return fmt.Errorf("series %q has %s for %s", s.Name, number.Of(len(s.Y), "value"), number.Of(len(c.labels), "label"))
		}
		if err := s.check(); err != nil {
			return err
		}
	}
	return c.checkPercent()
}

// checkPercent refuses marks out of 100, or counts, which would be drawn a hundred times too large.
func (c *Chart) checkPercent() error {
	if !c.percent || c.shares || c.counted || c.fractions {
		return nil
	}
	values, highest := emptySpan(), 1.0
	for _, s := range c.allSeries() {
		if slices.ContainsFunc(s.Y, isFraction) {
			highest = 10 // a ratio may pass 100%
		}
		values.include(s.Y...)
	}
	if values.high <= highest {
		return nil
	}
	return fmt.Errorf("a chart's Percent takes fractions of 1, so %s would be %s: divide percentages by 100, "+
		"or call Shares for each value's share of the total", format{}.full(values.high), format{percent: true}.full(values.high))
}

func (c *Chart) allSeries() []Series {
	all := slices.Clone(c.series)
	for _, p := range c.panels {
		all = append(all, p.series...)
	}
	return all
}

func (c *Chart) categorical() bool { return c.kind == bars || c.kind == stacked }

// named reports whether the positions stand for labels.
func (c *Chart) named() bool { return c.categorical() || c.labels != nil && c.kind != heat }

func (c *Chart) hasBars() bool { return c.categorical() || c.kind == columns }

func plainPlot() *plot.Plot {
	p := plot.New()
	p.Title.TextStyle = titleStyle()
	p.Legend.TextStyle.Font = small.Font
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Color, axis.Tick.Color = muted, muted
		axis.Padding, axis.Tick.Length = 0, 3
		axis.Label.Padding = gap + 2
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = regular.Font, ink
		axis.Tick.Label.Font, axis.Tick.Label.Color = small.Font, ink
	}
	p.X.Tick.Label.YAlign -= 0.25 // clear of the lowest label of the other axis
	p.X.Label.Padding += gap / 2
	return p
}

// inner is the page without its margins.
func (f *figure) inner() vg.Point { return f.page.Sub(vg.Point{X: 2 * margin, Y: 2 * margin}) }

// dataArea is where gonum would draw the data, as the plot stands.
func (f *figure) dataArea() vg.Rectangle {
	return f.plot.DataCanvas(draw.Canvas{Rectangle: vg.Rectangle{Max: f.inner()}}).Rectangle
}

// labelAxes names the axes, in no more room than each has.
func (f *figure) labelAxes(x, y string) {
	rows, _ := wrap(regular, x, max(f.inner().X*0.6, min(f.inner().X-1.5*axisRoom, 3*axisRoom)), 2)
	f.plot.X.Label.Text = strings.Join(rows, "\n")
	rows, _ = wrap(regular, y, max(f.inner().Y-f.headroom()-axisRoom/2, axisRoom), 2)
	f.plot.Y.Label.Text = strings.Join(rows, "\n")
}

func (f *figure) layOutNothing() {
	f.layOutHeader(nil)
	f.labelAxes(f.XLabel, f.YLabel)
	for _, axis := range []*plot.Axis{&f.plot.X, &f.plot.Y} {
		axis.Min, axis.Max = 0, 1
		axis.Tick.Marker = ticker{fixed: []plot.Tick{}, page: f.page}
	}
	f.plot.Add(painter(func(c draw.Canvas, _ *plot.Plot) {
		write(c, textStyle(11, muted), draw.XCenter, c.Center(), "No data")
	}))
	f.placeHeader()
}

// A painter is a function that draws in the data area.
type painter func(draw.Canvas, *plot.Plot)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) { paint(c, p) }

// rightMargin keeps room free beside the data area.
type rightMargin vg.Length

func (rightMargin) Plot(draw.Canvas, *plot.Plot) {}

func (m rightMargin) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: vg.Length(m)}}}}
}

// A frame turns positions and values into points on the page.
type frame struct {
	draw.Canvas
	plot     *plot.Plot
	sideways bool
	tips     *tipCanvas // nil in a format that has none
}

func (f *figure) paint(paint func(frame)) {
	f.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) { paint(frame{c, p, f.sideways, tipsOf(c)}) }))
}

func (fr frame) axes() (positions, values *plot.Axis) {
	if fr.sideways {
		return &fr.plot.Y, &fr.plot.X
	}
	return &fr.plot.X, &fr.plot.Y
}

func (fr frame) anyValue() float64 {
	_, values := fr.axes()
	return values.Min
}

// outwards leads towards greater values.
func (fr frame) outwards(by vg.Length) vg.Point {
	if fr.sideways {
		return vg.Point{X: by}
	}
	return vg.Point{Y: by}
}

// at keeps what lies beyond an axis on its edge.
func (fr frame) at(x, y float64) vg.Point {
	positions, values := fr.axes()
	return fr.unclipped(min(max(x, positions.Min), positions.Max), min(max(y, values.Min), values.Max))
}

func (fr frame) unclipped(x, y float64) vg.Point {
	if fr.sideways {
		x, y = y, x
	}
	return vg.Point{X: tidy(fr.X(fr.plot.X.Norm(x))), Y: tidy(fr.Y(fr.plot.Y.Norm(y)))}
}

func (fr frame) shows(x, y float64) bool {
	positions, values := fr.axes()
	return x >= positions.Min && x <= positions.Max && y >= values.Min && y <= values.Max
}

// tidy drops digits that nobody can see, and that an SVG would have to carry.
func tidy(l vg.Length) vg.Length { return vg.Length(math.Round(float64(l)*10) / 10) }
