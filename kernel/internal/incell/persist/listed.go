package persist

// Two types hide what they hold behind unsafe pointers. Each is saved as a list of plain values, through its own methods.

import (
	"reflect"
	"sync"
	"unsafe"
)

// syncMapEntries returns the keys and values of the sync.Map at p, by turns.
func syncMapEntries(p unsafe.Pointer) (entries []any) {
	if reflect.NewAt(reflect.TypeFor[sync.Map](), p).Elem().IsZero() {
		return nil // Range would set it up, which is a change
	}
	for key, value := range (*sync.Map)(p).Range {
		entries = append(entries, key, value)
	}
	return entries
}

func fillSyncMap(p unsafe.Pointer, entries []any) {
	for ; len(entries) > 0; entries = entries[2:] {
		(*sync.Map)(p).Store(entries[0], entries[1])
	}
}

// reflectedParts returns the address of what the reflect.Value at p stands for and true, or else its value and false.
func reflectedParts(p unsafe.Pointer) (parts []any, obstacle string) {
	switch v := *(*reflect.Value)(p); {
	case !v.IsValid():
		return nil, ""
	case !v.CanInterface():
		return nil, "a reflect.Value of an unexported field"
	case v.CanAddr():
		return []any{v.Addr().Interface(), true}, ""
	case v.Kind() == reflect.Interface:
		return nil, "a reflect.Value of an interface"
	default:
		return []any{v.Interface(), false}, ""
	}
}

func fillReflected(p unsafe.Pointer, parts []any) {
	if len(parts) == 0 {
		return
	}
	v := reflect.ValueOf(parts[0])
	if addressable := parts[1].(bool); addressable {
		v = v.Elem()
	}
	*(*reflect.Value)(p) = v
}
