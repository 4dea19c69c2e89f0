package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// maxPivoted is the most cells of a pivot, which can be the square of the table's length.
const maxPivoted = 1 << 25

// Groups are a table's rows, sorted into groups that agree in some columns.
type Groups struct {
	table   *Table
	columns []string
}

// GroupBy sorts the rows into groups with equal cells in the columns. With no column, all rows are one group.
func (t *Table) GroupBy(columns ...string) Groups { return Groups{t, slices.Clone(columns)} }

// Count returns a row for each group, in rising order: its cells, and under count its number of rows.
func (g Groups) Count() *Table { return g.Summarize() }

// String returns the groups' counts as text.
func (g Groups) String() string { return g.Count().String() }

// MIMEBundle returns the groups' counts as a notebook shows them.
func (g Groups) MIMEBundle() (map[string][]byte, error) { return g.Count().MIMEBundle() }

// Summarize is [Groups.Count], with more columns for each of the measures.
func (g Groups) Summarize(measures ...Measure) *Table {
	t := g.table
	keys, err := t.places(g.columns...)
	if err != nil {
		return failed(err)
	}
	groups := t.partition(keys)
	result := &Table{Title: t.Title, Columns: append(t.namesAt(keys), "count"), Headings: t.Headings}
	for group, first := range groups.firsts {
		var row []any
		for _, at := range keys {
			row = append(row, cellAt(t.Rows[first], at))
		}
		result.Rows = append(result.Rows, append(row, Count(groups.sizes[group])))
	}
	room := make([]any, min(len(measures), 1)*len(t.Rows))
	for _, m := range measures {
		if err := result.addMeasure(m, t, groups, room); err != nil {
			return failed(err)
		}
	}
	result.Columns = distinct(result.Columns)
	return result.SortBy(result.Columns[:len(keys)]...)
}

func (t *Table) addMeasure(m Measure, from *Table, groups partition, room []any) error {
	if m == nil {
		return errors.New("the measure is nil")
	}
	column, names := m.Columns()
	places, err := from.places(column)
	if err != nil {
		return err
	}
	t.Columns = append(t.Columns, names...)
	for group, cells := range groups.gather(from, places[0], room) {
		values, err := m.Of(cells)
		if err != nil {
			return fmt.Errorf("column %q: %w", column, err)
		}
		t.Rows[group] = append(t.Rows[group], plainRow(values, len(names))...)
	}
	return nil
}

// A partition numbers groups from 0, in the order of their first rows.
type partition struct {
	groupOf       []int32 // by row
	firsts, sizes []int   // by group
}

// partition splits the groups by one column after another.
func (t *Table) partition(keys []int) partition {
	p := partition{groupOf: make([]int32, len(t.Rows))}
	for k, at := range keys {
		var values numbering
		pairs := map[uint64]int32{}
		for i, row := range t.Rows {
			group := values.of(cellAt(row, at))
			if k > 0 {
				group = numberIn(&pairs, uint64(p.groupOf[i])<<32|uint64(group), int32(len(pairs)))
			}
			p.groupOf[i] = group
		}
	}
	for i, group := range p.groupOf {
		if int(group) == len(p.firsts) {
			p.firsts, p.sizes = append(p.firsts, i), append(p.sizes, 0)
		}
		p.sizes[group]++
	}
	return p
}

// gather returns each group's cells in a column, without the empty ones. They lie in room, which has a place for each row.
func (p partition) gather(t *Table, at int, room []any) [][]any {
	groups := make([][]any, len(p.sizes))
	for group, size := range p.sizes {
		groups[group], room = room[:0:size], room[size:]
	}
	for i, row := range t.Rows {
		if cell := cellAt(row, at); !isEmpty(cell) {
			groups[p.groupOf[i]] = append(groups[p.groupOf[i]], cell)
		}
	}
	return groups
}

// A numbering gives equal cells the same number. 3 and 3.0 are equal, and so are all empty cells.
type numbering struct {
	wholes map[int]int32
	texts  map[string]int32
	others map[any]int32
}

