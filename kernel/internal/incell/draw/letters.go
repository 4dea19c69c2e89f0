package draw

import (
	"fmt"
	"strconv"

	"puzzlebook/puzzles/wordsearch"
)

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
	} else if longer <= 10 {
		side = 36
	}
	return grid{
		rows: rows, columns: columns, width: side, height: side, marks: marks,
		font:    fmt.Sprintf("%dpx/1 %s", min(side/2+1, 17), mono),
		margins: margins{top: 1, left: 1},
		at: func(p Point) cell {
			switch inRows, inColumns := 0 <= p.Row && p.Row < rows, 0 <= p.Column && p.Column < columns; {
			case inRows && inColumns:
				return cell{text: letter(p.Row, p.Column)}
			case inRows && p.Column < 0:
				return cell{text: wordsearch.RowLabel(p.Row)}
			case inColumns && p.Row < 0:
				return cell{text: strconv.Itoa(p.Column)}
			}
			return cell{}
		},
		name: func(p Point) string {
			if p.Row < 0 || p.Row >= rows || p.Column < 0 || p.Column >= columns {
				return "the edge"
			}
			return wordSquareName(p)
		},
	}
}

func wordSquareName(p Point) string { return wordsearch.RowLabel(p.Row) + strconv.Itoa(p.Column) }

func squareOf(word wordsearch.Placement) string { return wordSquareName(Point{word.Row, word.Column}) }
