package table

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/internal/textfile"
)

// These keep a table, which takes several times its file's size, within a laptop's memory.
const (
	maxFileBytes = 512 << 20
	maxColumns   = 32_768 // twice what a spreadsheet has
	maxCells     = 100_000_000
)

var errTooLarge = fmt.Errorf("it is over the limit of %d MB", maxFileBytes>>20)

func checkSize(rows, columns int) error {
	switch {
	case columns > maxColumns:
		return fmt.Errorf("the table is over the limit of %s", number.Of(maxColumns, "column"))
	case rows*columns > maxCells:
		return fmt.Errorf("with %s, the table is over the limit of %s", number.Of(columns, "column"), number.Of(maxCells, "cell"))
	}
	return nil
}

// NoHeader is the HeaderRows of a file whose first row is data. Its columns are column_1 and so on.
const NoHeader = -1

// A Reader reads tables. The zero Reader goes by the file, and where that leaves a doubt, its error names the field to set.
type Reader struct {
	// Separator stands between the cells of a CSV file. With 0 it is a comma, a semicolon, a tab or a bar.
	Separator rune
	// Decimal is '.' or ','. With 0 the file's numbers decide.
	Decimal rune
	// Dates is [DayFirst] or [MonthFirst]. With 0 each column's dates decide.
	Dates DateOrder
	// Text names the columns that stay text, though they look like numbers or dates.
	Text []string
	// HeaderRows is how many rows are joined to name the columns, or [NoHeader].
	HeaderRows int
	// Skip lists lines of a CSV file, counted from 1, that are left out.
	Skip []int
	// KeepAll takes no other line for a title, a comment, a note or a total.
	KeepAll bool
}

// Load reads a CSV or a JSON file, as [Table.Save] or a spreadsheet writes it.
// If it cannot, the table carries the error: see [Table.Err].
//
// Files are UTF-8, or UTF-16 with a byte order mark. JSON is a list of objects, or one on each line: from
// pandas, use orient="records". In CSV, titles, comments, closing notes and rows of totals are not data,
// and each column has one type: numbers, booleans, dates, or else text as it was typed.
// docs/analysis.md has the rules.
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
	case r.Dates < 0 || r.Dates > MonthFirst:
		return failed(errors.New("the order of dates is table.DayFirst or table.MonthFirst"))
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
	size := int64(0)
	if file, ok := from.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			size = info.Size()
		}
	}
	if size > maxFileBytes {
		return "", errTooLarge
	}
	limited := &io.LimitedReader{R: from, N: maxFileBytes + 1} // a pipe has no size
	text, err := textfile.Read(limited, int(size))
	if limited.N == 0 {
		return "", errTooLarge
	}
	return text, err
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
	named := slices.Clone(names)
	for i, name := range names {
		if name == "" {
			named[i] = fmt.Sprint("column_", i+1)
		}
	}
	return numbered(named)
}

func numbered(names []string) []string {
	unique, last := make([]string, len(names)), map[string]int{} // the last number given to each name that is taken
	for i, name := range names {
		for unique[i] = name; last[unique[i]] > 0; {
			last[name]++
			unique[i] = fmt.Sprint(name, "_", last[name])
		}
		last[unique[i]] = 1
	}
	return unique
}

// newRows returns empty rows that share one allocation.
func newRows(count, width int) [][]any { return rowsOf(make([]any, count*width), count, width) }

func rowsOf(cells []any, count, width int) [][]any {
	rows := make([][]any, count)
	for i := range rows {
		rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}
