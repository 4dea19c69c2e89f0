package lesson

import (
	"math/rand/v2"
	"reflect"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/literal"
)

// A Case is one trial of a function. Most need only Args: see [Call].
type Case struct {
	// Args are the arguments. Each call gets its own deep copy of them.
	Args []any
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
