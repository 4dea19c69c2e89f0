package draw

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/number"
)

// MaxSide is the most rows and columns that a grid shows.
const MaxSide = 40

const (
	maxKeys  = 40 // lines that explain marks
	maxHints = 12 // in one square's tooltip
)

// A cell is what stands on one square or in the margin.
type cell struct {
	text   string
	html   string // in place of the text, if set
	Button        // if it has an action
}

// A grid is a table of squares in a margin of labels.
type grid struct {
	rows, columns int
	width, height int // of a square, in pixels
	font          string
	at            func(Point) cell // asked about the margins too
	name          func(Point) string
	margins       margins
	tiled         bool // each square has a ground of its own
	dimUnmarked   bool
	mirrored      bool // column 0 is on the right
	whole         bool // however large, as for a file
	marks         []Mark
}

// margins holds 1 for each side that has labels.
type margins struct{ top, left, bottom, right int }

// A window is a range of rows and columns, without its bottom and right bounds.
type window struct{ top, left, bottom, right int }

func (w window) has(p Point) bool {
	return w.top <= p.Row && p.Row < w.bottom && w.left <= p.Column && p.Column < w.right
}

func (w window) with(m margins) window {
	return window{w.top - m.top, w.left - m.left, w.bottom + m.bottom, w.right + m.right}
}

// shown is the part of the grid that is drawn: from the top left, or round the first mark that is not a word.
func (g grid) shown() window {
	if g.whole {
		return window{0, 0, g.rows, g.columns}
	}
	var focus Point
	if i := slices.IndexFunc(g.marks, func(m Mark) bool { return m.Shape != Word }); i >= 0 {
		focus = g.marks[i].From
	}
	start := func(at, size int) int { return max(0, min(at-MaxSide/2, size-MaxSide)) }
	top, left := start(focus.Row, g.rows), start(focus.Column, g.columns)
	return window{top, left, min(top+MaxSide, g.rows), min(left+MaxSide, g.columns)}
}

func (g grid) figure() Figure {
	if g.rows == 0 || g.columns == 0 {
		return Note("(empty)")
	}
	var notes []Figure
	reach := window{0, 0, g.rows, g.columns}.with(margins{1, 1, 1, 1})
	g.marks = slices.DeleteFunc(slices.Clone(g.marks), func(m Mark) bool {
		outside := !reach.has(m.From) || !reach.has(m.To)
		if outside {
			note := fmt.Sprintf("The mark from row %d, column %d to row %d, column %d is off the board. %s",
				m.From.Row, m.From.Column, m.To.Row, m.To.Column, m.Label)
			notes = append(notes, Note(strings.TrimSpace(note)))
		}
		return outside
	})
	for _, m := range g.marks {
		if m.Shape != Word && (m.Label != "" || m.Shape == Arrow) {
			notes = append(notes, m.key(g.name))
		}
		g.margins.bottom = max(g.margins.bottom, max(m.From.Row, m.To.Row)+1-g.rows)
		g.margins.right = max(g.margins.right, max(m.From.Column, m.To.Column)+1-g.columns)
		g.margins.top = max(g.margins.top, -min(m.From.Row, m.To.Row))
		g.margins.left = max(g.margins.left, -min(m.From.Column, m.To.Column))
	}
	if len(notes) > maxKeys {
		notes = append(notes[:maxKeys], Note("… and "+number.Of(len(notes)-maxKeys, "more mark")))
	}
	shown := g.shown()
	if shown != (window{0, 0, g.rows, g.columns}) {
		first, last := g.name(Point{shown.top, shown.left}), g.name(Point{shown.bottom - 1, shown.right - 1})
		rows, columns := number.Of(g.rows, "row"), number.Of(g.columns, "column")
		notes = append(notes, Note(fmt.Sprintf("Showing %s to %s, of %s and %s.", first, last, rows, columns)))
	}
	over := g.marksBySquare()
	return Stack(slices.Insert(notes, 0, Figure{g.html(shown, over), g.text(shown, over)})...)
}

func (g grid) marksBySquare() map[Point][]Mark {
	over, shown := map[Point][]Mark{}, g.shown()
	for _, m := range g.marks {
		m.squares(shown, func(p Point) { over[p] = append(over[p], m) })
	}
	return over
}

// cellAt returns what is drawn at p, which is a label if p is just outside the part shown.
func (g grid) cellAt(p Point, shown window) cell {
	toMargin := func(at, first, end, size int) int {
		switch {
		case at < first:
			return -1
		case at >= end:
			return size
		}
		return at
	}
	return g.at(Point{toMargin(p.Row, shown.top, shown.bottom, g.rows), toMargin(p.Column, shown.left, shown.right, g.columns)})
}

func unhidden(marks []Mark) []Mark {
	return slices.DeleteFunc(slices.Clone(marks), func(m Mark) bool { return m.hidden })
}

func stressed(marks []Mark) bool {
	return slices.ContainsFunc(marks, func(m Mark) bool { return !m.Ink.Faint })
}

