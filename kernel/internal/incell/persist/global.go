package persist

import (
	"reflect"
	"unsafe"
)

// A Global is memory that belongs to a library's variable, such as the elements of a slice that it holds, or a copy of such memory.
//
// A value that reaches it is saved with a copy. That is only wrong once the copy changes, since the library
// should then change too. So the copy is marked with the variable's name, and is restored as a Global again.
type Global struct {
	Owner string
	*Snapshot
}

// Hidden stands for an interface that no cell can name. What it holds can be read, but no other program can put that back.
type Hidden interface{ hidden() }

// owners returns, by their numbers, the owners of those objects that belong to libraries.
func owners(objects []object, globals []Global) map[int]string {
	found := map[int]string{}
	for _, global := range globals {
		var regions []extent
		handles := map[unsafe.Pointer]bool{}
		for _, o := range global.objects {
			switch o.kind {
			case reflect.Array:
				regions = append(regions, o.extent)
			case reflect.Map, reflect.Chan:
				handles[o.start] = true
			}
		}
		regions = merge(regions)
		for id, o := range objects {
			owned := handles[o.start]
			if o.kind == reflect.Array {
				owned = regionAt(regions, o.start) >= 0
			}
			if owned {
				found[id] = global.Owner
			}
		}
	}
	return found
}

// globals returns the restored objects that have owners.
func (r *reader) globals() (globals []Global) {
	owned := map[string][]object{}
	for id, owner := range r.owners {
		owned[owner] = append(owned[owner], r.objects[id])
	}
	for owner, objects := range owned {
		globals = append(globals, Global{owner, newSnapshot(r.catalog, objects)})
	}
	return globals
}
