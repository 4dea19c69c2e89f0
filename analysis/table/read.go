package table

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/textfile"
)

// maxFileBytes keeps a table, which takes several times its file's size, within a laptop's memory.
const maxFileBytes = 512 << 20

var errTooLarge = fmt.Errorf("it is over the limit of %d MB", maxFileBytes>>20)

// A Reader reads tables. The zero Reader works out its settings from the file.
type Reader struct {
	// Separator stands between the cells of a CSV file. With 0 it is a comma, a semicolon, a tab or a bar.
	Separator rune
	// Decimal is '.' or ','. With 0 the file's numbers decide, and it is an error if they leave it open.
	Decimal rune
	// Text names the columns that stay text, though they look like numbers.
	Text []string
}

// Load reads a CSV or a JSON file, as [Table.Save] or a spreadsheet writes it.
// If it cannot, the table carries the error: see [Table.Err].
//
// JSON is a list of objects, or one on each line: from pandas, use orient="records".
// Files are UTF-8, UTF-16 or Windows-1252. In CSV:
//
//   - The separator is the comma, semicolon, tab or bar that gives the most even rows.
//   - Narrower lines above the header are the Title. A first row of numbers is data, under column_1 and so on.
//   - Empty rows, empty columns with no name, and a last row labelled Total are left out. The title tells of the last.
//   - 1,234.5, 1.234,5, 12% and $5 are numbers, and among numbers so are (3) and 3-. Mixed currencies stay text.
//   - 1.234 or 1,234, where no other number shows the decimal mark, is an error unless commas separate the cells.
//   - NA, #N/A and null among numbers are empty.
//   - Dates are text. So is 007, with all of its column, and "12", unless the file quotes cells that need no quotes.
func Load(path string) *Table { return Reader{}.Load(path) }

// Read is [Load] for what is not a file. The format is [CSV] or [JSON].
func Read(from io.Reader, format Format) *Table { return Reader{}.Read(from, format) }

// Load reads JSON if the name ends in .json, .jsonl or .ndjson, and otherwise CSV.
func (r Reader) Load(path string) *Table {
	format := CSV
	if slices.Contains([]string{".json", ".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(path))) {
		format = JSON
	}
	file, err := os.Open(path)
	if err != nil {
		return failed(err)
	}
	defer func() { _ = file.Close() }()
	t := r.Read(file, format)
	if t.err != nil {
		return failed(fmt.Errorf("%s: %w", path, t.err))
	}
	return t
}

// Read reads a table in the format [CSV] or [JSON].
func (r Reader) Read(from io.Reader, format Format) *Table {
	switch {
	case from == nil:
		return failed(errors.New("the table's reader is nil"))
	case format != CSV && format != JSON:
		return failed(fmt.Errorf("a table is read from csv or json, not from %q", format))
	case r.Separator != 0 && !textfile.CanSeparate(r.Separator):
		return failed(fmt.Errorf("%q cannot separate cells", r.Separator))
	case r.Decimal != 0 && r.Decimal != '.' && r.Decimal != ',':
		return failed(fmt.Errorf("the decimal mark is '.' or ',', not %q", r.Decimal))
	}
	text, err := readText(from)
	switch {
	case err != nil:
		return failed(err)
	case format == JSON:
		return r.readJSON(text)
	}
	return r.readCSV(text)
}

func readText(from io.Reader) (string, error) {
	var raw strings.Builder
	if file, ok := from.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > maxFileBytes {
			return "", errTooLarge
		} else if err == nil {
			raw.Grow(int(info.Size()))
		}
	}
	if _, err := io.Copy(&raw, io.LimitReader(from, maxFileBytes+1)); err != nil {
		return "", err
	}
	if raw.Len() > maxFileBytes {
		return "", errTooLarge
	}
	return textfile.Decode(raw.String())
}

// keptAsText reports, for each column, whether it is to stay text.
func (r Reader) keptAsText(columns []string) ([]bool, error) {
	kept := make([]bool, len(columns))
	for _, name := range r.Text {
		at, err := find(columns, name)
		if err != nil {
			return nil, err
		}
		kept[at] = true
	}
	return kept, nil
}

// distinct names the columns that have no name, and numbers those whose name is taken.
func distinct(names []string) []string {
	unique, taken := make([]string, len(names)), map[string]bool{}
	for i, name := range names {
		if name == "" {
			name = fmt.Sprint("column_", i+1)
		}
		unique[i] = name
		for n := 2; taken[unique[i]]; n++ {
			unique[i] = fmt.Sprint(name, "_", n)
		}
		taken[unique[i]] = true
	}
	return unique
}

// newRows returns empty rows that share one allocation.
func newRows(count, width int) [][]any {
	cells, rows := make([]any, count*width), make([][]any, count)
	for i := range rows {
		rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}
