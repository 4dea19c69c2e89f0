package chart

import (
	"bytes"
	"image"
	"regexp"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

func (f *figure) pdf() ([]byte, error) {
	canvas := vgpdf.New(f.page.X, f.page.Y)
	f.drawOn(outlined{canvas})
	var drawn bytes.Buffer
	if _, err := canvas.WriteTo(&drawn); err != nil {
		return nil, err
	}
	// Dates would differ each time. Spaces take their place, as a PDF holds offsets into itself.
	dates := regexp.MustCompile(`/(Creation|Mod)Date \(D:\d+\)`)
	return dates.ReplaceAllFunc(drawn.Bytes(), func(date []byte) []byte { return bytes.Repeat([]byte(" "), len(date)) }), nil
}

// outlined draws text as shapes. Gonum's PDF garbles all but ASCII, and embeds whole fonts.
type outlined struct{ *vgpdf.Canvas }

func (c outlined) FillString(face font.Face, at vg.Point, text string) {
	var buffer sfnt.Buffer
	units := fixed.I(int(face.Face.UnitsPerEm()))
	scale := face.Font.Size / vg.Length(units)
	var previous sfnt.GlyphIndex
	for _, r := range text {
		// A glyph that cannot be read is left out.
		glyph, _ := face.Face.GlyphIndex(&buffer, r)
		kern, _ := face.Face.Kern(&buffer, previous, glyph, units, 0)
		advance, _ := face.Face.GlyphAdvance(&buffer, glyph, units, 0)
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, units, nil)
		at.X += vg.Length(kern) * scale
		if len(segments) > 0 {
			c.Fill(outline(segments, at, scale))
		}
		at.X += vg.Length(advance) * scale
		previous = glyph
	}
}

// DrawImage turns the page over first, as gonum's PDF draws images upside down.
func (c outlined) DrawImage(area vg.Rectangle, picture image.Image) {
	c.Push()
	defer c.Pop()
	c.Translate(vg.Point{Y: area.Min.Y + area.Max.Y})
	c.Scale(1, -1)
	c.Canvas.DrawImage(area, picture)
}

func outline(segments sfnt.Segments, origin vg.Point, scale vg.Length) vg.Path {
	var path vg.Path
	for _, s := range segments {
		var p [3]vg.Point
		for i, arg := range s.Args {
			p[i] = origin.Add(vg.Point{X: vg.Length(arg.X), Y: -vg.Length(arg.Y)}.Scale(scale))
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(p[0])
		case sfnt.SegmentOpLineTo:
			path.Line(p[0])
		case sfnt.SegmentOpQuadTo: // as a cubic, since PDF has no true quadratic curve
			from := path[len(path)-1].Pos
			path.CubeTo(from.Add(p[0].Sub(from).Scale(2.0/3)), p[1].Add(p[0].Sub(p[1]).Scale(2.0/3)), p[1])
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(p[0], p[1], p[2])
		}
	}
	return path
}
