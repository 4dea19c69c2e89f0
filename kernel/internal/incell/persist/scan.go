package persist

import (
	"reflect"
	"unsafe"
)

// A scan finds all the memory that one variable reaches. It follows a slice to its capacity, as append can.
// After an obstacle it goes on, since a [Snapshot] watches whatever else there is.
type scan struct {
	catalog *Catalog
	name    string
	root    extent

	extents   []extent                   // never empty ones, nor of an array type; they may overlap
	texts     []extent                   // the bytes of long strings, which never change and so join no groups
	handles   map[unsafe.Pointer]*layout // maps, channels, functions and files
	held      map[*layout]bool           // the dynamic types
	shared    map[string]bool
	functions map[string]bool
	obstacle  string // the first thing that it holds that cannot be kept

	// scanned gives the length of the longest run seen with an end, so that all the tails of a slice cost one pass.
	scanned map[runEnd]int
	pending []extent // a list of work and not recursion, for lists of a million links
	field   string   // the name of the field that is being scanned, if it is the value itself
}

type runEnd struct {
	address uintptr
	elem    *layout
}

// Hidden stands for an interface that no cell can name. What it holds can be read, but no other program can put that back.
type Hidden interface{ hidden() }

var byteLayout = &layout{typ: reflect.TypeFor[byte](), name: "uint8", kind: reflect.Uint8, size: 1, flat: true}

func scanVariable(catalog *Catalog, name string, pointer any) *scan {
	variable := reflect.ValueOf(pointer)
	s := &scan{
		catalog: catalog, name: name, root: extent{variable.UnsafePointer(), catalog.layoutOf(variable.Type().Elem()), 1},
		handles: map[unsafe.Pointer]*layout{}, held: map[*layout]bool{}, scanned: map[runEnd]int{},
		shared: map[string]bool{}, functions: map[string]bool{},
	}
	if s.obstacle = assumeHeaders.obstacle(); s.obstacle == "" {
		s.reach(s.root.elem, s.root.start, 1)
	}
	for len(s.pending) > 0 {
		e := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		s.values(e.elem, e.start, e.elem.used(e.start, e.count))
	}
	return s
}

func (s *scan) refuse(obstacle string) {
	if obstacle == "" || s.obstacle != "" {
		return
	}
	s.obstacle = obstacle
	if s.field != "" {
		s.obstacle += " in the field " + s.field
	}
}

func (s *scan) reach(elem *layout, start unsafe.Pointer, count int) {
	if start == nil || count == 0 || elem.size == 0 {
		return
	}
	if elem == s.catalog.typeLayout {
		described := s.catalog.layoutOf(elem.valueAt(start).Addr().Interface().(reflect.Type))
		s.held[described] = true
		s.catalog.shareType(described)
	}
	if elem.share != nil {
		elem.share()
	}
	if name := s.catalog.sharedNames[start]; name != "" {
		s.shared[name] = true
		return
	}
	if !assumeSections.holds() && libraryError(elem.typ) != nil {
		s.refuse(assumeSections.obstacle())
	}
	for elem.kind == reflect.Array { // so that an array and its slices agree
		elem, count = elem.elem, count*elem.typ.Len()
	}
	e := extent{start, elem, count}
	if elem.flat { // there is nothing to follow, and merge drops repeats
		s.extents = append(s.extents, e)
		return
	}
	end := runEnd{e.end(), elem}
	if seen := s.scanned[end]; seen < count {
		s.scanned[end] = count
		s.extents = append(s.extents, e)
		s.pending = append(s.pending, extent{start, elem, count - seen})
	}
}

func (s *scan) values(l *layout, start unsafe.Pointer, count int) {
	if l.flat {
		return
	}
	for i := range count {
		s.value(l, l.nth(start, i))
	}
}

func (s *scan) value(l *layout, p unsafe.Pointer) {
	if l.refusal != "" && !l.valueAt(p).IsZero() {
		s.refuse(l.refusal)
		return
	}
	if l.isHandle() {
		s.handle(l, *(*unsafe.Pointer)(p))
		return
	}
	switch l.kind {
	case reflect.String:
		if text := *(*string)(p); len(text) >= longString {
			s.texts = append(s.texts, extent{unsafe.Pointer(unsafe.StringData(text)), byteLayout, len(text)})
		}
	case reflect.Pointer:
		s.reach(l.elem, *(*unsafe.Pointer)(p), 1)
	case reflect.Slice:
		s.reach(l.elem, (*sliceHeader)(p).data, (*sliceHeader)(p).cap)
	case reflect.Array:
		s.values(l.elem, p, l.typ.Len())
	case reflect.Struct:
		if l.hasSentTypes(p) {
			s.refuse("a gob.Encoder that has begun a stream")
		}
		if l.isTime {
			s.refuse(assumeTimes.obstacle())
		}
		outer := s.field
		for _, f := range l.fields {
			if f.kind != fileKind {
				s.field = f.name
			}
			s.values(f.layout, unsafe.Add(p, f.offset), 1)
		}
		s.field = outer
	case reflect.Interface:
		if held, value := s.catalog.unboxed(l, p); held != nil {
			if l.typ == reflect.TypeFor[Hidden]() {
				s.refuse("a value of an unexported interface")
			}
			s.held[held] = true
			s.values(held, value, 1)
		}
	case syncMapKind:
		s.values(s.catalog.listOf(syncMapEntries(p)))
	case reflectedKind:
		parts, obstacle := reflectedParts(p)
		s.refuse(obstacle)
		s.values(s.catalog.listOf(parts))
	}
}

func (s *scan) handle(l *layout, handle unsafe.Pointer) {
	if handle == nil || s.handles[handle] != nil {
		return
	}
	s.handles[handle] = l
	switch l.kind {
	case reflect.Map:
		if !l.key.flat || !l.elem.flat {
			l.entries(handle, func(key, value unsafe.Pointer) {
				s.values(l.key, key, 1)
				s.values(l.elem, value, 1)
			})
		}
	case reflect.Chan:
		if obstacle := (*channel)(handle).obstacle(); obstacle != "" {
			s.refuse(obstacle)
			return
		}
		for element := range (*channel)(handle).queued {
			s.values(l.elem, element, 1)
		}
	case reflect.Func:
		f := s.catalog.describe(l, handle)
		s.refuse(f.obstacle)
		s.functions[f.name] = true
		s.values(s.catalog.listOf(f.arguments))
	case fileKind:
		_, obstacle := s.catalog.describeFile(handle)
		s.refuse(obstacle)
	}
}
