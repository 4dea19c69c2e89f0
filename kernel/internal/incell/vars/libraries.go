package vars

// Each cell's process has a library's variables afresh. This file watches those that a cell's code
// can reach, and makes a setting of each that has changed, or that shares memory with a saved value.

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
	snapshot *persist.Snapshot // nil once it is recorded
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

// target returns the memory that a setting fills, and the setting's name. That is what the
// variable points to, where it can be, as its package may hold that pointer twice.
func (v libraryVariable) target(name string) (reflect.Value, string) {
	if value := v.value(); value.Kind() == reflect.Pointer && value.UnsafePointer() == v.held && catalog.IsShared(v.held) {
		return value, name + " *"
	}
	return reflect.ValueOf(v.pointer), name
}

// recordLibraries makes settings of the variables that need one, and reports whether there were any.
func recordLibraries(needs func(name string, s *persist.Snapshot) bool) (found bool) {
	for name, v := range libraries {
		if v.snapshot == nil || !needs(name, v.snapshot) || isKeyedByType(v.pointer) {
			continue
		}
		target, key := v.target(name)
		now := reflect.New(target.Type().Elem())
		now.Elem().Set(target.Elem())
		record(key, target.Interface(), now.Interface())
		v.snapshot, found = nil, true
		libraries[name] = v
	}
	return found
}

// loseLibrariesInside finds saved pointers into the middle of a target, which each program has at another place.
func loseLibrariesInside(saved []*persist.Group) {
	for name, v := range libraries {
		if target, key := v.target(name); persist.PointInto(saved, target) {
			unkept[manifest.SettingPrefix+key] = "a kept value points into the middle of it"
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
