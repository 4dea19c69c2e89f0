package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// maxLabelled is the most bars that carry their values.
const maxLabelled = 120

type bar struct {
	datum
	series      int
	left, right float64
	from, to    float64
}

func (b bar) middle() float64 { return (b.left + b.right) / 2 }

func (f *figure) barsInGroup() int {
	if f.kind == stacked || f.overlaid() {
		return 1
	}
	return max(len(f.series), 1)
}

// slot is the distance from one group of bars to the next.
func (f *figure) slot() float64 {
	if f.bins.width > 0 {
		return f.bins.width
	}
	var positions []float64
	for _, data := range f.data[:len(f.series)] {
		for _, d := range data {
			positions = append(positions, d.x)
		}
	}
	slices.Sort(positions)
	if positions = slices.Compact(positions); f.categorical() || len(positions) < 2 {
		return 1
	}
	least := math.Inf(1)
	for i, x := range positions[1:] {
		least = min(least, x-positions[i])
	}
	return least
}

func (f *figure) bars() []bar {
	if !f.hasBars() {
		return nil
	}
	var all []bar
	group := f.slot() * f.filled()
	width := group / float64(f.barsInGroup())
	type pile struct {
		x        float64
		negative bool
	}
	tops := map[pile]float64{}
	for i, data := range f.data[:len(f.series)] {
		for _, d := range data {
			b := bar{datum: d, series: i, left: d.x - group/2}
			if f.kind == stacked {
				b.from = tops[pile{d.x, d.y < 0}]
				tops[pile{d.x, d.y < 0}] += d.y
			} else if !f.overlaid() {
				b.left += float64(i) * width
			}
			b.right, b.to = b.left+width, b.from+d.y
			b.low, b.high = b.from+d.low, b.from+d.high
			all = append(all, b)
		}
	}
	return all
}

// filled is the share of a slot that its bars cover. Gaps of less than a pixel would show as false stripes.
func (f *figure) filled() float64 {
	switch slots := (f.x.high - f.x.low) / f.slot(); {
	case slots > 80, f.overlaid():
		return 1
	case f.log && f.barsInGroup() > 1 && !f.sideways:
		return 0.36 // points must be seen to belong together
	case f.kind == columns, f.barsInGroup() > 1 && slots > 5:
		return 0.86
	case slots < 2:
		return 0.3
	case slots < 3:
		return 0.5
	}
	return 0.76
}

func (f *figure) drawBars(fr frame) {
	shapes := make([][]vg.Rectangle, 2*len(f.series)) // of each series, and then of its pale bars
	var whiskers vg.Path
	for _, b := range f.bars() {
		if b.y != 0 {
			box := around(fr.at(b.left, b.from), fr.at(b.right, b.to))
			if f.kind == columns && b.y > 0 && fr.shows(b.x, b.to) {
				box.Max.Y = max(box.Max.Y, box.Min.Y+0.8) // a histogram's rare values must show above the axis
			}
			i := b.series
			if !f.stressed(b.x) {
				i += len(f.series)
			}
			shapes[i] = appendBox(shapes[i], box)
		}
		if b.hasInterval() {
			end := fr.at(b.right, b.to).Sub(fr.at(b.left, b.to))
			thickness := max(abs(end.X), abs(end.Y))
			whiskers = append(whiskers, fr.whisker(b.middle(), b.low, b.high, min(thickness/4, whiskerCap))...)
		}
	}
	for i := range shapes {
		var shape vg.Path
		for _, box := range slices.Backward(shapes[i]) { // the rasteriser searches each row of pixels from the left
			shape = append(shape, box.Path()...)
		}
		shade := colour(i % len(f.series))
		if i >= len(f.series) {
			shade = tint(shade, 0x90)
		}
		fill(fr.Canvas, shade, shape)
	}
	stroke(fr.Canvas, whiskerStyle, whiskers)
}

func (f *figure) drawBarsAsPoints(fr frame) {
	data := make([][]datum, len(f.series))
	for _, b := range f.bars() {
		b.x, b.afterGap = b.middle(), false
		data[b.series] = append(data[b.series], b.datum)
	}
	for i := range data {
		fr.series(f.pen(i), data[i])
	}
}

