package draw

import (
	"fmt"
	"strconv"
)

// Tokens draws a Pousse board of any text, with each move's name where it enters.
func Tokens(rows, columns int, token func(row, column int) string, marks []Mark) Figure {
	g := tokenGrid(rows, columns, token, marks)
	if rows == 1 {
		g.margins.top, g.margins.bottom = 0, 0
	}
	return g.figure()
}

func tokenGrid(rows, columns int, token func(row, column int) string, marks []Mark) grid {
	side := 44
	if longer := max(rows, columns); longer > 12 {
		side = 32
	} else if longer > 6 {
		side = 38
	}
	board := window{0, 0, rows, columns}
	return grid{
		rows: rows, columns: columns, width: side, height: side, marks: boxed(marks),
		font: fmt.Sprintf("%dpx/1 %s", side*3/8, sans), margins: margins{1, 1, 1, 1}, tiled: true,
		at: func(p Point) cell {
			if !board.has(p) {
				return cell{text: entrance(p, rows, columns)}
			}
			return marker(token(p.Row, p.Column), side)
		},
		name: func(p Point) string {
			if move := entrance(p, rows, columns); move != "" {
				return move
			}
			return fmt.Sprintf("(%d,%d)", p.Row+1, p.Column+1)
		},
	}
}

// entrance names the move that enters from a place in the margin, if any does.
func entrance(p Point, rows, columns int) string {
	switch inRows, inColumns := 0 <= p.Row && p.Row < rows, 0 <= p.Column && p.Column < columns; {
	case inRows && p.Column < 0:
		return "L" + strconv.Itoa(p.Row+1)
	case inRows && p.Column >= columns:
		return "R" + strconv.Itoa(p.Row+1)
	case inColumns && p.Row < 0:
		return "T" + strconv.Itoa(p.Column+1)
	case inColumns && p.Row >= rows:
		return "B" + strconv.Itoa(p.Column+1)
	}
	return ""
}

// marker is a token on a square of the given side.
func marker(token string, side int) cell {
	colours := "background-color:#1767ad;color:#fff"
	switch token {
	case "X":
	case "O":
		colours = "background-color:#f5b733;color:#241a00"
	case "", " ", ".":
		return cell{text: ".", html: styled("span", "opacity:.4", "·")}
	default:
		return cell{text: token}
	}
	disc := fmt.Sprintf("display:inline-block;width:%dpx;line-height:%[1]dpx;border-radius:50%%;font-weight:700;", side*17/24)
	return cell{text: token, html: styled("span", disc+colours, token)}
}
