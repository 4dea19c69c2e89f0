package draw

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/wordsearch"
)

// maxListed is the most words that a picture lists.
const maxListed = 300

// boardGrid is a board with words ringed, and other marks on top.
func boardGrid(b *wordsearch.Board, words []wordsearch.Placement, marks []Mark, whole bool) grid {
	g := letterGrid(b.Rows(), b.Columns(), b.Letter, marks)
	g.whole, g.mirrored = whole, b.RightToLeft()
	shown := g.shown()
	var visible []int
	for i, p := range words {
		if m := wordMark(p); shown.has(m.From) || shown.has(m.To) {
			visible = append(visible, i)
		}
	}
	// A word inside another is drawn narrower, so the longest come first.
	slices.SortStableFunc(visible, func(i, j int) int { return words[j].Length - words[i].Length })
	type lane struct {
		Point
		axis int
	}
	depth := map[lane]int{}
	g.marks = nil
	for _, i := range visible {
		p := words[i]
		m := wordMark(p)
		m.Hint, m.number = p.String(), i+1
		m.squares(shown, func(at Point) { m.Inset = max(m.Inset, depth[lane{at, axis(p.Direction)}]) })
		m.squares(shown, func(at Point) { depth[lane{at, axis(p.Direction)}] = m.Inset + 1 })
		g.marks = append(g.marks, m)
	}
	g.marks = append(g.marks, marks...)
	return g
}

// axis numbers the four lines through a square, each of which has two directions.
func axis(d wordsearch.Direction) int { return int(d) & 3 }

func axisColour(d wordsearch.Direction) string {
	return [...]string{orange, purple, blue, green}[axis(d)]
}

func wordMark(p wordsearch.Placement) Mark {
	row, column := p.Square(p.Length - 1)
	return Mark{Shape: Word, From: Point{p.Row, p.Column}, To: Point{row, column}, Ink: Ink{Colour: axisColour(p.Direction)}}
}

func wordBoard(b *wordsearch.Board, marks []Mark) Figure {
	return Stack(Heading(b.Title()), boardGrid(b, nil, marks, false).figure())
}

func wordSolution(s *wordsearch.Solution, marks []Mark) Figure {
	g := boardGrid(s.Board, s.Words, marks, false)
	g.dimUnmarked = len(s.Words) > 0
	var notes []Figure
	if crowded(g.marksBySquare()) {
		few := number.Of(g.ringFew(), "word")
		notes = append(notes, Figure{HTML: Note("Ringed: " + few + ", the longest that do not cross. Point at any other to ring it.").HTML})
	}
	for _, note := range s.Notes() {
		notes = append(notes, Line(note))
	}
	heading := fmt.Sprintf("%s (%s distinct) from %s", number.Of(len(s.Words), "word"), number.Count(len(s.Distinct())), s.Dictionary)
	return Stack(Heading(heading), withList(g, s.Words), Stack(notes...))
}

// ringFew hides the rings of all words but the longest that do not cross, and returns how many are left.
func (g grid) ringFew() (ringed int) {
	shown, taken := g.shown(), map[Point]bool{}
	most := max((shown.bottom-shown.top)*(shown.right-shown.left)/12, 1)
	for i, m := range g.marks { // the longest come first
		if m.number == 0 {
			continue
		}
		// In half squares, since two diagonals can cross between letters.
		var path []Point
		Mark{Shape: Word, From: Point{2 * m.From.Row, 2 * m.From.Column}, To: Point{2 * m.To.Row, 2 * m.To.Column}}.
			squares(window{0, 0, 2 * g.rows, 2 * g.columns}, func(p Point) { path = append(path, p) })
		if ringed == most || slices.ContainsFunc(path, func(p Point) bool { return taken[p] }) {
			g.marks[i].hidden = true
			continue
		}
		for _, p := range path {
			taken[p] = true
		}
		g.marks[i].Inset = 0
		ringed++
	}
	return ringed
}

