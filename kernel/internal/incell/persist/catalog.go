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

// A Catalog holds what saved values refer to by name: types, functions, and values that every program makes for itself.
type Catalog struct {
	layouts    map[reflect.Type]*layout // one for each type, so layouts can be compared with ==
	named      map[string]*layout       // the first of each name: two types that functions declare may share one
	searched   bool                     // named has all the types that the linker has kept
	typeLayout *layout                  // of what a reflect.Type points to

	shared      map[string]unsafe.Pointer
	sharedNames map[unsafe.Pointer]string // the first name of each
	sharedLater map[string]func()         // adds its name to shared

	makers      map[string]reflect.Value
	makerAt     map[uintptr]string           // by the address of the code that it returns
	functions   map[unsafe.Pointer]*function // by handle, so the scan and the writer see the same arguments
	codeByName  map[string]uintptr           // nil until it is needed
	filesOpened map[unsafe.Pointer]string    // the paths of restored files

	ended      ended
	duplicates map[unsafe.Pointer]unsafe.Pointer // of open files, by their handles; nil until HoldOpen

	// AfterFailure tells Read that a cell which then failed may have written to the group's files.
	AfterFailure bool
}

// NewCatalog returns a Catalog that shares the standard streams and time zones.
func NewCatalog() *Catalog {
	c := &Catalog{
		layouts: map[reflect.Type]*layout{}, named: map[string]*layout{},
		shared: map[string]unsafe.Pointer{}, sharedNames: map[unsafe.Pointer]string{},
		makers: map[string]reflect.Value{}, makerAt: map[uintptr]string{}, functions: map[unsafe.Pointer]*function{},
		sharedLater: map[string]func(){}, filesOpened: map[unsafe.Pointer]string{},
		ended: ended{values: map[unsafe.Pointer]string{}, paths: map[string]string{}},
	}
	c.typeLayout = c.layoutOf(reflect.TypeOf(reflect.TypeFor[int]()).Elem())
	c.Share("local", time.Local)
	c.Share("utc", time.UTC)
	c.Share("stdin", os.Stdin)
	c.Share("stdout", os.Stdout)
	c.Share("stderr", os.Stderr)
	return c
}

// Link makes the type of value known, and all the types that it is made of.
func (c *Catalog) Link(value any) { c.layoutOf(reflect.TypeOf(value)) }

// Share names a pointer, such as io.EOF, that is restored as the next
// program's pointer of that name and not as a copy. Other values are ignored.
func (c *Catalog) Share(name string, value any) {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && !v.IsNil() && v.Type().Elem().Size() > 0 {
		c.Link(value)
		c.shared[name] = v.UnsafePointer()
		if c.sharedNames[v.UnsafePointer()] == "" {
			c.sharedNames[v.UnsafePointer()] = name
		}
	}
}

// IsShared reports whether a pointer has been given a name.
func (c *Catalog) IsShared(p unsafe.Pointer) bool { return c.sharedNames[p] != "" }

// ShareResult is Share for the one pointer that a function always returns.
// The function may be slow, so it is called only when a saved value refers to it, or a pointer of its result's type is met.
func (c *Catalog) ShareResult(name string, function any) {
	f := reflect.ValueOf(function)
	share := sync.OnceFunc(func() { c.Share(name, f.Call(nil)[0].Interface()) })
	if result := f.Type().Out(0); result.Kind() == reflect.Pointer {
		c.layoutOf(result.Elem()).share = share
	}
	c.sharedLater[name] = share
}

func (c *Catalog) sharedPointer(name string) unsafe.Pointer {
	if share := c.sharedLater[name]; share != nil {
		share()
	}
	if spelling, isType := strings.CutPrefix(name, typePrefix); isType && c.find(spelling) != nil {
		c.shareType(c.find(spelling))
	}
	return c.shared[name]
}

const typePrefix = "type "

// shareType lets a reflect.Type be restored as the next program's type of the same name.
func (c *Catalog) shareType(l *layout) { c.Share(typePrefix+l.name, l.typ) }

// find returns the type with a name, or nil. A type that no program can name, such
// as that of errors.New, is found among all those that the linker has kept.
func (c *Catalog) find(name string) *layout {
	if c.named[name] == nil && !c.searched {
		assumeTypelinks.require()
		c.searched = true
		for _, header := range linkedTypes() {
			c.Link(*(*any)(unsafe.Pointer(&header)))
		}
	}
	return c.named[name]
}

// cellPackage is the path that package main has when it is built for its tests.
const cellPackage = "puzzlebook/kernel/cell."

func inMain(name string) string { return strings.ReplaceAll(name, cellPackage, "main.") }

// spell writes a type as Go does, but with each package's whole path.
func spell(t reflect.Type) string {
	if t.PkgPath() != "" {
		return inMain(t.PkgPath() + "." + t.Name())
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + spell(t.Elem())
	case reflect.Slice:
		return "[]" + spell(t.Elem())
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), spell(t.Elem()))
	case reflect.Map:
		return "map[" + spell(t.Key()) + "]" + spell(t.Elem())
	case reflect.Chan:
		return t.ChanDir().String() + " (" + spell(t.Elem()) + ")"
	case reflect.Func:
		return spellFunc(t)
	case reflect.Struct:
		return spellStruct(t)
	}
	return t.String()
}

func spellFunc(t reflect.Type) string {
	var in, out []string
	for param := range t.Ins() {
		in = append(in, spell(param))
	}
	if last := len(in) - 1; t.IsVariadic() {
		in[last] = "..." + strings.TrimPrefix(in[last], "[]")
	}
	for result := range t.Outs() {
		out = append(out, spell(result))
	}
	return "func(" + strings.Join(in, ", ") + ") (" + strings.Join(out, ", ") + ")"
}

func spellStruct(t reflect.Type) string {
	var fields []string
	for f := range t.Fields() {
		text := spell(f.Type)
		if !f.Anonymous {
			text = f.Name + " " + text
		}
		if f.Tag != "" {
			text += fmt.Sprintf(" %q", f.Tag)
		}
		fields = append(fields, text)
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}
