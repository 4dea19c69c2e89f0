package table

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/base/number"
)

type csvEncoder struct {
	out    *bufio.Writer
	csv    *csv.Writer
	record []string
}

func (e *csvEncoder) begin(_ string, names []string, rows [][]any, _ bool) error {
	e.csv, e.record = csv.NewWriter(e.out), make([]string, len(names))
	e.row(asCells(names))
	for _, row := range rows {
		e.row(row)
	}
	return nil
}

func (e *csvEncoder) row(cells []any) {
	for i := range e.record {
		cell := cellAt(cells, i)
		if text, ok := cell.(string); ok && isFormula(text) {
			cell = "'" + text
		}
		e.record[i] = exact(cell)
	}
	if len(e.record) == 1 && e.record[0] == "" {
		put(e.out, "\"\"\n") // readers skip an empty line
		return
	}
	_ = e.csv.Write(e.record) // it shares e.out, which keeps the error
}

func (e *csvEncoder) end() {}

// isFormula reports whether a spreadsheet would compute the text. A lone operator is harmless.
func isFormula(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) > 1 && strings.IndexAny(text, "=+-@") == 0
}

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
	for _, name := range names {
		key := jsonValue(name)
		for n := 2; slices.Contains(e.keys, key); n++ { // a repeated key would hide a column
			key = jsonValue(fmt.Sprint(name, "_", n))
		}
		e.keys = append(e.keys, key)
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
	if text, ok := cell.(string); ok {
		quoted, _ := json.Marshal(text) // a string always encodes
		return string(quoted)
	}
	if x, _ := numeric(cell); cell == nil || !number.Finite(x) {
		return "null"
	}
	return exact(cell)
}
