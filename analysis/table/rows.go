package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

var errNilFunction = errors.New("the function is nil")

// find returns the place of a column. Case, and spaces for underscores, matter only where they tell two apart.
func find(columns []string, name string) (int, error) {
	if at := slices.Index(columns, name); at >= 0 {
		return at, nil
	}
	alike := func(column string) bool {
		return strings.EqualFold(strings.ReplaceAll(column, " ", "_"), strings.ReplaceAll(name, " ", "_"))
	}
	if at := slices.IndexFunc(columns, alike); at >= 0 && !slices.ContainsFunc(columns[at+1:], alike) {
		return at, nil
	}
	return 0, fmt.Errorf("the table has no column %q, only %q", name, columns)
}

// places returns where the columns are, or the table's error.
func (t *Table) places(names ...string) ([]int, error) {
	if err := t.Err(); err != nil {
		return nil, err
	}
	places := make([]int, len(names))
	for i, name := range names {
		at, err := find(t.Columns, name)
		if err != nil {
			return nil, err
		}
		places[i] = at
	}
	return places, nil
}

// with returns a table like t, with other rows.
func (t *Table) with(rows [][]any) *Table {
	result := *t
	result.Columns, result.Rows = slices.Clone(t.Columns), rows
	return &result
}

// Column returns a column as a slice. An empty cell is NaN among floats, "" among strings,
// the zero time among times, nil among values of any type, and an error otherwise.
func Column[T any](t *Table, name string) ([]T, error) {
	places, err := t.places(name)
	if err != nil {
		return nil, err
	}
	if _, wantsDates := any(*new(T)).(time.Time); wantsDates {
		if dates, err := t.textDates(places[0]); dates != nil || err != nil { // only the whole column shows their order
			return any(dates).([]T), err
		}
	}
	values := make([]T, len(t.Rows))
	for i, row := range t.Rows {
		if err := convert(cellAt(row, places[0]), &values[i]); err != nil {
			return nil, cellError(i, name, err)
		}
	}
	return values, nil
}

func cellError(row int, column string, err error) error {
	return fmt.Errorf("row %d, column %q: %w", row+1, column, err)
}

func convert[T any](cell any, into *T) error {
	if value, same := cell.(T); same {
		*into = value
		return nil
	}
	x, isNumber := asNumber(cell)
	switch into := any(into).(type) {
	case *any:
	case *string:
		*into = exact(cell)
	case *float64:
		if isEmpty(cell) {
			x = math.NaN()
		} else if !isNumber {
			return notA("a number", cell)
		}
		*into = x
	case *int:
		if !isNumber || float64(int(x)) != x {
			return notA("a whole number", cell)
		}
		*into = int(x)
	case *time.Time:
		date, other := parseDate(exact(cell))
		if !date.Equal(other) || date.IsZero() && !isEmpty(cell) {
			return notA("a date", cell)
		}
		*into = date
	case *bool:
		is, err := asBool(cell)
		*into = is
		return err
	default:
		return fmt.Errorf("a column is taken as int, float64, string, bool, time.Time or any, not as %T", *new(T))
	}
	return nil
}

func asBool(cell any) (bool, error) {
	if is, ok := cell.(bool); ok {
		return is, nil
	}
	switch strings.ToLower(exact(cell)) {
	case "1", "y", "yes", "true":
		return true, nil
	case "0", "n", "no", "false":
		return false, nil
	}
	return false, notA("true or false", cell)
}

func notA(wanted string, cell any) error {
	if isEmpty(cell) {
		return fmt.Errorf("an empty cell is not %s", wanted)
	}
	return fmt.Errorf("%q is not %s", exact(cell), wanted)
}

// A Row is what [Table.Filter] and [Table.Derive] show their function. If it is asked for a column that
// is not there, or for a type that the cell does not have, the table that results carries the error.
type Row struct {
	table *Table
	index int
	err   *error
}

// Int returns a whole number.
func (r Row) Int(column string) int { return get[int](r, column) }

// Float returns any number, or NaN for an empty cell.
func (r Row) Float(column string) float64 { return get[float64](r, column) }

// Text returns any cell, as CSV would hold it.
func (r Row) Text(column string) string { return get[string](r, column) }

// Bool returns true or false, which a file may also spell as 1 and 0, yes and no, or Y and N.
func (r Row) Bool(column string) bool { return get[bool](r, column) }

// Time returns a date, or the zero time for an empty cell. One that states no zone is in UTC.
func (r Row) Time(column string) time.Time { return get[time.Time](r, column) }

// Value returns the cell as it is, or nil for an empty one.
func (r Row) Value(column string) any { return get[any](r, column) }

func get[T any](r Row, column string) (value T) {
	if r.table == nil || *r.err != nil {
		return value
	}
	at, err := find(r.table.Columns, column)
	if err != nil {
		*r.err = err
	} else if err := convert(cellAt(r.table.Rows[r.index], at), &value); err != nil {
		*r.err = cellError(r.index, column, err)
		if _, wantsDate := any(value).(time.Time); wantsDate {
			_, doubt := r.table.textDates(at)
			*r.err = cmp.Or(doubt, *r.err)
		}
	}
	return value
}

// each visits the rows until one is asked for what it does not have.
func (t *Table) each(visit func(Row)) (err error) {
	if t.Err() != nil {
		return t.Err()
	}
	defer func() {
		if err != nil {
			_ = recover() // the zero that stood in for the cell may have been divided by
		}
	}()
	for i := 0; i < len(t.Rows) && err == nil; i++ {
		visit(Row{t, i, &err})
	}
	return err
}

// Filter returns a table of the rows for which keep is true.
func (t *Table) Filter(keep func(Row) bool) *Table {
	if keep == nil {
		return failed(errNilFunction)
	}
	var rows [][]any
	err := t.each(func(r Row) {
		if keep(r) {
			rows = append(rows, t.Rows[r.index])
		}
	})
	if err != nil {
		return failed(err)
	}
	return t.with(rows)
}

// Derive returns the table with a column of what value gives for each row. It replaces any column of that name.
func (t *Table) Derive(column string, value func(Row) any) *Table {
	if err := t.Err(); err != nil {
		return failed(err)
	} else if value == nil {
		return failed(errNilFunction)
	}
	names := t.header()
	at := slices.Index(names, column)
	if at < 0 {
		at, names = len(names), append(names, column)
	}
	result := t.with(newRows(len(t.Rows), len(names)))
	result.Columns = names
	err := t.each(func(r Row) {
		copy(result.Rows[r.index], t.Rows[r.index])
		result.Rows[r.index][at] = plain(value(r))
	})
	if err != nil {
		return failed(err)
	}
	return result
}

// Select returns a table of these columns, in this order.
func (t *Table) Select(columns ...string) *Table {
	places, err := t.places(columns...)
	if err != nil {
		return failed(err)
	}
	result := t.with(newRows(len(t.Rows), len(places)))
	result.Columns = t.namesAt(places)
	for i, row := range t.Rows {
		for j, at := range places {
			result.Rows[i][j] = cellAt(row, at)
		}
	}
	return result
}

func (t *Table) namesAt(places []int) []string {
	names := make([]string, len(places))
	for i, at := range places {
		names[i] = t.Columns[at]
	}
	return names
}
