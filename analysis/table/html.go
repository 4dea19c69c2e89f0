package table

import (
	"bufio"
	"fmt"
	"io"

	"puzzlebook/analysis/internal/markup"
)

// htmlEncoder aligns with inline styles, the only ones that an untrusted notebook keeps.
type htmlEncoder struct {
	out     *bufio.Writer
	columns []column
	words   []string // headings to show in place of the names, if any
}

func (e *htmlEncoder) begin(title string, names []string, rows [][]any, _ bool) error {
	for i := range names {
		e.columns = append(e.columns, survey(rows, i))
	}
	put(e.out, `<table style="margin-left:0;font-variant-numeric:tabular-nums">`, "\n")
	if title != "" {
		const style = "caption-side:top;text-align:left;font-weight:600;color:inherit;white-space:nowrap"
		put(e.out, `<caption style="`, style, `">`, markup.Notebook(title), "</caption>\n")
	}
	put(e.out, "<thead>\n")
	if e.words == nil {
		e.cells("th", asCells(names), nil)
	} else {
		e.cells("th", asCells(e.words), names)
	}
	put(e.out, "</thead>\n<tbody>\n")
	for _, row := range rows {
		e.row(row)
	}
	return nil
}

func (e *htmlEncoder) row(cells []any) { e.cells("td", cells, nil) }

func (e *htmlEncoder) cells(tag string, cells []any, hints []string) {
	put(e.out, "<tr>")
	for i, c := range e.columns {
		side := "left"
		if c.numeric {
			side = "right"
		}
		put(e.out, "<", tag)
		if hints != nil {
			put(e.out, ` title="`, markup.HTML(hints[i]), `"`)
		}
		put(e.out, ` style="text-align:`, side, `">`, markup.Notebook(c.show(cellAt(cells, i))), "</", tag, ">")
	}
	put(e.out, "</tr>\n")
}

func (e *htmlEncoder) end() { put(e.out, "</tbody>\n</table>\n") }

const pageTop = `<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>
body { margin: 1em; font: 15px/1.4 system-ui, sans-serif; }
table { border-collapse: collapse; }
caption, th, td { padding: .25em .7em; }
th { border-bottom: 1px solid #888; }
td { border-bottom: 1px solid #8884; }
</style>
</head>
<body>
`

func (t *Table) writePage(w io.Writer, title string) error {
	before, after := t.index(len(t.header()), len(t.Rows), 0).tags()
	if _, err := io.WriteString(w, fmt.Sprintf(pageTop, markup.HTML(title))+before); err != nil {
		return err
	}
	if err := t.Write(w, HTML); err != nil {
		return err
	}
	_, err := io.WriteString(w, after+"</body>\n</html>\n")
	return err
}
