package table

import (
	"cmp"
	"slices"
	"strings"
)

// SortBy returns a table in rising order of the columns, or in falling order of one whose name
// is given after a minus sign. Equal rows keep their order, and empty cells come last.
func (t *Table) SortBy(columns ...string) *Table {
	places, signs, err := t.sortKeys(columns)
	if err != nil {
		return failed(err)
	}
	return t.sorted(func(a, b []any) int {
		for i, at := range places {
			x, y := cellAt(a, at), cellAt(b, at)
			if order := cmp.Or(compareBools(isEmpty(x), isEmpty(y)), signs[i]*compare(x, y)); order != 0 {
				return order
			}
		}
		return 0
	})
}

// Sorted is like [Table.SortBy] for one column, with the error beside the table. Empty cells sort as empty text.
func (t *Table) Sorted(column string) (*Table, error) {
	places, signs, err := t.sortKeys([]string{column})
	if err != nil {
		return nil, err
	}
	return t.sorted(func(a, b []any) int { return signs[0] * compare(cellAt(a, places[0]), cellAt(b, places[0])) }), nil
}

func (t *Table) sortKeys(columns []string) (places, signs []int, err error) {
	if err := t.Err(); err != nil {
		return nil, nil, err
	}
	names := slices.Clone(columns)
	for i, name := range names {
		sign := 1
		if strings.HasPrefix(name, "-") && !slices.Contains(t.Columns, name) {
			names[i], sign = name[1:], -1
		}
		signs = append(signs, sign)
	}
	places, err = t.places(names...)
	return places, signs, err
}

// sorted breaks ties by place, which is much quicker on a long table than a stable sort.
func (t *Table) sorted(order func(a, b []any) int) *Table {
	places := make([]int, len(t.Rows))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(order(t.Rows[a], t.Rows[b]), a-b) })
	rows := make([][]any, len(places))
	for i, from := range places {
		rows[i] = t.Rows[from]
	}
	return t.with(rows)
}
