package persist

// This file holds all that the package assumes of Go's runtime and linker, and that Go does not promise.
// Each assumption is checked on a sample of known content, once, before it is first relied on.
// Where one fails, the values that need it are refused, and no others.

import (
	"errors"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"
)

type assumption struct {
	subject string // what cannot be kept without it
	holds   func() bool
}

// obstacle returns "" if the assumption holds.
func (a *assumption) obstacle() string {
	if a.holds() {
		return ""
	}
	return a.subject + " that " + runtime.Version() + " stores in a way unknown to this Puzzlebook (update it, or use an older Go)"
}

// require is for the reader, which panics at what it cannot restore.
func (a *assumption) require() {
	if obstacle := a.obstacle(); obstacle != "" {
		panic("it holds " + obstacle)
	}
}

var (
	assumeHeaders   = assumption{subject: "a value"}
	assumeChannels  = assumption{subject: "a channel"}
	assumeFiles     = assumption{subject: "a file"}
	assumeFunctions = assumption{subject: "a function"}
	assumeTimes     = assumption{subject: "a time"}
	assumeSections  = assumption{subject: "an error"}
	assumeTypelinks = assumption{subject: "an unexported type"}
)

// The checks use the code that they guard, so setting them in the declarations would be a cycle.
func init() {
	assumeHeaders.holds = sync.OnceValue(func() bool { return headersAreKnown(make([]int32, 2, 3)) })
	assumeChannels.holds = sync.OnceValue(func() bool { return channelsAreKnown(make(chan int32, 5)) })
	assumeFiles.holds = sync.OnceValue(func() bool { return wrapsOnePointer(reflect.TypeFor[os.File]()) })
	assumeFunctions.holds = sync.OnceValue(func() bool { return functionsAreKnown(sampleReceiver(7).method, sampleLiteral) })
	assumeTimes.holds = sync.OnceValue(func() bool { return timesAreKnown(time.Now()) })
	assumeSections.holds = sync.OnceValue(func() bool { return sectionsAreKnown(variableSections()) })
	assumeTypelinks.holds = sync.OnceValue(func() bool { return listsSampleType(linkedTypes()) })
}

// Headers: a slice is a sliceHeader, a map is one pointer, and an interface is a type or a method table and then a pointer.

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

type interfaceHeader struct{ typ, data unsafe.Pointer }

// headersAreKnown takes a slice of length 2 and capacity 3.
func headersAreKnown(slice []int32) bool {
	table, boxed := map[int]int{}, any(&slice)
	boxedHeader := interfaceHeader{reflect.ValueOf(reflect.TypeOf(boxed)).UnsafePointer(), unsafe.Pointer(&slice)}
	return hasBytes(slice, sliceHeader{unsafe.Pointer(&slice[0]), 2, 3}) &&
		hasBytes(table, reflect.ValueOf(table).UnsafePointer()) &&
		hasBytes(boxed, boxedHeader)
}

// hasBytes reports whether a value, read as another type, is the wanted one.
func hasBytes[T any, As comparable](value T, want As) bool {
	return unsafe.Sizeof(value) == unsafe.Sizeof(want) && *(*As)(unsafe.Pointer(&value)) == want
}

// Channels: a channel points to the runtime's hchan, which opens with these fields.

type channel struct {
	length, capacity uint
	ring             unsafe.Pointer
	elemSize         uint16
	closed           uint32
	timer            unsafe.Pointer
	_                unsafe.Pointer // the type of an element
	_                uint           // where the next one is sent
	first            uint
}

// channelsAreKnown takes an empty channel of capacity 5.
func channelsAreKnown(sample chan int32) bool {
	for n := range int32(3) {
		sample <- n
	}
	<-sample
	close(sample)
	c := *(**channel)(unsafe.Pointer(&sample))
	counts := [...]uint{c.length, c.capacity, uint(c.elemSize), uint(c.closed), c.first}
	return counts == [...]uint{2, 5, 4, 1, 1} && c.timer == nil && *(*[3]int32)(c.ring) == [3]int32{0, 1, 2}
}

// Files: an os.File is one pointer, which its copies share.

func wrapsOnePointer(file reflect.Type) bool {
	return file.NumField() == 1 && file.Field(0).Type.Kind() == reflect.Pointer
}

// Functions: a function value points to the address of its code, and then to what it has captured. A method value
// captures its receiver, and its code has the method's name and "-fm". One that captures nothing is constant data.

func handleOf(function func() int) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(&function))
}

func codeOf(handle unsafe.Pointer) *runtime.Func { return runtime.FuncForPC(*(*uintptr)(handle)) }

