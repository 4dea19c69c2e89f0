package textfile

import (
	"encoding/csv"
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
	text       string   // its line, if it had no quotes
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

// From returns a cell with all that follow, for a last column whose separators were not quoted.
func (r Record) From(i int, separator rune) string {
	joint, cells := string(separator), r.Cells
	if r.text != "" {
		cells = strings.Split(r.text, joint) // with their spaces
	}
	return strings.Trim(strings.Join(cells[min(i, len(cells)):], joint), " "+joint)
}

// String returns the cells that hold anything, between spaces.
func (r Record) String() string { return strings.Join(Filled(r.Cells), " ") }

// Filled returns the cells that hold anything.
func Filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(text string) bool { return text == "" })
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
		feed := &lineFeed{text: text}
		reader := csv.NewReader(feed)
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
		for r := (Record{Line: 1}); feed.text != ""; {
			line, _, rest := cutLine(feed.text)
			r.Quoted, feed.lines, feed.ends = r.Quoted[:0], feed.lines[:0], feed.ends[:0]
			if !strings.Contains(line, `"`) { // encoding/csv would copy the line, and so a whole file
				feed.text = rest
				r.split(line, separator)
			} else if err := r.readQuoted(line, reader, feed); err != nil {
				yield(Record{}, err)
				return
			}
			isBlank := r.isBlank()
			if !isBlank && !yield(r, nil) {
				return
			}
			r.Line, r.AfterBlank = r.Line+max(len(feed.lines), 1), isBlank
		}
	}
}

// cutLine cuts at the first line end: LF, CR, or both.
func cutLine(text string) (line, end, rest string) {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			if end = text[i : i+1]; strings.HasPrefix(text[i:], "\r\n") {
				end = "\r\n"
			}
			return text[:i], end, text[i+len(end):]
		}
	}
	return text, "", ""
}

// A lineFeed hands encoding/csv one line at a time, ending in LF, as that package does not end a line at a lone CR.
type lineFeed struct {
	text, unread string
	lines, ends  []string // of this record
}

func (f *lineFeed) Read(p []byte) (int, error) {
	if f.unread == "" {
		if f.text == "" {
			return 0, io.EOF
		}
		line, end, rest := cutLine(f.text)
		f.text, f.unread, f.lines, f.ends = rest, line+"\n", append(f.lines, line), append(f.ends, end)
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

func (r *Record) split(line string, separator rune) {
	r.Cells, r.text = r.Cells[:0], line
	start := 0
	for i := range len(line) {
		if line[i] == byte(separator) {
			r.Cells, start = append(r.Cells, line[start:i]), i+1
		}
	}
	r.Cells = append(r.Cells, line[start:])
}

// readQuoted reads the record that starts with line. If encoding/csv refuses quotes that cannot be meant for it, as in
// 5" nail, the line is taken as typed. The package's LazyQuotes would also let an unclosed quote swallow the rows below.
func (r *Record) readQuoted(line string, reader *csv.Reader, feed *lineFeed) error {
	comma := string(reader.Comma)
	reader.TrimLeadingSpace = reader.Comma > ' ' && strings.Contains(line, ` "`) && // as in a, "b". Other lines keep their spaces
		strings.Contains(strings.ReplaceAll(comma+line, " ", ""), comma+`"`)
	cells, err := reader.Read()
	if err != nil {
		isOpen := func(cell string) bool {
			return strings.HasPrefix(strings.TrimSpace(cell), `"`) && (strings.Count(cell, `"`)%2 == 1 || strings.HasSuffix(cell, `"`))
		}
		parts := strings.FieldsFunc(line, func(r rune) bool { return r == reader.Comma || strings.ContainsRune(separators, r) })
		if len(feed.lines) > 1 || line[0] != '#' && slices.ContainsFunc(parts, isOpen) {
			return fmt.Errorf(`line %d has a stray or an unclosed quote: put quotes round the cell, and write " inside it as ""`, r.Line)
		}
		r.split(line, reader.Comma)
		return nil
	}
	r.Cells, r.text = append(r.Cells[:0], cells...), ""
	first, _ := reader.FieldPos(0)
	for i, cell := range cells {
		at, column := reader.FieldPos(i)
		line, ends := feed.lines[at-first], feed.ends[at-first:]
		r.Quoted = append(r.Quoted, strings.HasPrefix(line[min(column-1, len(line)):], `"`))
		// In quotes, a lone CR is a character of the cell, unless it is also how this record ends.
		if strings.Contains(cell, "\n") && ends[len(ends)-1] != "\r" {
			kept := []byte(cell)
			for j := range kept {
				if kept[j] == '\n' {
					if ends[0] == "\r" {
						kept[j] = '\r'
					}
					ends = ends[1:]
				}
			}
			r.Cells[i] = string(kept)
		}
	}
	return nil
}

func (r *Record) isBlank() bool {
	for i, cell := range r.Cells {
		if r.Cell(i) != "" || cell != "" && r.IsQuoted(i) {
			return false
		}
	}
	return len(r.Quoted) == 0 || slices.Contains(r.Quoted, false)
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
	hint, _, _ := cutLine(text)
	if len(hint) == len("sep=;") && strings.EqualFold(hint[:4], "sep=") && CanSeparate(rune(hint[4])) {
		return rune(hint[4]), text[len(hint):]
	}
	const sampledBytes = 1 << 20
	separator, best := ',', 0
	for _, candidate := range separators {
		records, _ := First(Sampled, text[:min(len(text), sampledBytes)], candidate)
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
