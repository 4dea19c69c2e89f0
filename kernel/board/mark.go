package board

import "puzzlebook/kernel/internal/incell/draw"

// A Mark points out a part of a board. Rows and columns count from 0 on every
// board. A mark may reach one square past an edge; one that goes further is
// named under the picture and not drawn.
type Mark struct{ mark draw.Mark }

func newMark(shape draw.Shape, fromRow, fromColumn, toRow, toColumn int) Mark {
	return Mark{draw.Mark{
		Shape: shape,
		From:  draw.Point{Row: fromRow, Column: fromColumn},
		To:    draw.Point{Row: toRow, Column: toColumn},
		Ink:   draw.Plain,
	}}
}

// Square marks one square.
func Square(row, column int) Mark { return newMark(draw.Box, row, column, row, column) }

// Line rings the squares from one to another.
func Line(fromRow, fromColumn, toRow, toColumn int) Mark {
	return newMark(draw.Capsule, fromRow, fromColumn, toRow, toColumn)
}

// Arrow points from one square to another.
func Arrow(fromRow, fromColumn, toRow, toColumn int) Mark {
	return newMark(draw.Arrow, fromRow, fromColumn, toRow, toColumn)
}

// Label returns the mark with plain text, which is listed under the picture beside the mark's place.
func (m Mark) Label(text string) Mark {
	m.mark.Label = text
	return m
}

// Good returns the mark in green, with a tick before its label.
func (m Mark) Good() Mark { return m.in(draw.Good) }

// Bad returns the mark in dashed red, with a cross before its label.
func (m Mark) Bad() Mark { return m.in(draw.Bad) }

// Faint returns a mark that greys its squares out.
func (m Mark) Faint() Mark { return m.in(draw.Faint) }

func (m Mark) in(ink draw.Ink) Mark {
	m.mark.Ink = ink
	return m
}

// unwrap leaves out zero marks.
func unwrap(marks []Mark) []draw.Mark {
	var out []draw.Mark
	for _, m := range marks {
		if m.mark.Ink.Colour != "" {
			out = append(out, m.mark)
		}
	}
	return out
}
