package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"puzzlebook/internal/textfile"
)

// A kind is what a column may hold.
type kind int

const (
	blankKind kind = iota // also the marks for a missing value
	numberKind
	dateKind
	boolKind
	textKind
	kinds
)

// kindOf judges a cell by itself.
func kindOf(text string) kind {
	text = strings.TrimSpace(text)
	_, isBool := parseValue(text, '.').(bool)
	switch {
	case text == "" || textfile.IsMissing(text):
		return blankKind
	case isBool:
		return boolKind
	case isNumeral(text) || text == "NaN":
		return numberKind
	case isDate(text):
		return dateKind
	}
	return textKind
}

func isWords(text string) bool { return kindOf(text) == textKind }

// table gives each column its type.
func (s *sheet) table() *Table {
	s.rows = rowsOf(s.cells, s.count, len(s.names))
	marks, unsure := s.decimalMarks()
	if !s.KeepAll {
		if err := s.dropTotals(marks); err != nil {
			return failed(err)
		}
	}
	if err := s.checkRows(); err != nil {
		return failed(err)
	}
	var kept []int
	t := &Table{Title: strings.Join(s.notes, " · "), Rows: s.rows}
	for at, name := range s.names {
		if name != "" || slices.ContainsFunc(s.rows, func(row []any) bool { return !isEmpty(row[at]) }) {
			kept, t.Columns = append(kept, at), append(t.Columns, name)
		}
	}
	t.Columns = distinct(t.Columns)
	asText, err := s.keptAsText(t.Columns)
	if err != nil {
		return failed(err)
	}
	for i, at := range kept {
		switch {
		case asText[i]:
			s.makeText(at)
		case s.seen[at].texts == nil && s.seen[at].bools*(s.seen[at].wholes+s.seen[at].fractions) == 0:
			if s.seen[at].wholes > 0 && s.seen[at].fractions > 0 {
				unifyNumbers(s.rows, at, false)
			}
		case makeValues(s.rows, at, marks[at]):
			if unsure[at] != nil {
				return failed(fmt.Errorf("column %q, %w", t.Columns[i], unsure[at]))
			} else if err := s.checkValues(at, t.Columns[i]); err != nil {
				return failed(err)
			}
		case !makeDates(s.rows, at, s.Dates):
			s.makeText(at)
		}
	}
	if len(kept) < len(s.names) {
		for i, row := range t.Rows {
			for to, from := range kept {
				row[to] = row[from]
			}
			t.Rows[i] = row[:len(kept):len(kept)]
		}
	}
	return t
}

// decimalMarks returns each column's mark, and an error for each whose numbers would be a guess.
func (s *sheet) decimalMarks() (marks []rune, unsure []error) {
	marks, unsure = make([]rune, len(s.names)), make([]error, len(s.names))
	for at := range marks {
		if marks[at] = s.Decimal; s.Decimal == 0 {
			marks[at], unsure[at] = s.decimalMark(at)
		}
	}
	ofFile := cmp.Or(marks...)
	for at := range marks {
		if ofFile != 0 || s.Separator == ',' {
			unsure[at] = nil
		}
		marks[at] = cmp.Or(marks[at], ofFile, '.')
	}
	return marks, unsure
}

// decimalMark returns the mark of the first number that allows only one. Failing that, it names a number that allows both.
func (s *sheet) decimalMark(at int) (mark rune, unsure error) {
	if s.seen[at].fractions > 0 {
		return '.', nil
	} else if !s.seen[at].mayHaveMark {
		return 0, nil
	}
	for i, row := range s.rows {
		text, _ := row[at].(string)
		if text = strings.TrimSpace(text); !strings.ContainsAny(text, ".,") {
			continue
		}
		switch withPoint, withComma := parseLoosely(text, '.') != nil, parseLoosely(text, ',') != nil; {
		case withPoint && (!withComma || s.Separator == ',' && !strings.Contains(text, ",")):
			return '.', nil
		case withComma && !withPoint:
			return ',', nil
		case withPoint && unsure == nil:
			const open = "line %d: %q may have decimals or thousands: say which, with table.Reader{Decimal: '.'} or {Decimal: ','}"
			unsure = fmt.Errorf(open, s.line(i), text)
		}
	}
	return 0, unsure
}

// makeValues turns a column into numbers or into booleans, if every cell that is not missing is one.
func makeValues(rows [][]any, at int, decimal rune) bool {
	var wholes, zeros, fractions, percents, bools, doubtful int
	var texts []any // the values of the cells that are strings
	var currency rune
	for _, row := range rows {
		cell := row[at]
		if text, isText := cell.(string); isText {
			text = strings.TrimSpace(text)
			if cell = parseValue(text, decimal); cell == nil && text != "" && !textfile.IsMissing(text) {
				if cell = parseLoosely(text, decimal); cell == nil {
					return false
				} else if _, isWhole := cell.(int); isWhole && currencyOf(text) == 0 {
					doubtful++ // (1) may be a footnote
				}
			}
			sign := currencyOf(text)
			if currency = cmp.Or(currency, sign); isCode(text) || sign != 0 && sign != currency {
				return false
			}
			texts = append(texts, cell)
		}
		switch cell.(type) {
		case int, uint64:
			if wholes++; cell == 0 {
				zeros++
			}
		case float64:
			fractions++
		case Percent:
			percents++
		case bool:
			bools++
		}
	}
	numbers := wholes + fractions + percents
	isMixed := bools > 0 && numbers > 0 || percents > 0 && percents+zeros < numbers
	if isMixed || bools+numbers == doubtful {
		return false
	}
	for i := 0; len(texts) > 0; i++ {
		if _, isText := rows[i][at].(string); isText {
			rows[i][at], texts = texts[0], texts[1:]
		}
	}
	if wholes > 0 && wholes < numbers {
		unifyNumbers(rows, at, percents > 0)
	}
	return true
}

// unifyNumbers makes 7 a float in a column that also has 7.5, and 0 a percentage among percentages.
func unifyNumbers(rows [][]any, at int, asPercent bool) {
	const exactInFloat = 1 << 53
	for _, row := range rows {
		if whole, isWhole := row[at].(int); isWhole && asPercent {
			row[at] = Percent(whole)
		} else if isWhole && whole > -exactInFloat && whole < exactInFloat {
			row[at] = float64(whole)
		}
	}
}

// makeDates turns a column into dates, if they can be read in only one way.
func makeDates(rows [][]any, at int, order DateOrder) bool {
	dates, _ := datesOf(rows, at, order)
	for i, date := range dates {
		if rows[i][at] = nil; date != (time.Time{}) {
			rows[i][at] = date
		}
	}
	return dates != nil
}

// makeText gives each cell its spelling in the file, without an apostrophe that guards it.
func (s *sheet) makeText(at int) {
	allGuarded := s.exact && !slices.ContainsFunc(s.rows, func(row []any) bool {
		return !isEmpty(row[at]) && !strings.HasPrefix(exact(row[at]), "'")
	})
	for _, row := range s.rows {
		switch text, isText := row[at].(string); {
		case !isText && row[at] != nil:
			row[at] = exact(row[at])
		case allGuarded && text != "":
			row[at] = text[1:]
		case strings.HasPrefix(text, "'"):
			row[at] = unguard(text)
		}
	}
}
