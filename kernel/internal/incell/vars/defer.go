package vars

// This file finds what a cell's own defers close, cancel and remove. The kernel rewrites
//
//	defer w.Close()               as  defer Defer(w).Close(); defer Unwind(place, Deferred())
//	defer func() { w.Close() }()  as  defer func() { Closing(w).Close() }(); defer Unwind(place, nil)
//
// so Unwind runs just before the call. Package persist says what becomes of what is ended.

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/persist"
)

// A Path is the operand of os.Remove or os.RemoveAll.
type Path string

var (
	deferred  any                    // only the cell's own goroutine uses it
	unwinding atomic.Pointer[string] // the place of the defer that runs
	closing   []operand              // of that defer, guarded by mu
)

type operand struct {
	value    any
	snapshot *persist.Snapshot
	contents []string // of a Path, with itself
}

// Defer passes on what a defer statement will close.
func Defer[T any](value T) T {
	deferred = value
	return value
}

// Deferred returns the last value that was given to Defer.
func Deferred() any { return deferred }

// Closing passes on what any other call closes, or a function value that may be a Close method.
func Closing[T any](value T) T {
	if unwinding.Load() != nil {
		mu.Lock()
		defer mu.Unlock()
		watchOperand(value)
	}
	return value
}

// Unwind starts one of the cell's deferred calls, which closes a value unless that is nil.
func Unwind(place string, value any) {
	mu.Lock()
	defer mu.Unlock()
	endOperands()
	if unwinding.Swap(&place) == nil {
		catalog.HoldOpen(slices.Concat(slices.Collect(maps.Values(restored)), slices.Collect(maps.Values(defined)), heldByPackages())...)
	}
	watchOperand(value)
}

func watchOperand(value any) {
	if reflect.ValueOf(value).Kind() == reflect.Func && !isCancel(value) {
		value = catalog.ClosedBy(value)
	}
	if path, isPath := value.(Path); isPath {
		closing = append(closing, operand{value: path, contents: contentsOf(string(path))})
	} else if value != nil {
		closing = append(closing, operand{value: value, snapshot: persist.Watch(catalog, &value)})
	}
}

func isCancel(value any) bool {
	return strings.HasPrefix(reflect.TypeOf(value).String(), "context.Cancel")
}

const advice = ". A defer runs when its cell ends: make the call, without defer, in the last cell that needs the value"

// anyEnded says that a restored value may be lost although it is unchanged.
var anyEnded bool

// endOperands passes over one that closing has left as it was, such as a reader.
func endOperands() {
	for _, o := range closing {
		by := " that the defer at " + *unwinding.Load()
		switch _, isPath := o.value.(Path); {
		case isPath:
			if len(o.contents) == 0 || !isGone(o.contents[0]) {
				continue
			}
			catalog.EndPath(o.contents[0], "a file"+by+" has removed"+advice)
			for _, path := range o.contents {
				unkept[manifest.RemovedPrefix+path] = "the defer at " + *unwinding.Load() + " has removed it"
			}
		case isCancel(o.value):
			catalog.EndContexts("a context" + by + " has cancelled" + advice)
		case o.snapshot.Changed():
			catalog.End(o.value, "something"+by+" has closed"+advice)
		default:
			continue
		}
		anyEnded = true
	}
	closing = nil
}
