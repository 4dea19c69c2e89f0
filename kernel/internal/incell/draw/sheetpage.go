package draw

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"puzzlebook/internal/number"
)

// Sizes on paper, in pixels. The least are about 8 points, for the list and for the board's letters.
const (
	leastSide, mostSide = 14, 52
	leastType, mostType = 11, 16
	columnGap           = 14
	listMargin          = 8
	listSpacing         = 1.15
	roomyType           = 13 // where there is no page to fit
)

// A layout is a way to share a page between the board and the list.
type layout struct {
	side          int // of a square
	size, columns int // of the list
	wrapped       int // lines that its entries take beyond one each
}

// plan returns the layout and the notes that fit one page, or else those for several, and why.
func (s Sheet) plan(items []item) (l layout, notes Figure, overflow string) {
	const noteHeight, taskMargins = 24, 8
	_, headHeight := s.head().onPaper()
	room := paperHeight - headHeight - listMargin - textHeight(lineCount(s.task().Text, 14, paperWidth), 14) - taskMargins
	notes = s.notes()
	if l = s.layOut(items, room-s.notesHeight()); l.side >= leastSide {
		return l, notes, ""
	}
	if l = s.layOut(items, room-noteHeight); l.side >= leastSide && notes.Text != "" {
		notes.HTML = Note("There is no room here for " + number.Of(len(s.Puzzle.Notes), "note") + ".").HTML
		return l, notes, ""
	}
	rows, columns := s.Puzzle.Board.Rows(), s.Puzzle.Board.Columns()
	side := max(leastSide, min(mostSide, paperWidth/(columns+1), room/(rows+1)))
	overflow = fmt.Sprintf("a %d×%d board with a list of %s does not fit one page legibly", rows, columns, number.Count(len(items)))
	return layout{side: side, size: roomyType, columns: s.layOut(items, math.MaxInt32).columns}, notes, overflow
}

// Overflow says why the sheet takes more than one page, or is empty.
func (s Sheet) Overflow() string {
	_, _, overflow := s.plan(s.items())
	return overflow
}

// Page lays the whole sheet out for paper: on one page, if that is legible.
func (s Sheet) Page() Page {
	head, _ := s.head().onPaper()
	items, g := s.items(), s.grid(nil, true)
	l, notes, overflow := s.plan(items)
	page := Page{title: s.head().title(), width: l.side * (g.columns + 1), rightToLeft: g.mirrored, overflows: overflow != ""}
	g.width, g.height, g.font = l.side, l.side, fmt.Sprintf("%dpx/1 %s", l.side*52/100+3, mono)
	board, list := g.figure(), Figure{}
	board.HTML = fmt.Sprintf(`<div class="board" style="--side:%dpx;--rows:%d;--columns:%d">%s</div>`,
		l.side, g.rows+1, g.columns+1, board.HTML)
	if len(items) > 0 {
		list = s.list(items, l.columns, l.size, fmt.Sprintf("width:%.0fpx", columnWidth(l.columns)))
	}
	below := Stack(s.task(), list, notes)
	page.HTML = head.HTML + board.HTML + styled("div", fmt.Sprintf("margin-top:%dpx;break-inside:avoid", listMargin), below.HTML)
	page.Text = Stack(head, board, below).Text
	return page
}

func (s Sheet) notesHeight() (height int) {
	if !s.Answers {
		return 0
	}
	for _, note := range s.Puzzle.Notes {
		height += textHeight(lineCount(note, 12, paperWidth), 12) + 4
	}
	return height
}

// rowGap is the space between entries, which small type does without.
func rowGap(size int) int { return size - leastType }

func columnWidth(columns int) float64 { return float64((paperWidth - (columns-1)*columnGap) / columns) }

// layOut returns the largest type for the list that leaves the board's squares in proportion to it.
func (s Sheet) layOut(items []item, room int) (best layout) {
	b := s.Puzzle.Board
	widest := min(mostSide, paperWidth/(b.Columns()+1))
	for size := mostType; size >= leastType; size-- {
		var layouts []layout
		for _, columns := range []int{4, 3, 5, 2, 6, 1} { // the first of equals is taken
			height, wrapped := s.listHeight(items, columns, size)
			layouts = append(layouts, layout{min(widest, (room-height)/(b.Rows()+1)), size, columns, wrapped})
		}
		best = slices.MaxFunc(layouts, func(a, b layout) int { return cmp.Or(a.worth()-b.worth(), a.side-b.side) })
		if best.side >= max(leastSide, min(widest, 2*size-6)) {
			break
		}
	}
	return best
}

// worth ranks layouts: a legible one first, and then by the squares' size, less a little for each wrapped line.
func (l layout) worth() int {
	const legible, perPixel = 1 << 30, 4
	if l.side < leastSide {
		return l.side
	}
	return legible + perPixel*l.side - l.wrapped
}

func (s Sheet) listHeight(items []item, columns, size int) (height, wrapped int) {
	if len(items) == 0 {
		return 0, 0
	}
	const brokenWord = 20 // is as bad as so many wrapped lines
	fixed, weight := boxWidth, 1.0
	if s.Answers {
		fixed, weight = squareWidth+pointerWidth+.8, 1.08
	}
	if items[0].label != "" {
		fixed += labelWidth
	}
	if items[0].label != "" && !s.Answers {
		fixed -= boxWidth
	}
	room := max(columnWidth(columns)-fixed*float64(size), float64(size))
	for column := range slices.Chunk(items, (len(items)+columns-1)/columns) {
		lines := 0
		for _, it := range column {
			lines += lineCount(it.text, weight*float64(size), room)
			if slices.ContainsFunc(strings.Fields(it.text),
				func(word string) bool { return textWidth(word, weight*float64(size)) > room }) {
				wrapped += brokenWord
			}
		}
		wrapped += lines - len(column)
		height = max(height, int(float64(lines*size)*listSpacing)+len(column)*rowGap(size)+1)
	}
	return height, wrapped
}
