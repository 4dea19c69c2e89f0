package chart

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// shades is how many colours a heat map uses. Cells of one colour are drawn as one shape.
	shades = 64
	// maxShapes is the most cells that are drawn as shapes, and not as an image.
	maxShapes            = 10_000
	scaleWidth vg.Length = 11
	leastScale vg.Length = 100
	maxCell    vg.Length = 64
)

// A heatScale turns values into colours.
type heatScale struct {
	ticker
	label []string
}

func (s heatScale) shade(y float64) int { return int(min(max(s.share(y, s.log)*shades, 0), shades-1)) }

func shadeColour(shade int) color.NRGBA { return shadeIn(ramp, shade) }

func (f *figure) layOutHeat() {
	f.layOutHeader(nil)
	columnLabels, rowLabels := clipAll(f.categories(), 2*axisRoom), make([]string, len(f.series))
	for i, row := range f.series {
		rowLabels[i] = clip(small, row.Name, f.inner().X/4)
	}
	across, down := vg.Length(len(columnLabels)), vg.Length(len(rowLabels))
	scale := heatScale{ticker: ticker{axis: f.y, log: f.log}}
	scale.length = usualHeight
	beside := 4*gap + scaleWidth + widestTick(scale.Ticks(scale.low, scale.high)) + 2*lineHeight
	labelRows := 1
	if f.page.X < usualWidth && small.Width(f.scaleLabel) > leastScale+2*lineHeight {
		labelRows, beside = 2, beside+lineHeight/2
	}
	room := f.inner().Sub(vg.Point{X: beside + widest(small, rowLabels) + axisRoom/2, Y: f.headroom() + axisRoom*0.6})

	// Cells are square if their labels allow it, as a board's are.
	if f.Height == 0 {
		room.Y = min(max(min(room.X/across, maxCell)*down, lineHeight*down, leastScale), usualHeight)
	}
	width := min(room.X/across, max(room.Y/down, widest(small, columnLabels)+gap, widest(tiny, f.cellLabels(0))+gap))
	x, y := &f.plot.X, &f.plot.Y
	columnTicks := categoryTicks(columnLabels, width, widest(small, columnLabels)+gap)
	below := axisRoom * 0.6
	if len(columnTicks) < len(columnLabels) && width >= lineHeight {
		columnTicks = categoryTicks(columnLabels, width, lineHeight)
		x.Tick.Label.Rotation, x.Tick.Label.XAlign, x.Tick.Label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
		below += widest(small, columnLabels) - lineHeight
	}
	if f.Height == 0 {
		f.page.Y = room.Y + f.headroom() + below + 2*margin
	}
	x.Min, x.Max, y.Min, y.Max = -0.5, float64(across)-0.5, -0.5, float64(down)-0.5
	x.Width, y.Width, x.Tick.Color, y.Tick.Color = 0, 0, white, white
	x.Tick.Marker = ticker{fixed: columnTicks, page: f.page}
	y.Tick.Marker = ticker{fixed: categoryTicks(rowLabels, room.Y/down, lineHeight)}
	y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	f.labelAxes(f.XLabel, f.YLabel)

	// Room that the cells do not need is shared between both sides.
	spare := max(f.dataArea().Size().X-beside-width*across, 0)
	y.Label.Text = padLeft(y, spare/2)
	f.plot.Add(rightMargin(beside + spare/2))
	f.placeHeader()
	scale.length = f.dataArea().Size().Y
	scale.label, _ = wrap(small, f.scaleLabel, scale.length+2*lineHeight, labelRows)
	f.paint(func(fr frame) {
		if across*down > maxShapes {
			f.drawPixels(fr, scale, int(across), int(down))
		} else {
			f.drawCells(fr, scale)
		}
		scale.draw(fr.Canvas)
	})
}

// padLeft moves an upright axis to the right, with empty lines before its label. Gonum has no margins.
func padLeft(axis *plot.Axis, by vg.Length) string {
	return strings.Repeat(" \n", int(by/regular.Font.Size)) + cmp.Or(axis.Label.Text, " ")
}

