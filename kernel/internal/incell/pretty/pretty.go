// Package pretty writes any Go value as readable text of bounded size.
package pretty

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	lineWidth   = 88
	indent      = "  "
	maxDepth    = 10
	maxElements = 100    // of one slice, array or map
	maxValues   = 2000   // in all
	maxString   = 200    // bytes of a string inside another value
	maxText     = 50_000 // bytes of a string, or a String method's result, shown alone
)

// Sprint returns value much as it would be written in Go, or as its String
// method has it. It follows pointers, marks cycles, and says what it left out.
func Sprint(value any) string {
	v := reflect.ValueOf(value)
	text, ok := ownText(v)
	if !ok && v.Kind() == reflect.String && v.Len() > 0 {
		text, ok = v.String(), true
	}
	if ok {
		head, note := shorten(text, maxText)
		return strings.ToValidUTF8(head, "\ufffd") + note
	}
	p := printer{open: map[reference]bool{}}
	return p.value(v, 0, true)
}

type printer struct {
	open   map[reference]bool // what the value in hand is inside of
	values int
}

type reference struct {
	address uintptr
	length  int
	of      reflect.Type
}

// value writes v, and names its type unless the enclosing slice or map already has.
func (p *printer) value(v reflect.Value, depth int, named bool) string {
	p.values++
	if text, ok := ownText(v); ok {
		head, note := shorten(strings.TrimSuffix(text, "\n"), 10*maxString)
		return head + note
	}
	switch v.Kind() {
	case reflect.Invalid:
		return "nil"
	case reflect.String:
		head, note := shorten(v.String(), maxString)
		return strconv.Quote(head) + note
	case reflect.Interface:
		return p.value(v.Elem(), depth, true)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if v.IsNil() {
			return nilText(v, depth)
		}
		return v.Type().String()
	case reflect.Pointer, reflect.Map, reflect.Slice:
		return p.follow(v, depth, named)
	case reflect.Struct, reflect.Array:
		return p.composite(v, depth, named)
	default:
		return fmt.Sprint(v)
	}
}

func nilText(v reflect.Value, depth int) string {
	if depth > 0 {
		return "nil"
	}
	return "(" + v.Type().String() + ")(nil)"
}

// follow writes a pointer, map or slice, any of which can lead back to itself.
func (p *printer) follow(v reflect.Value, depth int, named bool) string {
	if v.IsNil() {
		return nilText(v, depth)
	}
	here := reference{address: v.Pointer(), of: v.Type()}
	if v.Kind() == reflect.Slice {
		here.length = v.Len()
	}
	if p.open[here] {
		return "<cycle to " + v.Type().String() + ">"
	}
	if len(p.open) > 4*maxDepth { // a chain of bare pointers
		return "…"
	}
	p.open[here] = true
	defer delete(p.open, here)
	if v.Kind() == reflect.Pointer {
		return "&" + p.value(v.Elem(), depth, named)
	}
	return p.composite(v, depth, named)
}

func (p *printer) composite(v reflect.Value, depth int, named bool) string {
	name := ""
	if named && (v.Kind() != reflect.Struct || v.Type().Name() != "") {
		name = strings.NewReplacer("main.", "", "interface {}", "any").Replace(v.Type().String())
	}
	if depth >= maxDepth {
		return name + "{…}"
	}
	switch v.Kind() {
	case reflect.Struct:
		return enclose(name, p.items(v.NumField(), v.NumField(), func(i int) string {
			return v.Type().Field(i).Name + ": " + p.value(v.Field(i), depth+1, true)
		}), depth, false)
	case reflect.Map:
		entries := firstEntries(v)
		return enclose(name, p.items(len(entries), v.Len(), func(i int) string {
			return p.value(entries[i].key, depth+1, false) + ": " + p.value(entries[i].value, depth+1, false)
		}), depth, true)
	default:
		return enclose(name, p.items(min(v.Len(), maxElements), v.Len(), func(i int) string {
			return p.value(v.Index(i), depth+1, false)
		}), depth, true)
	}
}

// items writes up to limit of a value's total parts, and counts the rest.
func (p *printer) items(limit, total int, item func(int) string) []string {
	var items []string
	for i := 0; i < limit && p.values < maxValues; i++ {
		items = append(items, item(i))
	}
	if left := total - len(items); left > 0 {
		items = append(items, fmt.Sprintf("… %d more", left))
	}
	return items
}

// enclose puts items in braces: on one line if they fit, and else a line
// each, or several to a line if they are short and may be packed.
func enclose(name string, items []string, depth int, pack bool) string {
	room := lineWidth - len(indent)*(depth+1)
	line := name + "{" + strings.Join(items, ", ") + "}"
	if utf8.RuneCountInString(line) <= room && !strings.Contains(line, "\n") {
		return line
	}
	pack = pack && !slices.ContainsFunc(items, func(item string) bool {
		return len(item) > room/4 || strings.Contains(item, "\n")
	})
	var lines []string
	for _, item := range items {
		if last := len(lines) - 1; pack && last >= 0 && len(lines[last])+len(item)+2 <= room {
			lines[last] += " " + item + ","
		} else {
			lines = append(lines, item+",")
		}
	}
	body := strings.ReplaceAll("\n"+strings.Join(lines, "\n"), "\n", "\n"+indent)
	return name + "{" + body + "\n}"
}

type entry struct{ key, value reflect.Value }

// firstEntries returns the entries with the smallest keys, without holding all of a huge map's.
func firstEntries(m reflect.Value) []entry {
	var first []entry
	for key, value := range m.Seq2() {
		if len(first) == maxElements && compare(key, first[maxElements-1].key) >= 0 {
			continue
		}
		at, _ := slices.BinarySearchFunc(first, key, func(e entry, key reflect.Value) int { return compare(e.key, key) })
		first = slices.Insert(first, at, entry{key, value})
		first = first[:min(len(first), maxElements)]
	}
	return first
}

// compare orders map keys.
func compare(a, b reflect.Value) int {
	if a.Kind() != b.Kind() || !a.IsValid() {
		return cmp.Compare(a.Kind(), b.Kind())
	}
	switch {
	case a.Type() != b.Type():
		return cmp.Compare(a.Type().String(), b.Type().String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	switch a.Kind() {
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Interface:
		return compare(a.Elem(), b.Elem())
	case reflect.Pointer, reflect.Chan, reflect.UnsafePointer:
		return cmp.Compare(a.Pointer(), b.Pointer())
	case reflect.Struct:
		return compareParts(a.NumField(), a.Field, b.Field)
	case reflect.Array:
		return compareParts(a.Len(), a.Index, b.Index)
	default:
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	}
}

func compareParts(n int, a, b func(int) reflect.Value) int {
	for i := range n {
		if order := compare(a(i), b(i)); order != 0 {
			return order
		}
	}
	return 0
}

// ownText returns what the value's Error or String method says, if it has one that works.
func ownText(v reflect.Value) (text string, ok bool) {
	if !v.IsValid() || !v.CanInterface() || v.Kind() == reflect.Pointer && v.IsNil() {
		return "", false
	}
	defer func() {
		if recover() != nil {
			text, ok = "", false
		}
	}()
	switch value := v.Interface().(type) {
	case error:
		return value.Error(), true
	case fmt.Stringer:
		return value.String(), true
	}
	return "", false
}

// shorten cuts text between characters, and returns a note of what it cut.
func shorten(text string, limit int) (head, note string) {
	if len(text) <= limit {
		return text, ""
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit], fmt.Sprintf("… %d more bytes", len(text)-limit)
}
