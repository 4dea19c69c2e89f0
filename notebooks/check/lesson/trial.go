package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"reflect"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/literal"
)

// A trial is an exercise's cases, made for one function.
type trial struct {
	Exercise
	function reflect.Value
	solution reflect.Value // which is the function itself in the teacher's notebook, and unset where there is a key
	cases    []trialCase   // of one group after another
	shownAt  map[int]int   // the first case that each mistake fails
	withheld int
	fields   map[string][]string // those that count of each struct
	errors   map[string]any      // those that have names. It is nil if assign has not found them yet
}

// A trialCase is a case, with all that is known of it.
type trialCase struct {
	Case
	group  int
	hidden bool
	args   []reflect.Value // if it has no Run
	answer verdict.Answer  // from the key, or from the solution as the cases are run
}

// A lessonError is the teacher's fault, where any other error in making a trial is the student's.
type lessonError struct{ error }

func (l Lesson) newTrial(e Exercise, function any) (*trial, error) {
	t := &trial{Exercise: e, function: reflect.ValueOf(function), shownAt: map[int]int{}}
	if t.function.Kind() != reflect.Func || t.function.IsNil() {
		return nil, fmt.Errorf("the check needs the function itself, with no brackets after %s", e.Name)
	}
	key, err := t.findAnswers(l.Key)
	if err != nil {
		return nil, err
	}
	t.withheld, t.fields = key.Withheld, map[string][]string{}
	maps.Copy(t.fields, key.Fields)
	if l.Errors != nil {
		t.errors = l.Errors()
	}
	for g, group := range e.groups() {
		shown, err := group.Cases.For(function)
		hidden, hiddenErr := group.Hidden.For(function)
		if err = cmp.Or(err, hiddenErr); err != nil {
			return nil, err
		}
		isWithheld := l.Key != "" && len(group.Cases) == 0
		if len(shown) == 0 && len(group.Cases) > 0 || len(shown)+len(hidden) == 0 && !isWithheld {
			return nil, lessonError{errors.New("its Cases are empty")}
		}
		for i, c := range slices.Concat(shown, hidden) {
			t.cases = append(t.cases, trialCase{Case: c, group: g, hidden: i >= len(shown)})
		}
	}
	if err := t.prepare(); err != nil {
		return nil, lessonError{err}
	}
	if t.solution.IsValid() {
		return t, nil
	}
	own := t.key()
	if len(own.Hidden) > len(key.Hidden) {
		return nil, lessonError{errors.New("hidden cases are left beside its Key: write them as Hidden: …, in the lesson's braces")}
	}
	sameCall := func(a, b verdict.Answer) bool { return a.Call == b.Call }
	if !slices.EqualFunc(key.Shown, own.Shown, sameCall) || !slices.EqualFunc(key.Hidden, own.Hidden, sameCall) {
		return nil, lessonError{errors.New("its cases are not those that its Key was made for: " +
			"they were edited, or differ from run to run")}
	}
	for i := range t.cases {
		if c := &t.cases[i]; c.hidden {
			c.answer, key.Hidden = key.Hidden[0], key.Hidden[1:]
		} else {
			c.answer, key.Shown = key.Shown[0], key.Shown[1:]
		}
	}
	return t, nil
}

// findAnswers settles where the expected results come from, and sees that the function has the right type for them.
func (t *trial) findAnswers(keyText string) (answers verdict.Answers, err error) {
	if keyText != "" {
		key, err := verdict.ParseKey(keyText)
		if err != nil {
			return answers, lessonError{err}
		}
		if t.Solution != nil || slices.ContainsFunc(t.Mistakes, func(m Mistake) bool { return m.Like != nil }) {
			return answers, lessonError{errors.New("a Solution or a Like is left beside its Key: write it as Like: …, with its name")}
		}
		answers = key[t.Name]
		if answers.Signature == "" {
			return answers, lessonError{errors.New("its Key knows no such exercise")}
		}
	} else {
		t.solution = t.function
		if t.Solution != nil {
			t.solution = reflect.ValueOf(t.Solution)
		}
		if t.solution.Kind() != reflect.Func {
			return answers, lessonError{errors.New("its Solution is not a function")}
		}
		if err := t.checkTypes(t.solution.Type()); err != nil {
			return answers, lessonError{err}
		}
		answers.Signature = literal.Signature(t.solution.Type())
	}
	if answers.Signature != literal.Signature(t.function.Type()) {
		return answers, literal.WrongType(answers.Signature, t.function.Interface())
	}
	return answers, nil
}

