package draw

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// A Point is a square of a grid, counted from 0. Row or column -1 is the margin.
type Point struct{ Row, Column int }

// A Shape is how a mark is drawn.
type Shape int

// The shapes.
const (
	Box     Shape = iota // round the rectangle with the two squares at its corners
	Capsule              // round the line between them
	Arrow                // a band with an arrowhead between each square and the next
	Word                 // a capsule with an arrowhead after its first square
)

// An Ink is a mark's colour, with the signs that say the same without colour.
type Ink struct {
	Colour string
	Sign   string // before the mark's label
	Dashed bool
	Faint  bool // the squares under it are greyed
}

// The inks with a meaning.
var (
	Plain = Ink{Colour: blue}
	Good  = Ink{Colour: green, Sign: "✓"}
	Bad   = Ink{Colour: vermilion, Sign: "✗", Dashed: true}
	Faint = Ink{Colour: grey, Faint: true}
)

// A Mark is drawn on a grid, behind the squares' text.
type Mark struct {
	Shape    Shape
	From, To Point
	Ink      Ink
	Label    string // listed under the grid
	Place    string // before the label, in place of the names of its squares
	Hint     string // shown when the pointer rests on the mark
	Inset    int    // how many other marks it has to fit inside
	number   int    // of a word in the list beside the grid, from 1
	hidden   bool   // until that word is pointed at
}

func (m Mark) steps() int {
	return max(abs(m.To.Row-m.From.Row), abs(m.To.Column-m.From.Column))
}

func abs(n int) int { return max(n, -n) }

// squares calls visit for each square that the mark covers inside a window.
func (m Mark) squares(w window, visit func(Point)) {
	if m.Shape == Box {
		top, bottom := min(m.From.Row, m.To.Row), max(m.From.Row, m.To.Row)
		left, right := min(m.From.Column, m.To.Column), max(m.From.Column, m.To.Column)
		for row := max(top, w.top); row <= min(bottom, w.bottom-1); row++ {
			for column := max(left, w.left); column <= min(right, w.right-1); column++ {
				visit(Point{row, column})
			}
		}
		return
	}
	steps := max(m.steps(), 1)
	for i := range m.steps() + 1 {
		down, across := i*(m.To.Row-m.From.Row), i*(m.To.Column-m.From.Column)
		if p := (Point{m.From.Row + down/steps, m.From.Column + across/steps}); down%steps == 0 && across%steps == 0 && w.has(p) {
			visit(p)
		}
	}
}

// svg draws the mark on squares of the given size, with square (0, 0) at the origin.
func (m Mark) svg(out *strings.Builder, width, height float64) {
	style := fmt.Sprintf(`fill="%s" stroke="%[1]s"`, m.Ink.Colour)
	if m.Ink.Dashed {
		style += ` stroke-dasharray="5 3"`
	}
	if m.number > 0 {
		style += fmt.Sprintf(` class="w%d"`, m.number)
	}
	if m.hidden {
		style += ` display="none"`
	}
	if m.Ink.Faint {
		style += ` stroke-opacity="0"`
	}
	if m.Shape == Box {
		fmt.Fprintf(out, `<rect x="%g" y="%g" width="%g" height="%g" rx="7" %s stroke-width="2"/>`,
			float64(min(m.From.Column, m.To.Column))*width+2, float64(min(m.From.Row, m.To.Row))*height+2,
			float64(abs(m.To.Column-m.From.Column)+1)*width-4, float64(abs(m.To.Row-m.From.Row)+1)*height-4, style)
		return
	}
	dx, dy := float64(m.To.Column-m.From.Column)*width, float64(m.To.Row-m.From.Row)*height
	length := math.Hypot(dx, dy)
	fmt.Fprintf(out, `<g transform="translate(%g %g)rotate(%.4g)" %s>`,
		(float64(m.From.Column)+.5)*width, (float64(m.From.Row)+.5)*height, math.Atan2(dy, dx)*180/math.Pi, style)
	radius, heads := height*(.42-.06*float64(min(m.Inset, 3))), 0
	if dx != 0 && dy != 0 {
		radius *= .8 // neighbouring diagonals are closer than neighbouring rows
	}
	outline := ""
	switch m.Shape {
	case Arrow:
		radius, heads = height*.24, m.steps()
		if !m.Ink.Dashed {
			outline = ` stroke="none"`
		}
	case Word:
		heads = min(m.steps(), 1)
	}
	fmt.Fprintf(out, `<rect x="%.1f" y="%.1[1]f" width="%.1f" height="%.1f" rx="%.1f"%s/>`,
		-radius, length+2*radius, 2*radius, radius, outline)
	for i := range heads {
		size := min(height*.11, 4.5)
		fmt.Fprintf(out, `<path d="M%.1f 0l%.1f %.1fv%.1fz" fill-opacity="1" stroke="none"/>`,
			(float64(i)+.5)*length/float64(m.steps())+size, -2*size, -size*1.1, size*2.2)
	}
	out.WriteString("</g>")
}

// key is the line that explains a mark under its grid.
func (m Mark) key(name func(Point) string) Figure {
	place := name(m.From)
	if m.To != m.From {
		joint := "–"
		if m.Shape == Arrow {
			joint = " → "
		}
		place += joint + name(m.To)
	}
	text := strings.TrimSpace(m.Ink.Sign + " " + cmp.Or(m.Place, place))
	if m.Label == "" {
		return Figure{Text: text}
	}
	text += ": " + m.Label
	border := "solid"
	if m.Ink.Dashed {
		border = "dashed"
	}
	style := fmt.Sprintf("font-size:13px;margin:3px 0;padding-left:7px;box-sizing:border-box;border-left:4px %s %s;%s",
		border, m.Ink.Colour, wrapToFit)
	return Figure{styled("div", style, escape(text)), text}
}
