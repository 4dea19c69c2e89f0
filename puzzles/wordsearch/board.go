package wordsearch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	handoutSide = 10
	latin       = "abcdefghijklmnopqrstuvwxyz"
)

// A Board is a rectangle of letters. It never changes. A nil or zero Board has no squares.
type Board struct {
	rows, columns int
	letters       []string // row by row, as spelled
	title         string
}

// NewBoard returns the 10×10 board of a seed. The handout's is 63.
func NewBoard(seed int) *Board { return seededBoard(seed, handoutSide, handoutSide) }

// NewBoardOfSize fills a board of another size from the same generator, row by row.
func NewBoardOfSize(seed, rows, columns int) (*Board, error) {
	if err := checkSize(rows, columns); err != nil {
		return nil, err
	}
	return seededBoard(seed, rows, columns), nil
}

func seededBoard(seed, rows, columns int) *Board {
	codes := make([]byte, rows*columns)
	generate(uint32(seed), codes)
	b := &Board{rows: rows, columns: columns, letters: make([]string, len(codes))}
	for i, code := range codes {
		b.letters[i] = latin[code-1 : code]
	}
	return b
}

func checkSize(rows, columns int) error {
	if min(rows, columns) < 1 || max(rows, columns) > MaxSide {
		return illegal("a board cannot be %d×%d: the limits are 1×1 and 1,000×1,000", rows, columns)
	}
	return nil
}

// Rows returns the board's height.
func (b *Board) Rows() int {
	if b == nil {
		return 0
	}
	return b.rows
}

// Columns returns the board's width.
func (b *Board) Columns() int {
	if b == nil {
		return 0
	}
	return b.columns
}

// Title returns the text that stood above the letters when the board was read, if any did.
func (b *Board) Title() string {
	if b == nil {
		return ""
	}
	return b.title
}

// Letter returns the lower-case letter on a square, counted from 0, or "" off the board.
func (b *Board) Letter(row, column int) string {
	if !b.holds(row, column) {
		return ""
	}
	return b.letters[row*b.columns+column]
}

func (b *Board) holds(row, column int) bool {
	return row >= 0 && row < b.Rows() && column >= 0 && column < b.Columns()
}

func (b *Board) checkSquare(row, column int) error {
	switch {
	case b.holds(row, column):
		return nil
	case b.Rows() == 0:
		return illegal("the board is empty")
	}
	return illegal("that square is off the board: the rows are A to %s, and the columns 0 to %d", RowLabel(b.rows-1), b.columns-1)
}

// String draws the board as the handout does, with its labels.
func (b *Board) String() string {
	if b.Rows() == 0 {
		return ""
	}
	margin, cell := len(RowLabel(b.rows-1)), len(strconv.Itoa(b.columns-1))
	for _, letter := range b.letters {
		cell = max(cell, textWidth(letter))
	}
	var picture strings.Builder
	picture.WriteString(padRight("", margin+2))
	for column := range b.columns {
		picture.WriteString(padRight(strconv.Itoa(column), cell+1))
	}
	fmt.Fprintf(&picture, "\n%*s%s\n", margin+1, "", strings.Repeat("-", b.columns*(cell+1)))
	for row := range b.rows {
		fmt.Fprintf(&picture, "%*s| ", margin, RowLabel(row))
		for column := range b.columns {
			picture.WriteString(padRight(b.Letter(row, column), cell+1))
		}
		picture.WriteByte('\n')
	}
	return picture.String()
}

// Text returns the rows on one line, as "cat/ore/wed", for [ParseBoard] to read back.
func (b *Board) Text() string {
	rows := make([]string, b.Rows())
	for i := range rows {
		letters := b.letters[i*b.columns:][:b.columns]
		rows[i] = strings.Join(letters, "")
		if !slices.Equal(splitLetters(spell(rows[i])), letters) { // some letters merge with a neighbour
			rows[i] = strings.Join(letters, ",")
		}
	}
	return strings.Join(rows, "/")
}
