package record

import (
	"cmp"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"puzzlebook/internal/protocol/steps"
)

// How much of the data one step holds.
const (
	maxValues    = 3000
	maxDepth     = 5
	maxObjects   = 40
	wholeList    = 26 // a longer list is cut down to its ends and the items round its indexes
	maxEntries   = 26
	sortedMap    = 500 // a larger map is only counted: to find its first keys at every step would be slow
	maxString    = 200
	maxCallers   = 20 // whose variables are searched for objects
	squareFields = 2
)

type object struct {
	address unsafe.Pointer
	typ     reflect.Type
}

var (
	objectNames  = map[object]string{}
	objectCounts = map[string]int{} // by the name of the type
)

// A snapshot copies values for one event. It only reads, and calls none of the notebook's own methods.
type snapshot struct {
	left    int   // values
	indexes []int // that may be about to be used
	alone   bool  // no other goroutine could be writing
	queue   []reflect.Value
	queued  map[string]bool
}

func (c *Call) bareEvent(kind steps.EventKind) steps.Event {
	event := steps.Event{Kind: kind, Site: c.site, Call: c.number, Goroutine: c.goroutine.number, Indexes: c.indexes, Tests: c.tests}
	if kind == steps.Enter && c.caller != nil {
		event.Caller = c.caller.number
	}
	return event
}

func (c *Call) event(kind steps.EventKind) steps.Event {
	// Another goroutine may have half written what is read here.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	s := &snapshot{left: maxValues, indexes: c.likelyIndexes(), alone: runtime.NumGoroutine() == 1, queued: map[string]bool{}}
	event := c.bareEvent(kind)
	c.indexes, c.tests = nil, nil
	event.Variables = s.all(c.variables)
	if kind == steps.Enter {
		return event
	}
	event.Kept = s.kept(c)
	if kind == steps.Return {
		event.Results = s.all(c.results)
	}
	event.Objects = s.objects(nil)
	// What only the callers can reach stays in the picture, or a list would shrink as a recursion went down it.
	caller := c.caller
	for range maxCallers {
		if caller == nil || len(event.Objects) == 0 {
			break
		}
		s.all(caller.variables)
		s.kept(caller)
		event.Objects = s.objects(event.Objects)
		caller = caller.caller
	}
	return event
}

func (c *Call) likelyIndexes() (indexes []int) {
	for _, variable := range c.variables {
		if index, ok := variable.(int); ok {
			indexes = append(indexes, index)
		}
	}
	for _, index := range c.indexes {
		indexes = append(indexes, index.Value)
	}
	return indexes
}

func (s *snapshot) all(variables []any) (values []steps.Value) {
	for _, variable := range variables {
		v := reflect.ValueOf(variable)
		if large, ok := variable.(Large); ok {
			v = reflect.ValueOf(large.Pointer).Elem()
		}
		values = append(values, s.guarded(v))
	}
	return values
}

// Large stands for a variable that is too large to copy at every step.
type Large struct{ Pointer any }

func (s *snapshot) kept(c *Call) (values []steps.Value) {
	for _, variable := range c.kept {
		value := s.guarded(reflect.ValueOf(variable.pointer).Elem())
		value.Label = variable.name
		values = append(values, value)
	}
	return values
}

// objects adds those that were pointed to, nearest first.
func (s *snapshot) objects(objects []steps.Value) []steps.Value {
	for ; len(s.queue) > 0 && len(objects) < maxObjects; s.queue = s.queue[1:] {
		value := s.guarded(s.queue[0].Elem())
		value.Label = s.pointer(s.queue[0]).Text
		objects = append(objects, value)
	}
	return objects
}

func (s *snapshot) guarded(v reflect.Value) (value steps.Value) {
	defer func() {
		if recover() != nil {
			value = steps.Value{Text: "(cannot be read)"}
		}
	}()
	return s.value(v, 0)
}

func (s *snapshot) value(v reflect.Value, depth int) steps.Value {
	if s.left--; depth > 0 && s.left < 0 || depth > maxDepth {
		return steps.Value{Text: "…"}
	}
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return steps.Value{Text: "nil"}
	}
	if value, ok := s.library(v, depth); ok {
		return value
	}
	switch v.Kind() {
	case reflect.Slice, reflect.Array:
		return s.list(v, depth)
	case reflect.Map:
		return s.entries(v, depth)
	case reflect.Struct:
		return s.fields(v, depth)
	case reflect.Pointer:
		if v.Elem().Kind() == reflect.Struct && isOpen(v.Elem().Type()) && v.Elem().Type().Size() > 0 {
			return s.pointer(v)
		}
		return steps.Value{Kind: steps.Struct, Text: "&", Items: []steps.Value{s.value(v.Elem(), depth+1)}}
	}
	return scalar(v)
}

