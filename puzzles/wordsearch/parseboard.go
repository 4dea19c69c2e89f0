package wordsearch

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"puzzlebook/internal/base/number"
)

// LoadBoard reads a file in any form that [ParseBoard] takes.
func LoadBoard(path string) (*Board, error) { return load(path, ParseBoard) }

// ParseBoard reads a board with a row on each line, or with its rows between slashes.
//
// Letters may run together or be separated by spaces, tabs, commas, semicolons
// or bars. Empty rows, a title above and the game's own labels are skipped. The
// text may be in UTF-8, UTF-16 or Latin-1. Rows of unequal length are an error.
func ParseBoard(text string) (*Board, error) {
	text, err := decode(text)
	if err != nil {
		return nil, err
	}
	unit, text := "line", strings.TrimRightFunc(text, unicode.IsSpace)
	if short := strings.TrimSpace(text); !strings.Contains(short, "\n") {
		unit, text = "row", strings.ReplaceAll(short, "/", "\n")
	}
	lines, err := boardLines(text)
	if err != nil {
		return nil, err
	}
	var title []boardLine
	if unit == "line" {
		if title, lines, err = splitHeading(lines); err != nil {
			return nil, err
		}
	}
	b, err := assemble(lines, unit)
	if err == nil && len(title) > 0 {
		b.title = strings.Trim(title[0].text, "# \t,;\"")
	}
	return b, err
}

