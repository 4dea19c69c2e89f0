package chart

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The least width of a panel, and its usual height.
const panelWidth, panelHeight vg.Length = 165, 190

// A panel is one of several small charts. Each has the same series, though some may be empty.
type panel struct {
	title  string
	series []Series
}

// layOutPanels sets small multiples in a grid, under one title and one legend.
func (f *figure) layOutPanels() {
	across := min(max(int(f.inner().X/panelWidth), 1), len(f.panels))
	if f.kind == heat || len(f.labels) > 8 {
		across = min(across, 2)
	}
	down := (len(f.panels) + across - 1) / across
	across = (len(f.panels) + down - 1) / down // four make a square, and not three and one

	parts := make([]*figure, len(f.panels))
	for i, p := range f.panels {
		own := *f.Chart
		own.Title, own.Note, own.caveat, own.Height, own.series, own.panels = p.title, "", "", 0, p.series, nil
		parts[i] = own.newFigure(vg.Point{X: f.inner().X/vg.Length(across) + 2*margin - gap, Y: panelHeight})
		parts[i].isPanel = true
		f.unshown.add(parts[i].unshown)
	}
	shareAxes(parts)

	grid, tallest := make([][]*plot.Plot, down), vg.Length(0)
	for i := range grid {
		grid[i] = make([]*plot.Plot, across)
	}
	for i, part := range parts {
		part.layOutAlone()
		if i%across > 0 && f.kind != heat {
			part.plot.Y.Label.Text = ""
		}
		grid[i/across][i%across], tallest = part.plot, max(tallest, part.inner().Y)
	}
	f.layOutHeader(slices.MaxFunc(parts, func(a, b *figure) int { return len(a.legend()) - len(b.legend()) }).legend())
	if f.Height == 0 {
		f.page.Y = f.headroom() + vg.Length(down)*(tallest+gap) + 2*margin
	}
	f.plot.HideAxes()
	f.plot.X.Min, f.plot.X.Max, f.plot.Y.Min, f.plot.Y.Max = 0, 1, 0, 1
	f.placeHeader()
	f.plot.Add(painter(func(c draw.Canvas, _ *plot.Plot) {
		for row, canvases := range plot.Align(grid, draw.Tiles{Rows: down, Cols: across, PadX: 2 * gap, PadY: 2 * gap}, c) {
			for i, canvas := range canvases {
				if p := grid[row][i]; p != nil {
					p.Draw(canvas)
				}
			}
		}
	}))
}

// shareAxes gives each panel the axes that all of them need.
func shareAxes(parts []*figure) {
	var x, y *axis
	for _, part := range parts {
		if !part.isEmpty() {
			x, y = cmp.Or(x, &part.x), cmp.Or(y, &part.y)
			x.join(part.x)
			y.join(part.y)
		}
	}
	for _, part := range parts {
		if x != nil {
			part.x, part.y = *x, *y
		}
	}
}
