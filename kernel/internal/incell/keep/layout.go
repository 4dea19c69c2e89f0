package keep

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"
)

// A layout says where a type keeps its pointers.
type layout struct {
	typ  reflect.Type
	name string
	kind reflect.Kind
	size uintptr
	flat bool // it has none, so its bytes are its value
	// refusal says what the type stands for, if that belongs to one process.
	refusal string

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
	l := &layout{typ: t, name: spell(t), kind: t.Kind(), size: t.Size(), flat: isFlat(t), refusal: refusal(t)}
	c.layouts[t] = l
	if c.named[l.name] == nil {
		c.named[l.name] = l
	}
	switch l.kind {
	case reflect.Map:
		l.key, l.elem = c.layoutOf(t.Key()), c.layoutOf(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		l.elem = c.layoutOf(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if strings.HasPrefix(l.name, "sync/atomic.Pointer[") && f.Type.Kind() == reflect.UnsafePointer {
				f.Type = t.Field(0).Type.Elem() // atomic.Pointer[T] opens with a [0]*T
			}
			l.fields = append(l.fields, field{f.Name, f.Offset, c.layoutOf(f.Type)})
		}
	}
	return l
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
		return true
	}
	return t.Kind() <= reflect.Complex128
}

func refusal(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Func:
		return "a function value"
	case reflect.Chan:
		return "a channel"
	case reflect.UnsafePointer:
		return "an unsafe pointer"
	case reflect.Struct:
		switch t.PkgPath() {
		case "internal/poll":
			return "an open file or connection"
		case "reflect", "internal/abi", "unique", "weak":
			return "a value of package " + t.PkgPath()
		}
		switch t.String() {
		case "os.File":
			return "an open file"
		case "os.Process":
			return "a process"
		case "time.Timer", "time.Ticker":
			return "a timer"
		case "sync.Map", "sync.Pool", "sync.Cond", "runtime.Func":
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
	case reflect.Pointer, reflect.Slice:
		return l.kind.String() + " " + l.elem.name
	}
	return l.kind.String()
}

// valueAt returns a value that may be read and set even if it is an unexported field.
func (l *layout) valueAt(p unsafe.Pointer) reflect.Value { return reflect.NewAt(l.typ, p).Elem() }

func (l *layout) nth(start unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(start, uintptr(i)*l.size)
}

func (l *layout) bytes(start unsafe.Pointer, count int) []byte {
	return unsafe.Slice((*byte)(start), uintptr(count)*l.size)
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

// entries calls f with a copy of each key and value of the map at p.
func (l *layout) entries(p unsafe.Pointer, f func(key, value unsafe.Pointer)) {
	key, value := reflect.New(l.key.typ), reflect.New(l.elem.typ)
	for entry := l.valueAt(p).MapRange(); entry.Next(); {
		key.Elem().SetIterKey(entry)
		value.Elem().SetIterValue(entry)
		f(key.UnsafePointer(), value.UnsafePointer())
	}
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}
