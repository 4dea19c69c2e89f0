package lesson

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/notebooks/check/internal/source"
	"puzzlebook/notebooks/check/internal/subprocess"
)

// A judge checks a lesson's exercises in the running cell.
type judge struct {
	Lesson
	outline []verdict.Exercise
	code    source.Program
}

func newJudge(l Lesson) (*judge, error) {
	outline, err := l.outline()
	j := &judge{Lesson: l, outline: outline}
	if !subprocess.Inside() {
		j.code = source.Load()
	}
	return j, err
}

// A report is what the copy sends if it gets to the end, or to a wrong result.
type report struct {
	Failure    *verdict.Evidence
	Flaw       string   // in the lesson
	References []string // the exercises whose reference versions were called
	Answers    *verdict.Answers
}

// judge checks the exercise at an index. An error is a fault in the lesson.
func (j *judge) judge(at int, function any) (verdict.Verdict, subprocess.Outcome, error) {
	e, v := j.Exercises[at], verdict.Verdict{Lesson: j.Name, Exercise: j.outline[at]}
	// Both processes make the cases, so that one at which the copy dies can still be described.
	made := func() (*trial, error) { return j.newTrial(e, function) }
	outcome, err := subprocess.Run(e.Name, func(begin func(steps int)) any { return attempt(made, begin) })
	if subprocess.Inside() {
		return v, outcome, nil
	}
	var r report
	if err == nil && outcome.Ending == subprocess.Returned {
		err = json.Unmarshal(outcome.Answer, &r)
	}
	if err != nil {
		v.Status, v.Advice = verdict.Unchecked, []string{sentence(err.Error())}
		return v, subprocess.Outcome{}, nil
	}
	if outcome.Cases == 0 && outcome.Ending != subprocess.Returned {
		_, cause := subprocess.Explain(outcome, j.code)
		return v, outcome, j.fault(e, fmt.Sprintf("making its cases gave %s %s", cause.Got, cause.Where))
	}
	t, err := made()
	if _, teachers := errors.AsType[lessonError](err); teachers {
		return v, outcome, j.fault(e, err.Error())
	}
	if err != nil {
		v.Status, v.Advice = verdict.Mistyped, []string{sentence(err.Error())}
		return v, outcome, nil
	}
	if r.Flaw != "" {
		return v, outcome, j.fault(e, r.Flaw)
	}
	v.Cases, v.Withheld, v.Answers = outcome.Cases, t.withheld, r.Answers
	if r.Answers != nil {
		v.Imports = j.code.Imports()
	}
	j.conclude(&v, t, outcome, r)
	return v, outcome, nil
}

func (j *judge) fault(e Exercise, problem string) error {
	return fmt.Errorf("the lesson %s cannot check %s: %s", j.Name, e.Name, problem)
}

// attempt runs in the copy.
func attempt(made func() (*trial, error), begin func(steps int)) report {
	t, err := made()
	if err != nil {
		return report{} // the original meets the same error
	}
	var r report
	for i, c := range t.cases {
		begin(c.Steps * t.callsPerCase(i))
		t.solve(i)
		subprocess.TakeReferences() // what the cell and the lesson have called is not held against the function
		if f := t.run(i); f != nil {
			evidence := t.describe(i, *f)
			return report{Failure: &evidence}
		}
		r.References = slices.Compact(append(r.References, subprocess.TakeReferences()...))
	}
	if err := t.flaw(); err != nil {
		r.Flaw = err.Error()
	}
	if t.solution.IsValid() {
		r.Answers = t.key()
	}
	return r
}

// callsPerCase counts the function, and those that solve calls beside it.
func (t *trial) callsPerCase(i int) int {
	if t.solution.IsValid() && t.cases[i].Run == nil {
		return 2 + len(t.Mistakes)
	}
	return 1
}

func (j *judge) conclude(v *verdict.Verdict, t *trial, outcome subprocess.Outcome, r report) {
	at := j.index(t.Name)
	unwritten, isUnwritten := subprocess.Unwritten(outcome)
	switch {
	case isUnwritten && unwritten != v.Function && j.declaredAt(unwritten) >= 0:
		v.Status, v.Advice = verdict.Waiting, []string{subprocess.WriteFirst(unwritten)}
	case isUnwritten:
		v.Status = verdict.NotWritten
		v.Advice = []string{"In " + unwritten + ", delete the line panic(check.ToDo()) and put your code in its place. " +
			"Then run this cell again."}
	case outcome.Ending != subprocess.Returned:
		v.Status, v.Evidence = j.explainCrash(t, outcome)
	case r.Failure != nil:
		v.Status, v.Evidence = verdict.Wrong, *r.Failure
		v.Printed = outcome.Printed
		if t.isWorked() && t.cases[outcome.Cases-1].Run == nil {
			v.Advice = []string{"This is the worked solution, and two calls of it differ. If a list may be in any order, set AnyOrder."}
		}
	default:
		v.Status = verdict.Passed
		if reason := cmp.Or(j.usesReference(at, r.References), j.shortcut(at, t.function.Interface())); reason != "" {
			v.Status, v.Advice = verdict.Shortcut, []string{reason}
		} else if t.isWorked() {
			v.Advice = []string{"This is the worked copy, so the expected results are this function's own."}
		}
	}
	if others := j.relies(at, t.function.Interface()); v.Call != "" && others != nil {
		v.Advice = append(v.Advice, verdict.ReliesOn+listed(others)+". If a check above is failing too, mend that first.")
	}
}

// explainCrash describes the case at which the copy died.
func (j *judge) explainCrash(t *trial, outcome subprocess.Outcome) (verdict.Status, verdict.Evidence) {
	status, cause := subprocess.Explain(outcome, j.code)
	i := outcome.Cases - 1
	if i >= len(t.cases) {
		return status, cause
	}
	if t.Solution != nil {
		t.solve(i)
	}
	e := t.describe(i, Failure{Got: cause.Got})
	e.Where, e.Printed, e.Advice = cause.Where, cause.Printed, cause.Advice
	particular := ""
	switch {
	case status == verdict.Endless:
		particular = t.cases[i].Endless
	case strings.HasPrefix(outcome.Message, "runtime error"):
		particular = cmp.Or(t.adviceFor(i, crashes), t.cases[i].Crash)
	}
	if particular != "" {
		e.Advice = []string{particular}
	}
	return status, e
}

func (j *judge) declaredAt(function string) int {
	return slices.IndexFunc(j.outline, func(e verdict.Exercise) bool { return e.Function == function })
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

func listed(functions []string) string {
	if len(functions) > 2 {
		return "your other functions"
	}
	return strings.Join(functions, " and ")
}
