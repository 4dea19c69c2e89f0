package table

import (
	"reflect"
	"slices"
	"unicode"
)

// Of returns a table with a row for each item. Structs, or pointers to them,
// give a column for each exported field: MeanMoves becomes mean_moves. Other
// items give one column, named value.
func Of[T any](items []T) *Table {
	fields := columnFields(reflect.TypeFor[T]())
	if len(fields) == 0 {
		t := New("value")
		for _, item := range items {
			t.Add(item)
		}
		return t
	}
	t := New()
	for _, field := range fields {
		t.Columns = append(t.Columns, snakeCase(field.Name))
	}
	for _, item := range items {
		t.Add(fieldValues(reflect.Indirect(reflect.ValueOf(item)), fields)...)
	}
	return t
}

func columnFields(item reflect.Type) []reflect.StructField {
	if item = pointedTo(item); item.Kind() != reflect.Struct {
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
	var snake []rune
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			snake = append(snake, '_')
		}
		snake = append(snake, unicode.ToLower(r))
	}
	return string(snake)
}
