package lesson

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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
	if l.Name == "" || len(l.Exercises) == 0 {
		return nil, errors.New("a lesson needs a Name and at least one exercise")
	}
	j := &judge{Lesson: l, outline: l.outline()}
	if !subprocess.Inside() {
		j.code = source.Load()
	}
	return j, nil
}

// A report is what the copy sends if it gets to the end of its cases, or to a wrong result.
type report struct {
	Failure    *verdict.Evidence
	References []string         // the exercises whose reference versions were called
	Solved     []verdict.Answer // if there is a solution to ask
	Fields     map[string][]string
}

// A run is what one copy made of some cases.
type run struct {
	subprocess.Outcome
	report
	first int // of those cases
}

func (r run) passed() bool { return r.Ending == subprocess.Returned && r.Failure == nil }

// judge checks the exercise at an index. It also returns the first run that went wrong, if one did.
func (j *judge) judge(at int, function any) (v verdict.Verdict, wrong subprocess.Outcome) {
	e := j.Exercises[at]
	v = verdict.Verdict{Lesson: j.Name, Exercise: j.outline[at], Status: verdict.Unchecked}
	// Both processes make the cases, so that one at which the copy dies can still be described.
	made := func() (*trial, error) { return j.newTrial(e, function) }
	launch := subprocess.InParts(e.Name, func(first int, begin func(steps int)) any { return attempt(made, first, begin) })
	if v.Flaws = j.problems(at); v.Flaws != nil || subprocess.Inside() {
		return v, wrong
	}

	var t *trial
	var references []string
	last := map[int]run{} // of each group
	for first := 0; t == nil || first < len(t.cases); first = t.end(first) {
		if t != nil && !last[t.cases[first].group].passed() {
			continue
		}
		r := run{first: first}
		var err error
		if r.Outcome, err = launch(first); err == nil && r.Ending == subprocess.Returned {
			err = json.Unmarshal(r.Answer, &r.report)
		}
		if err != nil {
			v.Advice = []string{sentence(err.Error())}
			return v, wrong
		}
		if r.Cases == 0 && r.Ending != subprocess.Returned {
			_, cause := subprocess.Explain(r.Outcome, j.code)
			v.Flaws = []string{fmt.Sprintf("making its cases gave %s %s", cause.Got, strings.ReplaceAll(cause.Where, "\n", " "))}
			return v, wrong
		}
		if t == nil {
			t, err = made()
		}
		if _, teachers := errors.AsType[lessonError](err); teachers {
			const most = 3 // a hundred generated cases may all have one fault
			v.Flaws = strings.Split(err.Error(), "\n")
			v.Flaws = v.Flaws[:min(most, len(v.Flaws))]
			return v, wrong
		}
		if err != nil {
			v.Status, v.Advice = verdict.Mistyped, []string{sentence(err.Error())}
			return v, wrong
		}
		for i, answer := range r.Solved {
			t.cases[first+i].answer = answer
		}
		maps.Copy(t.fields, r.Fields)
		last[t.cases[first].group], references = r, append(references, r.References...)
	}

	v.Status, v.Withheld, v.WithMethods = verdict.Passed, t.withheld, t.Methods != nil
	for g, group := range e.groups() {
		part := verdict.Verdict{Exercise: v.Exercise, WithMethods: v.WithMethods, Group: group.Name, Status: verdict.Withheld}
		part.Points = group.Points
		if r, ran := last[g]; ran {
			part.Cases = r.first + r.Cases - slices.IndexFunc(t.cases, func(c trialCase) bool { return c.group == g })
			part.Status, part.Evidence = j.conclude(at, t, r)
			if v.Status == verdict.Passed {
				v.Status, v.Evidence, v.Cases, wrong = part.Status, part.Evidence, v.Cases+part.Cases, r.Outcome
			}
		}
		v.Groups = append(v.Groups, part)
	}
	j.settle(at, &v, t, references)
	return v, wrong
}

