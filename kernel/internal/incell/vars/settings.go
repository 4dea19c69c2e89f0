package vars

// A setting is a change to a package's own state. It is kept as a variable that no cell can name, so it shares memory
// with the others as usual, and later programs make it again. It is a setter and its arguments, or two pointers: *a = *b.

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/persist"
)

type setting struct {
	order int
	parts []any
}

var (
	settingsMu sync.Mutex // guards these two
	settings   = map[string]setting{}
	recorded   = -1 // how many there have been since Replay

	replayed []string // the names of earlier cells' settings

	unkept = map[string]string{} // the settings that no later cell can make, and why; mu guards it
)

func record(name string, parts ...any) {
	settingsMu.Lock()
	defer settingsMu.Unlock()
	if recorded >= 0 {
		recorded++
		settings[manifest.SettingPrefix+name] = setting{recorded, parts}
	}
}

// Setter returns one of Go's setters, such as log.SetFlags, with its calls recorded. A call replaces
// the last one. If name ends in a space, it replaces only one that has the same first argument.
func Setter[F any](name string, set F) F {
	f := reflect.ValueOf(set)
	return reflect.MakeFunc(f.Type(), func(arguments []reflect.Value) []reflect.Value {
		key, parts := name, []any{set}
		for _, argument := range arguments {
			parts = append(parts, argument.Interface())
		}
		if strings.HasSuffix(name, " ") {
			if text, isText := parts[1].(string); isText {
				key += text
			} else {
				key += fmt.Sprintf("%T %[1]v", parts[1])
			}
		}
		if slices.Contains(replayed, manifest.SettingPrefix+key) && key != name {
			defer func() {
				if cause := recover(); cause != nil {
					persist.Refuse(fmt.Sprintf("%v\nAn earlier cell has registered that. To replace it, write it as a constant, "+
						"or forget all such calls with %%rm %s", cause, strings.TrimSpace(name[strings.LastIndexByte(name, '/')+1:])))
				}
			}()
		}
		results := call(f, arguments)
		record(key, parts...)
		return results
	}).Interface().(F)
}

func call(f reflect.Value, arguments []reflect.Value) []reflect.Value {
	if f.Type().IsVariadic() {
		return f.CallSlice(arguments)
	}
	return f.Call(arguments)
}

// Replay makes earlier cells' settings, and starts to record this one's. It follows [Register], and so has a result.
func Replay(names ...string) bool {
	for _, name := range names {
		apply(*find(name, false).(*[]any))
	}
	settingsMu.Lock()
	defer settingsMu.Unlock()
	watchLibraries()
	recorded, replayed = 0, names
	return true
}

func apply(parts []any) {
	first := reflect.ValueOf(parts[0])
	if first.Kind() == reflect.Pointer {
		first.Elem().Set(reflect.ValueOf(parts[1]).Elem())
		return
	}
	arguments := make([]reflect.Value, len(parts)-1)
	for i, part := range parts[1:] {
		if arguments[i] = reflect.ValueOf(part); part == nil {
			arguments[i] = reflect.Zero(first.Type().In(i))
		}
	}
	call(first, arguments)
}

// defineSettings offers them for saving. Their definitions count in the order in which they were made.
func defineSettings() {
	settingsMu.Lock()
	defer settingsMu.Unlock()
	for name, s := range settings {
		defined[name], definitions[name] = &s.parts, s.order
	}
}
