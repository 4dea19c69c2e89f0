package vars

// Each cell's process has a library's variables afresh. This file watches those that a cell's code
// can reach, and makes a setting of each that has changed.

import (
	"reflect"
	"strconv"
	"sync"
	"unsafe"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/persist"
)

type libraryVariable struct {
	pointer  any
	held     unsafe.Pointer
	snapshot *persist.Snapshot
}

// libraries is filled before the cell's code runs.
var libraries = map[string]libraryVariable{}

func registerLibrary(name string, pointer any) {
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

func watchLibraries() {
	unshared := persist.NewCatalog() // so that a snapshot follows the libraries' pointers
	for name, v := range libraries {
		if value := v.value(); value.Kind() == reflect.Pointer {
			v.held = value.UnsafePointer()
		}
		v.snapshot = persist.Watch(unshared, v.pointer)
		libraries[name] = v
	}
}

// recordLibraries changes what a variable points to in place, where it can, as its package may hold that pointer twice.
func recordLibraries() {
	for name, v := range libraries {
		target, value := reflect.ValueOf(v.pointer), v.value()
		if !v.snapshot.Changed() || isKeyedByType(v.pointer) {
			continue
		}
		if value.Kind() == reflect.Pointer && value.UnsafePointer() == v.held && catalog.IsShared(v.held) {
			name, target = name+" *", value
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

// isKeyedByType holds for a sync.Map in which a package notes what it has learnt of types, and can learn again.
func isKeyedByType(pointer any) (keyed bool) {
	if m, ok := pointer.(*sync.Map); ok {
		for key := range m.Range {
			_, keyed = key.(reflect.Type)
			break
		}
	}
	return keyed
}

// globals returns the memory of libraries' variables, and the copies of it that restored values hold.
func globals() (all []persist.Global) {
	for name, v := range libraries {
		all = append(all, persist.Global{Owner: name, Snapshot: v.snapshot})
	}
	for _, g := range groups {
		all = append(all, g.snapshot.Globals...)
	}
	return all
}

// heldByPackages returns pointers to all that this cell's settings and libraries' variables hold.
func heldByPackages() (pointers []any) {
	settingsMu.Lock()
	defer settingsMu.Unlock()
	for _, s := range settings {
		pointers = append(pointers, &s.parts)
	}
	for _, v := range libraries {
		pointers = append(pointers, v.pointer)
	}
	return pointers
}
