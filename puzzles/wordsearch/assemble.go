package wordsearch

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"puzzlebook/internal/number"
)

// joinDutchLetters reads each IJ of rows that run together as one square, if only that makes them equally long.
func joinDutchLetters(rows []boardLine) []boardLine {
	if !isRagged(rows) {
		return rows
	}
	joined := slices.Clone(rows)
	for i, row := range joined {
		if !row.separated {
			joined[i].squares = joinIJ(row.squares)
		}
	}
	if isRagged(joined) {
		return rows
	}
	return joined
}

func isRagged(rows []boardLine) bool {
	return slices.ContainsFunc(rows, func(row boardLine) bool { return len(row.squares) != len(rows[0].squares) })
}

// assemble checks that the rows make a rectangle of letters. unit is what an error calls a row.
func assemble(rows []boardLine, unit string) (*Board, error) {
	if len(rows) == 0 {
		return nil, malformed("the board has no letters")
	}
	b := &Board{rows: len(rows), columns: commonestWidth(rows)}
	if err := checkSize(b.rows, b.columns); err != nil {
		return nil, err
	}
	b.letters = make([]string, 0, b.rows*b.columns)
	var typed []string
	for i, row := range rows {
		typed = append(typed, row.squares...)
		for _, square := range row.squares {
			if !b.add(square) {
				return nil, malformed("%s %d holds %.20q, which is not one letter", unit, row.number, square)
			}
		}
		if len(row.squares) != b.columns {
			hint := ""
			if i == 0 && unit == "line" && !row.separated {
				hint = " (if it is a title, end it with a colon)"
			}
			return nil, malformed("%s %d has %s, but other rows have %d%s",
				unit, row.number, number.Plain(len(row.squares), "letter"), b.columns, hint)
		}
	}
	if !slices.ContainsFunc(b.letters, isLetter) {
		return nil, malformed("the board has no letters")
	}
	b.greekCapitals = inGreekCapitals(typed)
	b.rightToLeft = mostlyIn(b.letters, isRightToLeft)
	return b, nil
}

func commonestWidth(rows []boardLine) (commonest int) {
	rowsOf := map[int]int{}
	for _, row := range rows {
		width := len(row.squares)
		rowsOf[width]++
		if rowsOf[width] > rowsOf[commonest] {
			commonest = width
		}
	}
	return commonest
}

// add appends a square as it was typed, and notes what it says of the board's language.
func (b *Board) add(square string) (ok bool) {
	letter := spell(square)
	switch {
	case !isSquare(letter):
		return false
	case isHole(letter):
		letter = hole
	case square == "I":
		b.capitalI = append(b.capitalI, len(b.letters))
	case letter == dutchIJ:
		b.language = "nl"
	case norm.NFC.String(square) == "İ":
		b.language = "tr"
	}
	b.letters = append(b.letters, letter)
	return true
}
