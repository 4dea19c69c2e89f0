package table

import (
	"bufio"

	"puzzlebook/analysis/internal/markup"
)

// htmlEncoder aligns with inline styles, the only ones that an untrusted notebook keeps.
type htmlEncoder struct {
	out     *bufio.Writer
	columns []column
}

func (e *htmlEncoder) begin(title string, names []string, rows [][]any, _ bool) error {
	for i := range names {
		e.columns = append(e.columns, survey(rows, i))
	}
	put(e.out, `<table style="margin-left:0;font-variant-numeric:tabular-nums">`, "\n")
	if title != "" {
		put(e.out, `<caption style="caption-side:top;text-align:left;font-weight:600;color:inherit;white-space:nowrap">`, markup.Notebook(title), "</caption>\n")
	}
	put(e.out, "<thead>\n")
	e.cells("th", asCells(names))
	put(e.out, "</thead>\n<tbody>\n")
	for _, row := range rows {
		e.row(row)
	}
	return nil
}

func (e *htmlEncoder) row(cells []any) { e.cells("td", cells) }

func (e *htmlEncoder) cells(tag string, cells []any) {
	put(e.out, "<tr>")
	for i, c := range e.columns {
		side := "left"
		if c.numeric {
			side = "right"
		}
		put(e.out, "<", tag, ` style="text-align:`, side, `">`, markup.Notebook(c.show(cellAt(cells, i))), "</", tag, ">")
	}
	put(e.out, "</tr>\n")
}

func (e *htmlEncoder) end() { put(e.out, "</tbody>\n</table>\n") }
