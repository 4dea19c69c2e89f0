package persist

import (
	"path"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"unsafe"

	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/manifest"
)

// A function value is saved as a name and arguments. The next program has a maker under that name,
// and calls it with the arguments to get the value back. The usual name is defunctionalisation.
//
//	value                          arguments   maker
//	strings.ToUpper                none        func() any { return strings.ToUpper }
//	game.Play                      game        func(r *pousse.Game) any { return r.Play }
//	func() int { n++; return n }   &n          func(n *int) any { return func() int { *n++; return *n } }
//
// Go cannot say what a closure has captured, so the closure must. The kernel starts a literal with
//
//	if persist.Inspecting() { persist.ReportCaptures(name, "v", &n) }
//
// and marks it by its file's name, so that no other function is ever called to ask it.
// Two closures that share n both answer with its address, and so share it again.
type function struct {
	name      string
	arguments []any
	obstacle  string
}

// inspections counts those in progress. They nest if a literal's captures are restored while it is inspected.
var inspections atomic.Int32

// Inspecting reports whether some goroutine is asking a literal what it has captured.
// Every call of a literal tests it, so it must stay one inlined load.
func Inspecting() bool { return inspections.Load() != 0 }

// ReportCaptures ends the literal that is being inspected, by a panic. In any other goroutine it returns.
// Each pointer has a letter in roles: v for a variable, c for a copy of one that never changes,
// and t for a nil pointer to one of the type arguments of the function around the literal.
//
//go:noinline
func ReportCaptures(name string, roles string, pointers ...any) {
	if !IsInspector() {
		return
	}
	// The compiler must not see the pointers escape, or it would put on the heap what a closure that
	// is never saved has captured. One that is saved has escaped, with all but these copies.
	hidden := uintptr(unsafe.Pointer(&pointers))
	f := &function{name: name}
	for i, pointer := range **(**[]any)(unsafe.Pointer(&hidden)) {
		switch variable := reflect.ValueOf(pointer); roles[i] {
		case 'v':
			f.arguments = append(f.arguments, pointer)
		case 'c':
			onHeap := reflect.New(variable.Type().Elem())
			onHeap.Elem().Set(variable.Elem())
			f.arguments = append(f.arguments, onHeap.Interface())
		case 't':
			f.name += "\n" + spell(variable.Type().Elem())
		}
	}
	panic(f)
}

// IsInspector reports whether the calling goroutine is the one that is inspecting a literal.
func IsInspector() bool {
	if !Inspecting() {
		return false
	}
	var callers [16]uintptr
	for _, pc := range callers[:runtime.Callers(2, callers[:])] {
		if f := runtime.FuncForPC(pc - 1); f != nil && strings.HasSuffix(f.Name(), "/persist.inspect") {
			return true
		}
	}
	return false
}

// inspect calls a literal for its captures. IsInspector finds it in the stack by name.
//
//go:noinline
func inspect(literal reflect.Value) (answer *function) {
	inspections.Add(1)
	defer func() {
		inspections.Add(-1)
		if answer, _ = recover().(*function); answer == nil {
			answer = &function{obstacle: "a function that uses a value which is gone"}
		}
	}()
	var zeros []reflect.Value
	for param := range literal.Type().Ins() {
		zeros = append(zeros, reflect.Zero(param))
	}
	if literal.Type().IsVariadic() {
		zeros = zeros[:len(zeros)-1]
	}
	literal.Call(zeros)
	return nil
}

// Make gives the catalog the maker of a function.
func (c *Catalog) Make(name string, maker any) {
	m := reflect.ValueOf(maker)
	c.makers[name] = m
	var zeros []reflect.Value
	for param := range m.Type().Ins() {
		c.layoutOf(param)
		zeros = append(zeros, reflect.Zero(param))
	}
	// The code's own name does not tell one instance of a generic function from another, but its address does.
	bindsInterface := len(zeros) > 0 && zeros[0].Kind() == reflect.Interface
	if !strings.HasPrefix(name, manifest.LiteralPrefix) && !bindsInterface {
		c.makerAt[m.Call(zeros)[0].Elem().Pointer()] = name
	}
}

