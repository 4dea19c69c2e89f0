// Package board draws the three puzzles as HTML and as text, with marks on top.
//
// nb.Show draws a puzzle without help. Use this package to add marks, to draw
// data of your own as a board, or to print a worksheet.
package board

import (
	"github.com/clipperhouse/uax29/v2/graphemes"

	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

// A Picture is a finished drawing, which nb.Show shows. It reads well in a
// light or a dark theme, in an untrusted notebook, and with no styles at all.
type Picture struct {
	kind   string
	figure draw.Figure
}

// HTML returns the picture as a fragment that needs no style sheet or script.
func (p Picture) HTML() string { return draw.Frame(p.kind, p.figure).HTML }

// String returns the picture as text, with marked squares in brackets.
func (p Picture) String() string { return p.figure.Text }

// MIMEBundle returns both forms, for nb.Show.
func (p Picture) MIMEBundle() (map[string][]byte, error) {
	return draw.Frame(p.kind, p.figure).MIMEBundle()
}

// Titled returns the picture under a line of plain text.
func (p Picture) Titled(title string) Picture {
	p.figure = draw.Stack(draw.Heading(title), p.figure)
	return p
}

// Beside puts pictures side by side, on as many lines as they need.
func Beside(pictures ...Picture) Picture {
	figures := make([]draw.Figure, len(pictures))
	for i, p := range pictures {
		figures[i] = p.figure
	}
	return Picture{"group", draw.Beside(figures...)}
}

// Of draws a board, game or solution as nb.Show does, with marks on top.
// Chiffres has no squares, and takes no marks: see [Tiles].
func Of[T *wordsearch.Board | *wordsearch.Game | *wordsearch.Solution | *wordsearch.Puzzle |
	chiffres.Puzzle | chiffres.Solution | *chiffres.Game |
	*pousse.Game | *pousse.Grid | pousse.Result](value T, marks ...Mark) Picture {
	kind, figure := draw.Of(value, unwrap(marks))
	return Picture{kind, figure}
}

// Letters draws a word-search board from its rows, one character to a square.
// Rows may differ in length.
func Letters(rows []string, marks ...Mark) Picture {
	columns, at := characters(rows)
	return Picture{"wordsearch", draw.Letters(len(rows), columns, at, unwrap(marks))}
}

// Tokens draws a Pousse board, or one row of it, from rows such as "XO.X".
// A dot or a space is an empty square.
func Tokens(rows []string, marks ...Mark) Picture {
	columns, at := characters(rows)
	return Picture{"pousse", draw.Tokens(len(rows), columns, at, unwrap(marks))}
}

// Tiles draws Chiffres tiles under their indexes. They are row 0 for marks.
func Tiles(tiles []int, marks ...Mark) Picture {
	return Picture{"chiffres", draw.Tiles(tiles, unwrap(marks))}
}

// Strip draws the items of an array under their indexes. They are row 0 for marks.
func Strip(items []string, marks ...Mark) Picture {
	return Picture{"strip", draw.Strip(items, unwrap(marks))}
}

func characters(rows []string) (columns int, at func(row, column int) string) {
	squares := make([][]string, len(rows))
	for i, row := range rows {
		for each := graphemes.FromString(row); each.Next(); {
			squares[i] = append(squares[i], each.Value())
		}
		columns = max(columns, len(squares[i]))
	}
	return columns, func(row, column int) string {
		switch {
		case column >= len(squares[row]):
			return ""
		case squares[row][column] < " ": // such as the zero bytes of an array that was never filled
			return "·"
		}
		return squares[row][column]
	}
}
