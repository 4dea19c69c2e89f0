package chart

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// maxDotted is the most points of a line that each get a dot and a whisker. More get a band.
	maxDotted            = 30
	whiskerCap vg.Length = 3
)

var whiskerStyle = draw.LineStyle{Color: ink, Width: 0.8}

// A pen draws one series. Dots differ in shape as well as in colour.
type pen struct {
	line   draw.LineStyle
	spread draw.LineStyle // of the intervals
	shape  int
	radius vg.Length // 0 for no dots
	joined bool
}

// pen returns the pen of a series, or of a curve, which counts on from the series.
func (f *figure) pen(i int) pen {
	n := len(f.data[i])
	p := pen{line: draw.LineStyle{Color: colour(i), Width: 1.6}, spread: whiskerStyle, shape: i, joined: true}
	if f.kind == lines && len(f.series) > 1 { // their intervals lie on each other
		p.spread.Color = colour(i)
	}
	switch curve := i >= len(f.series); {
	case curve:
	case f.kind == points, f.hasBars(): // bars are points on a logarithmic axis
		p.joined, p.radius = false, vg.Length(min(max(30/math.Sqrt(float64(n+1)), 1.2), 3))
	case n <= maxDotted:
		p.radius = 2.6
	case n > 200:
		p.line.Width = 0.8
	}
	if round := i / len(palette); round > 0 {
		p.line.Dashes = dashes[(round-1)%len(dashes)]
	}
	return p
}

// dot returns a polygon, as arcs are slow to draw and long to write.
func (p pen) dot(at vg.Point) vg.Path {
	shapes := []struct {
		sides      int
		turn, size float64
	}{{12, 0, 1}, {4, 0.125, 1.25}, {3, 0.25, 1.4}, {4, 0, 1.3}, {3, 0.75, 1.4}}
	shape := shapes[p.shape%len(shapes)]
	if shape.sides > 4 && p.radius < 1.5 {
		shape.sides, shape.size = 4, 1.3 // too small to tell from round
	}
	var path vg.Path
	for i := range shape.sides {
		sin, cos := math.Sincos(2 * math.Pi * (shape.turn + float64(i)/float64(shape.sides)))
		corner := at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(p.radius * vg.Length(shape.size)))
		path.Line(vg.Point{X: tidy(corner.X), Y: tidy(corner.Y)})
	}
	path[0].Type = vg.MoveComp
	path.Close()
	return path
}

// dodge moves the series of a scatter plot a little apart, where their intervals would hide each other.
func (f *figure) dodge() {
	if f.kind != points || f.firstWithInterval() < 0 {
		return
	}
	count := float64(len(f.series))
	step := f.slot() * min(0.12, 0.6/count)
	for i, data := range f.data[:len(f.series)] {
		for j := range data {
			data[j].dodged = step * (float64(i) - (count-1)/2)
			data[j].x += data[j].dodged
		}
	}
}

// firstWithInterval returns -1 if no series has one.
func (f *figure) firstWithInterval() int {
	return slices.IndexFunc(f.data, func(data []datum) bool { return slices.ContainsFunc(data, datum.hasInterval) })
}

func (f *figure) drawLines(fr frame) {
	first := 0
	if f.hasBars() || f.kind == boxes {
		first = len(f.series)
	}
	for i := first; i < len(f.data); i++ {
		if p := f.pen(i); p.radius == 0 {
			fill(fr.Canvas, tint(colour(i), 0x40), fr.band(f.data[i]))
		}
	}
	for i := first; i < len(f.data); i++ {
		fr.series(f.pen(i), f.data[i])
		for _, d := range f.data[i] {
			if fr.tips != nil && fr.shows(d.x, d.y) {
				fr.tip(around(fr.at(d.x, d.y)), func() string { return f.describe(i, d) })
			}
		}
	}
}

