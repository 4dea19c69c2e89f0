package lesson

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"puzzlebook/notebooks/check/internal/literal"
)

// flaws finds what makes the cases useless, once every one has been solved.
func (t *trial) flaws() (flaws []string) {
	if !slices.ContainsFunc(t.cases, func(c trialCase) bool { return c.Run != nil }) {
		flaws = append(flaws, t.passesAnything())
	}
	flaws = append(append(flaws, t.refusedMethod()), t.untoldMistakes()...)
	return slices.DeleteFunc(flaws, func(flaw string) bool { return flaw == "" })
}

// passesAnything objects to cases that a function could pass without doing the work.
func (t *trial) passesAnything() string {
	for result := range t.function.Type().Outs() {
		if result.Kind() == reflect.Func || result.Kind() == reflect.Chan {
			return fmt.Sprintf("it returns a %s, which cannot be compared: use lesson.With, and try that in a case's Run", result.Kind())
		}
	}
	if t.function.Type().NumOut() == 0 && !t.Prints {
		for _, c := range t.cases {
			if c.answer.Want != (literal.Style{AnyOrder: t.AnyOrder, Errors: t.errors}).Whole(plain(c.args)...) {
				return ""
			}
		}
		return "its solution returns nothing and changes no argument, so an empty function would pass: set Prints if it prints"
	}
	first := t.cases[0].answer.Want
	switch {
	case slices.ContainsFunc(t.cases, func(c trialCase) bool { return c.answer.Want != first }):
	case t.Prints && !slices.ContainsFunc(t.cases, func(c trialCase) bool { return strings.Count(first, "\n") > len(c.then) }):
		return "it has Prints set, but its solution prints nothing to standard output"
	case len(t.cases) > 1 && !t.awaitsErrors():
		return fmt.Sprintf("every case gives %s, so a function that only gives that would pass: "+
			"add a case with another result, or set InPlace if it changes its arguments",
			literal.Clip(strings.Join(strings.Fields(first), " ")))
	}
	return ""
}

// awaitsErrors reports whether results that look alike may differ once assign has named the errors.
func (t *trial) awaitsErrors() bool {
	return t.errors == nil && slices.ContainsFunc(t.cases, func(c trialCase) bool { return strings.Contains(c.answer.Want, "an error") })
}

func (t *trial) refusedMethod() string {
	for i, c := range t.cases {
		for _, line := range strings.Split(c.answer.Want, "\n")[1 : 1+len(c.then)] {
			if why, is := strings.CutPrefix(line, refused); is {
				return fmt.Sprintf("in its case %d, %s. Then calls only methods whose names start with a capital", i+1, why)
			}
		}
	}
	return ""
}

func (t *trial) untoldMistakes() (flaws []string) {
	told := map[int]bool{}
	for _, c := range t.cases {
		for _, m := range c.answer.Mistakes {
			told[m] = true
		}
	}
	for m := range t.Mistakes {
		if !told[m] && !t.awaitsErrors() {
			const format = "no case tells its mistake %d from the solution and from the mistakes before it: add one"
			flaws = append(flaws, fmt.Sprintf(format, m+1))
		}
	}
	return flaws
}

// unfairness objects to comparing the fields behind an interface, which any type may fill in its own way.
// Such cases can run, so a lesson that is out already is still marked.
func (t *trial) unfairness() string {
	results := slices.Collect(t.function.Type().Outs())
	if !slices.ContainsFunc(t.cases, func(c trialCase) bool { return c.Run == nil && c.then == nil }) {
		return ""
	}
	for seen := map[reflect.Type]bool{}; len(results) > 0; results = results[1:] {
		result := results[0]
		if seen[result] || result.Implements(reflect.TypeFor[error]()) {
			continue
		}
		seen[result] = true
		switch result.Kind() {
		case reflect.Interface:
			if hidesItsType(result) {
				return fmt.Sprintf("it returns the interface %s, so comparing fields would fail a right type and pass a broken method: "+
					"have each case call the methods, as lesson.Call(…).Then(%q), or use lesson.With",
					literal.Signature(result), result.Method(0).Name)
			}
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			results = append(results, result.Elem())
		case reflect.Struct:
			for field := range result.Fields() {
				results = append(results, field.Type)
			}
		}
	}
	return ""
}
