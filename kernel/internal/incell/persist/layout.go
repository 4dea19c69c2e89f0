package persist

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"sync"
	"time"
	"unsafe"
)

// Kinds of our own, for types that are not saved field by field.
const (
	fileKind      = reflect.UnsafePointer + 1 + iota // the pointer inside an os.File
	syncMapKind                                      // sync.Map
	reflectedKind                                    // reflect.Value
)

// A layout says where a type keeps its pointers. The scan, the writer, the reader and the snapshot
// each walk values by it, so a new kind needs a case in all four.
type layout struct {
	typ    reflect.Type
	name   string
	kind   reflect.Kind
	size   uintptr
	flat   bool // it has none, so its bytes are its value
	isTime bool // it is time.Time, or is declared as one
	// refusal says what the type stands for, if that belongs to one process.
	refusal string
	share   func()                      // if not nil, it shares a pointer to the type
	errors  map[unsafe.Pointer]sentinel // nil until they are looked for

	elem, key *layout
	fields    []field
}

type field struct {
	name   string
	offset uintptr
	*layout
}

func (c *Catalog) layoutOf(t reflect.Type) *layout {
	if l := c.layouts[t]; l != nil {
		return l
	}
	l := &layout{typ: t, name: spell(t), kind: kindOf(t), size: t.Size(), flat: isFlat(t), refusal: refusal(t)}
	c.layouts[t] = l
	if c.named[l.name] == nil {
		c.named[l.name] = l
	}
	switch l.kind {
	case reflect.Map:
		l.key, l.elem = c.layoutOf(t.Key()), c.layoutOf(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		l.elem = c.layoutOf(t.Elem())
	case reflect.Struct:
		l.isTime = t.ConvertibleTo(reflect.TypeFor[time.Time]())
		for f := range t.Fields() {
			if only := onlyField[l.name]; only != "" && f.Name != only {
				continue
			}
			if f.Type.Kind() == reflect.UnsafePointer && isAtomicPointer(l) {
				f.Type = t.Field(0).Type.Elem()
			}
			l.fields = append(l.fields, field{f.Name, f.Offset, c.layoutOf(f.Type)})
		}
	}
	return l
}

// isAtomicPointer reports whether a struct is an atomic.Pointer[T] that opens with a [0]*T.
// On a Go where it does not, its unsafe pointer is refused like any other.
func isAtomicPointer(l *layout) bool {
	first := l.typ.Field(0).Type
	return strings.HasPrefix(l.name, "sync/atomic.Pointer[") && first.Kind() == reflect.Array && first.Elem().Kind() == reflect.Pointer
}

// onlyField names all that is saved of some types. A pool may forget its items, and those who wait on a Cond end with their cell.
var onlyField = map[string]string{"sync.Pool": "New", "sync.Cond": "L"}

func kindOf(t reflect.Type) reflect.Kind {
	switch {
	case t == reflect.TypeFor[os.File]().Field(0).Type && assumeFiles.holds():
		return fileKind
	case t == reflect.TypeFor[sync.Map]():
		return syncMapKind
	case t == reflect.TypeFor[reflect.Value]():
		return reflectedKind
	}
	return t.Kind()
}

// isHandle reports whether a value is one word, which points to something that only the runtime may look into.
func (l *layout) isHandle() bool {
	return l.kind == reflect.Map || l.kind == reflect.Chan || l.kind == reflect.Func || l.kind == fileKind
}

func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() == 0 || isFlat(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if !isFlat(f.Type) {
				return false
			}
		}
		return refusal(t) == "" // or the scan would pass over it
	}
	return t.Kind() <= reflect.Complex128
}