// tipBars lets a bar be pointed at anywhere above or below it, as it may have no height. A part of a stack has only its own area.
func (f *figure) tipBars(fr frame) {
	if fr.tips == nil {
		return
	}
	_, values := fr.axes()
	texts := map[float64][]func() string{} // overlaid bars share one tip
	for _, b := range f.bars() {
		d := b.datum
		d.low, d.high = d.low-b.from, d.high-b.from
		area := around(fr.at(b.left, values.Min), fr.at(b.right, values.Max))
		if f.kind == stacked {
			area = around(fr.at(b.left, b.from), fr.at(b.right, b.to))
		}
		if !f.overlaid() {
			fr.tip(area, func() string { return f.describe(b.series, d) })
			continue
		}
		texts[b.x] = append(texts[b.x], func() string { return f.what(b.series, d) })
		if len(texts[b.x]) == 1 {
			fr.tip(area, func() string {
				text := f.where(b.x)
				for _, what := range texts[b.x] {
					text += "\n" + what()
				}
				return text
			})
		}
	}
}

// appendBox joins bars that share less than a pixel, so that a million of them make a small file.
func appendBox(drawn []vg.Rectangle, box vg.Rectangle) []vg.Rectangle {
	if last := len(drawn) - 1; last >= 0 {
		if both := around(drawn[last].Min, drawn[last].Max, box.Min, box.Max); both.Size().X < 0.45 {
			drawn[last] = both
			return drawn
		}
	}
	return append(drawn, box)
}

// barLabels returns the value of each bar, or nothing if there are too many to read.
func (f *figure) barLabels(room vg.Length) []string {
	all := f.bars()
	if len(all) > maxLabelled {
		return nil
	}
	values := make([][]float64, len(f.series))
	for _, b := range all {
		values[b.series] = append(values[b.series], b.y)
	}
	return f.y.labels(values, room)
}

// drawBarLabels writes the values past the ends of the bars if all fit, or inside those parts of a stack that have room.
func (f *figure) drawBarLabels(fr frame) {
	all, width := f.bars(), axisRoom
	if !f.sideways {
		width = (fr.unclipped(1, fr.anyValue()).X - fr.unclipped(0, fr.anyValue()).X) / vg.Length(f.barsInGroup())
		if f.barsInGroup() > 1 || f.kind == stacked {
			width *= vg.Length(f.filled())
		}
	}
	labels := f.barLabels(width - 2)
	need := vg.Point{X: widest(tiny, labels) + 2, Y: tiny.Font.Size}
	for i, label := range labels {
		b := all[i]
		corner, opposite := fr.at(b.left, b.from), fr.at(b.right, b.to)
		room := vg.Point{X: abs(opposite.X - corner.X), Y: abs(opposite.Y - corner.Y)}
		if f.barsInGroup() == 1 && f.kind != stacked {
			room = room.Scale(vg.Length(1 / f.filled()))
		}
		end := fr.at(b.middle(), max(b.high, 0))
		if f.log {
			end = end.Add(fr.outwards(3)) // clear of the point
		}
		switch {
		case f.kind == stacked:
			if room.X >= need.X+gap && room.Y >= need.Y+gap {
				write(fr.Canvas, f.styleOnBar(b), draw.XCenter, corner.Add(opposite).Scale(0.5), label)
			}
		case f.sideways && room.Y >= need.Y:
			onWhite(fr.Canvas, tiny, end.Add(vg.Point{X: gap + tiny.Width(label)/2}), label)
		case !f.sideways && room.X >= need.X:
			onWhite(fr.Canvas, tiny, end.Add(vg.Point{Y: need.Y * 0.8}), label)
		}
	}
}

// styleOnBar has colours of its own for a bar that is the same in both themes. The ink and the white swap places.
func (f *figure) styleOnBar(b bar) text.Style {
	if !f.stressed(b.x) {
		return tiny
	}
	ground := colour(b.series)
	style := writtenOn(ground, tiny)
	if ground != palette[len(palette)-1] {
		style.Color = mix(style.Color.(color.NRGBA), ground, 0.02)
	}
	return style
}

// onWhite writes a label that no line runs through.
func onWhite(c draw.Canvas, style text.Style, centre vg.Point, label string) {
	half := vg.Point{X: style.Width(label) / 2, Y: style.Font.Size / 2}
	fill(c, white, rectangle(centre.Sub(half), centre.Add(half)))
	write(c, style, draw.XCenter, centre, label)
}

func abs(l vg.Length) vg.Length { return max(l, -l) }
