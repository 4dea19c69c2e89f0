package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/textfile"
)

// A sheet is a file's rows on their way to becoming a table.
type sheet struct {
	Reader
	names   []string
	rows    [][]any // as [sheet.cell] gives them, until their columns have types
	lines   []int32 // by row
	quoted  []bool  // by row: it has quotes that nothing calls for
	notes   []string
	exact   bool // the file is marked as Save marks one: see [isExact]
	room    []any
	seen    []seen // by column
	pending []textfile.Record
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
	if err := s.read(text); err != nil {
		return failed(err)
	}
	return s.table()
}

func (s *sheet) read(text string) error {
	const sampled = 200
	sample, err := textfile.First(sampled, text, s.Separator)
	sample = slices.DeleteFunc(sample, func(r textfile.Record) bool { return slices.Contains(s.Skip, r.Line) })
	if err != nil {
		return err
	} else if len(sample) == 0 {
		return errors.New("it is empty")
	}
	firstLine, err := s.readHeader(sample)
	if err != nil {
		return err
	}
	if err := s.checkLength(text); err != nil {
		return err
	}
	s.expect(min(strings.Count(text, "\n")+1, len(text)/2))
	spaced := false // every row may have a blank line above it
	for record, err := range textfile.Records(text, s.Separator) {
		if err != nil {
			return err
		}
		record.AfterBlank, spaced = record.AfterBlank && !spaced, record.AfterBlank
		if record.Line < firstLine || slices.Contains(s.Skip, record.Line) {
			continue
		}
		record.Trim()
		if err := s.take(record); err != nil {
			return err
		}
	}
	return s.readClosingNotes()
}

// checkLength counts the rows of a file that may be past the limit, before they take any memory.
func (s *sheet) checkLength(text string) error {
	if checkSize(strings.Count(text, "\n"), len(s.names)) == nil {
		return nil
	}
	rows := -1
	for r := range textfile.Records(text, s.Separator) {
		rows++
		if err := checkSize(rows, len(s.names)); err != nil {
			return fmt.Errorf("line %d: %w", r.Line, err)
		}
	}
	return nil
}

func (s *sheet) expect(rows int) {
	rows = min(rows, maxCells/max(len(s.names), 1))
	s.rows, s.lines, s.quoted = make([][]any, 0, rows), make([]int32, 0, rows), make([]bool, 0, rows)
	s.seen = make([]seen, len(s.names))
}

// take holds back what may be a closing note, until a row below it shows that it is data.
func (s *sheet) take(r textfile.Record) error {
	switch {
	case s.KeepAll:
	case isComment(r, len(s.names)) && !slices.ContainsFunc(r.Cells[1:], isValue), len(s.names) > 1 && slices.Equal(r.Cells, s.names):
		return nil
	case s.mayBeNote(r):
		s.pending = append(s.pending, r.Clone())
		return nil
	}
	for _, held := range s.pending {
		if err := s.add(held); err != nil {
			return err
		}
	}
	s.pending = s.pending[:0]
	return s.add(r)
}

func (s *sheet) add(r textfile.Record) error {
	width, used := len(s.names), textfile.Used(r.Cells)
	if used > width {
		const tooLong = "line %d has %d cells, and the header has %d: put quotes round a cell that holds %q, " +
			"or set Separator or Skip in a table.Reader"
		return fmt.Errorf(tooLong, r.Line, used, width, s.Separator)
	}
	if len(s.room) < width {
		s.room = make([]any, width*min(len(s.rows)+1, 1+(1<<16)/width))
	}
	row := s.room[:width:width]
	s.room = s.room[width:]
	for i, text := range r.Cells[:min(len(r.Cells), width)] {
		if text != "" || used > 0 && r.IsQuoted(i) {
			row[i] = s.cell(i, text)
		}
	}
	s.rows, s.lines, s.quoted = append(s.rows, row), append(s.lines, int32(r.Line)), append(s.quoted, hasNeedlessQuotes(r))
	return nil
}

