// Package literal writes values as a card shows them, and copies them so that no call can spoil another's arguments.
package literal

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/clip"
)

// LongestList is how many items of a list a card shows.
const LongestList = 16

// A Name stands in a call for a value that the picture shows.
type Name string

// Short writes values for a person to read, with commas between them.
func Short(values ...any) string { return (&Style{longest: LongestList}).join(values) }

// Call writes a call of a function.
func Call(name string, arguments ...any) string { return name + "(" + Short(arguments...) + ")" }

// Clip keeps a runaway answer from filling the page.
func Clip(text string) string { return clip.Text(text, 1000) }

// Signature writes a type as the lessons do.
func Signature(t reflect.Type) string {
	return strings.NewReplacer("int32", "rune", "uint8", "byte", "uint32", "uint32", "main.", "").Replace(t.String())
}

// WrongType returns the error for a student's function whose first line was changed.
func WrongType(want string, function any) error {
	return fmt.Errorf("the check needs a %s, but this is a %s: put the function's first line back as it was",
		want, Signature(reflect.TypeOf(function)))
}

// A Style writes values whole, so that two values count as equal when their texts are.
// An empty list equals nil, floats agree to 9 digits, and an error's words do not count.
type Style struct {
	AnyOrder bool   // the items of an outermost list are sorted
	Expected string // a text whose numbers a float is written as, if it is that near to one
	// Fields are all that count of each of the notebook's structs, by its name. One that is not there yet is added.
	Fields map[string][]string
	Errors map[string]any // those that are told from others, by name
	Opaque reflect.Type   // whose values are all written alike

	numbers map[string]bool // those of Expected
	longest int             // 0 for no limit
	path    []visit
}

// A visit is a pointer, map or slice that is being written or copied.
type visit struct {
	address uintptr
	length  int
	typ     reflect.Type
}

func visitTo(v reflect.Value) visit {
	if v.Kind() == reflect.Slice {
		return visit{v.Pointer(), v.Len(), v.Type()}
	}
	return visit{v.Pointer(), 0, v.Type()}
}

// Whole writes values with commas between them.
func (s Style) Whole(values ...any) string { return s.join(values) }

func (s *Style) join(values []any) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = s.write(reflect.ValueOf(value), s.AnyOrder)
	}
	return strings.Join(texts, ", ")
}

func (s *Style) write(v reflect.Value, sorted bool) string {
	switch {
	case !v.IsValid():
		return "nil"
	case v.Type() == reflect.TypeFor[Name]():
		return v.String()
	case v.Kind() != reflect.Interface && v.Type().Implements(reflect.TypeFor[error]()):
		return s.error(v.Interface().(error))
	case v.Type() == s.Opaque:
		return "one of its own type"
	}
	switch v.Kind() {
	case reflect.String:
		return s.quote(v.String())
	case reflect.Int32:
		return character(v.Int())
	case reflect.Float32:
		return s.decimal(v.Float(), 5)
	case reflect.Float64:
		return s.decimal(v.Float(), 9)
	case reflect.Interface:
		return s.write(v.Elem(), sorted)
	case reflect.Array:
		return s.list(v, sorted)
	case reflect.Struct:
		return s.fields(v)
	case reflect.Pointer, reflect.Map, reflect.Slice:
		return s.follow(v, sorted)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return v.Kind().String()
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case reflect.Complex64, reflect.Complex128:
		return strconv.FormatComplex(v.Complex(), 'g', 9, 128)
	}
	if v.CanInt() {
		return strconv.FormatInt(v.Int(), 10)
	}
	return strconv.FormatUint(v.Uint(), 10)
}

