package record

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/protocol/steps"
	"puzzlebook/kernel/internal/incell/draw"
)

func scalar(v reflect.Value) steps.Value {
	switch v.Kind() {
	case reflect.String:
		text := v.String()
		return steps.Value{Kind: steps.String, Text: strconv.Quote(text[:min(len(text), maxString)]), Len: len(text)}
	case reflect.Bool:
		return steps.Value{Text: strconv.FormatBool(v.Bool())}
	case reflect.Int32:
		return steps.Value{Text: strconv.FormatInt(v.Int(), 10), Char: character(rune(v.Int()), unicode.MaxRune)}
	case reflect.Uint8:
		return steps.Value{Text: strconv.FormatUint(v.Uint(), 10), Char: character(rune(v.Uint()), unicode.MaxASCII)}
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if v.IsNil() {
			return steps.Value{Text: "nil"}
		}
		if v.Kind() == reflect.Chan {
			return steps.Value{Text: fmt.Sprintf("chan, holding %d of %d", v.Len(), v.Cap())}
		}
		return steps.Value{Text: v.Kind().String()}
	}
	switch {
	case v.CanInt():
		return steps.Value{Text: strconv.FormatInt(v.Int(), 10)}
	case v.CanUint():
		return steps.Value{Text: strconv.FormatUint(v.Uint(), 10)}
	case v.CanFloat():
		return steps.Value{Text: strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())}
	}
	return steps.Value{Text: strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())}
}

func character(r, most rune) string {
	if r <= most && (unicode.IsPrint(r) || r == '\n' || r == '\t') {
		return strconv.QuoteRune(r)
	}
	return ""
}

// isOpen reports whether a struct's unexported fields mean something to the notebook's reader.
func isOpen(t reflect.Type) bool {
	switch t.PkgPath() {
	case "", "main", "container/list", "container/ring":
		return true
	}
	return t.PkgPath() == mainPath || t.String() == "pousse.Cell"
}

// mainPath is what the cell's package is called when it is built for %test.
const mainPath = "puzzlebook/kernel/cell"

// The library types that print or draw themselves, without calling any of the notebook's code.
var (
	printed = []string{
		"time.Time", "*strings.Builder", "*bytes.Buffer", "*big.Int", "*big.Rat", "*big.Float",
		"*errors.errorString", "*fmt.wrapError", "*fmt.wrapErrors",
		"pousse.Move", "chiffres.Step", "wordsearch.Placement",
	}
	drawn = []string{
		"*wordsearch.Board", "*wordsearch.Game", "*pousse.Game", "*pousse.Grid", "chiffres.Puzzle", "chiffres.Solution", "*chiffres.Game",
	}
)

// library copies a value of another package that has a better form than its fields.
func (s *snapshot) library(v reflect.Value, depth int) (steps.Value, bool) {
	named := v.Type()
	if named.Kind() == reflect.Pointer {
		named = named.Elem()
	}
	if isOpen(named) || strings.Contains(named.PkgPath(), ".") {
		return steps.Value{}, false
	}
	if v.Kind() == reflect.Struct && slices.Contains(printed, "*"+named.String()) {
		v = addressable(v).Addr()
	}
	name := v.Type().String()
	_, prints := v.Interface().(fmt.Stringer)
	switch {
	case slices.Contains(printed, name), prints && (v.CanInt() || v.CanUint()):
		text := clip.Text(fmt.Sprint(v.Interface()), maxString)
		if strings.TrimSpace(text) == "" {
			text = strconv.Quote(text)
		}
		return steps.Value{Text: text}, true
	case !slices.Contains(drawn, name):
		return steps.Value{}, false
	case depth > 0 || !s.alone:
		return steps.Value{Text: name}, true
	}
	kind, figure := draw.Of(v.Interface(), nil)
	return steps.Value{Kind: steps.Picture, Text: name, HTML: draw.Frame(kind, figure).HTML}, true
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// field returns a field that can be read in full, although it may be unexported.
func field(addressed reflect.Value, i int) reflect.Value {
	f := addressed.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}
