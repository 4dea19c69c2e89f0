package draw

import "github.com/clipperhouse/displaywidth"

// Squares draws the board of a notebook's own game, whose rows may differ in length. A chosen
// square is marked. If the board is live, a square with an action is a button.
func Squares(rows [][]Button, live bool) Figure {
	const side, letterWidth = 44, 11
	g := grid{rows: len(rows), width: side, height: side, font: "18px/1 " + sans, tiled: true}
	for row, squares := range rows {
		g.columns = max(g.columns, len(squares))
		for column, square := range squares {
			g.width = max(g.width, letterWidth*(displaywidth.String(square.Label)+1))
			if square.Chosen {
				at := Point{row, column}
				g.marks = append(g.marks, Mark{Shape: Box, From: at, To: at, Ink: Plain})
			}
		}
	}
	if g.columns == 0 {
		return Figure{}
	}
	g.name = wordSquareName
	g.at = func(p Point) cell {
		if p.Row < 0 || p.Row >= len(rows) || p.Column < 0 || p.Column >= len(rows[p.Row]) {
			return cell{}
		}
		square := rows[p.Row][p.Column]
		c := marker(square.Label, side)
		if live && square.Action != "" {
			c.Button = Button{Action: square.Action, name: wordSquareName(p) + " " + square.Label, class: "pb-square pb-arrow"}
		}
		return c
	}
	return g.figure()
}
