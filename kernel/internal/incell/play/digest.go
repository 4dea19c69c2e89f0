package play

import (
	"fmt"
	"hash"
	"hash/fnv"
	"reflect"
	"slices"
	"strings"
	"time"
)

// digest sums up the data that a value reaches, wherever in memory that lies.
func digest(value any) string {
	d := digester{fnv.New128a(), map[reference]int{}}
	d.add(reflect.ValueOf(&value).Elem())
	return fmt.Sprintf("%x", d.Sum(nil))
}

type digester struct {
	hash.Hash
	seen map[reference]int
}

type reference struct {
	address uintptr
	length  int
	of      reflect.Type
}

func (d digester) add(v reflect.Value) {
	kind := v.Kind()
	if kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice && v.Len() > 0 {
		here := reference{v.Pointer(), 0, v.Type()}
		if kind == reflect.Slice {
			here.length = v.Len()
		}
		if fmt.Fprint(d, "&", d.seen[here]); d.seen[here] > 0 {
			return
		}
		d.seen[here] = len(d.seen) + 1
	}
	switch kind {
	case reflect.Invalid, reflect.Func, reflect.Chan, reflect.UnsafePointer:
	case reflect.Interface:
		if !v.IsNil() {
			fmt.Fprint(d, v.Elem().Type())
		}
		d.add(v.Elem())
	case reflect.Pointer:
		if v.Type() != reflect.TypeFor[*time.Location]() { // which each program fills when it needs to
			d.add(v.Elem())
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			d.add(field)
		}
	case reflect.Slice, reflect.Array:
		for _, element := range v.Seq2() {
			d.add(element)
		}
	case reflect.Map:
		type entry struct {
			order      string
			key, value reflect.Value
		}
		entries := make([]entry, 0, v.Len())
		for key, value := range v.Seq2() {
			entries = append(entries, entry{fmt.Sprint(key), key, value})
		}
		slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.order, b.order) })
		for _, e := range entries {
			d.add(e.key)
			d.add(e.value)
		}
	default:
		fmt.Fprintf(d, "%#v", v)
	}
	fmt.Fprint(d, ";")
}