// error writes the names of the errors that one is. They count only where the expected text has one.
func (s *Style) error(err error) string {
	const lead = "the error "
	var names []string
	for _, name := range slices.Sorted(maps.Keys(s.Errors)) {
		if named, ok := s.Errors[name].(error); ok && errors.Is(err, named) {
			names = append(names, lead+name)
		}
	}
	isOther := func(name string) bool {
		return !regexp.MustCompile(regexp.QuoteMeta(name) + `([^\pL\pN_]|$)`).MatchString(s.Expected)
	}
	if expected := slices.DeleteFunc(slices.Clone(names), isOther); len(expected) > 0 {
		names = expected
	}
	if names == nil || s.Expected != "" && !strings.Contains(s.Expected, lead) {
		return "an error"
	}
	return strings.Join(names, " and ")
}

func (s *Style) quote(text string) string {
	if s.longest > 0 {
		return Clip(strconv.Quote(text))
	}
	return strconv.Quote(text)
}

// character writes a rune, or the number if an int32 is more likely meant.
func character(value int64) string {
	if strconv.IsPrint(rune(value)) {
		return strconv.QuoteRune(rune(value))
	}
	return strconv.FormatInt(value, 10)
}

var numeral = regexp.MustCompile(`-?\d[\d.]*(e[-+]\d+)?`)

// decimal rounds a float towards an expected number. Plain rounding would part two ways
// of working out 1.015³, since 1.045678375 lies on the line between two results.
func (s *Style) decimal(x float64, digits int) string {
	const noise = 1e-12 // what is left of a sum that should be 0
	if -noise < x && x < noise {
		return "0"
	}
	if s.numbers == nil {
		s.numbers = map[string]bool{}
		for _, text := range numeral.FindAllString(s.Expected, -1) {
			s.numbers[text] = true
		}
	}
	leeway := x * math.Pow10(-digits)
	for _, near := range []float64{x, x - leeway, x + leeway} {
		if text := strconv.FormatFloat(near, 'g', digits, 64); s.numbers[text] {
			return text
		}
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// follow writes what a pointer, map or slice holds, unless that leads round in a circle.
func (s *Style) follow(v reflect.Value, sorted bool) string {
	here := visitTo(v)
	if at := slices.Index(s.path, here); at >= 0 {
		return fmt.Sprintf("(back %d)", len(s.path)-at)
	}
	s.path = append(s.path, here)
	defer func() { s.path = s.path[:len(s.path)-1] }()
	switch {
	case v.Kind() == reflect.Slice:
		return s.list(v, sorted)
	case v.Kind() == reflect.Map:
		var entries []string
		for key, value := range v.Seq2() {
			entries = append(entries, s.write(key, false)+":"+s.write(value, false))
		}
		slices.Sort(entries)
		return "map" + s.brackets(entries, len(entries))
	case v.IsNil():
		return "nil"
	}
	return "&" + s.write(v.Elem(), sorted)
}

func (s *Style) list(v reflect.Value, sorted bool) string {
	var items []string
	for i := 0; i < v.Len() && (s.longest == 0 || i < s.longest); i++ {
		items = append(items, s.write(v.Index(i), false))
	}
	if sorted {
		slices.Sort(items)
	}
	return s.brackets(items, v.Len())
}

func (s *Style) brackets(items []string, count int) string {
	if s.longest > 0 && count > s.longest {
		items = append(items[:s.longest], fmt.Sprintf("… %d more", count-s.longest))
	}
	return "[" + strings.Join(items, " ") + "]"
}

func (s *Style) fields(v reflect.Value) string {
	var names, fields []string
	values := map[string]reflect.Value{}
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	for i := range v.NumField() {
		name := v.Type().Field(i).Name
		names, values[name] = append(names, name), open(own.Field(i))
	}
	if name, _, _ := strings.Cut(v.Type().Name(), "["); s.Fields != nil && v.Type().PkgPath() == "main" {
		if _, known := s.Fields[name]; !known {
			s.Fields[name] = names
		}
		names = s.Fields[name]
	}
	for _, name := range names {
		fields = append(fields, name+":"+s.write(values[name], false))
	}
	return "{" + strings.Join(fields, " ") + "}"
}
