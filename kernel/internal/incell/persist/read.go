package persist

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"
)

// A reader mirrors the writer. It panics at bytes that it cannot use, and Read makes that an error.
// An object's address is final once it is allocated, so a pointer to it can be set before it is filled.
type reader struct {
	catalog *Catalog
	saved   []byte
	next    int // an offset in saved

	savedTypes []savedType
	types      []*layout
	offsets    []int // of each object, and once it is allocated, of its contents
	objects    []object
	marks      map[int]string // of some errors
	pending    []int          // objects that are allocated but not yet filled
}

type savedType struct{ name, shape string }

// Read restores the named variables of a saved group, and returns a pointer to each, and their Snapshot.
// It looks only at what they reach, so the types of the group's other variables may be gone.
func Read(catalog *Catalog, saved []byte, names []string) (variables map[string]any, snapshot *Snapshot, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			variables, snapshot, err = nil, nil, fmt.Errorf("%v", cause)
		}
	}()
	assumeHeaders.require()
	r := &reader{catalog: catalog, saved: saved[:len(saved):len(saved)], marks: map[int]string{}}
	roots := r.index()
	variables = map[string]any{}
	for _, name := range names {
		offset, ok := roots[name]
		if !ok {
			return nil, nil, fmt.Errorf("%s was not saved", name)
		}
		r.next = offset
		variables[name] = reflect.NewAt(r.layout(r.number()).typ, r.pointer()).Interface()
	}
	for i := 0; i < len(r.pending); i++ { // filling one may add more
		r.fill(r.pending[i])
	}
	return variables, newSnapshot(catalog, r.objects), nil
}

func (r *reader) index() (roots map[string]int) {
	end := len(r.saved) - 8
	r.next = int(binary.LittleEndian.Uint64(r.saved[end:]))
	for range r.number() {
		r.savedTypes = append(r.savedTypes, savedType{r.text(), r.text()})
	}
	r.offsets = make([]int, min(r.number(), end))
	for id := range r.offsets {
		r.offsets[id] = r.number()
	}
	roots = map[string]int{}
	for range r.number() {
		name := r.text()
		roots[name] = r.number()
	}
	for range r.number() {
		id := r.number()
		r.marks[id] = r.text()
	}
	if r.next != end {
		panic("its file is damaged")
	}
	r.types = make([]*layout, len(r.savedTypes))
	r.objects = make([]object, len(r.offsets))
	return roots
}

func (r *reader) bytes(n int) []byte {
	r.next += n
	return r.saved[r.next-n : r.next]
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.saved[r.next:])
	if size <= 0 {
		panic("its file is damaged")
	}
	r.next += size
	return int(n)
}

func (r *reader) text() string { return string(r.bytes(r.number())) }

func (r *reader) layout(id int) *layout {
	if r.types[id] == nil {
		saved := r.savedTypes[id]
		l := r.catalog.find(saved.name)
		if l == nil {
			panic("the type " + saved.name + " is not part of this program")
		}
		if l.shape() != saved.shape {
			panic("the type " + saved.name + " has changed")
		}
		r.types[id] = l
	}
	return r.types[id]
}

// object allocates an object when it is first referred to.
func (r *reader) object(id int) unsafe.Pointer {
	if r.objects[id].start == nil {
		resume := r.next
		r.next = r.offsets[id]
		o, filled := r.allocate()
		if message, marked := r.marks[id]; marked {
			filled = o.adopt(message) || filled
		}
		r.objects[id], r.offsets[id] = o, r.next
		if !filled {
			r.pending = append(r.pending, id)
		}
		r.next = resume
	}
	return r.objects[id].start
}

