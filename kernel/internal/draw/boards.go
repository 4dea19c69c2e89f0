package draw

import (
	"fmt"
	"strconv"
	"unicode/utf8"
)

func rowLabel(row int) string {
	if row < 26 {
		return string(rune('A' + row))
	}
	return rowLabel(row/26-1) + rowLabel(row%26)
}

// Letters draws a word-search board of any text, labelled as in the handout.
func Letters(rows, columns int, letter func(row, column int) string, marks []Mark) Figure {
	return letterGrid(rows, columns, letter, marks).figure()
}

func letterGrid(rows, columns int, letter func(row, column int) string, marks []Mark) grid {
	side := 32
	if longer := max(rows, columns); longer > 26 {
		side = 22
	} else if longer > 15 {
		side = 28
	}
	return grid{
		rows: rows, columns: columns, width: side, height: side, marks: marks,
		font:    fmt.Sprintf("%dpx/1 %s", side/2+1, mono),
		margins: margins{top: 1, left: 1},
		at: func(p Point) cell {
			switch inRows, inColumns := 0 <= p.Row && p.Row < rows, 0 <= p.Column && p.Column < columns; {
			case inRows && inColumns:
				return cell{text: letter(p.Row, p.Column)}
			case inRows && p.Column < 0:
				return cell{text: rowLabel(p.Row)}
			case inColumns && p.Row < 0:
				return cell{text: strconv.Itoa(p.Column)}
			}
			return cell{}
		},
		name: func(p Point) string {
			if p.Row < 0 || p.Row >= rows || p.Column < 0 || p.Column >= columns {
				return "the edge"
			}
			return rowLabel(p.Row) + strconv.Itoa(p.Column)
		},
	}
}

// Strip draws a row of items under their indexes.
func Strip(items []string, marks []Mark) Figure {
	const longest = 24
	letters := 1
	for _, item := range items {
		letters = max(letters, min(utf8.RuneCountInString(item), longest))
	}
	return grid{
		rows: 1, columns: len(items), width: max(34, 16+letters*17/2), height: 34, marks: boxed(marks),
		font: "14px/1 " + mono, margins: margins{top: 1}, tiled: true,
		at: func(p Point) cell {
			switch {
			case p.Column < 0 || p.Column >= len(items) || p.Row > 0:
				return cell{}
			case p.Row < 0:
				return cell{text: strconv.Itoa(p.Column)}
			}
			return cell{text: clip(items[p.Column], longest)}
		},
		name: func(p Point) string { return strconv.Itoa(p.Column) },
	}.figure()
}

// boxed turns lines along a row or a column into boxes, which suit tiled squares.
func boxed(marks []Mark) []Mark {
	out := make([]Mark, len(marks))
	for i, m := range marks {
		if m.Shape == Capsule && (m.From.Row == m.To.Row || m.From.Column == m.To.Column) {
			m.Shape = Box
		}
		out[i] = m
	}
	return out
}

// Tokens draws a Pousse board of any text, with each move's name where it enters.
func Tokens(rows, columns int, token func(row, column int) string, marks []Mark) Figure {
	g := tokenGrid(rows, columns, token, marks)
	if rows == 1 {
		g.margins.top, g.margins.bottom = 0, 0
	}
	return g.figure()
}

func tokenGrid(rows, columns int, token func(row, column int) string, marks []Mark) grid {
	side := 48
	if longer := max(rows, columns); longer > 12 {
		side = 32
	} else if longer > 6 {
		side = 40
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
	return cell{text: token, html: styled("span", fmt.Sprintf("display:inline-block;width:%dpx;line-height:%[1]dpx;border-radius:50%%;font-weight:700;%s", side*17/24, colours), token)}
}
