package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"

	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/literal"
)

// A trial is an exercise's cases, made for one function.
type trial struct {
	Exercise
	function reflect.Value
	solution reflect.Value // which is the function itself in the teacher's notebook, and unset where there is a key
	cases    []Case
	shown    int
	args     [][]reflect.Value // of each case that has no Run
	answers  []verdict.Answer  // from the key, or from the solution as the cases are run
	shownAt  map[int]int       // the first case that each mistake fails
	withheld int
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
	shown, err := e.Cases.For(function)
	hidden, hiddenErr := e.Hidden.For(function)
	if err = cmp.Or(err, hiddenErr); err != nil {
		return nil, err
	}
	if len(shown) == 0 {
		return nil, lessonError{errors.New("its Cases are empty")}
	}
	t.cases, t.shown, t.withheld = slices.Concat(shown, hidden), len(shown), key.Withheld
	if err := t.prepare(); err != nil {
		return nil, lessonError{err}
	}
	if t.solution.IsValid() {
		return t, nil
	}
	if len(hidden) > len(key.Hidden) {
		return nil, lessonError{errors.New("hidden cases are left beside its Key: write them as Hidden: …, in the lesson's braces")}
	}
	recorded := slices.Concat(key.Shown, key.Hidden)
	if !slices.EqualFunc(recorded, t.answers, func(a, b verdict.Answer) bool { return a.Call == b.Call }) {
		return nil, lessonError{errors.New("its cases are not those that its Key was made for: " +
			"they were edited, or differ from run to run")}
	}
	t.answers = recorded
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
func (t *trial) prepare() error {
	t.args, t.answers = make([][]reflect.Value, len(t.cases)), make([]verdict.Answer, len(t.cases))
	for i := range t.cases {
		c := &t.cases[i]
		c.Steps = cmp.Or(c.Steps, t.Steps, defaultSteps)
		if c.Run != nil {
			c.Call = cmp.Or(c.Call, fmt.Sprint("case ", i+1))
			continue
		}
		args, err := arguments(t.function.Type(), c.Args)
		if err != nil {
			return fmt.Errorf("in its case %d, %w", i+1, err)
		}
		t.args[i] = args
		t.answers[i].Call = crc32.ChecksumIEEE([]byte(literal.Style{}.Whole(plain(args)...)))
		c.Call = cmp.Or(c.Call, literal.Call(t.Name, plain(args)...))
		if c.Picture == nil && t.Picture != nil {
			c.Picture = func() board.Picture {
				return reflect.ValueOf(t.Picture).Call(literal.Copy(args))[0].Interface().(board.Picture)
			}
		}
	}
	return nil
}

// solve asks the solution, and each mistaken version, about a case. Where there is a key, it has nothing to do.
func (t *trial) solve(i int) {
	if !t.solution.IsValid() || t.cases[i].Run != nil {
		return
	}
	answer := &t.answers[i]
	answer.Want, answer.Mistakes = t.result(t.solution, t.args[i], ""), map[string]int{}
	// A student who fails here has passed every case so far. So of two mistakes with one result, the one that shows later is the likelier.
	for m, mistake := range t.Mistakes {
		got := t.resultOrCrash(reflect.ValueOf(mistake.Like), t.args[i], answer.Want)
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
	if m, known := t.answers[i].Mistakes[got]; known && m < len(t.Mistakes) {
		return t.Mistakes[m].Advice
	}
	return ""
}

// run tries one case, and returns nil for a pass.
func (t *trial) run(i int) *Failure {
	if c := t.cases[i]; c.Run != nil {
		return c.Run()
	}
	got := t.result(t.function, t.args[i], t.answers[i].Want)
	if got == t.answers[i].Want {
		return nil
	}
	f := &Failure{Advice: t.adviceFor(i, got)}
	f.Want, f.Got = fromDifference(t.answers[i].Want, got)
	return f
}

// describe returns what a card says about a case that went wrong.
func (t *trial) describe(i int, f Failure) verdict.Evidence {
	c := t.cases[i]
	e := verdict.Evidence{Call: c.Call, Want: cmp.Or(f.Want, c.Want, literal.Clip(t.answers[i].Want)), Got: f.Got, Hidden: i >= t.shown}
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
	return t.solution.IsValid() && t.Solution == nil && slices.ContainsFunc(t.cases, func(c Case) bool { return c.Run == nil })
}

// key returns the answers, once every case has been solved.
func (t *trial) key() *verdict.Answers {
	return &verdict.Answers{Signature: literal.Signature(t.function.Type()), Shown: t.answers[:t.shown], Hidden: t.answers[t.shown:]}
}
