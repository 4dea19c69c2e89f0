package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"puzzlebook/internal/textfile"
)

func (r Reader) readCSV(text string) *Table {
	if strings.Contains(text[:min(len(text), 1024)], "\x00") {
		return failed(errors.New("this is not text: save it as CSV"))
	}
	separator, text := textfile.Separator(text)
	s := newScanner(text, cmp.Or(r.Separator, separator))
	title, header, err := s.readHeader()
	if err != nil {
		return failed(err)
	}
	columns := make([]fields, len(header))
	room := min(strings.Count(text, "\n"), len(text)/len(header))
	for i := range columns {
		columns[i] = newFields(header[i], room)
	}
	for {
		record, err := s.next()
		switch {
		case errors.Is(err, io.EOF):
			notes := []string{title, dropTotal(columns)}
			t := r.typed(columns, s.separator == ',')
			t.Title = strings.Join(filled(notes), " · ")
			return t
		case err != nil:
			return failed(err)
		case textfile.Used(record) > len(columns):
			const tooLong = "line %d has %d cells, and the header has %d: put quotes round a cell that holds %q, or set a Separator"
			return failed(fmt.Errorf(tooLong, s.Line(), textfile.Used(record), len(columns), s.separator))
		}
		for i := range columns {
			if i < len(record) {
				columns[i].add(record[i], s.literal[i])
			} else {
				columns[i].add("", false)
			}
		}
	}
}

// dropTotal takes out a last row of totals, which would double every sum, and says so.
func dropTotal(columns []fields) (note string) {
	last := len(columns[0].ends) - 1
	if last < 2 {
		return ""
	}
	at := slices.IndexFunc(columns, func(f fields) bool { return f.last() != "" })
	if at < 0 || columns[at].isLiteral(last) || !isTotal(columns[at].last()) {
		return ""
	}
	for row, text := range columns[at].texts {
		if row < last && isTotal(text) { // it is a value like any other
			return ""
		}
	}
	note = fmt.Sprintf("Without the file's last row, %q", columns[at].last())
	for i := range columns {
		columns[i].ends = columns[i].ends[:last]
	}
	return note
}

func isTotal(text string) bool {
	text = strings.TrimSuffix(text, ":")
	return strings.EqualFold(text, "total") || strings.EqualFold(text, "totals") || strings.EqualFold(text, "grand total")
}

func filled(record []string) []string {
	return slices.DeleteFunc(slices.Clone(record), func(text string) bool { return text == "" })
}

// headerAt returns the place of the header. Any records above it are a title, and are narrower than the table.
func headerAt(records [][]string) int {
	width, _ := textfile.Commonest(records, textfile.Used)
	at := slices.IndexFunc(records, func(record []string) bool {
		used := textfile.Used(record)
		return used >= width && 2*len(filled(record)) >= used
	})
	if at <= 0 {
		return 0
	}
	above := len(filled(records[at-1]))
	if 2*above >= width && (allNumerals(records[at]) || above > 1 && slices.ContainsFunc(records[at], isNumeral)) {
		return at - 1 // these are data, with more cells than their header
	}
	return at
}

func allNumerals(record []string) bool {
	return !slices.ContainsFunc(record, func(text string) bool { return text != "" && !isNumeral(text) })
}

// A scanner skips empty rows, and tells the quotes that make a cell text from those that mean nothing.
type scanner struct {
	*textfile.Scanner
	text      string
	separator rune
	literal   []bool // for each cell of the last record: it is text, and is not trimmed
	quotesAll bool   // the file has quotes that nothing calls for
	records   int
}

func newScanner(text string, separator rune) *scanner {
	return &scanner{Scanner: textfile.NewScanner(text, separator), text: text, separator: separator}
}

// readHeader reads past the header. If the first row is all numbers there is none, and the names are empty.
func (s *scanner) readHeader() (title string, header []string, err error) {
	var lines []string
	for range headerAt(textfile.Sample(s.text, s.separator)) + 1 {
		record, err := s.next()
		if errors.Is(err, io.EOF) {
			return "", nil, errors.New("it is empty")
		} else if err != nil {
			return "", nil, err
		}
		header, s.records = slices.Clone(record), 1
		lines = append(lines, strings.Join(filled(record), " "))
	}
	if len(lines) == 1 && allNumerals(header) && !slices.Contains(s.literal, true) {
		*s = *newScanner(s.text, s.separator)
		return "", make([]string, len(header)), nil
	}
	for i, name := range header {
		header[i] = unguard(name)
	}
	return strings.Join(lines[:len(lines)-1], " · "), header, nil
}

func (s *scanner) next() ([]string, error) {
	for {
		record, err := s.Next()
		if err != nil {
			return nil, err
		}
		s.findLiterals(record)
		for i, text := range record {
			if !s.literal[i] {
				record[i] = strings.TrimSpace(text)
			}
		}
		if textfile.Used(record) == 0 {
			if slices.Contains(s.literal, false) {
				continue
			}
			clear(s.literal) // these quotes only keep the row
		}
		s.records++
		return record, nil
	}
}

// findLiterals judges a file's habits by its header and its first row.
func (s *scanner) findLiterals(record []string) {
	s.literal = slices.Grow(s.literal[:0], len(record))[:len(record)]
	clear(s.literal)
	if s.quotesAll || !s.HasQuotes() {
		return
	}
	for i, text := range record {
		if !s.Quoted(i) {
			continue
		}
		holdsSeparator := strings.ContainsRune(text, s.separator)
		if s.records < 2 && !holdsSeparator && !breaksRow(text) && !holdsOtherSeparator(text) && !looksTyped(text) {
			s.quotesAll = true
			clear(s.literal)
			return
		}
		s.literal[i] = !holdsSeparator || !isNumeral(strings.TrimSpace(text))
	}
}