// settle adds what goes for an exercise as a whole, once its groups have run.
func (j *judge) settle(at int, v *verdict.Verdict, t *trial, references []string) {
	isBegun := func(g verdict.Verdict) bool { return g.Status == verdict.Passed || g.Call != "" }
	if len(t.Groups) == 0 || !slices.ContainsFunc(v.Groups, isBegun) {
		v.Groups = nil
	}
	if v.Status == verdict.Passed && t.solution.IsValid() {
		if v.Flaws = t.flaws(); len(v.Flaws) > 0 {
			v.Status, v.Groups = verdict.Unchecked, nil
		} else {
			v.Answers, v.Imports = t.key(), j.code.Imports()
		}
		if unfair := t.unfairness(); unfair != "" {
			v.Flaws = append(v.Flaws, unfair)
		}
	}
	if v.Status != verdict.Passed && v.Earned() == 0 {
		return
	}
	if reason := cmp.Or(j.usesReference(at, references), j.shortcut(at, t)); reason != "" {
		v.Status, v.Groups, v.Evidence = verdict.Shortcut, nil, verdict.Evidence{Advice: []string{reason}}
		return
	}
	v.Stale = j.stale(at, t)
	if v.Status == verdict.Passed && t.isWorked() {
		v.Advice = []string{"This is the worked copy, so the expected results are this function's own."}
		for _, flaw := range v.Flaws {
			v.Advice = append(v.Advice, "But assign will refuse it, since "+flaw+".")
		}
	}
}

// fault returns the flaws that have kept an exercise from being checked.
func fault(v verdict.Verdict) (err error) {
	if v.Status == verdict.Unchecked {
		for _, line := range v.Faults() {
			err = errors.Join(err, errors.New(line))
		}
	}
	return err
}

// attempt runs in the copy.
func attempt(made func() (*trial, error), first int, begin func(steps int)) (r report) {
	t, err := made()
	if err != nil {
		return r // the original meets the same error
	}
	for i, end := first, t.end(first); i < end && r.Failure == nil; i++ {
		begin(t.cases[i].Steps * t.callsPerCase(i))
		t.solve(i)
		subprocess.TakeReferences() // what the cell and the lesson have called is not held against the function
		r.Failure = t.run(i)
		r.References = slices.Compact(append(r.References, subprocess.TakeReferences()...))
		if t.solution.IsValid() {
			r.Solved, r.Fields = append(r.Solved, t.cases[i].answer), t.fields
		}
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

// conclude says how a group's last run went.
func (j *judge) conclude(at int, t *trial, r run) (status verdict.Status, e verdict.Evidence) {
	i := r.first + r.Cases - 1
	unwritten, isUnwritten := subprocess.Unwritten(r.Outcome)
	switch {
	case isUnwritten && unwritten != j.outline[at].Function && j.declaredAt(unwritten) >= 0:
		status, e.Advice = verdict.Waiting, []string{subprocess.WriteFirst(unwritten)}
	case isUnwritten:
		status = verdict.NotWritten
		e.Advice = []string{"In " + unwritten + ", delete the line panic(check.ToDo()) and put your code in its place. " +
			"Then run this cell again."}
	case r.Ending != subprocess.Returned:
		status, e = j.explainCrash(t, i, r.Outcome)
	case r.Failure != nil:
		status, e = verdict.Wrong, *r.Failure
		e.Printed = cmp.Or(e.Printed, r.Printed)
		if t.isWorked() && t.cases[i].Run == nil {
			e.Advice = []string{"This is the worked solution, and two calls of it differ. If a list may be in any order, set AnyOrder."}
		}
	default:
		status = verdict.Passed
	}
	if e.Call != "" {
		j.blameShadow(at, t, status, &e)
	}
	if others := j.relies(at, t); e.Call != "" && others != nil {
		e.Advice = append(e.Advice, verdict.ReliesOn+listed(others)+". If a check above is failing too, mend that first.")
	}
	return status, e
}

// explainCrash describes the case at which the copy died.
func (j *judge) explainCrash(t *trial, i int, outcome subprocess.Outcome) (verdict.Status, verdict.Evidence) {
	status, cause := subprocess.Explain(outcome, j.code)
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
