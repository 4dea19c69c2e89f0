package wordsearch

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Placement is one copy of a word on a board.
type Placement struct {
	Word        string
	Row, Column int // of the first letter, from 0
	Direction   Direction
	Length      int // in squares
}

// Square returns where letter i of the word lies, counting from 0.
func (p Placement) Square(i int) (row, column int) {
	dRow, dColumn := p.Direction.Step()
	return p.Row + i*dRow, p.Column + i*dColumn
}

// String returns a line such as "den D3 SW".
func (p Placement) String() string {
	return fmt.Sprintf("%s %s %v", p.Word, squareName(p.Row, p.Column), p.Direction)
}

// text returns the word's line without its letters, as "D3-F1".
func (p Placement) text() string {
	return squareName(p.Row, p.Column) + "-" + squareName(p.Square(p.Length-1))
}

func comparePlacements(a, b Placement) int {
	return cmp.Or(strings.Compare(a.Word, b.Word), a.Row-b.Row, a.Column-b.Column, int(a.Direction-b.Direction))
}

// RowLabel names a row, counted from 0: A to Z, then AA, AB and so on.
func RowLabel(row int) string {
	label := ""
	for ; row >= 0; row = row/26 - 1 {
		label = string(rune('A'+row%26)) + label
	}
	return label
}

func squareName(row, column int) string { return RowLabel(row) + strconv.Itoa(column) }

// cutSquare reads a square, such as "D3" or "d, 3", from the start of text.
func cutSquare(text string) (row, column int, rest string, ok bool) {
	const longestLabel = 3
	text = strings.TrimLeftFunc(text, isGap)
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' })
	label := strings.ToUpper(text[:len(text)-len(rest)])
	for _, letter := range label {
		row = row*26 + int(letter-'A') + 1
	}
	text = strings.TrimLeftFunc(rest, func(r rune) bool { return r != '-' && isGap(r) })
	rest = strings.TrimLeft(text, "0123456789")
	column, err := strconv.Atoi(text[:len(text)-len(rest)])
	return row - 1, column, rest, err == nil && label != "" && len(label) <= longestLabel
}

// line returns the letters from one square to another.
func (b *Board) line(fromRow, fromColumn, toRow, toColumn int) (Placement, error) {
	if err := cmp.Or(b.checkSquare(fromRow, fromColumn), b.checkSquare(toRow, toColumn)); err != nil {
		return Placement{}, err
	}
	steps := max(toRow-fromRow, fromRow-toRow, toColumn-fromColumn, fromColumn-toColumn)
	for d := N; d <= NW; d++ {
		p := Placement{Row: fromRow, Column: fromColumn, Direction: d, Length: steps + 1}
		if row, column := p.Square(steps); row == toRow && column == toColumn {
			for i := range p.Length {
				p.Word += b.Letter(p.Square(i))
			}
			return p, nil
		}
	}
	from, to := squareName(fromRow, fromColumn), squareName(toRow, toColumn)
	return Placement{}, illegal("%s and %s share no row, column or diagonal", from, to)
}

// parseLine is the inverse of [Placement.text].
func (b *Board) parseLine(text string) (Placement, error) {
	fromRow, fromColumn, rest, fromOK := cutSquare(text)
	toRow, toColumn, rest, toOK := cutSquare(rest)
	if !fromOK || !toOK || rest != "" {
		return Placement{}, malformed("%.20q is not a line such as D3-F1", text)
	}
	return b.line(fromRow, fromColumn, toRow, toColumn)
}