func refusal(t reflect.Type) string {
	switch kindOf(t) {
	case reflect.UnsafePointer:
		return "an unsafe pointer"
	case reflect.Pointer:
		if t.PkgPath() == "log/slog" { // it stands for a whole string or slice, whose length is elsewhere
			return "a slog.Value"
		}
	case reflect.Struct:
		switch t.PkgPath() {
		case "internal/poll":
			return "a connection"
		case "reflect", "internal/abi", "unique", "weak":
			return "a value of package " + t.PkgPath()
		}
		switch t.String() {
		case "os.File":
			return assumeFiles.obstacle()
		case "os.Process":
			return "a process"
		case "time.Timer", "time.Ticker":
			return "a timer"
		case "runtime.Func", "maphash.Seed":
			return "a " + t.String()
		}
	}
	return ""
}

// shape changes whenever the meaning of the type's bytes does.
func (l *layout) shape() string {
	switch l.kind {
	case reflect.Struct:
		var text strings.Builder
		for _, f := range l.fields {
			fmt.Fprintf(&text, "%s %s;", f.name, f.shape())
		}
		return "{" + text.String() + "}"
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", l.typ.Len(), l.elem.shape())
	case reflect.Map:
		return "map " + l.key.name + " " + l.elem.name
	case reflect.Pointer, reflect.Slice, reflect.Chan:
		return l.kind.String() + " " + l.elem.name
	}
	return l.typ.Kind().String()
}

// valueAt returns a value that may be read and set even if it is an unexported field.
func (l *layout) valueAt(p unsafe.Pointer) reflect.Value { return reflect.NewAt(l.typ, p).Elem() }

func (l *layout) nth(start unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(start, uintptr(i)*l.size)
}

func (l *layout) bytes(start unsafe.Pointer, count int) []byte {
	return unsafe.Slice((*byte)(start), uintptr(count)*l.size)
}

var zeros [4096]byte

// used returns how many values of a run are left without the pages of zeros at its end, such as a slice's spare capacity.
func (l *layout) used(start unsafe.Pointer, count int) int {
	memory := l.bytes(start, count)
	for len(memory) > len(zeros) && string(memory[len(memory)-len(zeros):]) == string(zeros[:]) {
		memory = memory[:len(memory)-len(zeros)]
	}
	return (len(memory) + int(l.size) - 1) / int(l.size)
}

// hasSentTypes reports whether the value at p is a gob.Encoder that has numbered a type. Its package numbers them for one process.
func (l *layout) hasSentTypes(p unsafe.Pointer) bool {
	if l.name != "encoding/gob.Encoder" {
		return false
	}
	sent := l.valueAt(p).FieldByName("sent")
	return sent.Kind() != reflect.Map || sent.Len() > 0
}

// unboxed returns a copy of the value in the interface at p, or nil.
func (c *Catalog) unboxed(l *layout, p unsafe.Pointer) (*layout, unsafe.Pointer) {
	held := l.valueAt(p).Elem()
	if !held.IsValid() {
		return nil, nil
	}
	box := reflect.New(held.Type())
	box.Elem().Set(held)
	return c.layoutOf(held.Type()), box.UnsafePointer()
}

// handleValue returns the map, channel or function that a handle stands for.
func (l *layout) handleValue(handle unsafe.Pointer) reflect.Value {
	return l.valueAt(unsafe.Pointer(&handle))
}

// entries calls f with a copy of each key and value of a map.
func (l *layout) entries(handle unsafe.Pointer, f func(key, value unsafe.Pointer)) {
	key, value := reflect.New(l.key.typ).Elem(), reflect.New(l.elem.typ).Elem()
	keyAt, valueAt := key.Addr().UnsafePointer(), value.Addr().UnsafePointer()
	for entry := l.handleValue(handle).MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		f(keyAt, valueAt)
	}
}

// listOf gives a list of interfaces the form that the scan and the writer take.
func (c *Catalog) listOf(list []any) (*layout, unsafe.Pointer, int) {
	return c.layoutOf(reflect.TypeFor[any]()), unsafe.Pointer(unsafe.SliceData(list)), len(list)
}
