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
