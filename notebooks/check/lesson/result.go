package lesson

// What comes of a case is a text, which is what a key holds. Its first line is for the function's results,
// each call of a method has a line after that, and the rest is what was printed.

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/internal/subprocess"
)

const (
	crashes = "a crash" // the result of a mistaken version that panics
	// refused starts the line of a method that cannot be called.
	refused = "no call: "
)

// result runs a case on a function, and writes what came of that, like want if it can.
func (t *trial) result(function reflect.Value, i int, want string) string {
	c := t.cases[i]
	lines := make([]string, 1+len(c.then))
	call := func() { t.call(function, c, lines, strings.Split(want, "\n")) }
	withInput := func() {
		if c.Input == "" {
			call()
		} else if err := subprocess.WithInput(c.Input, call); err != nil {
			panic(err)
		}
	}
	if !t.Prints {
		withInput()
		return strings.Join(lines, "\n")
	}
	printed, err := subprocess.Output(withInput)
	if err != nil {
		panic(err)
	}
	return strings.Join(append(lines, printedLines(printed)...), "\n")
}

func (t *trial) resultOrCrash(function reflect.Value, i int, want string) (text string) {
	defer func() {
		if recover() != nil {
			text = crashes
		}
	}()
	return t.result(function, i, want)
}

// call calls a function on its own copy of the arguments, and then the case's methods. It fills in a line for each.
func (t *trial) call(function reflect.Value, c trialCase, lines, wanted []string) {
	style := literal.Style{AnyOrder: t.AnyOrder, Expected: wanted[0], Fields: t.fields, Errors: t.errors}
	given := literal.Copy(c.args)
	results := function.Call(given)
	made := reflect.Value{}
	if c.then != nil {
		if made = results[0]; made.Kind() == reflect.Interface {
			made = made.Elem()
		}
		if isNil := !made.IsValid() || made.Kind() == reflect.Pointer && made.IsNil(); isNil {
			made, results[0] = reflect.Value{}, reflect.ValueOf(literal.Name("nil"))
		} else {
			results[0], style.Opaque = unopened(results[0]), made.Type()
		}
	}
	text, failed := write(style, results)
	switch {
	case len(results) == 0 && (t.InPlace || !t.Prints):
		text = style.Whole(plain(given)...)
	case t.InPlace:
		text += ", leaving " + style.Whole(plain(given)...)
	}
	lines[0] = text
	if failed || !made.IsValid() {
		return
	}
	if made.Kind() != reflect.Pointer { // a variable of it has the methods of its pointer too
		variable := reflect.New(made.Type())
		variable.Elem().Set(made)
		made = variable
	}
	for k, m := range c.then {
		method := m.find(made, m.name)
		if !method.IsValid() {
			lines[k+1] = fmt.Sprintf("%s%s has no method %s", refused, literal.Signature(style.Opaque), m.name)
			return
		}
		values, err := arguments(method.Type(), m.arguments)
		if err != nil {
			lines[k+1] = fmt.Sprintf("%s%s: %v", refused, m.name, err)
			return
		}
		if style.Expected = ""; k+1 < len(wanted) {
			style.Expected = wanted[k+1]
		}
		results := method.Call(literal.Copy(values))
		for i, result := range results {
			if hidesItsType(result.Type()) && !result.IsNil() {
				results[i] = unopened(result)
			}
		}
		lines[k+1], _ = write(style, results)
	}
}

// hidesItsType is true of an interface that is there for its methods, and is not an error.
func hidesItsType(t reflect.Type) bool {
	return t.Kind() == reflect.Interface && t.NumMethod() > 0 && !t.Implements(reflect.TypeFor[error]())
}

// unopened stands for a value whose insides are the student's to choose.
func unopened(v reflect.Value) reflect.Value {
	return reflect.ValueOf(literal.Name("a " + literal.Signature(v.Type())))
}

// write leaves out the results beside an error, which mean nothing.
func write(style literal.Style, results []reflect.Value) (text string, failed bool) {
	values := plain(results)
	if len(values) > 0 {
		if err, failed := values[len(values)-1].(error); failed {
			return style.Whole(err), true
		}
	}
	return style.Whole(values...), false
}

func printedLines(printed string) (lines []string) {
	for line := range strings.Lines(strings.TrimRight(strings.ToValidUTF8(printed, "\uFFFD"), " \t\r\n")) {
		lines = append(lines, strings.TrimRight(line, " \t\r\n"))
	}
	return lines
}

// difference describes the first line at which two results of a case differ, and returns the calls up to there.
func (c trialCase) difference(wanted, gotten string) (call, want, got string) {
	a, b := strings.Split(wanted, "\n"), strings.Split(gotten, "\n")
	at := 0
	for at < len(a) && at < len(b) && a[at] == b[at] {
		at++
	}
	if at <= len(c.then) {
		want, got = fromDifference(a[at], b[at])
		return c.written(at), orNothing(want), orNothing(got)
	}
	show := func(lines []string) string {
		switch {
		case at >= len(lines):
			return "(the output has ended)"
		case lines[at] == "":
			return "(an empty line)"
		}
		return visible(lines[at])
	}
	want, got = fromDifference(show(a), show(b))
	label := fmt.Sprintf("line %d: ", at-len(c.then))
	return c.written(len(c.then)), label + want, label + got
}

func orNothing(results string) string {
	if results == "" {
		return "no result"
	}
	return results
}

// written returns a case as code, with so many of its methods.
func (c trialCase) written(methods int) string {
	if c.then == nil || methods == 0 {
		return c.Call
	}
	code := "x := " + c.Call
	for _, m := range c.then[:methods] {
		code += "\nx." + literal.Call(m.name, m.arguments...)
	}
	return code
}

// visible shows the spaces of a line, and whatever else cannot be seen.
func visible(line string) string {
	var shown strings.Builder
	for _, r := range line {
		switch {
		case r == ' ':
			shown.WriteRune('·')
		case strconv.IsPrint(r):
			shown.WriteRune(r)
		default:
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}

// fromDifference shortens two long texts so that the place where they part can be seen.
func fromDifference(want, got string) (string, string) {
	const longest, lead = 300, 60
	a, b := []rune(want), []rune(got)
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	if same > longest {
		want, got = "…"+string(a[same-lead:]), "…"+string(b[same-lead:])
	}
	return literal.Clip(want), literal.Clip(got)
}
