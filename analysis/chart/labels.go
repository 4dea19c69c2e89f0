package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// An edgeLabel names a line where it meets the right or the top edge of the data, in place of a legend.
type edgeLabel struct {
	rows []string
	at   float64 // along that edge's axis
}

// edgeLabels are a figure's, and say what the legend need no longer name.
type edgeLabels struct {
	right, top                        []edgeLabel
	lines, xMarks, yMarks, highlights bool
}

func (e edgeLabels) rightWidth() (width vg.Length) {
	for _, label := range e.right {
		width = max(width, widest(small, label.rows)+2*gap)
	}
	return width
}

// labelEdges names marks and lines directly, where the names have room.
func (f *figure) labelEdges() (e edgeLabels) {
	if f.isPanel {
		return e
	}
	// Less than the data will get, since the header and the axes are not laid out yet.
	area := vg.Point{X: f.inner().X * 0.5, Y: f.inner().Y * 0.55}
	onX := func(x float64) float64 { return f.x.share(x, false) }
	onY := func(y float64) float64 { return f.y.share(y, f.log) }
	if f.sideways {
		e.top, e.yMarks = spaced(f.yMarks, onY, area.X, true, f.inner().X/2)
		return e
	}
	if f.hasBars() && !f.log { // beside a bar there is another
		e.top, e.highlights = spaced(slices.Concat(f.xMarks, f.highlights), onX, area.X, true, f.inner().X*0.7)
	}
	if e.xMarks = e.highlights; !e.highlights {
		e.top, e.xMarks = spaced(f.xMarks, onX, area.X, true, f.inner().X*0.7)
	}
	room := f.inner().X * 0.2
	if f.named() && f.kind != lines {
		room = axisRoom / 2 // the categories' labels have been promised the rest
	}
	if ends := f.lineEnds(); ends != nil {
		if e.right, e.lines = spaced(slices.Concat(ends, f.yMarks), onY, area.Y, false, room); e.lines {
			e.yMarks = true
			return e
		}
	}
	e.right, e.yMarks = spaced(f.yMarks, onY, area.Y, false, room)
	return e
}

// lineEnds returns the name and the last value of each of several lines, if all reach the right edge.
func (f *figure) lineEnds() (ends []mark) {
	if f.kind != lines || len(f.data) < 2 {
		return nil
	}
	for i, s := range slices.Concat(f.series, f.curves) {
		data := f.data[i]
		if len(data) == 0 || f.x.share(data[len(data)-1].x, false) < 0.8 || data[len(data)-1].x != f.data[0][len(f.data[0])-1].x {
			return nil
		}
		ends = append(ends, mark{data[len(data)-1].y, s.Name})
	}
	return ends
}

// spaced sets labels along an edge of some length. It fails if one is too wide, off the edge, or on another.
func spaced(marks []mark, share func(float64) float64, length vg.Length, across bool, room vg.Length) (labels []edgeLabel, fit bool) {
	size := func(l edgeLabel) vg.Length {
		if across {
			return 2 * widest(small, l.rows) // at an end it moves inwards
		}
		return lineHeight * vg.Length(len(l.rows)) * 0.8
	}
	for _, m := range marks {
		if m.label == "" {
			continue
		}
		most := 2
		if across {
			most = 1
		}
		rows, whole := wrap(small, m.label, room, most)
		label := edgeLabel{rows, m.at}
		touches := func(other edgeLabel) bool {
			return length*vg.Length(math.Abs(share(other.at)-share(m.at))) < (size(label)+size(other))/2
		}
		if onEdge := share(m.at) >= 0 && share(m.at) <= 1; !whole || !onEdge || slices.ContainsFunc(labels, touches) {
			return nil, false
		}
		labels = append(labels, label)
	}
	return labels, true
}