// allocate also fills what cannot lead back to itself but through another object.
func (r *reader) allocate() (o object, filled bool) {
	o.kind = reflect.Kind(r.number())
	typeID := r.number()
	if o.kind == reflect.String {
		o.start = unsafe.Pointer(unsafe.StringData(r.text()))
		return o, true
	}
	o.elem = r.layout(typeID)
	switch l := o.elem; o.kind {
	case reflect.Map:
		o.count = r.number()
		o.start = reflect.MakeMapWithSize(l.typ, o.count).UnsafePointer()
	case reflect.Chan:
		o.start = reflect.MakeChan(bothWays(l), r.number()).UnsafePointer()
	case reflect.Func:
		o.start = r.catalog.remake(l, &function{name: r.text(), arguments: r.list()})
		return o, true
	case fileKind:
		assumeFiles.require()
		var file openFile
		r.values(r.catalog.layoutOf(reflect.TypeOf(file)), unsafe.Pointer(&file), 1)
		isWriter := func(t savedType) bool { return strings.HasSuffix(t.name, ".Writer") }
		o.start = r.catalog.reopen(file, slices.ContainsFunc(r.savedTypes, isWriter))
		return o, true
	default:
		o.count = r.number()
		if o.count == 1 {
			o.start = reflect.New(l.typ).UnsafePointer()
		} else {
			o.start = reflect.MakeSlice(reflect.SliceOf(l.typ), o.count, o.count).UnsafePointer()
		}
		if l.flat {
			r.values(l, o.start, r.number())
			return o, true
		}
	}
	return o, false
}

func (r *reader) fill(id int) {
	r.next = r.offsets[id]
	switch o := r.objects[id]; o.kind {
	case reflect.Map:
		r.entries(o.elem, o.start, o.count)
	case reflect.Chan:
		r.channel(o.elem, o.start)
	default:
		r.values(o.elem, o.start, r.number())
	}
}

func (r *reader) entries(l *layout, handle unsafe.Pointer, count int) {
	m, key, value := l.handleValue(handle), reflect.New(l.key.typ).Elem(), reflect.New(l.elem.typ).Elem()
	keyAt, valueAt := key.Addr().UnsafePointer(), value.Addr().UnsafePointer()
	for range count {
		key.SetZero()
		value.SetZero()
		r.values(l.key, keyAt, 1)
		r.values(l.elem, valueAt, 1)
		m.SetMapIndex(key, value)
	}
}

func (r *reader) list() []any {
	list := make([]any, r.number())
	r.values(r.catalog.listOf(list))
	return list
}

func (r *reader) values(l *layout, start unsafe.Pointer, count int) {
	if l.flat {
		memory := l.bytes(start, count)
		copy(memory, r.bytes(len(memory)))
		return
	}
	for i := range count {
		r.value(l, l.nth(start, i))
	}
}

// value fills zeroed memory.
func (r *reader) value(l *layout, p unsafe.Pointer) {
	if l.isHandle() {
		if n := r.number(); n > 0 {
			*(*unsafe.Pointer)(p) = r.object(n - 1)
		}
		return
	}
	switch l.kind {
	case reflect.String:
		*(*string)(p) = r.string()
	case reflect.Pointer:
		*(*unsafe.Pointer)(p) = r.pointer()
	case reflect.Slice:
		*(*sliceHeader)(p) = sliceHeader{r.pointer(), r.number(), r.number()}
	case reflect.Array:
		r.values(l.elem, p, l.typ.Len())
	case reflect.Struct:
		for _, f := range l.fields {
			r.values(f.layout, unsafe.Add(p, f.offset), 1)
		}
		if l.isTime {
			*(*time.Time)(p) = shifted(*(*time.Time)(p), -clockStart())
		}
	case reflect.Interface:
		if n := r.number(); n > 0 {
			held := r.layout(n - 1)
			box := reflect.New(held.typ)
			r.values(held, box.UnsafePointer(), 1)
			l.valueAt(p).Set(box.Elem())
		}
	case syncMapKind:
		fillSyncMap(p, r.list())
	case reflectedKind:
		fillReflected(p, r.list())
	}
}

func (r *reader) string() string {
	n := r.number()
	if n%2 == 0 {
		return string(r.bytes(n / 2))
	}
	start := unsafe.Add(r.object(r.number()), r.number())
	return unsafe.String((*byte)(start), n/2)
}

func (r *reader) pointer() unsafe.Pointer {
	switch n := r.number(); n {
	case nilPointer:
		return nil
	case emptyPointer:
		return unsafe.Pointer(new(struct{}))
	case sharedPointer:
		name := r.text()
		if r.catalog.sharedPointer(name) == nil {
			panic("it refers to " + name + ", which is gone")
		}
		return r.catalog.shared[name]
	default:
		return unsafe.Add(r.object(n-firstObject), r.number())
	}
}
