package table

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// SortBy returns a table in rising order of the columns, or in falling order of one whose name
// is given after a minus sign. Equal rows keep their order, and empty cells come last.
// Dates go by time, even as text. Those that may have the day or the month first are an error: see [Reader].
func (t *Table) SortBy(columns ...string) *Table {
	if err := t.Err(); err != nil {
		return failed(err)
	}
	names, signs := slices.Clone(columns), slices.Repeat([]int{1}, len(columns))
	for i, name := range names {
		if strings.HasPrefix(name, "-") && !slices.Contains(t.Columns, name) {
			names[i], signs[i] = name[1:], -1
		}
	}
	keys, err := t.places(names...)
	if err != nil {
		return failed(err)
	}
	dates := make([][]time.Time, len(keys)) // of the columns that hold them as text
	for i, at := range keys {
		if dates[i], err = t.textDates(at); err != nil {
			return failed(err)
		}
	}
	order := make([]int, len(t.Rows))
	for i := range order {
		order[i] = i
	}
	// Breaking ties by place is much quicker on a long table than a stable sort.
	slices.SortFunc(order, func(a, b int) int {
		for i, at := range keys {
			x, y := cellAt(t.Rows[a], at), cellAt(t.Rows[b], at)
			if dates[i] != nil {
				p, q := dates[i][a], dates[i][b]
				if c := cmp.Or(compareBools(p.IsZero(), q.IsZero()), signs[i]*p.Compare(q)); c != 0 {
					return c
				}
			} else if c := cmp.Or(compareBools(isEmpty(x), isEmpty(y)), signs[i]*compare(x, y)); c != 0 {
				return c
			}
		}
		return a - b
	})
	rows := make([][]any, len(order))
	for i, from := range order {
		rows[i] = t.Rows[from]
	}
	return t.with(rows)
}
