package keep

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"reflect"
	"unsafe"
)

type reader struct {
	catalog *Catalog
	saved   []byte
	next    []byte
	index   index

	types   []*layout
	objects []unsafe.Pointer
	pending []int // objects that are allocated but not yet filled
}

// Read restores the named variables of a saved group, and returns a pointer to each.
// It looks only at what they reach, so the types of the group's other variables may be gone.
func Read(catalog *Catalog, saved []byte, names []string) (variables map[string]any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			variables, err = nil, fmt.Errorf("%v", cause)
		}
	}()
	r := &reader{catalog: catalog, saved: saved}
	indexStart := binary.LittleEndian.Uint64(saved[len(saved)-8:])
	if err := gob.NewDecoder(bytes.NewReader(saved[indexStart:])).Decode(&r.index); err != nil {
		return nil, err
	}
	r.types, r.objects = make([]*layout, len(r.index.Types)), make([]unsafe.Pointer, len(r.index.Objects))

	variables = map[string]any{}
	for _, name := range names {
		root, ok := r.index.Roots[name]
		if !ok {
			return nil, fmt.Errorf("%s was not saved", name)
		}
		r.next = saved[root.Offset:]
		variables[name] = reflect.NewAt(r.layout(root.Type).typ, r.pointer()).Interface()
	}
	for len(r.pending) > 0 {
		id := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		r.fill(id)
	}
	return variables, nil
}

func (r *reader) bytes(n int) []byte {
	data := r.next[:n]
	r.next = r.next[n:]
	return data
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.next)
	r.next = r.next[size:]
	return int(n)
}

func (r *reader) layout(id int) *layout {
	if r.types[id] == nil {
		saved := r.index.Types[id]
		l := r.catalog.find(saved.Name)
		if l == nil {
			panic("the type " + saved.Name + " is not part of this program")
		}
		if l.shape() != saved.Shape {
			panic("the type " + saved.Name + " has changed")
		}
		r.types[id] = l
	}
	return r.types[id]
}

// object allocates an object when it is first referred to. Only a string is filled at once, as it may be a map's key.
func (r *reader) object(id int) unsafe.Pointer {
	if r.objects[id] != nil {
		return r.objects[id]
	}
	switch saved := r.index.Objects[id]; {
	case saved.Kind == reflect.String:
		r.objects[id] = unsafe.Pointer(unsafe.StringData(string(r.saved[saved.Offset:][:saved.Count])))
		return r.objects[id]
	case saved.Kind == reflect.Map:
		r.objects[id] = reflect.MakeMapWithSize(r.layout(saved.Type).typ, saved.Count).UnsafePointer()
	case saved.Count == 1:
		r.objects[id] = reflect.New(r.layout(saved.Type).typ).UnsafePointer()
	default:
		r.objects[id] = reflect.MakeSlice(reflect.SliceOf(r.layout(saved.Type).typ), saved.Count, saved.Count).UnsafePointer()
	}
	r.pending = append(r.pending, id)
	return r.objects[id]
}

func (r *reader) fill(id int) {
	saved := r.index.Objects[id]
	l := r.layout(saved.Type)
	r.next = r.saved[saved.Offset:]
	if saved.Kind != reflect.Map {
		r.values(l, r.objects[id], saved.Count)
		return
	}
	m, key, value := l.valueAt(unsafe.Pointer(&r.objects[id])), reflect.New(l.key.typ), reflect.New(l.elem.typ)
	for range saved.Count {
		key.Elem().SetZero()
		value.Elem().SetZero()
		r.values(l.key, key.UnsafePointer(), 1)
		r.values(l.elem, value.UnsafePointer(), 1)
		m.SetMapIndex(key.Elem(), value.Elem())
	}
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

// value fills zeroed memory. It mirrors writer.value.
func (r *reader) value(l *layout, p unsafe.Pointer) {
	switch l.kind {
	case reflect.String:
		if length := r.number(); length < longString {
			*(*string)(p) = string(r.bytes(length))
		} else {
			*(*string)(p) = unsafe.String((*byte)(r.object(r.number())), length)
		}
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
	case reflect.Interface:
		if n := r.number(); n > 0 {
			held := r.layout(n - 1)
			box := reflect.New(held.typ)
			r.values(held, box.UnsafePointer(), 1)
			l.valueAt(p).Set(box.Elem())
		}
	case reflect.Map:
		if n := r.number(); n > 0 {
			*(*unsafe.Pointer)(p) = r.object(n - 1)
		}
	}
}

func (r *reader) pointer() unsafe.Pointer {
	switch n := r.number(); n {
	case nilPointer:
		return nil
	case emptyPointer:
		return unsafe.Pointer(new(struct{}))
	case sharedPointer:
		name := r.index.Shared[r.number()]
		if r.catalog.shared[name] == nil {
			panic("it refers to " + name + ", which is gone")
		}
		return r.catalog.shared[name]
	default:
		return unsafe.Add(r.object(n-firstObject), r.number())
	}
}
