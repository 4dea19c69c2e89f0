package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sort"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/internal/textfile"
)

// A sheet is a file's rows on their way to becoming a table.
type sheet struct {
	Reader
	names []string
	cells []any   // row after row, as [sheet.cell] gives them, until their columns have types
	count int     // of the rows read
	rows  [][]any // the same, once all are read
	jumps []jump
	notes []string
	exact bool   // the file is marked as Save marks one: see [isExact]
	seen  []seen // by column
	unmarked
}

// A jump is a row that is not on the line after the row before it.
type jump struct{ row, line int }

func (s *sheet) line(row int) int {
	last := s.jumps[sort.Search(len(s.jumps), func(i int) bool { return s.jumps[i].row > row })-1]
	return last.line + row - last.row
}

// seen is what has come in a column so far. It spares a long table most passes over its rows.
type seen struct {
	texts                     map[string]any // the first few, which share their memory
	wholes, fractions, bools  int
	mayHaveMark, mayNameTotal bool // of its texts
}

func (r Reader) readCSV(text string) *Table {
	separator, text := textfile.Separator(text)
	r.Separator = cmp.Or(r.Separator, separator)
	s := &sheet{Reader: r}
	isLarge := len(text) > 16<<20
	if err := s.read(text); err != nil {
		return failed(err)
	}
	if isLarge {
		debug.FreeOSMemory() // or the text would stay beside the rows until the heap had doubled
	}
	return s.table()
}

func (s *sheet) read(text string) error {
	sample, err := textfile.First(textfile.Sampled, text, s.Separator)
	sample = slices.DeleteFunc(sample, func(r textfile.Record) bool { return slices.Contains(s.Skip, r.Line) })
	if err != nil {
		return err
	} else if len(sample) == 0 {
		return errors.New("it is empty")
	}
	s.mayBeSaved = looksSaved(text, s.Separator)
	firstLine, err := s.readHeader(sample)
	if err != nil {
		return err
	}
	lines := textfile.LineEnds(text)
	if checkSize(lines, len(s.names)) != nil { // count the rows, before they take any memory
		rows := -1
		for r := range textfile.Records(text, s.Separator) {
			rows++
			if err := checkSize(rows, len(s.names)); err != nil {
				return fmt.Errorf("line %d: %w", r.Line, err)
			}
		}
	}
	s.cells, s.seen = make([]any, 0, min((lines+1)*len(s.names), len(text), maxCells)), make([]seen, len(s.names))
	body := textfile.Body{Names: s.names, From: firstLine, KeepAll: s.KeepAll}
	unskipped := func(yield func(textfile.Record, error) bool) {
		for r, err := range textfile.Records(text, s.Separator) {
			if !slices.Contains(s.Skip, r.Line) && !yield(r, err) {
				return
			}
		}
	}
	for r, err := range body.Rows(unskipped) {
		if err == nil {
			err = s.add(r)
		}
		if err != nil {
			return err
		}
	}
	if doubt := body.Doubt(); doubt != nil {
		return skipOrKeep(doubt)
	}
	s.leftOut = append(s.leftOut, body.Comments...)
	if !slices.ContainsFunc(s.seen, func(column seen) bool { return column.values() > 0 }) {
		s.leftOut = append(s.leftOut, body.Repeats...)
	}
	for _, r := range body.Notes {
		s.notes, s.leftOut = append(s.notes, strings.Clone(r.String())), append(s.leftOut, r.Line)
	}
	return nil
}

func (c seen) values() int { return c.wholes + c.fractions + c.bools }

func (s *sheet) add(r textfile.Record) error {
	width, used := len(s.names), textfile.Used(r.Cells)
	if used > width {
		const tooLong = "line %d has %d cells, and the header has %d: put quotes round a cell that holds %q, " +
			"or set Separator or Skip in a table.Reader"
		return fmt.Errorf(tooLong, r.Line, used, width, s.Separator)
	}
	s.cells = slices.Grow(s.cells, width)[:len(s.cells)+width]
	row := s.cells[len(s.cells)-width:]
	for i, text := range r.Cells[:min(len(r.Cells), width)] {
		if text != "" || used > 0 && r.IsQuoted(i) {
			row[i] = s.cell(i, text)
		}
	}
	if n := len(s.jumps); n == 0 || s.jumps[n-1].line+s.count-s.jumps[n-1].row != r.Line {
		s.jumps = append(s.jumps, jump{s.count, r.Line})
	}
	s.noteQuotes(r)
	s.count++
	return nil
}

// cell returns a value at once if [exact] would spell it the same, in case its column turns out to be text.
// So a large file is never held as text and as values together. Any other cell is a string for now.
func (s *sheet) cell(column int, text string) any {
	seen := &s.seen[column]
	switch digits, decimals, isShort := parseShort(text, s.Separator == ',' && s.Decimal != ','); {
	case isShort && decimals == 0:
		seen.wholes++
		return digits
	case isShort:
		seen.fractions++
		return float64(digits) / math.Pow10(decimals)
	case text == "true" || text == "false":
		seen.bools++
		return text == "true"
	}
	const maxShared = 4096
	cell, found := seen.texts[text]
	if !found {
		text = strings.Clone(text) // or it would keep the whole file alive
		cell = text
		if seen.texts == nil {
			seen.texts = map[string]any{}
		}
		if len(seen.texts) < maxShared {
			seen.texts[text] = cell
			seen.mayNameTotal = seen.mayNameTotal || textfile.NamesTotal(text)
		} else {
			seen.mayNameTotal = true // it is quicker to look at the rows that add up
		}
		seen.mayHaveMark = seen.mayHaveMark || strings.ContainsAny(text, ".,")
	}
	return cell
}

// dropTotals takes out the rows of totals and means, and says so in the title.
func (s *sheet) dropTotals(marks []rune) error {
	// A total needs a word for it, or a first cell that is blank or text. That spares other tables the arithmetic.
	if len(s.seen) == 0 || s.seen[0].values() == len(s.rows) && !slices.ContainsFunc(s.seen, func(c seen) bool { return c.mayNameTotal }) {
		return nil
	}
	totals, doubt := textfile.Sheet{
		Rows: len(s.rows), Columns: len(s.names), Line: s.line,
		Text: func(row, column int) string { return exact(s.rows[row][column]) },
		Number: func(row, column int) (float64, bool) {
			if s.mayBeSaved && s.quotedTotals[row] {
				return 0, false
			}
			return amount(s.rows[row][column], marks[column])
		},
	}.Totals()
	if doubt != nil {
		return skipOrKeep(doubt)
	} else if totals == nil {
		return nil
	}
	s.notes = append(s.notes, fmt.Sprintf("Without %s of totals or means, from line %d", number.Of(len(totals), "row"), s.line(totals[0])))
	for _, row := range totals {
		s.mayBeSaved = s.mayBeSaved && !slices.ContainsFunc(s.rows[row], func(cell any) bool { return isQuotedTotal(exact(cell)) })
		s.rows[row], s.leftOut = nil, append(s.leftOut, s.line(row))
	}
	s.rows = slices.DeleteFunc(s.rows, func(row []any) bool { return row == nil })
	return nil
}

func skipOrKeep(doubt *textfile.Doubt) error {
	const maxListed = 100
	lines := doubt.Lines[:min(len(doubt.Lines), maxListed)]
	return fmt.Errorf("%w: leave it out with table.Reader{Skip: %#v}, or keep it with {KeepAll: true}", doubt, lines)
}