func (e edgeLabels) Plot(c draw.Canvas, p *plot.Plot) {
	for _, label := range e.right {
		at := vg.Point{X: c.Max.X + gap, Y: c.Y(p.Y.Norm(label.at)) + lineHeight*vg.Length(len(label.rows)-1)/2}
		for _, row := range label.rows {
			write(c, small, draw.XLeft, at, row)
			at.Y -= lineHeight
		}
	}
	for _, label := range e.top {
		for _, row := range label.rows {
			half := small.Width(row) / 2
			x := min(max(c.X(p.X.Norm(label.at)), c.Min.X+half), c.Max.X-half)
			write(c, small, draw.XCenter, vg.Point{X: x, Y: c.Max.Y + lineHeight*0.6}, row)
		}
	}
}

// stressed reports whether a bar keeps its full colour.
func (f *figure) stressed(x float64) bool {
	return len(f.highlights) == 0 || slices.ContainsFunc(f.highlights, func(m mark) bool { return f.holds(x, m.at) })
}

// holds reports whether the mark drawn at x stands for a position.
func (f *figure) holds(x, position float64) bool {
	if f.binned {
		return f.bins.start(x) == f.bins.start(position)
	}
	return math.Abs(x-position) <= 1e-12*math.Abs(position)
}

// sides are where a point's label may stand, the best first.
var sides = []vg.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}

// drawHighlights rings points of the first series, and sets each label where it hides the fewest others.
func (f *figure) drawHighlights(fr frame) {
	if len(f.series) == 0 {
		return
	}
	var taken []vg.Rectangle
	for _, m := range f.highlights {
		i := slices.IndexFunc(f.data[0], func(d datum) bool { return f.holds(d.x-d.dodged, m.at) })
		if i < 0 || !fr.shows(f.data[0][i].x, f.data[0][i].y) {
			continue
		}
		at := fr.at(f.data[0][i].x, f.data[0][i].y)
		if f.hasBars() {
			b := f.bars()[i]
			at = fr.at(b.middle(), b.to)
		}
		if !f.hasBars() || f.log {
			stroke(fr.Canvas, draw.LineStyle{Color: ink, Width: 1.2}, pen{radius: 5.5}.dot(at))
		}
		if m.label == "" || f.edges.highlights {
			continue
		}
		label := f.highlightLabel(m)
		half := vg.Point{X: small.Width(label)/2 + 1, Y: lineHeight / 2}
		if f.sideways && f.kind == bars { // past the bar's value
			end := fr.at(f.bars()[i].middle(), max(f.bars()[i].high, 0))
			onWhite(fr.Canvas, small, end.Add(vg.Point{X: widest(tiny, f.barLabels(axisRoom)) + 3*gap + half.X}), label)
			continue
		}
		var places []vg.Rectangle
		for _, side := range sides {
			centre := at.Add(vg.Point{X: side.X * (half.X + 2*gap), Y: side.Y * (half.Y + 2*gap)})
			places = append(places, around(centre.Sub(half), centre.Add(half)))
		}
		best := slices.MinFunc(places, func(a, b vg.Rectangle) int { return f.hiddenBy(fr, a, taken) - f.hiddenBy(fr, b, taken) })
		if f.hiddenBy(fr, best, taken) < noPlace { // else the ring must do
			taken = append(taken, best)
			onWhite(fr.Canvas, small, best.Min.Add(half), label)
		}
	}
}

func (f *figure) highlightLabel(m mark) string {
	return clip(small, m.label, min(f.inner().X*0.35, 3*axisRoom))
}

const noPlace = math.MaxInt32

// hiddenBy counts the points and the pieces of line under a label. Outside the data area, or on another label, is noPlace.
func (f *figure) hiddenBy(fr frame, place vg.Rectangle, taken []vg.Rectangle) (points int) {
	meets := func(r vg.Rectangle) bool {
		return r.Min.X <= place.Max.X && place.Min.X <= r.Max.X && r.Min.Y <= place.Max.Y && place.Min.Y <= r.Max.Y
	}
	if !fr.Contains(place.Min) || !fr.Contains(place.Max) || slices.ContainsFunc(taken, meets) {
		return noPlace
	}
	for _, data := range f.data {
		for i, d := range data {
			reach := around(fr.at(d.x, d.low), fr.at(d.x, d.high))
			if before := data[max(i-1, 0)]; meets(reach) || f.kind == lines && meets(around(fr.at(d.x, d.y), fr.at(before.x, before.y))) {
				points++
			}
		}
	}
	return points
}
