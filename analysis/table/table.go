// Package table holds rows of results. It reads them from CSV or JSON, filters,
// groups and pivots them, and writes them as text, Markdown, HTML, CSV or JSON.
//
// Calls chain, and each returns a new table. One that fails returns a table that
// carries the error to where it is shown, saved or charted: see [Table.Err].
//
// Text, Markdown and HTML are for people: numbers are rounded and aligned. CSV
// and JSON keep every digit. In each, text stays text.
package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/atomicfile"
)

// A Table is rows of cells under named columns.
type Table struct {
	// Title is written above the table, except in CSV and JSON.
	Title   string
	Columns []string
	// Rows hold numbers, text, booleans, times, or nil for no value. A short row ends in empty cells.
	Rows [][]any
	// MaxRows is the most rows that String and HTML show: 100 if it is 0, and all if it is negative.
	MaxRows int
	// Headings are words for the columns whose names do not explain themselves, for notebooks, reports and charts.
	Headings map[string]string

	err error
}

// Err returns the error of the first call that failed on the way to this table.
func (t *Table) Err() error {
	if t == nil {
		return errNil
	}
	return t.err
}

func failed(err error) *Table { return &Table{err: err} }

// Percent is a cell that holds a fraction of 1. People read 0.512 as 51.2%.
type Percent float64

// Count is a cell that people read with its thousands marked, as 10,871,986.
type Count int

var errNil = errors.New("the table is nil")

// New returns a table with no rows.
func New(columns ...string) *Table { return &Table{Columns: slices.Clone(columns)} }

// Add appends a row, and returns the table. A cell that is not a number, a boolean, a [time.Time],
// a [sweep.Rate], a [sweep.Summary] or nil becomes text.
func (t *Table) Add(cells ...any) *Table {
	if t != nil {
		t.Rows = append(t.Rows, plainRow(cells, len(cells)))
	}
	return t
}

// Head returns a table of the first n rows.
func (t *Table) Head(n int) *Table {
	if t == nil {
		return nil
	}
	return t.with(slices.Clone(t.Rows[:min(max(n, 0), len(t.Rows))]))
}

// Write writes every row.
func (t *Table) Write(w io.Writer, format Format) error {
	if err := t.Err(); err != nil {
		return err
	}
	return t.writeTo(NewWriter(w, format, t.header()...))
}

func (t *Table) writeTo(out *Writer) error {
	out.Title = t.Title
	if err := out.begin(t.Rows, false); err != nil {
		return err
	}
	return out.Close()
}

// Save writes every row to a file, in the format that its name ends with: .txt, .md, .html, .csv or .json.
// HTML is saved as a whole page.
//
// CSV and JSON read back with the same columns, rows and values, though a [Count] or a [Percent] comes back
// as a plain number. A [sweep.Rate] or a [sweep.Summary] in a column x is its value, and x_low, x_high and x_n
// follow the other columns. In CSV, empty text alone in its row comes back as an empty cell. In JSON, NaN
// and infinity are null, and a table of no rows loses its columns. Text in the form of ISO dates comes back
// as dates, and in CSV a column of mixed types as text. CSV that is not ASCII starts with a byte order mark, for Excel.
func (t *Table) Save(path string) error {
	format, err := ParseFormat(strings.TrimPrefix(filepath.Ext(path), "."))
	if err != nil {
		return fmt.Errorf("save %s: the name must end in .txt, .md, .html, .csv or .json", path)
	}
	if err := t.Err(); err != nil {
		return err
	}
	if format == CSV {
		return atomicfile.Save(path, func(w io.Writer) error {
			file, err := t.savedCSV()
			if err == nil {
				_, err = w.Write(file)
			}
			return err
		})
	}
	if format == HTML {
		return atomicfile.Save(path, func(w io.Writer) error { return t.writePage(w, cmp.Or(t.Title, filepath.Base(path))) })
	}
	return atomicfile.Save(path, func(w io.Writer) error { return t.Write(w, format) })
}

// header returns a name for each column, even for those that only a long row has.
func (t *Table) header() []string {
	names := slices.Clone(t.Columns)
	for _, row := range t.Rows {
		for len(names) < len(row) {
			names = append(names, fmt.Sprint("column_", len(names)+1))
		}
	}
	return names
}
