package wordsearch

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// LoadBoard reads a file in any form that [ParseBoard] takes.
func LoadBoard(path string) (*Board, error) { return load(path, ParseBoard) }

// ParseBoard reads a board with a row on each line, or with its rows between slashes.
//
// Letters may run together or be separated by spaces, tabs, commas, semicolons or bars.
// A dot or a dash is a hole, and a square may hold the Dutch IJ. Empty rows and a title
// above are skipped, as is all but the letters of a game, a worksheet or a key printed as text.
// The text may be in UTF-8 or UTF-16. Rows of unequal length are an error.
func ParseBoard(text string) (*Board, error) {
	text, err := decode(text)
	if err != nil {
		return nil, err
	}
	unit, text := "line", strings.TrimRightFunc(text, unicode.IsSpace)
	if short := strings.TrimSpace(text); !strings.Contains(short, "\n") {
		unit, text = "row", strings.ReplaceAll(short, "/", "\n")
	}
	lines, tooLarge := boardLines(text)
	lines = dropRules(lines, unit == "row")
	var title []boardLine
	rows := lines
	if unit == "line" {
		title, rows, err = splitHeading(lines)
	}
	// Below a labelled board there may be any amount of text.
	endsEarly := len(rows) > 0 && rows[len(rows)-1].number < lines[len(lines)-1].number
	if tooLarge != nil && !endsEarly {
		return nil, tooLarge
	}
	if err != nil {
		return nil, err
	}
	b, err := assemble(joinDutchLetters(rows), unit)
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

// isSeparator includes the brackets that a key puts round its answers.
func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|"[]`, r) }

// isMadeOf reports whether text has nothing but separators and these signs.
func isMadeOf(text, signs string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !isSeparator(r) && !strings.ContainsRune(signs, r) })
}

// boardLines drops blank lines, and stops with an error as soon as the text is surely too large.
func boardLines(text string) (lines []boardLine, err error) {
	const slack = 100 // for titles and labels
	number := 0
	for text := range strings.Lines(text) {
		number++
		if isMadeOf(text, "") || number == 1 && strings.HasPrefix(text, "sep=") {
			continue
		}
		line := boardLine{number: number, text: strings.TrimSpace(text)}
		tooLarge := len(lines) > 2*MaxSide+slack || len(text) > MaxSide*slack
		if !tooLarge {
			line.squares = strings.FieldsFunc(text, isSeparator)
			line.separated = len(line.squares) > 1
		}
		if len(line.squares) == 1 {
			line.squares = splitLetters(line.squares[0])
		}
		if tooLarge || len(line.squares) > MaxSide+slack && !line.isRule() {
			return lines, illegal("line %d takes the board past the limit of 1,000×1,000", number)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func (l boardLine) isRule() bool { return isMadeOf(l.text, "-=+:_─`") }

// dropRules drops the lines that are drawn under titles and round tables. A line of dashes is
// a row of holes instead if it looks like the rows, and they have holes too or stand between slashes.
func dropRules(lines []boardLine, slashed bool) (kept []boardLine) {
	others := slices.DeleteFunc(slices.Clone(lines), boardLine.isRule)
	if len(others) == 0 {
		return nil
	}
	typical := others[len(others)/2]
	likeRows := func(l boardLine) bool {
		return len(l.squares) == len(typical.squares) && l.separated == typical.separated
	}
	hasHoles := slices.ContainsFunc(others, func(l boardLine) bool { return likeRows(l) && slices.ContainsFunc(l.squares, isHole) })
	for _, l := range lines {
		isHoles := (slashed || hasHoles) && isMadeOf(l.text, "-") && likeRows(l) && !strings.Contains(l.text, "|")
		if isHoles || !l.isRule() {
			kept = append(kept, l)
		}
	}
	return kept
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
		hasLabel := strings.EqualFold(line.squares[0], RowLabel(row)) || line.squares[0] == strconv.Itoa(row+1)
		likeRow := row == 0 || len(line.squares) == len(lines[0].squares) || line.mostlyLetters()
		return line.separated && hasLabel && likeRow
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
			return rows, checkNoSecondBoard(lines[i:])
		}
		line.squares = line.squares[1:]
		if len(line.squares) == 1 && columns != 1 {
			line.squares = splitLetters(line.squares[0])
		}
		rows = append(rows, line)
	}
	return rows, nil
}

// checkNoSecondBoard refuses the text of a class set, of which only the first would be read.
func checkNoSecondBoard(rest []boardLine) error {
	i := slices.IndexFunc(rest, func(l boardLine) bool { return l.separated && l.numbersColumns() })
	if i >= 0 {
		return malformed("line %d starts a second board: give one at a time", rest[i].number)
	}
	return nil
}

// mostlyLetters tells a row, even one with a slip in it, from a line of words.
func (l boardLine) mostlyLetters() bool {
	letters, others := 0, 0
	for _, square := range l.squares {
		if !isSquare(square) {
			others++
		} else if !isHole(square) { // a dash says nothing: titles have them too
			letters++
		}
	}
	return letters >= 2*others
}

func isSquare(text string) bool {
	isOne := len(text) == 1 || strings.EqualFold(text, dutchIJ) || len(splitLetters(text)) == 1
	return isHole(text) || isOne && isLetter(text)
}

func isHole(text string) bool { return text == hole || text == "-" }

// isTitle reports whether line looks unlike the rows below it. A first row of
// the wrong length must not pass for a title, so length alone never decides.
func isTitle(line boardLine, below []boardLine) (bool, error) {
	typical := below[len(below)/2]
	sameWidth := len(line.squares) == len(typical.squares)
	setOff := below[0].number > line.number+1 && (len(below) == 1 || below[1].number == below[0].number+1)
	switch {
	case !line.mostlyLetters(), strings.HasSuffix(line.text, ":"), strings.HasPrefix(line.text, "#"):
		return true, nil
	case line.separated:
		return false, nil
	case !sameWidth && typical.separated:
		return true, nil
	case !sameWidth && setOff:
		return true, nil // set off by a blank line, as the rows are not
	case !line.mixesCase() || slices.ContainsFunc(below[len(below)/2:], boardLine.mixesCase):
		return false, nil
	case !sameWidth || typical.separated || typical.text != strings.ToLower(typical.text):
		return true, nil
	}
	return false, malformed("line %d, %.40q, could be a title or a row: end a title with a colon, or write the row in lower case",
		line.number, line.text)
}

func (l boardLine) mixesCase() bool {
	return strings.ContainsFunc(l.text, unicode.IsUpper) &&
		strings.ContainsFunc(l.text, func(r rune) bool { return r != unicode.ToUpper(r) })
}
