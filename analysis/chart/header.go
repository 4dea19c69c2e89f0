package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	swatchWidth vg.Length = 18
	legendRow             = lineHeight + 2
)

// A header is what stands between the title and the data: the note and the legend.
// Gonum's own legend would lie on top of the data.
type header struct {
	note   []string
	legend [][]entry
	// offset leads from the middle of the data area to the middle of the page.
	offset vg.Length
	// rise leads from the top of the data area to the foot of the header.
	rise vg.Length
}

type entry struct {
	label  string
	swatch func(c draw.Canvas, middle vg.Point)
}

func (e entry) width() vg.Length { return swatchWidth + gap + small.Width(e.label) + 3*gap }

func rowWidth(row []entry) (width vg.Length) {
	for _, e := range row {
		width += e.width()
	}
	return width - 3*gap
}

// legend names the series if there are several, and whatever is drawn over them.
func (f *figure) legend() []entry {
	if f.kind == heat {
		return nil
	}
	var entries []entry
	reach := vg.Point{X: swatchWidth / 2}
	for i, s := range slices.Concat(f.series, f.curves) {
		if len(f.data) == 1 || s.Name == "" || f.edges.lines {
			continue
		}
		entries = append(entries, entry{s.Name, func(c draw.Canvas, middle vg.Point) {
			if half := (vg.Point{X: 6, Y: 4.5}); (f.hasBars() && !f.log || f.kind == boxes) && i < len(f.series) {
				fill(c, colour(i), rectangle(middle.Sub(half), middle.Add(half)))
				return
			}
			p := f.pen(i)
			if p.line.Width = 1.6; p.joined {
				stroke(c, p.line, segment(middle.Sub(reach), middle.Add(reach)))
			}
			if p.radius > 0 {
				p.radius = 2.6
				fill(c, p.line.Color, p.dot(middle))
			}
		}})
	}
	for i, m := range slices.Concat(f.yMarks, f.xMarks) {
		if direct := i < len(f.yMarks) && f.edges.yMarks || i >= len(f.yMarks) && f.edges.xMarks; m.label != "" && !direct {
			entries = append(entries, entry{m.label, func(c draw.Canvas, middle vg.Point) {
				stroke(c, markStyle(i), segment(middle.Sub(reach), middle.Add(reach)))
			}})
		}
	}
	return append(entries, f.intervalEntries()...)
}

func (f *figure) intervalEntries() []entry {
	i := f.firstWithInterval()
	if i < 0 {
		return nil
	}
	return []entry{{"95% interval", func(c draw.Canvas, middle vg.Point) {
		if half := (vg.Point{X: 6, Y: 4.5}); !f.hasBars() && f.pen(i).radius == 0 {
			fill(c, tint(colour(i), 0x40), rectangle(middle.Sub(half), middle.Add(half)))
			return
		}
		middle.X += gap
		stroke(c, whiskerStyle, whisker(middle.Sub(vg.Point{Y: 4}), middle.Add(vg.Point{Y: 4}), vg.Point{X: whiskerCap}))
	}}}
}

// layOutHeader breaks the title, the note and the legend into rows, and makes room for them.
func (f *figure) layOutHeader(entries []entry) {
	room, titleRows := f.inner().X, 2
	if f.Height == 0 && !f.isPanel {
		titleRows = 5 // the page grows to fit
	}
	title := balance(f.plot.Title.TextStyle, f.Title, room, titleRows)
	// Gonum keeps room under a title only if there is one.
	f.plot.Title.Text = cmp.Or(strings.Join(title, "\n"), " ")
	h := &f.header
	if f.isPanel {
		f.plot.Title.Padding = gap
		return
	}
	h.note, _ = wrap(small, f.Note, room, 3)
	for _, caveat := range []string{f.caveat, f.unshown.String()} {
		rows, _ := wrap(small, caveat, room, 3)
		h.note = append(h.note, rows...)
	}
	most := max(int(f.page.Y/5/legendRow), 2)
	if f.Height == 0 && f.page.X < usualWidth {
		most *= 2 // the page grows to fit
	}
	for i, e := range entries {
		e.label = clip(small, e.label, room-2*swatchWidth)
		if last := len(h.legend) - 1; last >= 0 && rowWidth(h.legend[last])+e.width() <= room {
			h.legend[last] = append(h.legend[last], e)
		} else if len(h.legend) < most || i == len(entries)-1 {
			h.legend = append(h.legend, []entry{e})
		} else {
			h.legend = append(h.legend, []entry{{label: fmt.Sprintf("and %d more", len(entries)-i)}})
			break
		}
	}
	f.plot.Title.Padding = h.height()
	if len(f.edges.top) > 0 {
		f.plot.Title.Padding += lineHeight - gap
	}
	if f.Height == 0 {
		f.page.Y += max(f.headroom()-3*legendRow, 0)
	}
}

func (h *header) height() vg.Length {
	return vg.Length(len(h.note))*lineHeight + vg.Length(len(h.legend))*legendRow + 3*gap
}

// headroom is the height of all that stands above the data.
func (f *figure) headroom() vg.Length {
	return f.plot.Title.TextStyle.Rectangle(f.plot.Title.Text).Size().Y + f.plot.Title.Padding
}

// placeHeader centres the header on the page, once the axes have taken their room.
func (f *figure) placeHeader() {
	area := f.dataArea()
	f.header.offset = (f.inner().X - area.Min.X - area.Max.X) / 2
	f.header.rise = f.inner().Y - f.headroom() - area.Max.Y + f.plot.Title.Padding - f.header.height()
}

func (h *header) Plot(c draw.Canvas, _ *plot.Plot) {
	at := vg.Point{X: c.Center().X + h.offset, Y: c.Max.Y + h.rise + h.height() - gap/2}
	for _, line := range h.note {
		write(c, textStyle(10, muted), draw.XCenter, at.Sub(vg.Point{Y: lineHeight / 2}), line)
		at.Y -= lineHeight
	}
	at.Y -= gap / 2
	for _, row := range h.legend {
		left := at.Sub(vg.Point{X: rowWidth(row) / 2, Y: legendRow / 2})
		for _, e := range row {
			if e.swatch != nil {
				e.swatch(c, left.Add(vg.Point{X: swatchWidth / 2}))
			}
			write(c, small, draw.XLeft, left.Add(vg.Point{X: swatchWidth + gap}), e.label)
			left.X += e.width()
		}
		at.Y -= legendRow
	}
}