func wordGame(g *wordsearch.Game, marks []Mark) Figure {
	return Stack(WordScore(g), withList(boardGrid(g.Board(), g.Found(), marks, false), g.Found()))
}

// withList puts a board beside the list of its ringed words. Pointing at either lights up both.
func withList(g grid, words []wordsearch.Placement) Figure {
	both := Beside(g.figure(), WordTable(words, g.mirrored))
	if len(words) == 0 {
		return both
	}
	return withHighlight(both)
}

// WordScore is the heading of a game.
func WordScore(g *wordsearch.Game) Figure {
	found := len(g.Found())
	text := fmt.Sprintf("Found %s of %s from %s", number.Count(found), number.Of(found+len(g.Remaining()), "word"), g.Dictionary())
	if g.Over() && found > 0 {
		text = "✓ " + text
	}
	if g.Over() && !g.Won() {
		text += "; the rest are copies of those"
	}
	return Heading(text)
}

// LetterButtons is a game's board with a button on each square, whose action is "square ROW COLUMN".
func LetterButtons(game *wordsearch.Game, chosen *Point) Figure {
	g := boardGrid(game.Board(), game.Found(), nil, false)
	still := g.at
	g.at = func(p Point) cell {
		c := still(p)
		if (window{0, 0, g.rows, g.columns}).has(p) {
			c.Button = Button{
				Action: fmt.Sprintf("square %d %d", p.Row, p.Column), Chosen: chosen != nil && *chosen == p,
				name: g.name(p) + " " + c.text, class: "pb-square",
			}
		}
		return c
	}
	return g.figure()
}

// WordTable lists words with their first squares and directions, down one column and then the next.
func WordTable(words []wordsearch.Placement, mirrored bool) Figure {
	if len(words) == 0 {
		return Figure{}
	}
	rest := Figure{}
	if len(words) > maxListed {
		words, rest = words[:maxListed], Note("… and "+number.Of(len(words)-maxListed, "more word"))
	}
	return Stack(placementColumns(words, min(5, (len(words)+19)/20), mirrored), rest)
}

// pointer is an arrow and a compass point. On a mirrored board, where E runs to the left, it is the arrow alone.
func pointer(d wordsearch.Direction, mirrored bool) string {
	name := styled("span", "font-size:10px;opacity:.75", " "+escape(d.String()))
	colour := axisColour(d)
	if mirrored {
		d, name = -d, ""
	}
	arrow := string([]rune("↑↗→↘↓↙←↖")[d&7]) + "\ufe0e" // the selector keeps it from being an emoji
	return styled("b", "color:"+colour, arrow) + name
}

func placementColumns(words []wordsearch.Placement, columns int, mirrored bool) Figure {
	var page strings.Builder
	listed := 0
	for column := range slices.Chunk(words, (len(words)+columns-1)/columns) {
		rows := make([]string, len(column))
		for i, p := range column {
			listed++
			rows[i] = placementRow(p, listed, mirrored)
		}
		page.WriteString(table("pb-words", "font-size:13px", rows))
	}
	lines := make([]string, len(words))
	for i, p := range words {
		lines[i] = p.String()
	}
	style := "display:flex;flex-wrap:wrap;align-items:flex-start;gap:8px 18px"
	return Figure{styled("div", style, page.String()), strings.Join(lines, "\n")}
}

// placementRow is the cells of the nth word of a list.
func placementRow(p wordsearch.Placement, n int, mirrored bool) string {
	cell := func(style, content string) string {
		return `<td style="text-align:left;` + style + `"` + wordsAttribute(n) + ">" + content + "</td>"
	}
	return cell("padding:1px 7px 1px 0;font-weight:600", escape(p.Word)) +
		cell("padding:1px 4px 1px 0;opacity:.75", squareOf(p)) +
		cell("padding:1px 0;white-space:nowrap", pointer(p.Direction, mirrored))
}
