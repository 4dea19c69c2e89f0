package keep

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"reflect"
	"time"
	"unsafe"
)

// A saved group is its objects, then its index, then the index's offset in eight bytes.
type index struct {
	Types   []savedType
	Shared  []string
	Objects []savedObject
	Roots   map[string]savedRoot
}

type savedType struct{ Name, Shape string }

// A savedObject is a region, a map or a long string: something that may be referred to twice.
type savedObject struct {
	Kind                reflect.Kind // Array, Map or String
	Type, Count, Offset int
}

type savedRoot struct{ Type, Offset int }

// A pointer is saved as one of these, or as firstObject plus an object's number and then an offset.
const (
	nilPointer   = iota
	emptyPointer // to no bytes
	sharedPointer
	firstObject
)

// longString is the length from which copies of a string are saved once.
const longString = 64

type writer struct {
	*Group
	out     *bufio.Writer
	written int
	err     error
	scratch [binary.MaxVarintLen64]byte

	index     index
	typeIDs   map[*layout]int
	sharedIDs map[string]int
	objectIDs map[objectKey]int
	objects   []extent
}

type objectKey struct {
	kind  reflect.Kind
	start unsafe.Pointer
	count int
}

// Write saves the group. Its variables must not have changed since [Split].
func (g *Group) Write(out io.Writer) error {
	w := &writer{
		Group: g, out: bufio.NewWriterSize(out, 64<<10), index: index{Shared: g.Shared, Roots: map[string]savedRoot{}},
		typeIDs: map[*layout]int{}, sharedIDs: map[string]int{}, objectIDs: map[objectKey]int{},
	}
	for i, name := range g.Shared {
		w.sharedIDs[name] = i
	}
	for name, root := range g.roots {
		l := g.catalog.layoutOf(root.Type().Elem())
		w.index.Roots[name] = savedRoot{w.typeID(l), w.written}
		w.pointer(root.UnsafePointer(), l.size == 0)
	}
	for id := 0; id < len(w.objects); id++ {
		w.object(id)
	}
	w.err = errors.Join(w.err, gob.NewEncoder(w.out).Encode(w.index))
	w.bytes(binary.LittleEndian.AppendUint64(nil, uint64(w.written)))
	return errors.Join(w.err, w.out.Flush())
}

func (w *writer) bytes(data []byte) {
	_, _ = w.out.Write(data) // Flush reports any error
	w.written += len(data)
}

func (w *writer) number(n int) { w.bytes(binary.AppendUvarint(w.scratch[:0], uint64(n))) }

func (w *writer) typeID(l *layout) int {
	id, known := w.typeIDs[l]
	if !known {
		id = len(w.index.Types)
		w.typeIDs[l], w.index.Types = id, append(w.index.Types, savedType{l.name, l.shape()})
	}
	return id
}

// objectID numbers an object, which is written in its turn.
func (w *writer) objectID(kind reflect.Kind, e extent) int {
	key := objectKey{kind, e.start, e.count}
	id, known := w.objectIDs[key]
	if !known {
		id = len(w.objects)
		w.objectIDs[key], w.objects = id, append(w.objects, e)
		w.index.Objects = append(w.index.Objects, savedObject{Kind: kind, Type: w.typeID(e.elem), Count: e.count})
	}
	return id
}

func (w *writer) object(id int) {
	w.index.Objects[id].Offset = w.written
	switch e := w.objects[id]; w.index.Objects[id].Kind {
	case reflect.String:
		w.bytes(unsafe.Slice((*byte)(e.start), e.count))
	case reflect.Map:
		e.elem.entries(unsafe.Pointer(&e.start), func(key, value unsafe.Pointer) {
			w.values(e.elem.key, key, 1)
			w.values(e.elem.elem, value, 1)
		})
	default:
		w.values(e.elem, e.start, e.count)
	}
}

func (w *writer) values(l *layout, start unsafe.Pointer, count int) {
	if l.flat {
		w.bytes(l.bytes(start, count))
		return
	}
	for i := range count {
		w.value(l, l.nth(start, i))
	}
}

// value writes nothing for a function, a channel or an unsafe pointer, which the scan found to be nil.
func (w *writer) value(l *layout, p unsafe.Pointer) {
	switch l.kind {
	case reflect.String:
		text := *(*string)(p)
		if w.number(len(text)); len(text) < longString {
			w.bytes(unsafe.Slice(unsafe.StringData(text), len(text)))
		} else {
			w.number(w.objectID(reflect.String, extent{unsafe.Pointer(unsafe.StringData(text)), l, len(text)}))
		}
	case reflect.Pointer:
		w.pointer(*(*unsafe.Pointer)(p), l.elem.size == 0)
	case reflect.Slice:
		slice := (*sliceHeader)(p)
		w.pointer(slice.data, slice.cap == 0 || l.elem.size == 0)
		w.number(slice.len)
		w.number(slice.cap)
	case reflect.Array:
		w.values(l.elem, p, l.typ.Len())
	case reflect.Struct:
		if l.typ == reflect.TypeFor[time.Time]() {
			p = unsafe.Pointer(new((*time.Time)(p).Round(0))) // the monotonic clock starts anew in each program
		}
		for _, f := range l.fields {
			w.values(f.layout, unsafe.Add(p, f.offset), 1)
		}
	case reflect.Interface:
		if held, value := w.catalog.unboxed(l, p); held == nil {
			w.number(0)
		} else {
			w.number(1 + w.typeID(held))
			w.values(held, value, 1)
		}
	case reflect.Map:
		if m := *(*unsafe.Pointer)(p); m == nil {
			w.number(0)
		} else {
			w.number(1 + w.objectID(reflect.Map, extent{m, l, l.valueAt(p).Len()}))
		}
	}
}

func (w *writer) pointer(p unsafe.Pointer, empty bool) {
	switch name := w.catalog.sharedNames[p]; {
	case p == nil:
		w.number(nilPointer)
	case empty:
		w.number(emptyPointer)
	case name != "":
		w.number(sharedPointer)
		w.number(w.sharedIDs[name])
	default:
		i := regionAt(w.regions, p)
		if i < 0 {
			w.err = errors.New("a goroutine was still changing it")
			return
		}
		w.number(firstObject + w.objectID(reflect.Array, w.regions[i]))
		w.number(int(uintptr(p) - w.regions[i].address()))
	}
}
