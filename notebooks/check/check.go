// Package check tests the functions that a student writes in the lessons, and shows what to mend.
//
// The student's code runs in a second copy of the cell's program, so that a panic, an endless loop,
// a stack overflow or os.Exit becomes feedback. Whatever comes before a check in the
// cell's main function therefore runs twice. Nothing that a student's function does fails the cell.
package check

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"puzzlebook/internal/base/lesson"
	"puzzlebook/kernel/nb"
	"puzzlebook/notebooks/check/internal/sandbox"
)

// The processor time for one case of a check, and for all that Try runs.
const (
	caseLimit = time.Second
	tryLimit  = 5 * time.Second
)

// Exercise runs function on the cases of the named exercise, from the smallest
// to the largest, and shows either the first that fails or the points earned.
func Exercise(name string, function any) {
	v, err := judge(name, function, loadSource())
	if !sandbox.Inside() {
		show(v.card(), err)
	}
}

// Score checks every exercise of a lesson afresh, and shows the points for each.
// It takes the functions in the order in which the lesson asks for them.
func Score(lessonName string, functions ...any) {
	sheet, err := score(lessonName, functions)
	if !sandbox.Inside() {
		show(sheet, err)
	}
}

func score(lessonName string, functions []any) (scoreSheet, error) {
	l, err := lesson.Named(lessonName)
	if err != nil {
		return nil, err
	}
	if len(functions) != len(l.Exercises) {
		var names []string
		for _, e := range l.Exercises {
			names = append(names, e.Expression())
		}
		return nil, fmt.Errorf("the score needs all of the lesson's functions: check.Score(%q, %s)", l.Name, strings.Join(names, ", "))
	}
	sheet, code := make(scoreSheet, len(functions)), loadSource()
	for i, e := range l.Exercises {
		if sheet[i], err = judge(e.Name, functions[i], code); err != nil {
			return nil, err
		}
	}
	return sheet, nil
}

// Try runs code that calls functions which may be unwritten or broken. It first rehearses
// the code, with no input and its output unseen. If that goes wrong, it says how, and runs nothing more.
// It reports whether the code ran to its end.
func Try(code func()) bool {
	outcome, err := sandbox.Run("try", tryLimit, func(begin func()) any {
		begin()
		code()
		return nil
	})
	switch {
	case sandbox.Inside():
	case err != nil:
		nb.Show(err)
	case outcome.Ending != sandbox.Answered:
		nb.Show(tryCard(outcome))
	default:
		outcome, panicked := sandbox.Catch(code) // typed input can lead where the rehearsal did not
		if panicked {
			nb.Show(tryCard(outcome))
		}
		return !panicked
	}
	return false
}

const notWritten = " is not written yet"

// ToDo returns what an unwritten function panics with, which the checks tell from a mistake:
//
//	panic(check.ToDo())
func ToDo() error {
	callers := make([]uintptr, 1)
	runtime.Callers(2, callers)
	frame, _ := runtime.CallersFrames(callers).Next()
	return errors.New(declaredName(frame.Function) + notWritten)
}

func show(value any, err error) {
	if err != nil {
		value = err
	}
	nb.Show(value)
}