// cell returns a value at once if [exact] would spell it the same, in case its column turns out to be text.
// So a large file is never held as text and as values together. Any other cell is a string for now.
func (s *sheet) cell(column int, text string) any {
	seen := &s.seen[column]
	switch value := parseShort(text, s.Separator == ',' && s.Decimal != ','); value.(type) {
	case int:
		seen.wholes++
		return value
	case float64:
		seen.fractions++
		return value
	case bool:
		seen.bools++
		return value
	}
	const maxShared = 4096
	cell, found := seen.texts[text]
	if !found {
		text = strings.Clone(text) // or it would keep its whole line alive
		cell = text
		if seen.texts == nil {
			seen.texts = map[string]any{}
		}
		if len(seen.texts) < maxShared {
			seen.texts[text] = cell
			seen.mayNameTotal = seen.mayNameTotal || namesTotal(cell)
		} else {
			seen.mayNameTotal = true // it is quicker to look at the rows that add up
		}
		seen.mayHaveMark = seen.mayHaveMark || strings.ContainsAny(text, ".,")
	}
	return cell
}

// isComment tells "# checked" from the headings and the data "#", "#id", "#ff0000" and "# 1".
func isComment(r textfile.Record, width int) bool {
	rest, found := strings.CutPrefix(r.Cells[0], "#")
	if !found || isNoValue(r.Cells[0]) {
		return strings.HasPrefix(r.Cells[0], "```") // the fence round CSV from a chat
	}
	standsApart := strings.IndexAny(rest, " #") == 0 && !isValue(rest)
	return standsApart || len(r.Cells) == 1 && width > 1
}

const noteWords = " source sources note notes quelle hinweis fuente nota fonte bron källa kilde lähde źródło zdroj kaynak источник 出典 来源 "

// noteLabel reports whether text opens with a few words and a colon, and whether they are a word for "Source" or "Note".
func noteLabel(text string) (labelled, known bool) {
	at := strings.IndexAny(text, ":：")
	if at <= 0 || digits(text) > 0 || strings.HasPrefix(text[at:], "://") {
		return false, false
	}
	words := strings.Fields(strings.ToLower(text[:at]))
	return len(words) <= 3, len(words) > 0 && strings.Contains(noteWords, " "+words[len(words)-1]+" ")
}

// mayBeNote reports whether a row would not be data, if only such rows came after it.
func (s *sheet) mayBeNote(r textfile.Record) bool {
	text, alone := r.Cells[0], textfile.Used(r.Cells) == 1
	if !alone && !strings.Contains(text, ":") {
		return false
	}
	labelled, known := noteLabel(text)
	standsApart := r.AfterBlank || len(r.Cells) < len(s.names)
	isProse := len(s.names) > 1 && strings.Count(text, " ") >= 2
	return known || alone && (len(s.pending) > 0 || standsApart && (labelled || isProse))
}

func (s *sheet) readClosingNotes() error {
	for _, r := range s.pending {
		labelled, known := noteLabel(r.Cell(0))
		first := s.pending[0]
		isRow := len(r.Cells) == len(s.names) && slices.ContainsFunc(r.Cells[1:], isValue) && !first.AfterBlank
		isNote := known || labelled && first.AfterBlank || first.AfterBlank && strings.Count(r.Cells[0], " ") >= 4
		if isRow || !isNote && r.Line == first.Line {
			return fmt.Errorf("line %d, %.40q, may be a note or data: %s", r.Line, r.Cells[0], skipOrKeep(r.Line))
		}
		s.notes = append(s.notes, asLine(r))
	}
	return nil
}

func skipOrKeep(lines ...int) string {
	return fmt.Sprintf("leave it out with table.Reader{Skip: %#v}, or keep it with {KeepAll: true}", lines)
}

func asLine(r textfile.Record) string { return strings.Join(filled(r.Cells), " ") }

func filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(text string) bool { return text == "" })
}
