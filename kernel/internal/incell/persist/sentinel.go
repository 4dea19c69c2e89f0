package persist

// A library may compare an error with one in an unexported variable, as html/template does with "template escaped
// correctly". No cell can name that variable, so this file looks for it, as a conservative garbage collector would.
//
// A variable of type error is two words: the method table of the value's type, and a pointer. So the package-level
// variables that hold a *T are found by searching the program's data for the table of *T. Such an error is saved
// like any other, and marked with its message. It is restored as the next program's error of that type and message,
// if there is just one, and otherwise as a copy that keeps the mark.

import (
	"reflect"
	"runtime/debug"
	"unsafe"
)

// The linker puts all variables that may hold pointers between those without any that have a value, and those that are zero.
var beforeVariables, afterVariables uintptr = 1, 0

type sentinel struct {
	message  string
	variable unsafe.Pointer // nil for a copy
}

// sentinels returns the errors that point to a type, by their pointers.
func (l *layout) sentinels() map[unsafe.Pointer]sentinel {
	if l.errors == nil {
		l.errors = map[unsafe.Pointer]sentinel{}
		if path := l.typ.PkgPath(); path != "" && path != "main" {
			l.findSentinels()
		}
	}
	return l.errors
}

//go:nocheckptr
func (l *layout) findSentinels() {
	model, isError := reflect.Zero(reflect.PointerTo(l.typ)).Interface().(error)
	if !isError {
		return
	}
	table := *(*uintptr)(unsafe.Pointer(&model))
	start, end := unsafe.Pointer(&beforeVariables), unsafe.Pointer(&afterVariables)
	for p := start; uintptr(p) < uintptr(end); p = unsafe.Add(p, unsafe.Sizeof(table)) {
		if *(*uintptr)(p) != table {
			continue
		}
		if message := messageAt(p); message != "" {
			l.errors[(*[2]unsafe.Pointer)(p)[1]] = sentinel{message, p}
		}
	}
}

// messageAt returns "" for two words that are not an error after all. The runtime has a list of all method tables,
// in which the second word is nil or another table, and a table opens with two pointers to constant data.
//
//go:nocheckptr
func messageAt(variable unsafe.Pointer) (message string) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }()
	if head := *(*[2]*[2]uintptr)(variable)[1]; isConstant(head[0]) && isConstant(head[1]) {
		return ""
	}
	return (*(*error)(variable)).Error()
}

func isConstant(address uintptr) bool {
	variables := uintptr(unsafe.Pointer(&beforeVariables))
	return address > 1<<16 && address < variables && variables-address < programSize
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
	if own := o.elem.sentinelWith(message); own != nil {
		o.start = own
		return true
	}
	o.elem.sentinels()[o.start] = sentinel{message: message}
	return false
}
