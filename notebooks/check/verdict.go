package check

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/base/lesson"
	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/loans"
	"puzzlebook/notebooks/check/internal/sandbox"
	"puzzlebook/notebooks/check/internal/trials"
)

// A verdict is how one exercise fared.
type verdict struct {
	exercise lesson.Exercise
	status   lesson.Status
	cases    int // how many were begun
	evidence
}

// evidence is what a student is shown about a failure.
type evidence struct {
	Call, Want, Got string
	Where           string // the line that was running
	Printed         string
	Advice          []string
	Picture         figure
}

// A figure is a picture in a form that can pass between processes.
type figure struct{ HTML, Text string }

func draw(picture func() board.Picture) figure {
	if picture == nil {
		return figure{}
	}
	p := picture()
	return figure{p.HTML(), p.String()}
}

// An answer is what the copy reports if it gets to the end, or to a wrong result.
type answer struct {
	Refusal string // why no case could run
	Failure *evidence
	Loans   []string
}

// judge checks one exercise. An error means that there is no such exercise, or that the grader cannot be told.
func judge(name string, function any, code source) (verdict, error) {
	l, e, found := lesson.Find(name)
	if !found {
		return verdict{}, fmt.Errorf("no lesson has an exercise named %q", name)
	}
	v := verdict{exercise: e}
	outcome, err := sandbox.Run(name, caseLimit, func(begin func()) any { return attempt(name, function, begin) })
	var a answer
	if err == nil && outcome.Ending == sandbox.Answered {
		err = json.Unmarshal(outcome.Answer, &a)
	}
	v.cases = outcome.Cases
	switch {
	case sandbox.Inside():
		return v, nil
	case err != nil:
		v.status, v.Advice = lesson.Unchecked, []string{sentence(err.Error())}
	case a.Refusal != "":
		v.status, v.Advice = lesson.Mistyped, []string{sentence(a.Refusal)}
	case outcome.Ending != sandbox.Answered:
		v.explainMishap(l, outcome, function, code)
	case a.Failure != nil:
		v.status, v.evidence, v.Printed = lesson.Wrong, *a.Failure, outcome.Printed
	default:
		v.status = lesson.Passed
		if reason := cmp.Or(borrowing(l, e, a.Loans), code.shortcut(l, e)); reason != "" {
			v.status, v.Advice = lesson.Borrowed, []string{reason}
		}
	}
	if helpers := code.earlierExercises(l, e); v.Call != "" && helpers != nil {
		v.Advice = append(v.Advice, fmt.Sprintf("It relies on %s. If a check above is failing too, mend that first.", listed(helpers)))
	}
	return v, lesson.Result{Exercise: name, Status: v.status}.Record()
}

// attempt runs in the copy.
func attempt(name string, function any, begin func()) answer {
	all, err := trials.For(name, function)
	if err != nil {
		begin()
		return answer{Refusal: err.Error()}
	}
	loans.Take() // what the cell called before the check is not held against the function
	for _, t := range all {
		begin()
		if f := t.Run(); f != nil {
			if f.Picture == nil {
				f.Picture = t.Picture
			}
			return answer{Failure: &evidence{Call: t.Call, Want: cmp.Or(f.Want, t.Want), Got: f.Got, Advice: []string{f.Advice}, Picture: draw(f.Picture)}}
		}
	}
	return answer{Loans: loans.Take()}
}

// explainMishap describes the case at which the copy died, from the same list of cases.
func (v *verdict) explainMishap(l lesson.Lesson, outcome sandbox.Outcome, function any, code source) {
	if name, unwritten := unwrittenFunction(outcome); unwritten {
		v.status = lesson.NotWritten
		v.Advice = []string{fmt.Sprintf("In %s, delete the line panic(check.ToDo()) and put your code in its place. Then run this cell again.", name)}
		if slices.ContainsFunc(l.Exercises, func(e lesson.Exercise) bool { return e.Declaration() == name && e.Name != v.exercise.Name }) {
			v.status, v.Advice = lesson.Waiting, []string{writeFirst(name)}
		}
		return
	}
	v.status, v.evidence = mishap(outcome, code)
	all, err := trials.For(v.exercise.Name, function)
	if err != nil || outcome.Cases > len(all) {
		return
	}
	t := all[outcome.Cases-1]
	v.Call, v.Want, v.Picture = t.Call, t.Want, draw(t.Picture)
	particular := t.Endless
	if outcome.Ending == sandbox.Panicked || outcome.Ending == sandbox.Exited {
		particular = ""
		if strings.HasPrefix(outcome.Message, "runtime error") {
			particular = t.Crash
		}
	}
	if particular != "" {
		v.Advice = []string{particular}
	}
}

func writeFirst(name string) string {
	return fmt.Sprintf("Write %s first, or use its reference version, and run its cell. Then run this cell again.", name)
}

// borrowing objects to the reference version of the exercise itself, or of a later one, which would hold its answer.
func borrowing(l lesson.Lesson, e lesson.Exercise, loans []string) string {
	for _, loan := range loans {
		if at := l.Index(loan); at < 0 || at >= l.Index(e.Name) {
			return fmt.Sprintf("It uses the reference version of %s. Go on to the next step: later functions still earn their points. Come back to this one when you like.", loan)
		}
	}
	return ""
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

func listed(functions []string) string {
	if len(functions) > 2 {
		return "your earlier functions"
	}
	return strings.Join(functions, " and ")
}