func (g grid) html(shown window, over map[Point][]Mark) string {
	all := shown.with(g.margins)
	var out strings.Builder
	out.WriteString(`<div style="overflow:auto"><table class="pb-grid"`)
	if g.mirrored {
		out.WriteString(` dir="rtl"`)
	}
	fmt.Fprintf(&out, ` style="border-collapse:collapse;border:none;color:inherit;table-layout:fixed;margin:0;width:%dpx;font:%s;`+
		`background-size:100%% 100%%;background-image:url(data:image/svg+xml;base64,%s)">`,
		(all.right-all.left)*g.width, g.font, base64.StdEncoding.EncodeToString([]byte(g.backdrop(shown, over))))
	for row := all.top; row < all.bottom; row++ {
		fmt.Fprintf(&out, `<tr style="background:none;border:none;height:%dpx">`, g.height)
		for column := all.left; column < all.right; column++ {
			p := Point{row, column}
			g.writeCell(&out, g.cellAt(p, shown), shown.has(p), over[p])
		}
		out.WriteString("</tr>")
	}
	return out.String() + "</table></div>"
}

func (g grid) writeCell(out *strings.Builder, c cell, onBoard bool, marks []Mark) {
	content, style, title := cmp.Or(c.html, escape(c.text)), "padding:0;text-align:center", ""
	switch {
	case !onBoard && c.html == "" && c.Action == "":
		style += ";font-size:11px;opacity:.65"
	case stressed(unhidden(marks)):
		content = "<b>" + content + "</b>"
	case stressed(marks): // a hidden word's letter, which must read well once it is lit
	case onBoard && (g.dimUnmarked || len(marks) > 0):
		style += ";opacity:.55"
	}
	var hints []string
	for _, m := range marks[:min(len(marks), maxHints)] {
		if hint := cmp.Or(m.Hint, m.Label); hint != "" {
			hints = append(hints, hint)
		}
	}
	if hints != nil {
		title = ` title="` + escape(clip.Text(strings.Join(hints, ", "), 200)) + `"`
	}
	var words []int
	for _, m := range marks {
		if m.number > 0 {
			words = append(words, m.number)
		}
	}
	if c.Action != "" {
		content = c.around(content)
	}
	fmt.Fprintf(out, `<td style="%s"%s%s>%s</td>`, style, title, wordsAttribute(words...), content)
}

// backdrop is the SVG image behind the table: the board's ground, and the marks.
func (g grid) backdrop(shown window, over map[Point][]Mark) string {
	all := shown.with(g.margins)
	box := func(w window) []any {
		return []any{w.left * g.width, w.top * g.height, (w.right - w.left) * g.width, (w.bottom - w.top) * g.height}
	}
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="%d %d %d %d" preserveAspectRatio="none">`, box(all)...)
	end := "</g></svg>"
	if g.mirrored {
		fmt.Fprintf(&out, `<g transform="matrix(-1 0 0 1 %d 0)">`, (all.left+all.right)*g.width)
		end = "</g>" + end
	}
	ground := `rx="8" fill="#888" fill-opacity=".1"`
	if g.tiled {
		fmt.Fprintf(&out, `<pattern id="t" width="%d" height="%d" patternUnits="userSpaceOnUse">`, g.width, g.height)
		fmt.Fprintf(&out, `<rect x="2" y="2" width="%d" height="%d" rx="7" fill="#888" fill-opacity=".16"/></pattern>`,
			g.width-4, g.height-4)
		ground = `fill="url(#t)"`
	}
	fmt.Fprintf(&out, `<rect x="%d" y="%d" width="%d" height="%d" %s/>`, append(box(shown), ground)...)
	// The more the marks overlap, the lighter each has to be.
	if crowded(over) {
		out.WriteString(`<g fill-opacity=".1" stroke-opacity=".5">`)
	} else {
		out.WriteString(`<g fill-opacity=".22" stroke-width="1.5">`)
	}
	for _, m := range g.marks {
		if all.has(m.From) || all.has(m.To) {
			m.svg(&out, float64(g.width), float64(g.height))
		}
	}
	return out.String() + end
}

func crowded(over map[Point][]Mark) bool {
	layers := 0
	for _, marks := range over {
		layers += len(unhidden(marks))
	}
	return len(over) > 40 && layers > len(over)*3/2
}

// text draws the grid in characters, with marked squares in brackets.
func (g grid) text(shown window, over map[Point][]Mark) string {
	all := shown.with(g.margins)
	widths := make([]int, all.right-all.left)
	for row := all.top; row < all.bottom; row++ {
		for i := range widths {
			widths[i] = max(widths[i], displaywidth.String(g.cellAt(Point{row, all.left + i}, shown).text))
		}
	}
	var lines []string
	for row := all.top; row < all.bottom; row++ {
		var line strings.Builder
		for i, width := range widths {
			p, format := Point{row, all.left + i}, " %s "
			if stressed(over[p]) {
				format = "[%s]"
			} else if len(over[p]) > 0 {
				format = "(%s)"
			}
			text := g.cellAt(p, shown).text
			fmt.Fprintf(&line, format, strings.Repeat(" ", width-displaywidth.String(text))+text)
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return strings.Join(lines, "\n")
}
