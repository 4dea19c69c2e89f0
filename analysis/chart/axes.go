package chart

import (
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// maxSideways is the most categories that can each have a row.
	maxSideways = 60
	// barRoom is the height of a bar that lies on its side.
	barRoom vg.Length = 13
)

// layOutSeries sets up any chart that has positions on one axis and values on the other.
func (f *figure) layOutSeries() {
	labels := f.categories()
	standing, fits := f.standingLabels(labels)
	f.sideways = !fits && len(labels) <= maxSideways && f.kind != lines
	f.edges = f.labelEdges()
	f.layOutHeader(f.legend())
	if f.sideways && f.Height == 0 {
		rows := vg.Length(len(labels)) * (barRoom*vg.Length(f.barsInGroup()) + gap)
		f.page.Y = min(max(rows+f.headroom()+axisRoom+lineHeight, minSize), 3*usualHeight)
	}
	room := f.inner().Sub(vg.Point{X: axisRoom*1.5 + f.edges.rightWidth(), Y: f.headroom() + axisRoom*0.6})

	positions, values := frame{plot: f.plot, sideways: f.sideways}.axes()
	along := ticker{axis: f.x, across: true, length: room.X, page: f.page}
	up := ticker{axis: f.y, log: f.log, length: room.Y, page: f.page}
	switch {
	case f.sideways:
		labels = clipAll(labels, f.inner().X*0.38)
		along.fixed = categoryTicks(labels, room.Y/vg.Length(len(labels)), lineHeight)
		up.across, up.length = true, room.X-widest(small, labels)
		positions.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
		f.labelAxes(f.valueLabel(), f.XLabel)
	case f.named():
		along.fixed = categoryTicks(standing, room.X/vg.Length(len(labels)), widest(small, standing)+gap)
		fallthrough
	default:
		f.labelAxes(f.XLabel+f.binNote(), f.valueLabel())
	}
	f.dodge()
	positions.Min, positions.Max, positions.Tick.Marker = f.x.low, f.x.high, along
	values.Min, values.Max, values.Tick.Marker = f.y.low, f.y.high, up
	if f.log {
		values.Scale = plot.LogScale{}
		values.Label.TextStyle.Handler = widthless{values.Label.TextStyle.Handler}
	}
	if f.sideways && f.kind == bars {
		width := widest(tiny, f.barLabels(axisRoom)) + 2*gap
		f.plot.Add(rightMargin(width))
		for _, m := range f.highlights {
			f.plot.Add(rightMargin(width + small.Width(f.highlightLabel(m))))
		}
	}
	if width := f.edges.rightWidth(); width > 0 {
		f.plot.Add(rightMargin(width))
	}
	f.placeHeader()

	f.paint(drawGrid)
	switch {
	case f.kind == boxes:
		f.paint(f.drawBoxes)
	case f.log && f.hasBars():
		f.paint(f.drawBarsAsPoints)
	case f.overlaid():
		f.paint(f.drawOverlaid)
	case f.hasBars():
		f.paint(f.drawBars)
	}
	f.paint(f.tipBars)
	f.paint(f.drawLines)
	f.paint(f.drawMarks)
	if f.categorical() {
		f.paint(f.drawBarLabels)
	}
	f.paint(f.drawHighlights)
	f.plot.Add(f.edges)
}

// widthless hides the length of an axis's label. Gonum makes room for it
// around the mean of the axis's ends, which on a logarithmic one is near the top.
type widthless struct{ text.Handler }

func (w widthless) Box(label string, face font.Font) (width, height, depth vg.Length) {
	_, height, depth = w.Handler.Box(label, face)
	return 0, height, depth
}

// valueLabel falls back on the name of a lone series, which has no legend.
func (f *figure) valueLabel() string {
	if f.YLabel == "" && len(f.series) == 1 {
		return f.series[0].Name
	}
	return f.YLabel
}

func (f *figure) categories() []string {
	if !f.categorical() && f.kind != heat {
		return f.labels
	}
	var labels []string
	for _, s := range slices.Concat(f.series, f.curves) {
		for len(labels) < len(s.Y) {
			labels = append(labels, labelAt(f.labels, len(labels)))
		}
	}
	return labels
}

// standingLabels wraps the labels to stand under their bars. A run of numbers always fits, as some can be skipped.
func (f *figure) standingLabels(labels []string) (wrapped []string, fit bool) {
	room := (f.inner().X-axisRoom*1.5)/vg.Length(max(len(labels), 1)) - gap
	for _, label := range labels {
		rows, whole := wrap(small, label, room, 2)
		if !whole {
			return clipAll(labels, axisRoom*1.5), evenlySpaced(labels)
		}
		wrapped = append(wrapped, strings.Join(rows, "\n"))
	}
	return wrapped, true
}

func evenlySpaced(labels []string) bool {
	numbers := make([]int, len(labels))
	for i, label := range labels {
		var err error
		if numbers[i], err = strconv.Atoi(label); err != nil || i > 1 && numbers[i]-numbers[i-1] != numbers[1]-numbers[0] {
			return false
		}
	}
	return true
}

func clipAll(labels []string, room vg.Length) []string {
	clipped := make([]string, len(labels))
	for i, label := range labels {
		clipped[i] = clip(small, label, room)
	}
	return clipped
}

func drawGrid(fr frame) {
	positions, values := fr.axes()
	var grid vg.Path
	for _, tick := range values.Tick.Marker.Ticks(values.Min, values.Max) {
		if !tick.IsMinor() && tick.Value > values.Min && tick.Value <= values.Max {
			grid = append(grid, segment(fr.at(positions.Min, tick.Value), fr.at(positions.Max, tick.Value))...)
		}
	}
	stroke(fr.Canvas, draw.LineStyle{Color: faint, Width: 0.6}, grid)
}

func markStyle(i int) draw.LineStyle {
	return draw.LineStyle{Color: ink, Width: 0.9, Dashes: dashes[i%len(dashes)]}
}

func (f *figure) drawMarks(fr frame) {
	positions, values := fr.axes()
	for i, m := range f.yMarks {
		if fr.shows(positions.Min, m.at) {
			stroke(fr.Canvas, markStyle(i), segment(fr.at(positions.Min, m.at), fr.at(positions.Max, m.at)))
		}
	}
	for i, m := range f.xMarks {
		if fr.shows(m.at, values.Min) {
			stroke(fr.Canvas, markStyle(len(f.yMarks)+i), segment(fr.at(m.at, values.Min), fr.at(m.at, values.Max)))
		}
	}
}
