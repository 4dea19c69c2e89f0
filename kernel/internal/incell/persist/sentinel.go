package persist

// A library may compare an error with one in an unexported variable, as html/template does with "template escaped
// correctly". No cell can name that variable, so this file looks for it, as a conservative garbage collector would.
//
// A variable of type error is two words: the method table of the value's type, and a pointer. So the package-level
// variables that hold a *T are found by searching the program's data for the table of *T. Such an error is saved
// like any other, and marked with its message. It is restored as the next program's error of that type and message,
// if there is just one, and otherwise as a copy that keeps the mark.
//
// The kernel gives the variables of modules to [Catalog.Share], by go:linkname, which tells apart two with one message.
// The linker forbids that for the standard library, so this search is what serves there.

import (
	"reflect"
	"runtime/debug"
	"unsafe"
)

type sentinel struct {
	message  string
	variable unsafe.Pointer // nil for a copy
}

// libraryError returns a nil error of the type *T, if T is a library's and that is an error.
func libraryError(t reflect.Type) error {
	if path := t.PkgPath(); path == "" || path == "main" {
		return nil
	}
	model, _ := reflect.Zero(reflect.PointerTo(t)).Interface().(error)
	return model
}

// sentinels returns the errors that point to a type, by their pointers.
func (l *layout) sentinels() map[unsafe.Pointer]sentinel {
	if l.errors == nil {
		l.errors = map[unsafe.Pointer]sentinel{}
		if model := libraryError(l.typ); model != nil && assumeSections.holds() {
			l.findSentinels((*interfaceHeader)(unsafe.Pointer(&model)).typ)
		}
	}
	return l.errors
}

//go:nocheckptr
//go:norace
func (l *layout) findSentinels(table unsafe.Pointer) {
	const word = unsafe.Sizeof(table)
	for _, s := range variableSections() {
		for p := s.start; s.has(uintptr(p) + word); p = unsafe.Add(p, word) {
			if *(*uintptr)(p) != uintptr(table) {
				continue
			}
			if message := messageAt(p); message != "" {
				l.errors[(*interfaceHeader)(p).data] = sentinel{message, p}
			}
		}
	}
}

// messageAt returns "" for two words that are not an error after all, as in the
// runtime's list of all method tables, where the second is nil or another table.
//
//go:nocheckptr
//go:norace
func messageAt(variable unsafe.Pointer) (message string) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }()
	if isMethodTable((*interfaceHeader)(variable).data) {
		return ""
	}
	return (*(*error)(variable)).Error()
}

// marks returns, by their numbers, the messages of those objects that a library's variable holds.
func (w *writer) marks() map[int]string {
	messages := map[int]string{}
	for id, o := range w.objects {
		if o.kind != reflect.Array || o.count != 1 {
			continue
		}
		if s, found := o.elem.sentinels()[o.start]; found && regionAt(w.regions, s.variable) < 0 { // or it is the notebook's
			messages[id] = s.message
		}
	}
	return messages
}

// sentinelWith returns the one error of a type that has a message, or nil.
func (l *layout) sentinelWith(message string) (found unsafe.Pointer) {
	for p, s := range l.sentinels() {
		if s.message != message {
			continue
		}
		if found != nil {
			return nil
		}
		found = p
	}
	return found
}

// adopt has a newly allocated error give way to the library's own, or else keep its mark. It reports whether it gave way.
func (o *object) adopt(message string) bool {
	assumeSections.require()
	if own := o.elem.sentinelWith(message); own != nil {
		o.start = own
		return true
	}
	o.elem.sentinels()[o.start] = sentinel{message: message}
	return false
}
