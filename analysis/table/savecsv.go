package table

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"puzzlebook/internal/textfile"
)

// savedCSV returns the file that Save writes. It reads its own work back, and marks only what would be misread:
// quotes round every heading say that all rows are data, and apostrophes that a column is text.
func (t *Table) savedCSV() ([]byte, error) {
	names := t.header()
	marks := csvEncoder{saved: true, guarded: make([]bool, len(names))}
	for {
		var file bytes.Buffer
		out, encoder := NewWriter(&file, CSV, names...), marks
		encoder.out, out.encoder = out.out, &intervalEncoder{encoder: &encoder}
		if err := out.begin(t.Rows, false); err != nil {
			return nil, err
		} else if err := out.Close(); err != nil {
			return nil, err
		}
		back := Read(bytes.NewReader(file.Bytes()), CSV)
		hasShape := len(back.Rows) == len(t.Rows) && len(back.Columns) >= len(names) && back.err == nil
		changed := !marks.exact && (!hasShape || back.Title != "" || !slices.Equal(back.Columns[:len(names)], distinct(names)))
		for at := range names {
			if hasShape && !marks.guarded[at] && t.losesText(back, at) {
				marks.guarded[at], changed = true, true
			}
		}
		if !changed {
			return textfile.ForExcel(file.Bytes()), nil
		}
		marks.exact = true
	}
}

// losesText reports whether a column of text alone has come back as something else. Dates that keep their spelling may.
func (t *Table) losesText(back *Table, at int) (loses bool) {
	for i, row := range t.Rows {
		cell, got := cellAt(row, at), back.Rows[i][at]
		text, isText := cell.(string)
		if !isText && cell != nil {
			return false
		}
		if date, isDate := got.(time.Time); isDate {
			got = formatDate(date)
		}
		loses = loses || text != "" && got != strings.ReplaceAll(text, "\r\n", "\n")
	}
	return loses
}