func (n *numbering) of(cell any) int32 {
	next := int32(len(n.wholes) + len(n.texts) + len(n.others))
	switch v := cell.(type) {
	case int:
		return numberIn(&n.wholes, v, next)
	case string:
		return numberIn(&n.texts, v, next)
	case time.Time:
		return numberIn(&n.others, any(v.UTC()), next)
	case uint64:
		if v > math.MaxInt {
			return numberIn(&n.others, cell, next)
		}
		return numberIn(&n.wholes, int(v), next)
	}
	switch x, isNumber := numeric(cell); {
	case isEmpty(cell):
		return numberIn(&n.texts, "", next)
	case isNumber && float64(int(x)) == x:
		return numberIn(&n.wholes, int(x), next)
	case isNumber:
		return numberIn(&n.others, any(x), next)
	}
	return numberIn(&n.others, cell, next)
}

// numberIn returns a key's number, which is next if the key is new.
func numberIn[K comparable](numbers *map[K]int32, key K, next int32) int32 {
	if known, found := (*numbers)[key]; found {
		return known
	}
	if *numbers == nil {
		*numbers = map[K]int32{}
	}
	(*numbers)[key] = next
	return next
}

// Pivot returns a row for each value in the column down, and a column for each value in across.
// The cells come from the column values. Numbers and dates rise, and text keeps the order in which it first comes.
func (t *Table) Pivot(down, across, values string) *Table {
	places, err := t.places(down, across, values)
	if err != nil {
		return failed(err)
	}
	rowNames, rowOf := t.levels(places[0])
	columnNames, columnOf := t.levels(places[1])
	if len(rowNames)*len(columnNames) > maxPivoted {
		return failed(fmt.Errorf("a pivot of %d by %d is over the limit of %d cells", len(rowNames), len(columnNames), maxPivoted))
	}
	result := &Table{Title: t.Title, Columns: []string{t.Columns[places[0]]}, Rows: newRows(len(rowNames), 1+len(columnNames))}
	for _, name := range columnNames {
		result.Columns = append(result.Columns, cmp.Or(exact(name), "(empty)"))
	}
	result.Columns = distinct(result.Columns)
	result.Headings = map[string]string{result.Columns[0]: t.Headings[result.Columns[0]]}
	for _, name := range result.Columns[1:] {
		result.Headings[name] = name // they are data, and stay as typed
	}
	taken := map[[2]int]bool{}
	for i, row := range t.Rows {
		r, c := rowOf[i], columnOf[i]
		if taken[[2]int{r, c}] {
			return failed(fmt.Errorf("several rows have %s %v and %s %v: first make one of them, with GroupBy(%q, %q)",
				down, rowNames[r], across, columnNames[c], down, across))
		}
		taken[[2]int{r, c}] = true
		result.Rows[r][0], result.Rows[r][1+c] = rowNames[r], cellAt(row, places[2])
	}
	return result
}

// position places a number or a date.
func position(cell any) (float64, bool) {
	if date, ok := cell.(time.Time); ok {
		return float64(date.UnixMicro()), true
	}
	return numeric(cell)
}

// levels returns a column's different cells, and for each row the place of its cell among them.
func (t *Table) levels(at int) (cells []any, placeOf []int) {
	groups := t.partition([]int{at})
	firsts := slices.Clone(groups.firsts)
	slices.SortStableFunc(firsts, func(a, b int) int {
		x, xIsNumber := position(cellAt(t.Rows[a], at))
		y, yIsNumber := position(cellAt(t.Rows[b], at))
		return cmp.Or(compareBools(yIsNumber, xIsNumber), cmp.Compare(x, y))
	})
	places := make([]int, len(firsts))
	for place, first := range firsts {
		cells, places[groups.groupOf[first]] = append(cells, cellAt(t.Rows[first], at)), place
	}
	for _, group := range groups.groupOf {
		placeOf = append(placeOf, places[group])
	}
	return cells, placeOf
}
