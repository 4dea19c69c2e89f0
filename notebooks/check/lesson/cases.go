package lesson

import (
	"math/rand/v2"
	"reflect"
	"slices"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/literal"
)

// A Case is one trial of a function. Most need only Args: see [Call].
type Case struct {
	// Args are the arguments. Each call gets its own deep copy of them.
	Args []any
	// Input is the function's standard input. See [Input].
	Input string
	// Run takes the place of Args where comparing with the solution will not do, as when there are
	// several right answers. It calls the student's function, and returns nil for a pass. See [With].
	Run func() *Failure

	// Call and Want describe a case that has a Run. They are shown even if the function crashes.
	Call, Want string
	Picture    func() board.Picture

	Advice  string // for a wrong answer
	Crash   string // advice for a runtime error
	Endless string // advice for code that does not finish
	Steps   int    // in place of the exercise's

	then []methodCall
}

// A Failure is a wrong answer. Fields that are left empty are taken from the Case.
type Failure struct {
	Got, Want, Advice string
	Picture           func() board.Picture
}

// A Source makes cases. It has to make the same ones every time. A single [Case] is a Source.
type Source interface {
	// For returns the cases for a student's function, or an error if that is of the wrong type.
	For(function any) ([]Case, error)
}

// Cases is a list of cases, and of sources of more.
type Cases []Source

// For returns the cases of all the sources, in order.
func (sources Cases) For(function any) (all []Case, err error) {
	for _, s := range sources {
		cases, err := s.For(function)
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	return all, nil
}

// For returns the case itself.
func (c Case) For(any) ([]Case, error) { return []Case{c}, nil }

// Call returns the case of some arguments. A number takes the type of its parameter, as a constant does.
// A method's first argument is its receiver.
func Call(arguments ...any) Case { return Case{Args: arguments} }

// Input returns the case of a function that reads a text from standard input, and of its arguments if it has any.
func Input(text string, arguments ...any) Case { return Case{Args: arguments, Input: text} }

// Then returns the case with one more call of an exported method, on the function's first result.
// What the methods return is compared, and that result itself is not. So students may design its type:
//
//	lesson.Call(3).Then("Push", 7).Then("Push", 8).Then("Pop")
func (c Case) Then(method string, arguments ...any) Case {
	c.then = append(slices.Clip(c.then), methodCall{method, arguments, reflect.Value.MethodByName})
	return c
}

type methodCall struct {
	name      string
	arguments []any
	// find is named only in Then, since it makes the linker keep every method of the program.
	find func(receiver reflect.Value, name string) reflect.Value
}

// Advise returns the case with advice for a wrong answer.
func (c Case) Advise(advice string) Case {
	c.Advice = advice
	return c
}

type sourceFunc func(function any) ([]Case, error)

func (f sourceFunc) For(function any) ([]Case, error) { return f(function) }

// Generate makes count cases from random numbers, which are the same for the same seed.
// Give hidden cases another seed than shown ones.
func Generate(count int, seed uint64, next func(random *rand.Rand) Case) Source {
	return sourceFunc(func(any) (all []Case, _ error) {
		random := rand.New(rand.NewPCG(seed, 179))
		for range count {
			all = append(all, next(random))
		}
		return all, nil
	})
}

// With makes cases from the student's function, which has the type F. Only a case's Run may call it.
func With[F any](cases func(function F) []Case) Source {
	return sourceFunc(func(function any) ([]Case, error) {
		f, ok := function.(F)
		if !ok {
			return nil, literal.WrongType(literal.Signature(reflect.TypeFor[F]()), function)
		}
		return cases(f), nil
	})
}
