package chart

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"

	"gonum.org/v1/plot/vg/vgimg"

	"puzzlebook/internal/sharp"
)

func (f *figure) png() ([]byte, error) {
	canvas := vgimg.NewWith(vgimg.UseWH(f.page.X, f.page.Y), vgimg.UseDPI(sharp.DPI))
	f.drawOn(canvas)
	var picture image.Image = canvas.Image()
	if full, ok := picture.(*image.RGBA); ok && f.custom == nil { // a user's plot may hold a photograph
		picture = indexed(full)
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return nil, err
	}
	return sharp.Mark(encoded.Bytes()), nil
}

// indexed reduces an opaque picture to 256 colours, which makes a PNG much smaller and quicker to write.
// A chart has few colours but for the soft edges of its shapes, so the commonest ones will do.
func indexed(picture *image.RGBA) *image.Paletted {
	counts := map[color.RGBA]int{}
	eachRun(picture, func(c color.RGBA, _, length int) { counts[c] += length })
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B))
	})
	result := image.NewPaletted(picture.Rect, nil)
	const plenty = 200 // pixels: such a colour fills a shape, and is kept exact
	// Rare colours that look alike share a place, so that all find room.
	index, alike := map[color.RGBA]uint8{}, map[color.RGBA]uint8{}
	for _, c := range colours {
		rough := color.RGBA{R: c.R >> 3, G: c.G >> 3, B: c.B >> 3}
		place, found := alike[rough]
		switch {
		case found && (counts[c] < plenty || len(result.Palette) >= 128):
		case len(result.Palette) < 256:
			place, result.Palette = uint8(len(result.Palette)), append(result.Palette, c)
		default:
			place = uint8(result.Palette.Index(c))
		}
		index[c], alike[rough] = place, place
	}
	eachRun(picture, func(c color.RGBA, start, length int) {
		run, place := result.Pix[start:start+length], index[c]
		for i := range run {
			run[i] = place
		}
	})
	return result
}

// eachRun visits each stretch of pixels that have one colour.
func eachRun(picture *image.RGBA, visit func(c color.RGBA, start, length int)) {
	pixels := picture.Pix
	for start, end := 0, 0; start < len(pixels); start = end {
		first := [4]byte(pixels[start:])
		for end < len(pixels) && [4]byte(pixels[end:]) == first {
			end += 4
		}
		visit(color.RGBA{first[0], first[1], first[2], first[3]}, start/4, (end-start)/4)
	}
}
