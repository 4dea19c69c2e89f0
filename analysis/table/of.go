package table

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"

	"puzzlebook/internal/number"
	"puzzlebook/internal/textfile"
)

// Of returns a table with a row for each item. Structs, or pointers to them,
// give a column for each exported field: MeanMoves becomes mean_moves. Other
// items give one column, named value.
func Of[T any](items []T) *Table {
	fields := columnFields(reflect.TypeFor[T]())
	t := New(columnNames(fields, "value")...)
	for _, item := range items {
		t.Add(cellsOf(item, fields)...)
	}
	return t
}

// OfMap returns a table with a row for each key, in rising order. A key or a value that is
// a struct gives columns as in [Of]. Any other gives one, named key or value; a [sweep.Rate]
// and a [sweep.Summary] stay whole. The names, if any are given, replace those of all the columns.
func OfMap[K comparable, V any](m map[K]V, names ...string) *Table {
	keyFields, valueFields := columnFields(reflect.TypeFor[K]()), columnFields(reflect.TypeFor[V]())
	if hidden := hiddenField(reflect.TypeFor[K]()); hidden != "" {
		return failed(fmt.Errorf("the key's field %s cannot be read: start its name with a capital", hidden))
	}
	if intervalCells(*new(V)) != nil {
		valueFields = nil
	}
	t := New(distinct(slices.Concat(columnNames(keyFields, "key"), columnNames(valueFields, "value")))...)
	if len(names) > 0 && len(names) != len(t.Columns) {
		return failed(fmt.Errorf("the map has the columns %q, and cannot take %s", t.Columns, number.Of(len(names), "name")))
	}
	copy(t.Columns, names)
	type entry struct {
		key   K
		value V
	}
	entries := make([]entry, 0, len(m))
	for key, value := range m {
		entries = append(entries, entry{key, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return compareKeys(reflect.ValueOf(a.key), reflect.ValueOf(b.key)) })
	for _, e := range entries {
		t.Add(slices.Concat(cellsOf(e.key, keyFields), cellsOf(e.value, valueFields))...)
	}
	return t
}

// hiddenField names a field that tells keys apart and would get no column, unless the key can name itself.
func hiddenField(key reflect.Type) string {
	if key.Kind() != reflect.Struct || key.Implements(reflect.TypeFor[fmt.Stringer]()) {
		return ""
	}
	for _, field := range reflect.VisibleFields(key) {
		if !field.IsExported() && !field.Anonymous && field.Name != "_" {
			return field.Name
		}
	}
	return ""
}

// compareKeys orders by value and not by name, so that Monday comes before Friday.
func compareKeys(a, b reflect.Value) int {
	if a.IsValid() && b.IsValid() && a.Type() == b.Type() {
		switch {
		case a.Type() == reflect.TypeFor[time.Time]() && a.CanInterface():
			return compare(a.Interface(), b.Interface())
		case a.CanInt():
			return cmp.Compare(a.Int(), b.Int())
		case a.CanUint():
			return cmp.Compare(a.Uint(), b.Uint())
		case a.CanFloat():
			return cmp.Compare(a.Float(), b.Float())
		case a.Kind() == reflect.Struct || a.Kind() == reflect.Array:
			return slices.CompareFunc(partsOf(a), partsOf(b), compareKeys)
		}
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

func partsOf(key reflect.Value) (parts []reflect.Value) {
	if key.Kind() == reflect.Struct {
		for _, field := range key.Fields() {
			parts = append(parts, field)
		}
		return parts
	}
	for _, item := range key.Seq2() {
		parts = append(parts, item)
	}
	return parts
}

// OfStrings returns a table of rows of text, of which the first names the columns. Values are read as in a CSV file.
func OfStrings(rows [][]string) *Table {
	if len(rows) == 0 {
		return New()
	}
	if err := checkSize(len(rows)-1, len(rows[0])); err != nil {
		return failed(err)
	}
	s := &sheet{Reader: Reader{Separator: ',', KeepAll: true}, names: trimmed(rows[0])}
	s.seen = make([]seen, len(s.names))
	for i, row := range rows[1:] {
		if row = trimmed(row); textfile.Used(row) > len(s.names) {
			return failed(fmt.Errorf("row %d has %d cells, and the header has %d", i+1, textfile.Used(row), len(s.names)))
		} else if err := s.add(textfile.Record{Line: i + 2, Cells: row}); err != nil {
			return failed(err)
		}
	}
	return s.table()
}

func trimmed(cells []string) []string {
	cells = slices.Clone(cells)
	for i, text := range cells {
		cells[i] = strings.TrimSpace(text)
	}
	return cells
}

func columnNames(fields []reflect.StructField, whole string) []string {
	if len(fields) == 0 {
		return []string{whole}
	}
	var names []string
	for _, field := range fields {
		names = append(names, snakeCase(field.Name))
	}
	return names
}

func cellsOf(item any, fields []reflect.StructField) []any {
	if len(fields) == 0 {
		return []any{item}
	}
	return fieldValues(reflect.Indirect(reflect.ValueOf(item)), fields)
}

func columnFields(item reflect.Type) []reflect.StructField {
	if item = pointedTo(item); item.Kind() != reflect.Struct || item == reflect.TypeFor[time.Time]() {
		return nil
	}
	return slices.DeleteFunc(reflect.VisibleFields(item), func(field reflect.StructField) bool {
		return !field.IsExported() || field.Anonymous && pointedTo(field.Type).Kind() == reflect.Struct
	})
}

func pointedTo(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// fieldValues leaves empty the cells that lie behind a nil pointer.
func fieldValues(item reflect.Value, fields []reflect.StructField) []any {
	cells := make([]any, len(fields))
	if !item.IsValid() {
		return cells
	}
	for i, field := range fields {
		if value, err := item.FieldByIndexErr(field.Index); err == nil {
			cells[i] = value.Interface()
		}
	}
	return cells
}

func snakeCase(name string) string {
	runes := []rune(name)
	isLower := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	var snake []rune
	for i, r := range runes {
		if startsWord := i > 0 && unicode.IsUpper(r) && (isLower(i-1) || isLower(i+1)); startsWord {
			snake = append(snake, '_')
		}
		snake = append(snake, unicode.ToLower(r))
	}
	return string(snake)
}
