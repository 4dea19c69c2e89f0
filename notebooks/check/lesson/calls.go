package lesson

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/literal"
)

// arguments turns a case's Args into values that a function takes.
func arguments(function reflect.Type, given []any) ([]reflect.Value, error) {
	fixed := function.NumIn()
	if function.IsVariadic() {
		fixed--
	}
	if len(given) < fixed || len(given) > fixed && !function.IsVariadic() {
		return nil, fmt.Errorf("a %s cannot take the arguments (%s)", literal.Signature(function), literal.Short(given...))
	}
	values := make([]reflect.Value, len(given))
	for i, argument := range given {
		parameter := function.In(min(i, function.NumIn()-1))
		if i >= fixed {
			parameter = parameter.Elem()
		}
		var fits bool
		if values[i], fits = convert(argument, parameter); !fits {
			return nil, fmt.Errorf("a %s cannot take %s as argument %d", literal.Signature(function), literal.Short(argument), i+1)
		}
	}
	return values, nil
}

// convert gives a value the type of its parameter, if that loses nothing.
func convert(argument any, parameter reflect.Type) (reflect.Value, bool) {
	v := reflect.ValueOf(argument)
	if !v.IsValid() {
		nilable := []reflect.Kind{reflect.Slice, reflect.Map, reflect.Pointer, reflect.Func, reflect.Interface, reflect.Chan}
		return reflect.Zero(parameter), slices.Contains(nilable, parameter.Kind())
	}
	if !v.CanConvert(parameter) {
		return v, false
	}
	converted := v.Convert(parameter)
	switch {
	case v.Type().AssignableTo(parameter), v.Kind() == parameter.Kind(), v.CanFloat() && converted.CanFloat():
		return converted, true
	case isNumber(v) && isNumber(converted):
		wraps := converted.CanUint() && v.CanInt() && v.Int() < 0
		return converted, !wraps && converted.Convert(v.Type()).Equal(v)
	}
	return v, false
}

func isNumber(v reflect.Value) bool { return v.CanInt() || v.CanUint() || v.CanFloat() }

func plain(values []reflect.Value) []any {
	all := make([]any, len(values))
	for i, v := range values {
		all[i] = v.Interface()
	}
	return all
}

// result calls a function on its own copy of the arguments, and writes what came of that, like want if it can.
func (e Exercise) result(function reflect.Value, arguments []reflect.Value, want string) string {
	style := literal.Style{AnyOrder: e.AnyOrder, Expected: want}
	arguments = literal.Copy(arguments)
	results := plain(function.Call(arguments))
	text := style.Whole(results...)
	if len(results) > 0 {
		if _, failed := results[len(results)-1].(error); failed {
			text = "an error" // beside which the other results mean nothing
		}
	}
	after := style.Whole(plain(arguments)...)
	switch {
	case len(results) == 0:
		return after
	case e.InPlace:
		return text + ", leaving " + after
	}
	return text
}

// crashes is the result of a mistaken version that panics.
const crashes = "a crash"

func (e Exercise) resultOrCrash(function reflect.Value, arguments []reflect.Value, want string) (text string) {
	defer func() {
		if recover() != nil {
			text = crashes
		}
	}()
	return e.result(function, arguments, want)
}

// checkTypes returns an error unless the exercise's own functions go with the one that it is about.
func (e Exercise) checkTypes(function reflect.Type) error {
	for i, m := range e.Mistakes {
		if reflect.TypeOf(m.Like) != function {
			return fmt.Errorf("the Like of mistake %d has to be a %s", i+1, literal.Signature(function))
		}
	}
	picture := reflect.FuncOf(slices.Collect(function.Ins()), []reflect.Type{reflect.TypeFor[board.Picture]()}, function.IsVariadic())
	if e.Picture != nil && reflect.TypeOf(e.Picture) != picture {
		return errors.New("the Picture has to be a " + literal.Signature(picture))
	}
	return nil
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
