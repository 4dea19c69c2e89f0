package keep

import (
	"reflect"
	"unsafe"
)

// A scan finds all the memory that one variable reaches.
type scan struct {
	catalog *Catalog
	name    string
	root    reflect.Value

	extents  []extent
	maps     map[unsafe.Pointer]bool
	held     map[*layout]bool
	shared   map[string]bool
	obstacle string // what it holds that cannot be kept

	// scanned gives the length of the longest run seen with an end, so that all the tails of a slice cost one pass.
	scanned map[runEnd]int
	pending []extent // a list of work and not recursion, for lists of a million links
}

type runEnd struct {
	address uintptr
	elem    *layout
}

func scanVariable(catalog *Catalog, name string, pointer reflect.Value) *scan {
	s := &scan{
		catalog: catalog, name: name, root: pointer,
		maps: map[unsafe.Pointer]bool{}, held: map[*layout]bool{}, shared: map[string]bool{}, scanned: map[runEnd]int{},
	}
	s.reach(catalog.layoutOf(pointer.Type().Elem()), pointer.UnsafePointer(), 1)
	for len(s.pending) > 0 && s.obstacle == "" {
		e := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		s.values(e.elem, e.start, e.count)
	}
	return s
}

func (s *scan) reach(elem *layout, start unsafe.Pointer, count int) {
	if start == nil || count == 0 || elem.size == 0 {
		return
	}
	if name := s.catalog.sharedNames[start]; name != "" {
		s.shared[name] = true
		return
	}
	for elem.kind == reflect.Array { // so that an array and its slices agree
		elem, count = elem.elem, count*elem.typ.Len()
	}
	e := extent{start, elem, count}
	end := runEnd{e.end(), elem}
	if seen := s.scanned[end]; seen < count {
		s.scanned[end] = count
		s.extents, s.pending = append(s.extents, e), append(s.pending, extent{start, elem, count - seen})
	}
}

func (s *scan) values(l *layout, start unsafe.Pointer, count int) {
	if l.flat || l.kind == reflect.String {
		return
	}
	for i := 0; i < count && s.obstacle == ""; i++ {
		s.value(l, l.nth(start, i))
	}
}

func (s *scan) value(l *layout, p unsafe.Pointer) {
	if l.refusal != "" && !l.valueAt(p).IsZero() {
		s.obstacle = l.refusal
		return
	}
	switch l.kind {
	case reflect.Pointer:
		s.reach(l.elem, *(*unsafe.Pointer)(p), 1)
	case reflect.Slice:
		s.reach(l.elem, (*sliceHeader)(p).data, (*sliceHeader)(p).cap)
	case reflect.Array:
		s.values(l.elem, p, l.typ.Len())
	case reflect.Struct:
		for _, f := range l.fields {
			if s.values(f.layout, unsafe.Add(p, f.offset), 1); s.obstacle != "" {
				if s.obstacle == f.refusal {
					s.obstacle += " in the field " + f.name
				}
				return
			}
		}
	case reflect.Interface:
		if held, value := s.catalog.unboxed(l, p); held != nil {
			s.held[held] = true
			s.values(held, value, 1)
		}
	case reflect.Map:
		if m := *(*unsafe.Pointer)(p); m != nil && !s.maps[m] {
			s.maps[m] = true
			if !l.key.flat || !l.elem.flat {
				l.entries(p, func(key, value unsafe.Pointer) {
					s.values(l.key, key, 1)
					s.values(l.elem, value, 1)
				})
			}
		}
	}
}
