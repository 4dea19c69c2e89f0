package textfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Record is a row of CSV.
type Record struct {
	Line       int      // on which it starts
	Cells      []string // as they were typed
	Quoted     []bool   // for each cell, or empty if none was
	AfterBlank bool     // an empty row stood above it
}

// Clone returns a record that outlasts its turn in [Records].
func (r Record) Clone() Record {
	r.Cells, r.Quoted = slices.Clone(r.Cells), slices.Clone(r.Quoted)
	return r
}

// Trim drops the spaces round the cells that had no quotes.
func (r Record) Trim() {
	for i, cell := range r.Cells {
		if cell != "" && (mayBeSpace(cell[0]) || mayBeSpace(cell[len(cell)-1])) && !r.IsQuoted(i) {
			r.Cells[i] = strings.TrimSpace(cell)
		}
	}
}

func mayBeSpace(b byte) bool { return b <= ' ' || b >= utf8.RuneSelf }

// Cell returns a cell without spaces round it, or "" if the record has none there.
func (r Record) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[i])
}

// IsQuoted reports whether a cell stood in quotes.
func (r Record) IsQuoted(i int) bool { return i < len(r.Quoted) && r.Quoted[i] }

// Used counts cells up to the last that holds anything.
func Used(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

// CanSeparate reports whether [Records] takes this separator.
func CanSeparate(r rune) bool {
	return r > 0 && r < utf8.RuneSelf && !strings.ContainsRune("\"\r\n", r)
}

// Records yields the rows of decoded text, and stops after an error. Each reuses the memory of the last.
// It passes over empty rows, but for one with "" in every cell, which is how a program keeps such a row.
func Records(text string, separator rune) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
		hasQuotes := strings.Contains(text, `"`)
		spacedQuotes := separator > ' ' && hasQuotes && strings.Contains(text, ` "`)
		var r Record
		for {
			start := reader.InputOffset()
			if spacedQuotes { // as in a, "b". Other lines keep their spaces
				line, _, _ := strings.Cut(strings.TrimLeft(text[start:], "\n"), "\n")
				reader.TrimLeadingSpace = strings.Contains(strings.ReplaceAll(string(separator)+line, " ", ""), string(separator)+`"`)
			}
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			raw := text[start:reader.InputOffset()]
			for raw[0] == '\n' {
				raw, r.AfterBlank = raw[1:], true
			}
			r.Cells, r.Quoted = cells, r.Quoted[:0]
			if err == nil {
				r.Line, _ = reader.FieldPos(0)
				if hasQuotes && strings.Contains(raw, `"`) {
					r.findQuotes(reader, raw)
				}
			} else if err := r.cutAsTyped(raw, separator, err); err != nil {
				yield(Record{}, err)
				return
			}
			isBlank := r.isBlank()
			if !isBlank && !yield(r, nil) {
				return
			}
			r.AfterBlank = isBlank
		}
	}
}

func (r *Record) isBlank() bool {
	for i, cell := range r.Cells {
		if r.Cell(i) != "" || cell != "" && r.IsQuoted(i) {
			return false
		}
	}
	return len(r.Quoted) == 0 || slices.Contains(r.Quoted, false)
}

func (r *Record) findQuotes(reader *csv.Reader, raw string) {
	at := r.Line
	for i := range r.Cells {
		line, column := reader.FieldPos(i)
		for ; at < line; at++ {
			_, raw, _ = strings.Cut(raw, "\n")
		}
		r.Quoted = append(r.Quoted, strings.HasPrefix(raw[min(column-1, len(raw)):], `"`))
	}
}

// cutAsTyped takes a line that encoding/csv has refused, if its quotes cannot be meant for CSV: 5" nail, or a comment.
// The package's LazyQuotes would also let an unclosed quote swallow the rows below it.
func (r *Record) cutAsTyped(raw string, separator rune, err error) error {
	malformed, ok := errors.AsType[*csv.ParseError](err)
	if !ok {
		return err
	}
	opensCell := func(cell string) bool { return strings.HasPrefix(strings.TrimSpace(cell), `"`) }
	cells := strings.FieldsFunc(raw, func(r rune) bool { return r == separator || strings.ContainsRune(separators, r) })
	if malformed.Line > malformed.StartLine || raw[0] != '#' && slices.ContainsFunc(cells, opensCell) {
		const advice = `line %d has a stray or an unclosed quote: put quotes round the cell, and write " inside it as ""`
		return fmt.Errorf(advice, malformed.StartLine)
	}
	r.Line, r.Cells = malformed.StartLine, strings.Split(raw, string(separator))
	return nil
}

// First returns up to n trimmed records, and the error that came before the rest of them.
func First(n int, text string, separator rune) (records []Record, err error) {
	for r, err := range Records(text, separator) {
		if err != nil || len(records) == n {
			return records, err
		}
		r.Trim()
		records = append(records, r.Clone())
	}
	return records, nil
}

// A comma comes late, and so loses a tie, as it also stands in numbers and in prose.
const separators = "\t;,|"

// Separator picks the comma, semicolon, tab or bar that cuts the most records into equally many cells.
// Excel's first line "sep=;" settles it, and is blank in the text that is returned.
func Separator(text string) (separator rune, rest string) {
	hint, _, _ := strings.Cut(text, "\n")
	if len(hint) == len("sep=;") && strings.EqualFold(hint[:4], "sep=") && CanSeparate(rune(hint[4])) {
		return rune(hint[4]), text[len(hint):]
	}
	const sampledRecords, sampledBytes = 200, 1 << 20
	separator, best := ',', 0
	for _, candidate := range separators {
		records, _ := First(sampledRecords, text[:min(len(text), sampledBytes)], candidate)
		counts, width := map[int]int{}, 0
		for _, r := range records {
			n := len(r.Cells)
			if counts[n]++; counts[n] > counts[width] || counts[n] == counts[width] && n > width {
				width = n
			}
		}
		if width > 1 && counts[width] > best {
			separator, best = candidate, counts[width]
		}
	}
	return separator, text
}
