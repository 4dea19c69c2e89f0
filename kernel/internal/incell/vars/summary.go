package vars

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/number"
)

const (
	summaryLength = 60
	summaryItems  = 5
	summaryDepth  = 3
)

// summary shows a variable in a few words, for %ls. Its cost does not grow with the value.
// It calls String or Error only on a small value of a library's type, as a notebook's own may print or never return.
func summary(pointer any, small bool) string {
	v := reflect.ValueOf(pointer).Elem()
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	text := ""
	if small && isFromLibrary(v.Type()) {
		text = ownText(v.Interface())
	}
	if text == "" {
		text = sketch(v, summaryDepth)
	}
	text = clip.Text(strings.ReplaceAll(text, "\n", " "), summaryLength)
	if (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() > summaryItems {
		text += " (" + number.Of(v.Len(), "element") + ")"
	}
	return text
}

func isFromLibrary(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.PkgPath() != "" && t.PkgPath() != "main"
}

func ownText(value any) (text string) {
	defer func() { _ = recover() }() // a nil pointer is sketched
	switch value := value.(type) {
	case *os.File:
		return value.Name()
	case error:
		return value.Error()
	case interface{ Text() string }: // the puzzles' form for one line
		return value.Text()
	case fmt.Stringer:
		return strings.Join(strings.Fields(value.String()), " ")
	}
	return ""
}

func sketch(v reflect.Value, depth int) string {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan, reflect.Map, reflect.Slice:
		if v.IsNil() {
			return "nil"
		}
	}
	switch v.Kind() {
	case reflect.String:
		return fmt.Sprintf("%q", clip.Text(v.String(), summaryLength))
	case reflect.Func:
		return "func"
	case reflect.Chan:
		return fmt.Sprintf("%d of %d queued", v.Len(), v.Cap())
	case reflect.Interface:
		return sketch(v.Elem(), depth)
	case reflect.Pointer, reflect.Map, reflect.Slice, reflect.Array, reflect.Struct:
		if depth == 0 {
			return "…"
		}
		return sketchParts(v, depth-1)
	}
	switch { // fmt would call a String method
	case v.CanInt():
		return fmt.Sprint(v.Int())
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	case v.CanFloat():
		return fmt.Sprintf("%.7g", v.Float())
	case v.CanComplex():
		return fmt.Sprint(v.Complex())
	}
	return fmt.Sprint(v.Kind() == reflect.Bool && v.Bool())
}

func sketchParts(v reflect.Value, depth int) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		return "&" + sketch(v.Elem(), depth)
	case reflect.Struct:
		for i := range min(v.NumField(), summaryItems) {
			parts = append(parts, v.Type().Field(i).Name+":"+sketch(v.Field(i), depth))
		}
		return "{" + joinSome(parts, v.NumField()) + "}"
	case reflect.Map:
		for entry := v.MapRange(); len(parts) < summaryItems && entry.Next(); {
			parts = append(parts, sketch(entry.Key(), depth)+":"+sketch(entry.Value(), depth))
		}
		slices.Sort(parts)
		return "map[" + joinSome(parts, v.Len()) + "]"
	}
	for i := range min(v.Len(), summaryItems) {
		parts = append(parts, sketch(v.Index(i), depth))
	}
	return "[" + joinSome(parts, v.Len()) + "]"
}

func joinSome(parts []string, all int) string {
	if all > len(parts) {
		parts = append(parts, "…")
	}
	return strings.Join(parts, " ")
}
