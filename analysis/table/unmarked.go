package table

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/textfile"
)

// unmarked guards a file that may be the work of Write, or of the Save that marked no file (see [isExact]).
// All its rows are data then, and its quotes mean text. The rules say otherwise, so where that matters it is refused.
type unmarked struct {
	mayBeSaved   bool
	leftOut      []int          // lines
	quotedTotals map[int]bool   // rows
	respelled    map[int]string // by column: a cell in quotes that would not keep its spelling as a value
}

// looksSaved reports whether a file starts as Write's do: with commas, LF, even rows, no padding and no idle quotes.
func looksSaved(text string, separator rune) bool {
	if end := strings.IndexAny(text, "\r\n"); separator != ',' || end < 0 || text[end] == '\r' {
		return false
	}
	width, count := 0, 0
	for r := range textfile.Records(text, separator) {
		if count++; count == 1 {
			width = len(r.Cells)
		}
		if len(r.Cells) != width || r.AfterBlank {
			return false
		}
		for i, cell := range r.Cells {
			mayBeEither := r.IsQuoted(i) && (looksTyped(cell) || holdsOtherSeparator(cell))
			if r.IsQuoted(i) != breaksRow(cell) && !mayBeEither {
				return false
			}
		}
		if count == textfile.Sampled {
			break
		}
	}
	return true
}

// noteQuotes is called before a record's row is added.
func (s *sheet) noteQuotes(r textfile.Record) {
	for i, quoted := range r.Quoted {
		text := r.Cells[i]
		if !s.mayBeSaved || !quoted || text == "" || breaksRow(text) {
			continue
		}
		if s.respelled == nil {
			s.respelled, s.quotedTotals = map[int]string{}, map[int]bool{}
		}
		if isQuotedTotal(text) {
			s.quotedTotals[s.count] = true
		} else if s.respelled[i] == "" && exact(parseValue(text, '.')) != text {
			s.respelled[i] = fmt.Sprintf("line %d: %q", r.Line, text)
		}
	}
}

func (u *unmarked) checkRows() error {
	if !u.mayBeSaved || len(u.leftOut) == 0 {
		return nil
	}
	slices.Sort(u.leftOut)
	return skipOrKeep(&textfile.Doubt{Lines: u.leftOut, Reason: " may be a total, a comment or a note, or a row of a saved table"})
}

// checkValues is for a column that has become numbers or booleans.
func (s *sheet) checkValues(at int, name string) error {
	if !s.mayBeSaved || s.Decimal != 0 || s.respelled[at] == "" {
		return nil
	}
	const open = "column %q, %s may be a value, or text of a saved table: say which, with table.Reader{Decimal: '.'} or {Text: %#v}"
	return fmt.Errorf(open, name, s.respelled[at], []string{name})
}
