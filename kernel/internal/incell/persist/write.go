package persist

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// A saved group is its objects, then its index, then the index's offset in eight bytes.
// The index lists the types, the objects, the variables and the marks of errors. Numbers are varints.

// An object is something that may be referred to twice: a region (of kind Array),
// the bytes of long strings (String), a map, a channel, a function or a file.
type object struct {
	kind reflect.Kind
	extent
}

// A pointer is saved as one of these, or as firstObject plus an object's number and then an offset.
const (
	nilPointer   = iota
	emptyPointer // to no bytes
	sharedPointer
	firstObject
)

// longString is the length from which strings that overlap are saved once.
const longString = 64

// ErrChanging is the error of a group whose variables changed while it was written.
var ErrChanging = errors.New("a goroutine was still changing it")

type writer struct {
	*Group
	out     *bufio.Writer
	written int
	err     error
	scratch [binary.MaxVarintLen64]byte

	texts     []extent // in order of address
	types     []*layout
	typeIDs   map[*layout]int
	objects   []object
	objectIDs map[objectKey]int
}

type objectKey struct {
	kind  reflect.Kind
	start unsafe.Pointer
}

// Write saves the group. Its variables must not have changed since [Split].
func (g *Group) Write(out io.Writer) error {
	w := &writer{Group: g, out: bufio.NewWriterSize(out, 64<<10), typeIDs: map[*layout]int{}, objectIDs: map[objectKey]int{}}
	for _, s := range g.scans {
		w.texts = append(w.texts, s.texts...)
	}
	w.texts = merge(w.texts)

	var rootOffsets, objectOffsets []int
	for _, s := range g.scans {
		rootOffsets = append(rootOffsets, w.written)
		w.number(w.typeID(s.root.elem))
		w.pointer(s.root.start, s.root.elem.size == 0)
	}
	for id := 0; id < len(w.objects); id++ { // writing one may add more
		objectOffsets = append(objectOffsets, w.written)
		w.object(w.objects[id])
	}
	w.index(rootOffsets, objectOffsets)
	return errors.Join(w.err, w.out.Flush())
}

func (w *writer) index(rootOffsets, objectOffsets []int) {
	start := w.written
	w.number(len(w.types))
	for _, l := range w.types {
		w.text(l.name)
		w.text(l.shape())
	}
	w.number(len(objectOffsets))
	for _, offset := range objectOffsets {
		w.number(offset)
	}
	w.number(len(rootOffsets))
	for i, offset := range rootOffsets {
		w.text(w.scans[i].name)
		w.number(offset)
	}
	marks := w.marks()
	w.number(len(marks))
	for id, message := range marks {
		w.number(id)
		w.text(message)
	}
	w.bytes(binary.LittleEndian.AppendUint64(nil, uint64(start)))
}

func (w *writer) bytes(data []byte) {
	_, _ = w.out.Write(data) // Flush reports any error
	w.written += len(data)
}

func (w *writer) number(n int) { w.bytes(binary.AppendUvarint(w.scratch[:0], uint64(n))) }

func (w *writer) text(text string) {
	w.number(len(text))
	w.bytes(unsafe.Slice(unsafe.StringData(text), len(text)))
}

func (w *writer) typeID(l *layout) int {
	id, known := w.typeIDs[l]
	if !known {
		id = len(w.types)
		w.typeIDs[l] = id
		w.types = append(w.types, l)
	}
	return id
}

// objectID numbers an object, which is written in its turn.
func (w *writer) objectID(o object) int {
	key := objectKey{o.kind, o.start}
	id, known := w.objectIDs[key]
	if !known {
		id = len(w.objects)
		w.objectIDs[key] = id
		w.objects = append(w.objects, o)
	}
	return id
}

// object writes a kind, a type, what it takes to allocate the object, and then its contents.
func (w *writer) object(o object) {
	w.number(int(o.kind))
	w.number(w.typeID(o.elem))
	switch l := o.elem; o.kind {
	case reflect.Map:
		w.number(l.handleValue(o.start).Len())
		l.entries(o.start, func(key, value unsafe.Pointer) {
			w.values(l.key, key, 1)
			w.values(l.elem, value, 1)
		})
	case reflect.Chan:
		w.channel(l, (*channel)(o.start))
	case reflect.Func:
		f := w.catalog.describe(l, o.start)
		w.text(f.name)
		w.list(f.arguments)
	case fileKind:
		file, _ := w.catalog.describeFile(o.start) // the scan found no obstacle
		w.values(w.catalog.layoutOf(reflect.TypeOf(file)), unsafe.Pointer(&file), 1)
	case reflect.String:
		w.text(unsafe.String((*byte)(o.start), o.count))
	default:
		used := l.used(o.start, o.count)
		w.number(o.count)
		w.number(used)
		w.values(l, o.start, used)
	}
}

func (w *writer) list(list []any) {
	w.number(len(list))
	w.values(w.catalog.listOf(list))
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

// value writes nothing for an unsafe pointer, which the scan found to be nil.
func (w *writer) value(l *layout, p unsafe.Pointer) {
	if l.isHandle() {
		w.handle(l, *(*unsafe.Pointer)(p))
		return
	}
	switch l.kind {
	case reflect.String:
		w.string(*(*string)(p))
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
		if l.isTime {
			p = unsafe.Pointer(new(shifted(*(*time.Time)(p), clockStart())))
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
	case syncMapKind:
		w.list(syncMapEntries(p))
	case reflectedKind:
		parts, _ := reflectedParts(p) // the scan found no obstacle
		w.list(parts)
	}
}

func (w *writer) handle(l *layout, handle unsafe.Pointer) {
	if handle == nil {
		w.number(0)
		return
	}
	w.number(1 + w.objectID(object{l.kind, extent{handle, l, 1}}))
}

// string writes a short string in place. So it does a long one that the scan has not seen, such as a file's path.
func (w *writer) string(text string) {
	start := unsafe.Pointer(unsafe.StringData(text))
	if len(text) >= longString { // the low bit of the length tells the two forms apart
		if i := regionAt(w.texts, start); i >= 0 && uintptr(start)+uintptr(len(text)) <= w.texts[i].end() {
			w.number(2*len(text) + 1)
			w.number(w.objectID(object{reflect.String, w.texts[i]}))
			w.number(int(uintptr(start) - w.texts[i].address()))
			return
		}
	}
	w.number(2 * len(text))
	w.bytes(unsafe.Slice((*byte)(start), len(text)))
}

func (w *writer) pointer(p unsafe.Pointer, empty bool) {
	switch name := w.catalog.sharedNames[p]; {
	case p == nil:
		w.number(nilPointer)
	case empty:
		w.number(emptyPointer)
	case name != "" && slices.Contains(w.Shared, name):
		w.number(sharedPointer)
		w.text(name)
	default:
		i := regionAt(w.regions, p)
		if i < 0 { // the scan put every pointer in a region, so this one is newer
			w.err = ErrChanging
			return
		}
		w.number(firstObject + w.objectID(object{reflect.Array, w.regions[i]}))
		w.number(int(uintptr(p) - w.regions[i].address()))
	}
}