// A boardLine is a line of a board's text that is not blank.
type boardLine struct {
	number    int
	text      string
	squares   []string // the line's fields if it has several, or else its letters
	separated bool
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|"`, r) }

// boardLines drops blank lines and rules, and stops as soon as the text is surely too large.
func boardLines(text string) ([]boardLine, error) {
	const slack = 100 // for titles and labels
	var lines []boardLine
	number := 0
	for text := range strings.Lines(text) {
		number++
		isRule := !strings.ContainsFunc(text, func(r rune) bool { return !isSeparator(r) && !strings.ContainsRune("-=+:_─`", r) })
		if isRule || number == 1 && strings.HasPrefix(text, "sep=") {
			continue
		}
		if len(lines) > MaxSide+slack || len(text) > MaxSide*slack {
			return nil, illegal("line %d takes the board past the limit of 1,000×1,000", number)
		}
		line := boardLine{number: number, text: strings.TrimSpace(text), squares: strings.FieldsFunc(text, isSeparator)}
		if line.separated = len(line.squares) > 1; !line.separated {
			line.squares = splitLetters(line.squares[0])
		}
		if len(line.squares) > MaxSide+slack {
			return nil, illegal("line %d takes the board past the limit of 1,000×1,000", number)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// splitHeading parts the rows from the title above them, and takes off their labels.
func splitHeading(lines []boardLine) (title, rows []boardLine, err error) {
	for i, line := range lines {
		hasRows := i+1 < len(lines) && strings.ContainsFunc(lines[i+1].text, unicode.IsLetter)
		if hasRows && line.numbersColumns() {
			rows, err := dropLabels(lines[i+1:], len(line.squares))
			return lines[:i], rows, err
		}
		if strings.HasPrefix(line.text, "A| ") && strings.Count(line.text, "|") == 1 {
			rows, err := dropLabels(lines[i:], 0)
			return lines[:i], rows, err
		}
	}
	start := 0
	for ; start+1 < len(lines); start++ {
		is, err := isTitle(lines[start], lines[start+1:])
		if err != nil {
			return nil, nil, err
		}
		if !is {
			break
		}
	}
	return lines[:start], lines[start:], nil
}

// numbersColumns reports whether the line counts up from 0 or 1.
func (l boardLine) numbersColumns() bool {
	first, err := strconv.Atoi(l.squares[0])
	for i, square := range l.squares {
		if square != strconv.Itoa(first+i) {
			return false
		}
	}
	return err == nil && first <= 1
}

// dropLabels returns the rows of a pasted board, without whatever the game printed after them.
// columns is how many are numbered above the rows, or 0.
func dropLabels(lines []boardLine, columns int) ([]boardLine, error) {
	labelled := func(line boardLine, row int) bool {
		return line.separated && (strings.EqualFold(line.squares[0], RowLabel(row)) || line.squares[0] == strconv.Itoa(row+1))
	}
	if first := lines[0]; !labelled(first, 0) || len(first.squares) == columns && strings.Count(first.text, "|") != 1 {
		return lines, nil // only the columns have labels
	}
	var rows []boardLine
	for i, line := range lines {
		if !labelled(line, i) {
			if line.mostlyLetters() && line.separated && len(line.squares) >= len(rows[0].squares) {
				return nil, malformed("line %d should start with the label %s", line.number, RowLabel(i))
			}
			break
		}
		if line.squares = line.squares[1:]; len(line.squares) == 1 {
			line.squares = splitLetters(line.squares[0])
		}
		rows = append(rows, line)
	}
	return rows, nil
}

// mostlyLetters tells a row, even one with a slip in it, from a line of words.
func (l boardLine) mostlyLetters() bool {
	count := 0
	for _, square := range l.squares {
		if isSquare(square) {
			count++
		}
	}
	return count*3 >= len(l.squares)*2
}

func isSquare(text string) bool {
	return isLetter(text) && (len(text) == 1 || len(splitLetters(text)) == 1)
}

// isTitle reports whether line looks unlike the rows below it. A first row of
// the wrong length must not pass for a title, so length alone never decides.
func isTitle(line boardLine, below []boardLine) (bool, error) {
	typical := below[len(below)/2]
	sameWidth := len(line.squares) == len(typical.squares)
	switch {
	case !line.mostlyLetters(), strings.HasSuffix(line.text, ":"), strings.HasPrefix(line.text, "#"):
		return true, nil
	case line.separated:
		return false, nil
	case !sameWidth && typical.separated:
		return true, nil
	case !sameWidth && below[0].number > line.number+1 && (len(below) == 1 || below[1].number == below[0].number+1):
		return true, nil // set off by a blank line, as the rows are not
	case !line.mixesCase() || slices.ContainsFunc(below[len(below)/2:], boardLine.mixesCase):
		return false, nil
	case !sameWidth || typical.separated || typical.text != strings.ToLower(typical.text):
		return true, nil
	}
	return false, malformed("line %d, %.40q, could be a title or a row: end a title with a colon, or write the row in lower case", line.number, line.text)
}

func (l boardLine) mixesCase() bool {
	return strings.ContainsFunc(l.text, unicode.IsUpper) && strings.ContainsFunc(l.text, func(r rune) bool { return r != unicode.ToUpper(r) })
}

// assemble checks that the rows make a rectangle of letters. unit is what an error calls a row.
func assemble(rows []boardLine, unit string) (*Board, error) {
	if len(rows) == 0 {
		return nil, malformed("the board has no letters")
	}
	b := &Board{rows: len(rows)}
	widths := map[int]int{}
	for _, row := range rows {
		width := len(row.squares)
		if widths[width]++; widths[width] > widths[b.columns] {
			b.columns = width
		}
	}
	if err := checkSize(b.rows, b.columns); err != nil {
		return nil, err
	}
	b.letters = make([]string, 0, b.rows*b.columns)
	for i, row := range rows {
		for _, square := range row.squares {
			letter := spell(square)
			if !isSquare(letter) {
				return nil, malformed("%s %d holds %.20q, which is not one letter", unit, row.number, square)
			}
			b.letters = append(b.letters, letter)
		}
		if len(row.squares) != b.columns {
			hint := ""
			if i == 0 && unit == "line" && !row.separated {
				hint = " (if it is a title, end it with a colon)"
			}
			return nil, malformed("%s %d has %s, but other rows have %d%s", unit, row.number, number.Plain(len(row.squares), "letter"), b.columns, hint)
		}
	}
	return b, nil
}