// pointer names the object, the same at every step, and sees that it will be copied.
func (s *snapshot) pointer(v reflect.Value) steps.Value {
	key := object{v.UnsafePointer(), v.Type().Elem()}
	if objectNames[key] == "" {
		kind := cmp.Or(typeName(key.typ), "struct")
		objectCounts[kind]++
		objectNames[key] = kind + " " + strconv.Itoa(objectCounts[kind])
	}
	name := objectNames[key]
	if !s.queued[name] {
		s.queued[name], s.queue = true, append(s.queue, v)
	}
	return steps.Value{Kind: steps.Pointer, Text: name}
}

// typeName leaves out the package and any type arguments.
func typeName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return name
}

func (s *snapshot) list(v reflect.Value, depth int) steps.Value {
	list := steps.Value{Kind: steps.List, Len: v.Len()}
	for _, i := range s.shown(v.Len()) {
		item := s.value(v.Index(i), depth+1)
		item.At = i
		if item.Kind == steps.Pointer {
			item.Items = s.plainFields(reflect.ValueOf(v.Index(i).Interface()).Elem())
		}
		list.Items = append(list.Items, item)
	}
	return list
}

// plainFields copies the first numbers and texts of a struct, so that a grid of pointers can show what its squares hold.
func (s *snapshot) plainFields(v reflect.Value) (fields []steps.Value) {
	for i := 0; i < v.NumField() && len(fields) < squareFields; i++ {
		if f := field(v, i); f.Kind() <= reflect.Complex128 || f.Kind() == reflect.String {
			item := s.value(f, 0)
			item.Label = v.Type().Field(i).Name
			fields = append(fields, item)
		}
	}
	return fields
}

func (s *snapshot) shown(length int) (indexes []int) {
	if length <= wholeList {
		for i := range length {
			indexes = append(indexes, i)
		}
		return indexes
	}
	indexes = []int{0, 1, 2, 3, 4, 5, length - 2, length - 1}
	for _, i := range s.indexes {
		indexes = append(indexes, i-1, i, i+1)
	}
	indexes = slices.DeleteFunc(indexes, func(i int) bool { return i < 0 || i >= length })
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

func (s *snapshot) entries(v reflect.Value, depth int) steps.Value {
	value := steps.Value{Kind: steps.Map, Len: v.Len()}
	if !s.alone {
		// To read a map while another goroutine writes it would end the program.
		value.Text = "not read while other goroutines run"
		return value
	}
	if v.Len() > sortedMap {
		value.Text = "too many to show"
		return value
	}
	type entry struct {
		key     steps.Value
		order   string
		element reflect.Value
	}
	var entries []entry
	for key, element := range v.Seq2() {
		copied := s.value(key, depth+1)
		entries = append(entries, entry{copied, sortKey(copied), element})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		x, xErr := strconv.ParseFloat(a.order, 64)
		y, yErr := strconv.ParseFloat(b.order, 64)
		if xErr == nil && yErr == nil {
			return cmp.Compare(x, y)
		}
		return cmp.Compare(a.order, b.order)
	})
	for _, e := range entries[:min(len(entries), maxEntries)] {
		value.Items = append(value.Items, e.key, s.value(e.element, depth+1))
	}
	return value
}

func sortKey(v steps.Value) string {
	key := v.Text
	for _, item := range v.Items {
		key += " " + sortKey(item)
	}
	return key
}

func (s *snapshot) fields(v reflect.Value, depth int) steps.Value {
	value := steps.Value{Kind: steps.Struct, Text: typeName(v.Type())}
	open := isOpen(v.Type())
	v = addressable(v)
	for i := range v.NumField() {
		if f := v.Type().Field(i); f.Name != "_" && (open || f.IsExported()) {
			item := s.value(field(v, i), depth+1)
			item.Label = f.Name
			value.Items = append(value.Items, item)
		}
	}
	if !open && len(value.Items) == 0 {
		return steps.Value{Text: v.Type().String()}
	}
	return value
}
