package vars

// A library's variables are not kept: each cell's process has them afresh.
// This file watches those that a cell's code can reach, so that the kernel can say when they have changed.

import (
	"maps"
	"slices"
	"sync"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/hooks"
	"puzzlebook/kernel/internal/incell/persist"
)

type libraryVariable struct {
	pointer  any
	result   any // the value, if a function has returned it
	snapshot *persist.Snapshot
}

var (
	libraryMu     sync.Mutex // not mu, which is held while a value that refers to a library's is restored
	libraries     = map[string]libraryVariable{}
	changedByInit []string // those that initialisers have changed
	// A catalog in which libraries' pointers are not shared, so that a snapshot follows them.
	libraryCatalog = sync.OnceValue(persist.NewCatalog)
)

func watchLibrary(name string, v libraryVariable) {
	if hooks.Alone() { // looking into a map while it is written would crash the program
		v.snapshot = persist.Watch(libraryCatalog(), v.pointer)
	}
	libraries[name] = v
}

// WatchResult passes on the result of a function, such as log.Default, that returns what a variable of its package holds.
func WatchResult[T any](name string, value T) T {
	libraryMu.Lock()
	defer libraryMu.Unlock()
	if _, seen := libraries[name]; !seen {
		watchLibrary(name, libraryVariable{pointer: new(value), result: value})
	}
	return value
}

// EndInit separates what the initialisers have done to libraries from what the statements will do.
func EndInit() {
	changedByInit = changedOwners(libraryGlobals())
	libraryMu.Lock()
	defer libraryMu.Unlock()
	for _, name := range changedByInit {
		watchLibrary(name, libraries[name])
	}
}

func watchedLibraries() map[string]libraryVariable {
	libraryMu.Lock()
	defer libraryMu.Unlock()
	return maps.Clone(libraries)
}

func libraryGlobals() (globals []persist.Global) {
	for name, v := range watchedLibraries() {
		if v.snapshot != nil {
			globals = append(globals, persist.Global{Owner: name, Snapshot: v.snapshot})
		}
	}
	return globals
}

// allGlobals adds the copies that restored values hold.
func allGlobals() []persist.Global {
	globals := libraryGlobals()
	for _, g := range groups {
		globals = append(globals, g.snapshot.Globals...)
	}
	return globals
}

func changedOwners(globals []persist.Global) (owners []string) {
	for _, global := range globals {
		if hooks.Alone() && global.Changed() {
			owners = append(owners, global.Owner)
		}
	}
	slices.Sort(owners)
	return slices.Compact(owners)
}

func shareResults() {
	for name, v := range watchedLibraries() {
		catalog.Share(name, v.result)
	}
}

func reportLibraries() error {
	changed := changedOwners(allGlobals())
	if len(changedByInit)+len(changed) == 0 {
		return nil
	}
	return manifest.Libraries{ByInit: changedByInit, Changed: changed}.Write(dir)
}
