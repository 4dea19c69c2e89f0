package chart

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"puzzlebook/internal/number"
)

// drawBoxes takes each series as values at the numbers of their labels, in rising order of those.
func (f *figure) drawBoxes(fr frame) {
	slot := fr.at(1, fr.anyValue()).Sub(fr.at(0, fr.anyValue()))
	room := 40 * vg.Length(len(f.series))
	if len(f.labels) > 1 {
		room = min(room, 0.8*max(abs(slot.X), abs(slot.Y)))
	}
	each := room / vg.Length(len(f.series))
	for i, data := range f.data[:len(f.series)] {
		offset := each*(vg.Length(i)+0.5) - room/2
		if fr.sideways {
			offset = -offset // the first is on top
		}
		for len(data) > 0 {
			var values []float64
			for _, d := range data {
				if d.x != data[0].x {
					break
				}
				values = append(values, d.y)
			}
			box := newBox(data[0].x, values)
			box.Width, box.CapWidth, box.Offset, box.Horizontal = 0.85*each, 0.4*each, offset, fr.sideways
			box.FillColor, box.GlyphStyle.Color = tint(colour(i), 0x99), colour(i)
			box.Plot(fr.Canvas, fr.plot)
			f.tipBox(fr, i, box, len(values))
			data = data[len(values):]
		}
	}
}

// newBox works out its own quartiles, as spreadsheets and pandas do. Those of gonum lean upwards for an odd count.
func newBox(position float64, values []float64) *plotter.BoxPlot {
	slices.Sort(values)
	quantile := func(p float64) float64 {
		at := p * float64(len(values)-1)
		below, above := values[int(at)], values[min(int(at)+1, len(values)-1)]
		return below + (above-below)*(at-float64(int(at)))
	}
	box := &plotter.BoxPlot{
		BoxStyle: whiskerStyle, WhiskerStyle: whiskerStyle, MedianStyle: draw.LineStyle{Color: ink, Width: 1.8},
		GlyphStyle: draw.GlyphStyle{Shape: draw.CircleGlyph{}, Radius: 1.6},
	}
	box.Location, box.Quartile1, box.Median, box.Quartile3 = position, quantile(0.25), quantile(0.5), quantile(0.75)
	reach := 1.5 * (box.Quartile3 - box.Quartile1)
	whiskers := span{box.Quartile1, box.Quartile3}
	box.Values = slices.Compact(values) // one dot does for equal values
	for i, y := range box.Values {
		if y < box.Quartile1-reach || y > box.Quartile3+reach {
			box.Outside = append(box.Outside, i)
		} else {
			whiskers.include(y)
		}
	}
	box.AdjLow, box.AdjHigh = whiskers.low, whiskers.high
	return box
}

func (f *figure) tipBox(fr frame, series int, box *plotter.BoxPlot, count int) {
	across := vg.Point{X: 1}
	if fr.sideways {
		across = vg.Point{Y: 1}
	}
	at := func(y float64, aside vg.Length) vg.Point {
		return fr.at(box.Location, y).Add(across.Scale(box.Offset + aside))
	}
	write := f.y.full
	fr.tip(around(at(box.AdjLow, -box.Width/2), at(box.AdjHigh, box.Width/2)), func() string {
		return fmt.Sprintf("%s\n%s: median %s\nMiddle half: %s to %s\nWhiskers: %s to %s\n%s",
			f.where(box.Location), f.seriesName(series), write(box.Median), write(box.Quartile1), write(box.Quartile3),
			write(box.AdjLow), write(box.AdjHigh), number.Of(count, "value"))
	})
	for _, i := range box.Outside {
		if y := box.Values[i]; fr.shows(box.Location, y) {
			fr.tip(around(at(y, 0)), func() string { return f.describe(series, datum{x: box.Location, y: y}) })
		}
	}
}