// prepare describes the cases that are only arguments.
func (t *trial) prepare() (problems error) {
	for i := range t.cases {
		c := &t.cases[i]
		c.Steps = cmp.Or(c.Steps, t.Steps, defaultSteps)
		switch {
		case c.Run != nil && (c.then != nil || c.Input != ""):
			problems = errors.Join(problems, fmt.Errorf("its case %d has a Run, which takes the place of Input and Then", i+1))
			continue
		case c.Run != nil:
			c.Call = cmp.Or(c.Call, fmt.Sprint("case ", i+1))
			continue
		case c.then != nil && t.function.Type().NumOut() == 0:
			return fmt.Errorf("its case %d has a Then, but the function returns nothing that could have methods", i+1)
		}
		args, err := arguments(t.function.Type(), c.Args)
		if err != nil {
			problems = errors.Join(problems, fmt.Errorf("in its case %d, %w", i+1, err))
			continue
		}
		style := literal.Style{Fields: t.fields}
		whole := style.Whole(plain(args)...) + c.Input
		for _, m := range c.then {
			whole += m.name + style.Whole(m.arguments...)
			t.Methods = append(slices.Clip(t.Methods), m.name)
		}
		c.args, c.answer.Call = args, crc32.ChecksumIEEE([]byte(whole))
		name := t.Name
		if c.then != nil { // several exercises may share a constructor
			name = cmp.Or(t.Function, name)
		}
		c.Call = cmp.Or(c.Call, literal.Call(name, plain(args)...))
		if c.Picture == nil && t.Picture != nil {
			c.Picture = func() board.Picture {
				return reflect.ValueOf(t.Picture).Call(literal.Copy(args))[0].Interface().(board.Picture)
			}
		}
	}
	return problems
}

// usesConsole reports whether a case reads or prints. It then has a process
// to itself, as a program would, since a top-level scanner stops for good at the end of its input.
func (t *trial) usesConsole(i int) bool {
	return t.Prints && t.cases[i].Run == nil || t.cases[i].Input != ""
}

// end returns the index after the last case that runs in one process with the first.
func (t *trial) end(first int) int {
	end := first + 1
	for end < len(t.cases) && t.cases[end].group == t.cases[first].group && !t.usesConsole(first) && !t.usesConsole(end) {
		end++
	}
	return end
}

// solve asks the solution, and each mistaken version, about a case. Where there is a key, it has nothing to do.
func (t *trial) solve(i int) {
	if !t.solution.IsValid() || t.cases[i].Run != nil {
		return
	}
	answer := &t.cases[i].answer
	answer.Want, answer.Mistakes = t.result(t.solution, i, ""), map[string]int{}
	// A student who fails here has passed every case so far. So of two mistakes with one result, the one that shows later is the likelier.
	for m, mistake := range t.Mistakes {
		got := t.resultOrCrash(reflect.ValueOf(mistake.Like), i, answer.Want)
		if got == answer.Want {
			continue
		}
		if _, shown := t.shownAt[m]; !shown {
			t.shownAt[m] = i
		}
		if rival, taken := answer.Mistakes[got]; !taken || t.shownAt[m] > t.shownAt[rival] {
			answer.Mistakes[got] = m
		}
	}
}

// adviceFor returns the advice of the mistake that gives a result, or "".
func (t *trial) adviceFor(i int, got string) string {
	if m, known := t.cases[i].answer.Mistakes[got]; known && m < len(t.Mistakes) {
		return t.Mistakes[m].Advice
	}
	return ""
}

// run tries one case, and returns nil for a pass.
func (t *trial) run(i int) *verdict.Evidence {
	c := t.cases[i]
	if c.Run != nil {
		if f := c.Run(); f != nil {
			return new(t.describe(i, *f))
		}
		return nil
	}
	if t.isWorked() && t.usesConsole(i) { // solve has just called it
		return nil
	}
	got := t.result(t.function, i, c.answer.Want)
	if got == c.answer.Want {
		return nil
	}
	e := t.describe(i, Failure{Advice: t.adviceFor(i, got)})
	e.Call, e.Want, e.Got = c.difference(c.answer.Want, got)
	if t.Prints {
		e.Printed = literal.Clip(strings.Join(strings.Split(got, "\n")[1+len(c.then):], "\n"))
	}
	return &e
}

// describe returns what a card says about a case that went wrong.
func (t *trial) describe(i int, f Failure) verdict.Evidence {
	c := t.cases[i]
	e := verdict.Evidence{Call: c.written(len(c.then)), Want: cmp.Or(f.Want, c.Want), Got: f.Got, Hidden: c.hidden}
	e.Input = literal.Clip(strings.TrimSuffix(c.Input, "\n"))
	if e.Want == "" && c.then == nil {
		e.Want = literal.Clip(strings.TrimPrefix(c.answer.Want, "\n"))
	}
	if advice := cmp.Or(f.Advice, c.Advice, t.Advice); advice != "" {
		e.Advice = []string{advice}
	}
	if f.Picture == nil {
		f.Picture = c.Picture
	}
	if f.Picture != nil {
		p := f.Picture()
		e.Picture = verdict.Figure{HTML: p.HTML(), Text: p.String()}
	}
	return e
}

// isWorked reports whether the function is held only to its own results, as it is in the teacher's notebook.
func (t *trial) isWorked() bool {
	return t.solution.IsValid() && t.Solution == nil && slices.ContainsFunc(t.cases, func(c trialCase) bool { return c.Run == nil })
}

// key returns the answers, as far as the cases have been solved.
func (t *trial) key() *verdict.Answers {
	key := &verdict.Answers{Signature: literal.Signature(t.function.Type()), Fields: t.fields}
	for _, c := range t.cases {
		if c.hidden {
			key.Hidden = append(key.Hidden, c.answer)
		} else {
			key.Shown = append(key.Shown, c.answer)
		}
	}
	return key
}