func (fr frame) series(p pen, data []datum) {
	var dots, whiskers vg.Path
	dotted := map[image.Point]bool{} // a million points cover far fewer places
	for _, run := range runs(data) {
		if p.joined {
			fr.line(p.line, run)
		}
		p := p
		if len(run) == 1 {
			p.radius = max(p.radius, 1.6) // no line leads here
		}
		for _, d := range run {
			if p.radius == 0 || !fr.shows(d.x, d.y) {
				continue
			}
			at := fr.at(d.x, d.y)
			if place := image.Pt(int(at.X/p.radius), int(at.Y/p.radius)); !dotted[place] {
				dotted[place] = true
				dots = append(dots, p.dot(at)...)
			}
			if d.hasInterval() {
				whiskers = append(whiskers, fr.whisker(d.x, d.low, d.high, whiskerCap)...)
			}
		}
	}
	stroke(fr.Canvas, p.spread, whiskers)
	fill(fr.Canvas, p.line.Color, dots)
}

// runs splits the data at its gaps.
func runs(data []datum) [][]datum {
	var all [][]datum
	start := 0
	for i := range data {
		if i+1 == len(data) || data[i+1].afterGap {
			all, start = append(all, data[start:i+1]), i+1
		}
	}
	return all
}

func (fr frame) line(style draw.LineStyle, run []datum) {
	positions, values := fr.axes()
	corners := make([]vg.Point, len(run))
	for i, d := range run {
		corners[i] = fr.unclipped(d.x, d.y)
	}
	area := draw.Canvas{Rectangle: around(fr.at(positions.Min, values.Min), fr.at(positions.Max, values.Max))}
	// The rasteriser takes time by the square of a jagged line's length, so it gets pieces that overlap.
	const piece = 24
	for _, part := range area.ClipLinesXY(thin(corners)) {
		for ; len(part) > piece+2 && style.Dashes == nil; part = part[piece:] {
			stroke(fr.Canvas, style, polyline(part[:piece+2]))
		}
		stroke(fr.Canvas, style, polyline(part))
	}
}

// thin keeps, of the points that share a narrow column, those that decide its look: first, lowest, highest and last.
func thin(corners []vg.Point) []vg.Point {
	var kept []vg.Point
	for len(corners) > 0 {
		n := 1
		for n < len(corners) && abs(corners[n].X-corners[0].X) < 0.75 {
			n++
		}
		column := corners[:n]
		if byHeight := func(a, b vg.Point) int { return cmp.Compare(a.Y, b.Y) }; n > 4 {
			column = []vg.Point{column[0], slices.MinFunc(column, byHeight), slices.MaxFunc(column, byHeight), column[n-1]}
		}
		kept, corners = append(kept, column...), corners[n:]
	}
	return kept
}

func polyline(corners []vg.Point) vg.Path {
	if len(corners) < 2 {
		return nil
	}
	var path vg.Path
	path.Move(corners[0])
	for _, corner := range corners[1:] {
		path.Line(corner)
	}
	return path
}

// band returns the area between the low and high ends of the intervals.
func (fr frame) band(data []datum) vg.Path {
	if !slices.ContainsFunc(data, datum.hasInterval) {
		return nil
	}
	var path vg.Path
	for _, run := range runs(data) {
		outline := make([]vg.Point, 2*len(run))
		for i, d := range run {
			outline[i], outline[len(outline)-1-i] = fr.at(d.x, d.low), fr.at(d.x, d.high)
		}
		path = append(path, polyline(thin(outline))...)
		path.Close()
	}
	return path
}

func (fr frame) whisker(x, low, high float64, reach vg.Length) vg.Path {
	from, to, side := fr.at(x, low), fr.at(x, high), vg.Point{X: reach}
	if fr.sideways {
		side = vg.Point{Y: reach}
	}
	return whisker(from, to, side)
}

func whisker(from, to, side vg.Point) vg.Path {
	return slices.Concat(segment(from, to), segment(from.Sub(side), from.Add(side)), segment(to.Sub(side), to.Add(side)))
}
