package vars

// This file finds what a cell's own defers close, cancel and remove. The kernel rewrites
//
//	defer w.Close()               as  defer Defer(w).Close(); defer Unwind(place, Deferred())
//	defer func() { w.Close() }()  as  defer func() { Closing(w).Close() }(); defer Unwind(place, nil)
//
// so Unwind runs just before the call. Package persist says what becomes of what is ended.

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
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
}

// Defer passes on what a defer statement will close.
func Defer[T any](value T) T {
	deferred = value
	return value
}

// Deferred returns the last value that was given to Defer.
func Deferred() any { return deferred }

// Closing passes on what any other call closes.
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
		catalog.HoldOpen(slices.AppendSeq(slices.Collect(maps.Values(restored)), maps.Values(defined))...)
	}
	watchOperand(value)
}

func watchOperand(value any) {
	if value != nil {
		closing = append(closing, operand{value, persist.Watch(catalog, &value)})
	}
}

func gone(path string) (absolute string, isGone bool) {
	absolute, _ = filepath.Abs(path) // empty without a working folder
	_, err := os.Lstat(absolute)
	return absolute, path != "" && absolute != "" && errors.Is(err, fs.ErrNotExist)
}

// Reading passes on a path that is about to be read. It panics if an earlier cell's defer has removed it, or a folder around it.
func Reading(path string) string {
	absolute, isGone := gone(path)
	entries, _ := before() // without it, nothing is known to be removed
	for name, entry := range entries {
		removed, ok := strings.CutPrefix(name, manifest.RemovedPrefix)
		if !ok || !isGone || !strings.HasPrefix(absolute+"/", removed+"/") {
			continue
		}
		if _, stillGone := gone(removed); stillGone {
			panic(path + " is gone: " + entry.Lost + ". A defer runs when its cell ends: remove it in the last cell that needs it")
		}
	}
	return path
}

// anyEnded says that a restored value may be lost although it is unchanged.
var anyEnded bool

// endOperands passes over one that closing has left as it was, such as a reader.
func endOperands() {
	for _, o := range closing {
		by := " that the defer at " + *unwinding.Load()
		switch path, isPath := o.value.(Path); {
		case isPath:
			absolute, isGone := gone(string(path))
			if !isGone {
				continue
			}
			catalog.EndPath(string(path), "a path"+by+" has removed")
			unkept[manifest.RemovedPrefix+absolute] = "the defer at " + *unwinding.Load() + " has removed it"
		case strings.HasPrefix(reflect.TypeOf(o.value).String(), "context.Cancel"):
			catalog.EndContexts("a context" + by + " has cancelled")
		case o.snapshot.Changed():
			catalog.End(o.value, "something"+by+" has closed")
		default:
			continue
		}
		anyEnded = true
	}
	closing = nil
}
