package wordsearch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const (
	handoutSide = 10
	latin       = "abcdefghijklmnopqrstuvwxyz"
	hole        = "."
)

// A Board is a rectangle of letters, and perhaps of holes, which no word crosses. It never changes.
// A nil or zero Board has no squares.
type Board struct {
	rows, columns int
	letters       []string // row by row, as shown
	title         string
	language      string // that it was made in, or that its letters give away
	capitalI      []int  // the squares that were typed as I, which is not i in every language
	capitals      bool
	greekCapitals bool // as it was made or typed, and so without accents
	rightToLeft   bool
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

// RightToLeft reports whether the board is in a script such as Hebrew or Arabic, and so is drawn with
// column 0 on the right, as an editor shows its text. E is still towards higher columns, which is forwards.
func (b *Board) RightToLeft() bool { return b != nil && b.rightToLeft }

// Letter returns the letter on a square, counted from 0: in lower case, unless the board
// was made with [Capitals]. It returns "." for a hole, and "" off the board.
func (b *Board) Letter(row, column int) string {
	if !b.holds(row, column) {
		return ""
	}
	return b.letters[row*b.columns+column]
}

// in returns the board with its letters as a language reads them.
func (b *Board) in(s spelling) *Board {
	if !s.hasDotlessI() || b.capitals {
		return b
	}
	read := *b
	read.letters, read.capitalI, read.language = slices.Clone(b.letters), nil, s.language
	for i, letter := range read.letters {
		if len(letter) > 1 {
			read.letters[i] = s.lower(letter)
		}
	}
	for _, i := range b.capitalI {
		read.letters[i] = "ı"
	}
	return &read
}

// capitalise rewrites a board that nobody else has seen yet.
func (b *Board) capitalise() {
	b.letters, b.capitals = mapLetters(b.letters, spelling{language: b.language}.upper), true
	b.greekCapitals = inGreekCapitals(b.letters)
}

// keys returns the letters as they are compared, which the caller must not change.
func (b *Board) keys(s spelling) []string {
	if !slices.ContainsFunc(b.letters, func(letter string) bool { return len(letter) != 1 || letter[0] < 'a' }) {
		return b.letters
	}
	return mapLetters(b.letters, func(letter string) string {
		if letter == hole {
			return " " // which no key holds
		}
		return s.key(letter)
	})
}

// mapLetters returns the letters changed, asking once about each that differs.
func mapLetters(letters []string, change func(string) string) []string {
	changed, known := make([]string, len(letters)), map[string]string{}
	for i, letter := range letters {
		if known[letter] == "" {
			known[letter] = change(letter)
		}
		changed[i] = known[letter]
	}
	return changed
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
		if !slices.Equal(splitLetters(norm.NFC.String(rows[i])), letters) { // some letters merge with a neighbour
			rows[i] = strings.Join(letters, ",")
		}
	}
	return strings.Join(rows, "/")
}
