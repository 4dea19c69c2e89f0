package table

import (
	"bufio"
	"encoding/json"
	"slices"
	"time"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/number"
)

func asCells(names []string) []any {
	cells := make([]any, len(names))
	for i, name := range names {
		cells[i] = name
	}
	return cells
}

// jsonEncoder writes an array with one object on each line.
type jsonEncoder struct {
	out  *bufio.Writer
	keys []string
	lead string // what comes before the next row
}

func (e *jsonEncoder) begin(_ string, names []string, rows [][]any, _ bool) error {
	for _, name := range numbered(names) { // a repeated key would hide a column
		e.keys = append(e.keys, jsonValue(name))
	}
	put(e.out, "[")
	for _, row := range rows {
		e.row(row)
	}
	return nil
}

func (e *jsonEncoder) row(cells []any) {
	put(e.out, e.lead, "\n  {")
	e.lead = ","
	for i, key := range e.keys {
		if i > 0 {
			put(e.out, ", ")
		}
		put(e.out, key, ": ", jsonValue(cellAt(cells, i)))
	}
	put(e.out, "}")
}

func (e *jsonEncoder) end() {
	if e.lead != "" {
		put(e.out, "\n")
	}
	put(e.out, "]\n")
}

func jsonValue(cell any) string {
	if date, ok := cell.(time.Time); ok {
		cell = formatDate(date)
	}
	if text, ok := cell.(string); ok {
		quoted, _ := json.Marshal(text) // a string always encodes
		return string(quoted)
	}
	if x, _ := numeric(cell); isEmpty(cell) || !number.Finite(x) {
		return "null"
	}
	return exact(cell)
}

// intervalEncoder wraps a format for programs. There a Rate or a Summary is a number,
// so the ends of its interval and the size of its sample get columns, after all the others.
type intervalEncoder struct {
	encoder
	width   int
	sampled []int // the columns that hold any
}

func (e *intervalEncoder) begin(title string, names []string, rows [][]any, more bool) error {
	e.width, names = len(names), slices.Clone(names)
	for at, name := range names[:e.width] {
		if slices.ContainsFunc(rows, func(row []any) bool { return intervalCells(cellAt(row, at)) != nil }) {
			e.sampled, names = append(e.sampled, at), append(names, name+"_low", name+"_high", name+"_n")
		}
	}
	err := e.encoder.begin(title, names, nil, more)
	for _, row := range rows {
		e.row(row)
	}
	return err
}

func (e *intervalEncoder) row(cells []any) {
	if len(e.sampled) > 0 {
		cells = plainRow(cells, e.width)
	}
	for _, at := range e.sampled {
		cells = append(cells, plainRow(intervalCells(cells[at]), 3)...)
	}
	e.encoder.row(cells)
}

func intervalCells(cell any) []any {
	switch v := cell.(type) {
	case sweep.Rate:
		if low, high := v.Interval(); v.Trials > 0 {
			return []any{low, high, v.Trials}
		}
		return []any{nil, nil, 0}
	case sweep.Summary:
		if low, high := v.Interval(); v.N > 1 {
			return []any{low, high, v.N}
		}
		return []any{nil, nil, v.N}
	}
	return nil
}
