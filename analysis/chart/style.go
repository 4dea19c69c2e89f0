package chart

import (
	"image/color"
	"math"
	"sort"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"puzzlebook/analysis/internal/markup"
)

const (
	gap        vg.Length = 4
	lineHeight vg.Length = 12 // of small text
	// margin is the border that keeps a white chart clear of a dark page.
	margin vg.Length = 10
)

var (
	ink   = color.NRGBA{0x22, 0x22, 0x22, 0xff}
	muted = color.NRGBA{0x5a, 0x5a, 0x5a, 0xff}
	faint = color.NRGBA{0xe4, 0xe4, 0xe4, 0xff}
	white = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	night = color.NRGBA{0x11, 0x11, 0x11, 0xff} // the ground of JupyterLab's dark theme

	// palette is Okabe and Ito's, which readers with any common colour blindness can tell apart.
	palette = []color.NRGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
		{0x56, 0xb4, 0xe9, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0xf0, 0xe4, 0x42, 0xff}, {0x33, 0x33, 0x33, 0xff},
	}
	// ramp darkens all the way, so that it also reads in grey.
	ramp = []color.NRGBA{{0xf1, 0xf7, 0xfb, 0xff}, {0x9c, 0xcf, 0xec, 0xff}, {0x1f, 0x85, 0xbf, 0xff}, {0x06, 0x33, 0x5c, 0xff}}
	// darkRamp brightens all the way, so that in both themes the greatest values stand out most.
	darkRamp = []color.NRGBA{{0x16, 0x1f, 0x28, 0xff}, {0x12, 0x4a, 0x70, 0xff}, {0x3c, 0x9c, 0xd6, 0xff}, {0xb4, 0xdd, 0xf5, 0xff}}

	dashes = [][]vg.Length{{5, 3}, {1.5, 2.5}, {7, 2.5, 1.5, 2.5}, {12, 3}}

	small   = textStyle(10, ink)
	tiny    = textStyle(8.5, ink)
	regular = textStyle(11, ink)
)

func textStyle(size vg.Length, c color.Color) text.Style {
	return text.Style{Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

func titleStyle() text.Style {
	s := aligned(textStyle(13, ink), draw.XCenter, draw.YTop)
	s.Font.Weight = xfont.WeightBold
	return s
}

func aligned(s text.Style, x text.XAlignment, y text.YAlignment) text.Style {
	s.XAlign, s.YAlign = x, y
	return s
}

// write draws one line of text, with its capitals centred on the point's height.
func write(c draw.Canvas, s text.Style, x text.XAlignment, at vg.Point, line string) {
	at.X += vg.Length(x) * s.Width(line)
	at.Y -= 0.35 * s.Font.Size
	c.SetColor(s.Color)
	c.FillString(s.Handler.Cache().Lookup(s.Font, s.Font.Size), at, line)
}

// colour returns the colour of a series. Past the palette's end it returns paler and darker shades.
func colour(series int) color.NRGBA {
	base := palette[series%len(palette)]
	switch series / len(palette) % 3 {
	case 1:
		return mix(base, white, 0.55)
	case 2:
		return mix(base, ink, 0.5)
	}
	return base
}

// shadeIn returns the colour of one of a heat map's shades.
func shadeIn(ramp []color.NRGBA, shade int) color.NRGBA {
	at := float64(shade) / (shades - 1) * float64(len(ramp)-1)
	below := min(int(at), len(ramp)-2)
	return mix(ramp[below], ramp[below+1], at-float64(below))
}

// tint lets the ground show through, in either theme.
func tint(c color.NRGBA, opacity uint8) color.NRGBA {
	c.A = opacity
	return c
}

func mix(a, b color.NRGBA, share float64) color.NRGBA {
	between := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*share)) }
	return color.NRGBA{between(a.R, b.R), between(a.G, b.G), between(a.B, b.B), 0xff}
}

// writtenOn returns the style in the colour that shows best on a background.
func writtenOn(background color.NRGBA, s text.Style) text.Style {
	if color.GrayModel.Convert(background).(color.Gray).Y < 135 {
		s.Color = white
	}
	return s
}

// clip returns the label on one line, cut short if it is wider than the room.
func clip(s text.Style, label string, room vg.Length) string {
	runes := []rune(markup.Line(label))
	most := max(int(room/s.Font.Size*5), 1) // no letter is narrower than a fifth of its size
	if len(runes) <= most && s.Width(string(runes)) <= room {
		return string(runes)
	}
	kept := sort.Search(min(len(runes), most), func(n int) bool { return s.Width(string(runes[:n+1])+"…") > room })
	return strings.TrimSpace(string(runes[:kept])) + "…"
}

// wrap breaks the label at spaces into at most so many lines, and reports whether all of it fitted.
func wrap(s text.Style, label string, room vg.Length, most int) (lines []string, whole bool) {
	for word := range strings.FieldsSeq(markup.Line(label)) {
		if last := len(lines) - 1; last >= 0 && (len(lines) == most || s.Width(lines[last]+" "+word) <= room) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	whole = true
	for i, line := range lines {
		lines[i] = clip(s, line, room)
		whole = whole && lines[i] == line
	}
	return lines, whole
}

// balance is wrap, with lines of about equal length.
func balance(s text.Style, label string, room vg.Length, most int) []string {
	lines, whole := wrap(s, label, room, most)
	for whole && len(lines) > 1 {
		var narrower []string
		room -= 5 * gap
		if narrower, whole = wrap(s, label, room, len(lines)); whole {
			lines = narrower
		}
	}
	return lines
}

func widest(s text.Style, labels []string) vg.Length {
	var width vg.Length
	for _, label := range labels {
		width = max(width, s.Width(label))
	}
	return width
}

func rectangle(a, b vg.Point) vg.Path { return vg.Rectangle{Min: a, Max: b}.Path() }

// around returns the least rectangle that holds the points.
func around(first vg.Point, others ...vg.Point) vg.Rectangle {
	r := vg.Rectangle{Min: first, Max: first}
	for _, p := range others {
		r.Min, r.Max = vg.Point{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}, vg.Point{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}
	}
	return r
}

func fill(c draw.Canvas, with color.Color, path vg.Path) {
	if len(path) > 0 {
		c.SetColor(with)
		c.Fill(path)
	}
}

func stroke(c draw.Canvas, with draw.LineStyle, path vg.Path) {
	if len(path) > 0 {
		c.SetLineStyle(with)
		c.Stroke(path)
	}
}

func segment(from, to vg.Point) vg.Path {
	return vg.Path{{Type: vg.MoveComp, Pos: from}, {Type: vg.LineComp, Pos: to}}
}
