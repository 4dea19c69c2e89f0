package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/notebooks/check/internal/literal"
)

// flaw finds what makes the cases useless, once every one has been solved.
func (t *trial) flaw() error {
	switch {
	case !t.solution.IsValid():
		return nil
	case slices.ContainsFunc(t.cases, func(c Case) bool { return c.Run != nil }):
		return t.untoldMistake()
	}
	return cmp.Or(t.passesAnything(), t.untoldMistake())
}

// passesAnything objects to cases that a function could pass without doing the work.
func (t *trial) passesAnything() error {
	for result := range t.function.Type().Outs() {
		if result.Kind() == reflect.Func || result.Kind() == reflect.Chan {
			return fmt.Errorf("it returns a %s, which cannot be compared: use lesson.With, and try that in a case's Run", result.Kind())
		}
	}
	if t.function.Type().NumOut() == 0 {
		for i, answer := range t.answers {
			if answer.Want != (literal.Style{AnyOrder: t.AnyOrder}).Whole(plain(t.args[i])...) {
				return nil
			}
		}
		return errors.New("its solution returns nothing and changes no argument, so an empty function would pass: " +
			"what is printed does not count")
	}
	first := t.answers[0].Want
	if len(t.answers) > 1 && !slices.ContainsFunc(t.answers, func(a verdict.Answer) bool { return a.Want != first }) {
		return fmt.Errorf("every case gives %s, so a function that only returns that would pass: "+
			"add a case with another result, or set InPlace if it changes its arguments", literal.Clip(first))
	}
	return nil
}

func (t *trial) untoldMistake() error {
	told := map[int]bool{}
	for _, answer := range t.answers {
		for _, m := range answer.Mistakes {
			told[m] = true
		}
	}
	for m := range t.Mistakes {
		if !told[m] {
			return fmt.Errorf("no case tells its mistake %d from the solution and from the mistakes before it: add one", m+1)
		}
	}
	return nil
}