func receiverOf(handle unsafe.Pointer, receiver reflect.Type) any {
	if receiver.Size() == 0 {
		return reflect.Zero(receiver).Interface()
	}
	return reflect.NewAt(receiver, unsafe.Add(handle, unsafe.Sizeof(uintptr(0)))).Elem().Interface()
}

type sampleReceiver int

func (r sampleReceiver) method() int { return int(r) }

// sampleLiteral starts as the kernel's literals do. If it could not tell that it is inspected, they would run for real.
func sampleLiteral() int {
	ReportCaptures("sample", "")
	return 0
}

// functionsAreKnown takes the method value of sampleReceiver(7), and sampleLiteral.
func functionsAreKnown(method, literal func() int) bool {
	bound, plain := handleOf(method), handleOf(literal)
	return isConstant(uintptr(plain)) && !isConstant(uintptr(bound)) &&
		strings.HasSuffix(codeOf(bound).Name(), ".sampleReceiver.method-fm") &&
		receiverOf(bound, reflect.TypeFor[sampleReceiver]()) == sampleReceiver(7) &&
		inspect(reflect.ValueOf(literal)).name == "sample"
}

// Times: the second word of one with a monotonic reading counts from the start of its program. It is saved by the machine's clock.

//go:linkname nanotime runtime.nanotime
func nanotime() int64

func reading(t *time.Time) *int64 { return &(*[2]int64)(unsafe.Pointer(t))[1] }

var clockStart = sync.OnceValue(func() int64 { return -*reading(new(time.Now())) + nanotime() })

func shifted(t time.Time, nanoseconds int64) time.Time {
	if t != t.Round(0) {
		*reading(&t) += nanoseconds
	}
	return t
}

func timesAreKnown(now time.Time) bool {
	return shifted(now, 5).Sub(now) == 5 && shifted(now, 5).UnixNano() == now.UnixNano()
}

// Sections: the linker gives these names to the bounds of a program's sections. Constant data, with its method tables,
// comes before all variables. Those that may hold pointers are in data if they start with a value, and otherwise in bss.

//go:linkname rodataStart runtime.rodata
var rodataStart byte

//go:linkname dataStart runtime.data
var dataStart byte

//go:linkname dataEnd runtime.edata
var dataEnd byte

//go:linkname bssStart runtime.bss
var bssStart byte

//go:linkname bssEnd runtime.ebss
var bssEnd byte

type section struct{ start, end unsafe.Pointer }

func (s section) has(address uintptr) bool {
	return uintptr(s.start) <= address && address < uintptr(s.end)
}

func variableSections() []section {
	return []section{{unsafe.Pointer(&dataStart), unsafe.Pointer(&dataEnd)}, {unsafe.Pointer(&bssStart), unsafe.Pointer(&bssEnd)}}
}

func isConstant(address uintptr) bool {
	return section{unsafe.Pointer(&rodataStart), unsafe.Pointer(&dataStart)}.has(address)
}

var errInData, errInBSS = errors.New("sample"), error(nil)

func sectionsAreKnown(variables []section) bool {
	isVariable := func(p *error) bool {
		return slices.ContainsFunc(variables, func(s section) bool { return s.has(uintptr(unsafe.Pointer(p))) })
	}
	header := (*interfaceHeader)(unsafe.Pointer(&errInData))
	return isVariable(&errInData) && isVariable(&errInBSS) && isMethodTable(header.typ) && !isMethodTable(header.data)
}

// isMethodTable goes by a table's first two words, which point to its interface and its type.
//
//go:nocheckptr
//go:norace
func isMethodTable(p unsafe.Pointer) bool {
	head := (*[2]uintptr)(p)
	return isConstant(head[0]) && isConstant(head[1])
}

// Types: the linker lists the unnamed types that it has kept, such as *T, as offsets in sections.

// Go 1.27 calls this function obsolete, and works its answer out from a newer table. It still promises to keep it
// for packages that link to it (go.dev/issue/67401), and lets only the standard library link to its successor.
//
//go:linkname typelinks reflect.typelinks
func typelinks() (sections []unsafe.Pointer, offsets [][]int32)

// linkedTypes returns a nil or zero value of each, as an interface. It reads none of them, so it is safe before the check.
func linkedTypes() (types []interfaceHeader) {
	sections, offsets := typelinks()
	for i, section := range sections {
		for _, offset := range offsets[i] {
			types = append(types, interfaceHeader{typ: unsafe.Add(section, offset)})
		}
	}
	return types
}

func listsSampleType(types []interfaceHeader) bool {
	sample := any((*sampleReceiver)(nil))
	return slices.Contains(types, *(*interfaceHeader)(unsafe.Pointer(&sample)))
}
