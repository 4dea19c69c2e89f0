package trace

import (
	"slices"
	"strings"

	"puzzlebook/internal/protocol/steps"
)

// gridColumns is the most columns drawn of a grid of strings, besides those that are pointed at or used.
const gridColumns = 26

// A visit is a square that a call has read or set.
type visit struct {
	call        *call
	grid        string
	row, column int
}

// isGrid tells a board of strings from a list of words by how the code uses it, or else by its name.
func (s stepView) isGrid(v variable) bool {
	if len(v.Items) == 0 {
		return false
	}
	if v.Items[0].Kind == steps.String {
		return s.code.Grids[v.name] || slices.Contains([]string{"board", "grid", "rows"}, v.name)
	}
	return v.Items[0].Kind == steps.List
}

// grid draws rows and columns under their indexes, with pointers to the right and below.
func (s stepView) grid(v variable) string {
	for _, a := range v.accesses {
		if len(a.at) == 2 {
			s.trail[visit{s.call, v.name, a.at[0], a.at[1]}] = true
		}
	}
	var columns []int
	width := 0
	for _, row := range v.Items {
		recorded := places(items(row))
		columns, width = append(columns, recorded[:min(len(recorded), gridColumns)]...), max(width, row.Len)
	}
	down, across := newAxis(v, 0, v.Len, places(v.Items)), newAxis(v, 1, width, columns)

	rows := []string{gridCell("", "")}
	for _, column := range across.places {
		rows[0] += gridCell(small+faint, across.label(column))
	}
	for _, row := range down.places {
		html := gridCell(small+faint+"padding-right:4px", down.label(row))
		if row == gap {
			html += gridCell("", "⋮")
		} else {
			html += s.gridRow(v, row, down, across)
		}
		if names := down.names(row); names != nil {
			html += element("td", "pb-pointer", plainCell+down.pointerStyle(row)+"text-align:left", escape(" ◀ "+strings.Join(names, ", ")))
		}
		rows = append(rows, html)
	}
	// Each column's pointers have a row, in which they can run on to the right.
	for i, column := range across.places {
		if names := across.names(column); names != nil {
			label := span("display:block;width:0;padding-left:8px;"+across.pointerStyle(column), "▲ "+strings.Join(names, ", "))
			rows = append(rows, strings.Repeat(gridCell("", ""), i+1)+element("td", "pb-pointer", plainCell+"overflow:visible", label))
		}
	}
	const row = `<tr style="background:none;border:none">`
	const style = "border-collapse:collapse;border:none;color:inherit;font:inherit;table-layout:auto;width:auto;margin:0 70px 0 0"
	return element("table", "pb-squares", style, row+strings.Join(rows, "</tr>"+row)+"</tr>")
}

// plainCell undoes what notebooks and reports do to a table's cells.
const plainCell = "padding:0;border:none;max-width:none;text-align:center;line-height:1.3;"

func gridCell(style, text string) string { return element("td", "", plainCell+style, escape(text)) }

func (s stepView) gridRow(v variable, row int, down, across axis) string {
	line, _ := itemAt(v.Items, row)
	now := items(line)
	var was []steps.Value
	if v.was != nil {
		old, existed := itemAt(v.was.Items, row)
		if was = items(old); !existed && row < v.was.Len {
			was = now // the row was only left out
		}
	}
	var html strings.Builder
	for _, column := range across.places {
		q := s.square(now, was, column, v)
		q.outside = !down.has(row) || column < 0 || column >= line.Len
		q.inBand = q.inBand || down.names(row) != nil || across.names(column) != nil
		q.visited = s.trail[visit{s.call, v.name, row, column}]
		q.used = slices.ContainsFunc(v.accesses, func(a access) bool {
			if len(a.at) == 1 { // the whole row
				return down.clamp(a.at[0]) == row && (!q.outside || !down.has(row))
			}
			return down.clamp(a.at[0]) == row && across.clamp(a.at[1]) == column
		})
		switch {
		case column == gap:
			html.WriteString(gridCell("", "…"))
		case q.outside && !q.used && down.has(row) && across.has(column): // after the end of a short row
			html.WriteString(gridCell("", ""))
		default:
			html.WriteString(q.html("td", "padding:0 3px;min-width:17px;max-width:none;line-height:22px"))
		}
	}
	return html.String()
}
