package table

import (
	_ "embed"
	"encoding/json"
	"strings"

	"puzzlebook/analysis/internal/markup"
	"puzzlebook/internal/clip"
	"puzzlebook/internal/inline"
)

// heldCells is the size of the largest table whose excerpt brings all its rows into a page.
const heldCells = 20_000

// A sortIndex is what sortable.js knows of a table, beside its HTML.
type sortIndex struct {
	Total   int           `json:"total"` // rows, whether or not the page holds them
	Columns []columnOrder `json:"columns"`
	// Gap is the place of an excerpt's row of dots, or -1.
	Gap int `json:"gap"`
	// Cells are all the rows of which the HTML is an excerpt, if they are few enough.
	Cells [][]string `json:"cells,omitempty"`
}

// A columnOrder is the result of SortBy, so that the script need not parse or compare a cell.
type columnOrder struct {
	Ranks []int  `json:"ranks,omitempty"` // by row, from 1; equal cells share one, and an empty cell has 0
	Error string `json:"error,omitempty"`
}

// index describes a page that shows so many columns, and the first head and the last tail of the rows.
func (t *Table) index(columns, head, tail int) sortIndex {
	rows := t.Rows
	index := sortIndex{Total: len(rows), Gap: -1}
	if head+tail < len(rows) {
		index.Gap = head
		if len(rows)*columns <= heldCells {
			index.Cells = shownCells(rows, columns)
		} else {
			rows = append(rows[:head:head], rows[len(rows)-tail:]...)
		}
	}
	for at, name := range t.header()[:columns] {
		index.Columns = append(index.Columns, orderOf(rows, at, name))
	}
	return index
}

func shownCells(rows [][]any, columns int) [][]string {
	cells := make([][]string, len(rows))
	for at := range columns {
		style := survey(rows, at)
		for i, row := range rows {
			cells[i] = append(cells[i], markup.Line(clip.Text(style.show(cellAt(row, at)), shownRunes)))
		}
	}
	return cells
}

func orderOf(rows [][]any, at int, name string) columnOrder {
	numbered := &Table{Columns: []string{name, name + " row"}, Rows: make([][]any, len(rows))}
	for i, row := range rows {
		numbered.Rows[i] = []any{cellAt(row, at), i}
	}
	sorted := numbered.SortBy(name)
	if err := sorted.Err(); err != nil {
		return columnOrder{Error: err.Error()}
	}
	ranks, rank := make([]int, len(rows)), 0
	for i, row := range sorted.Rows {
		if isEmpty(row[0]) {
			break
		}
		if i == 0 || compare(sorted.Rows[i-1][0], row[0]) != 0 {
			rank++
		}
		ranks[row[1].(int)] = rank
	}
	return columnOrder{Ranks: ranks}
}

//go:embed sortable.js
var sortableScript string

// tags returns what goes round a table's HTML to let it be sorted and searched.
// A sanitiser leaves nothing of them to be seen.
func (index sortIndex) tags() (before, after string) {
	if index.Total < 2 || len(index.Columns) == 0 {
		return "", ""
	}
	data, _ := json.Marshal(index) // strings and numbers cannot fail; <, > and & are escaped
	// The last two classes keep MathJax from users' dollar signs.
	before = `<div class="pb-table tex2jax_ignore mathjax_ignore" data-index='` + strings.ReplaceAll(string(data), "'", `\u0027`) + "'>\n"
	return before, inline.Script(sortableScript) + "</div>\n"
}
