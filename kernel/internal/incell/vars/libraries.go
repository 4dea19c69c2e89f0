package vars

// Each cell's process has a library's variables afresh. This file watches those that a cell's code
// can reach, and makes a setting of each that has changed.

import (
	"maps"
	"reflect"
	"strconv"
	"sync"
	"unsafe"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/persist"
)

type libraryVariable struct {
	pointer  any
	isResult bool // pointer is to a copy of what a function has returned
	held     unsafe.Pointer
	snapshot *persist.Snapshot
}

var (
	libraryMu sync.Mutex // not mu, which is held while a value that refers to a library's is restored
	libraries = map[string]libraryVariable{}
	// A catalog in which libraries' pointers are not shared, so that a snapshot follows them.
	libraryCatalog = sync.OnceValue(persist.NewCatalog)
)

// An Unexported is a module's variable whose type no cell can write.
type Unexported struct {
	Address *byte
	Type    string
}

func registerLibrary(name string, pointer any) {
	if v, ok := pointer.(Unexported); ok {
		if pointer = catalog.PointerTo(v.Type, unsafe.Pointer(v.Address)); pointer == nil {
			unkept[manifest.SettingPrefix+name] = "its type is hidden in its package"
			return
		}
	}
	catalog.Share("&"+name, pointer)
	value := reflect.ValueOf(pointer).Elem()
	catalog.Share(name, value.Interface())
	if isTable := value.Kind() == reflect.Slice || value.Kind() == reflect.Array; isTable && value.Type().Elem().Kind() == reflect.Pointer {
		for i := range value.Len() { // as in types.Typ[types.Int]
			catalog.Share(name+"["+strconv.Itoa(i)+"]", value.Index(i).Interface())
		}
	}
	libraries[name] = libraryVariable{pointer: pointer}
}

// value returns the variable's value, or what that holds if it is an interface.
func (v libraryVariable) value() reflect.Value {
	return reflect.ValueOf(reflect.ValueOf(v.pointer).Elem().Interface())
}

func watchLibrary(name string, v libraryVariable) {
	if value := v.value(); value.Kind() == reflect.Pointer {
		v.held = value.UnsafePointer()
	}
	v.snapshot = persist.Watch(libraryCatalog(), v.pointer)
	libraries[name] = v
}

// WatchResult passes on the result of a function, such as log.Default, that returns what a variable of its package holds.
func WatchResult[T any](name string, value T) T {
	libraryMu.Lock()
	defer libraryMu.Unlock()
	if _, seen := libraries[name]; !seen {
		watchLibrary(name, libraryVariable{pointer: new(value), isResult: true})
	}
	return value
}

func watchedLibraries() map[string]libraryVariable {
	libraryMu.Lock()
	defer libraryMu.Unlock()
	return maps.Clone(libraries)
}

// recordLibraries changes what a variable points to in place, where it can, as its package may hold that pointer twice.
func recordLibraries() {
	for name, v := range watchedLibraries() {
		target, value := reflect.ValueOf(v.pointer), v.value()
		if v.isResult && value.IsValid() {
			catalog.Share(name, value.Interface())
		}
		switch {
		case !v.snapshot.Changed():
			continue
		case value.Kind() == reflect.Pointer && value.UnsafePointer() == v.held && catalog.IsShared(v.held):
			name, target = name+" *", value
		case v.isResult:
			unkept[manifest.SettingPrefix+name] = "no cell can assign to it"
			continue
		}
		now := reflect.New(target.Type().Elem())
		now.Elem().Set(target.Elem())
		record(name, target.Interface(), now.Interface())
	}
	// A change to a restored copy of a library's memory should have been a change to the library.
	entries, _ := before() // it has been read if there are groups
	for _, g := range groups {
		for _, global := range g.snapshot.Globals {
			key := manifest.SettingPrefix + global.Owner
			if isInstalled := entries[key].File != "" || entries[key+" *"].File != ""; !isInstalled && global.Changed() {
				unkept[key] = "it was changed through a variable that an earlier cell copied from it"
			}
		}
	}
}

// globals returns the memory of libraries' variables, and the copies of it that restored values hold.
func globals() (all []persist.Global) {
	for name, v := range watchedLibraries() {
		all = append(all, persist.Global{Owner: name, Snapshot: v.snapshot})
	}
	for _, g := range groups {
		all = append(all, g.snapshot.Globals...)
	}
	return all
}
