// Package check tests the functions that a student writes in Puzzlebook's three lessons, and shows what to mend.
//
// The lessons are made with package [lesson], which says how a check runs, and with which a teacher can make another.
// Try and ToDo serve those too.
package check

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/kernel/nb"
	"puzzlebook/notebooks/check/internal/chiffres"
	"puzzlebook/notebooks/check/internal/compare"
	"puzzlebook/notebooks/check/internal/pousse"
	"puzzlebook/notebooks/check/internal/source"
	"puzzlebook/notebooks/check/internal/subprocess"
	"puzzlebook/notebooks/check/lesson"
)

const trySteps = 1_000_000_000

// Lessons returns Compare, Chiffres and Pousse. A teacher's own lesson may borrow their exercises.
func Lessons() []lesson.Lesson {
	return []lesson.Lesson{compare.Lesson(), chiffres.Lesson(), pousse.Lesson()}
}

// Exercise runs function on the cases of the named exercise, from the smallest
// to the largest, and shows either the first that fails or the points earned.
func Exercise(name string, function any) {
	for _, l := range Lessons() {
		if slices.ContainsFunc(l.Exercises, func(e lesson.Exercise) bool { return e.Name == name }) {
			lesson.Check(l, name, function)
			return
		}
	}
	refuse(fmt.Errorf("no lesson has an exercise named %q. For a lesson of your own, use lesson.Check", name))
}

// Score checks every exercise of a lesson afresh, and shows the points for each.
// It takes the functions in the order in which the lesson asks for them.
func Score(lessonName string, functions ...any) {
	var names []string
	for _, l := range Lessons() {
		if l.Name == lessonName {
			lesson.Score(l, functions...)
			return
		}
		names = append(names, l.Name)
	}
	refuse(fmt.Errorf("there is no lesson %q: the lessons are %s", lessonName, strings.Join(names, ", ")))
}

func refuse(err error) {
	if !subprocess.Inside() {
		nb.Show(err)
	}
}

// Try runs code that calls functions which may be unwritten or broken. It first rehearses
// the code, with no input and its output unseen. If that goes wrong, it says how, and runs nothing more.
// It reports whether the code ran to its end.
func Try(code func()) bool {
	outcome, err := subprocess.Run("try", func(begin func(steps int)) any {
		begin(trySteps)
		code()
		return nil
	})
	switch {
	case subprocess.Inside():
	case err != nil:
		nb.Show(err)
	case outcome.Ending != subprocess.Returned:
		nb.Show(tryCard(outcome))
	default:
		outcome, panicked := subprocess.Catch(code) // typed input can lead where the rehearsal did not
		if panicked {
			nb.Show(tryCard(outcome))
		}
		return !panicked
	}
	return false
}

func tryCard(outcome subprocess.Outcome) verdict.Card {
	if name, unwritten := subprocess.Unwritten(outcome); unwritten {
		advice := verdict.Evidence{Advice: []string{subprocess.WriteFirst(name)}}
		return verdict.Card{Status: verdict.Waiting, Heading: "This cell needs " + name, Evidence: advice}
	}
	status, evidence := subprocess.Explain(outcome, source.Load())
	return verdict.Card{Status: status, Heading: "This code " + string(status), Evidence: evidence}
}

// ToDo returns what an unwritten function panics with, which the checks tell from a mistake:
//
//	panic(check.ToDo())
func ToDo() error {
	callers := make([]uintptr, 1)
	runtime.Callers(2, callers)
	frame, _ := runtime.CallersFrames(callers).Next()
	return errors.New(source.DeclaredName(frame.Function) + subprocess.NotWritten)
}