func (c *Catalog) describe(l *layout, handle unsafe.Pointer) *function {
	if c.functions[handle] == nil {
		c.functions[handle] = c.examine(l, handle)
	}
	return c.functions[handle]
}

func (c *Catalog) examine(l *layout, handle unsafe.Pointer) *function {
	if obstacle := assumeFunctions.obstacle(); obstacle != "" {
		return &function{obstacle: obstacle}
	}
	code := codeOf(handle)
	file, _ := code.FileLine(code.Entry())
	inCell := generated.IsFile(file)
	if inCell && path.Base(path.Dir(file)) == manifest.LiteralFolder {
		return inspect(l.handleValue(handle))
	}
	name, known := c.makerAt[code.Entry()]
	if !known {
		name = inMain(code.Name())
	}
	if method, bound := strings.CutSuffix(name, "-fm"); bound && c.makers[manifest.MethodPrefix+method].IsValid() {
		name, known = manifest.MethodPrefix+method, true
	}
	declared, inNotebook := strings.CutPrefix(name, "main.")
	isNotebooksNamed := inNotebook && !strings.ContainsAny(declared, ".-[") // no literal, method or generic instance
	capturesNothing := isConstant(uintptr(handle))
	isLibrarysPlain := !inNotebook && capturesNothing && !strings.Contains(name, "[")
	switch {
	case known && strings.HasPrefix(name, manifest.MethodPrefix):
		return &function{name: name, arguments: []any{receiverOf(handle, c.makers[name].Type().In(0))}}
	case known, isNotebooksNamed, isLibrarysPlain:
		return &function{name: name}
	case inCell:
		return &function{obstacle: "a function literal that uses a type which later cells cannot name"}
	}
	return &function{obstacle: "a closure made inside a library"}
}

// remake returns a function's handle. One whose code is gone fails only when it is called.
func (c *Catalog) remake(l *layout, f *function) unsafe.Pointer {
	assumeFunctions.require()
	made := c.callMaker(f)
	if !made.IsValid() && !strings.HasPrefix(f.name, "main.") {
		if code := c.findCode(f.name); code != 0 {
			handle := unsafe.Pointer(&code)
			c.functions[handle] = f
			return handle
		}
	}
	if !made.IsValid() || !made.CanConvert(l.typ) {
		made = reflect.MakeFunc(l.typ, func([]reflect.Value) []reflect.Value {
			Refuse("this value holds " + manifest.FunctionWords(f.name) + ", which is gone or no longer fits. Make the value again")
			return nil
		})
	}
	variable := reflect.New(l.typ)
	variable.Elem().Set(made.Convert(l.typ))
	handle := *(*unsafe.Pointer)(variable.UnsafePointer())
	c.functions[handle] = f
	return handle
}

func (c *Catalog) callMaker(f *function) (made reflect.Value) {
	maker := c.makers[f.name]
	if !maker.IsValid() || maker.Type().NumIn() != len(f.arguments) {
		return made
	}
	arguments := make([]reflect.Value, len(f.arguments))
	for i, argument := range f.arguments {
		arguments[i] = reflect.ValueOf(argument)
		if !arguments[i].Type().AssignableTo(maker.Type().In(i)) {
			return made
		}
	}
	return maker.Call(arguments)[0].Elem()
}

// findCode finds a function that no cell can name, among all those that the linker has kept.
func (c *Catalog) findCode(name string) uintptr {
	if strings.Contains(name, " ") {
		return 0
	}
	if c.codeByName == nil {
		const alignment = 16 // a function that starts elsewhere is not found, and fails when it is called
		c.codeByName = map[string]uintptr{}
		start := reflect.ValueOf(inMain).Pointer()
		for _, step := range []int{alignment, -alignment} {
			for pc := start; runtime.FuncForPC(pc) != nil; pc += uintptr(step) {
				if code := runtime.FuncForPC(pc); code.Entry() == pc {
					c.noteCode(code.Name(), pc)
				}
			}
		}
	}
	return c.codeByName[name]
}

// noteCode drops a name that two functions have: one is then in assembly, and takes its arguments in another way.
func (c *Catalog) noteCode(name string, pc uintptr) {
	if other, seen := c.codeByName[name]; seen && other != pc {
		pc = 0
	}
	c.codeByName[name] = pc
}