func widestTick(ticks []plot.Tick) (width vg.Length) {
	for _, tick := range ticks {
		width = max(width, small.Width(tick.Label))
	}
	return width
}

// cellLabels returns the value of each cell, row by row, or nothing if there are too many to read.
func (f *figure) cellLabels(room vg.Length) []string {
	var values []float64
	for _, row := range f.data {
		if len(values)+len(row) > 400 {
			return nil
		}
		for _, d := range row {
			values = append(values, d.y)
		}
	}
	return f.y.labels([][]float64{values}, room)
}

func (f *figure) drawCells(fr frame, scale heatScale) {
	cell := fr.at(0.5, -0.5).Sub(fr.at(-0.5, 0.5))
	var inset vg.Point
	if min(cell.X, cell.Y) > 8 {
		inset = vg.Point{X: 0.5, Y: 0.5}
	}
	var shapes [shades]vg.Path
	for row, data := range f.data {
		for _, d := range data {
			shape, y := &shapes[scale.shade(d.y)], float64(row)
			area := around(fr.at(d.x-0.5, y+0.5), fr.at(d.x+0.5, y-0.5))
			*shape = append(*shape, rectangle(area.Min.Add(inset), area.Max.Sub(inset))...)
			fr.tip(area, func() string {
				return f.where(d.x) + "\n" + labelled(f.YLabel, f.series[row].Name) + "\n" + labelled(f.scaleLabel, scale.full(d.y))
			})
		}
	}
	for i, shape := range shapes {
		fill(fr.Canvas, shadeColour(i), shape)
	}
	labels, style := f.cellLabels(cell.X-2*gap), small
	if widest(style, labels)+2*gap > cell.X || lineHeight > cell.Y {
		style = tiny
	}
	if len(labels) == 0 || widest(style, labels)+2 > cell.X || style.Font.Size+2 > cell.Y {
		return
	}
	for row, data := range f.data {
		for _, d := range data {
			write(fr.Canvas, writtenOn(shadeColour(scale.shade(d.y)), style), draw.XCenter, fr.at(d.x, float64(row)), labels[0])
			labels = labels[1:]
		}
	}
}

func (f *figure) drawPixels(fr frame, scale heatScale, across, down int) {
	// Viewers blur an image that they enlarge, so each cell gets several pixels.
	wide, tall := max(800/across, 1), max(800/down, 1)
	colours := color.Palette{white}
	for i := range shades {
		colours = append(colours, shadeColour(i))
	}
	picture := image.NewPaletted(image.Rect(0, 0, across*wide, down*tall), colours)
	for row, data := range f.data {
		for _, d := range data {
			for i := range wide * tall {
				picture.SetColorIndex(int(d.x)*wide+i%wide, row*tall+i/wide, uint8(1+scale.shade(d.y)))
			}
		}
	}
	fr.DrawImage(around(fr.at(-0.5, -0.5), fr.at(float64(across)-0.5, float64(down)-0.5)), picture)
}

func (s heatScale) draw(c draw.Canvas) {
	left := c.Max.X + 3*gap
	for i := range shades { // each reaches to the top, so that no seam shows
		foot := vg.Point{X: tidy(left), Y: tidy(c.Y(float64(i) / shades))}
		fill(c, shadeColour(i), rectangle(foot, vg.Point{X: tidy(left + scaleWidth), Y: tidy(c.Max.Y)}))
	}
	left += scaleWidth + gap
	ticks := s.Ticks(s.low, s.high)
	for _, tick := range ticks {
		write(c, small, draw.XLeft, vg.Point{X: left, Y: c.Y(s.share(tick.Value, s.log))}, tick.Label)
	}
	style := aligned(small, draw.XCenter, draw.YTop)
	style.Rotation = math.Pi / 2
	c.FillText(style, vg.Point{X: left + widestTick(ticks) + 2*gap, Y: c.Center().Y}, strings.Join(s.label, "\n"))
}
