package course

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/internal/testenv"
)

const (
	halves = `var halves = lesson.Lesson{Name: "halves", Exercises: []lesson.Exercise{{
	Name: "half", Points: 1,
	Cases: shown,
	// Odd numbers catch people out.
	Hidden: secret,
	Mistakes: []lesson.Mistake{{Like: func(n int) int { return n >> 1 }, Advice: "Round towards 0."}},
}}}

var shown = lesson.Cases{lesson.Call(len(strings.Fields("a b")))}

var secret = lesson.Cases{lesson.Call(-7)}`
	scoreHalves = "%%\nlesson.Score(halves, half)"
)

var half = solved("half", "return n / 2")

// recorded stands for the run of a worked copy.
func recorded() verdict.Sheet {
	return verdict.Sheet{{
		Lesson: "halves", Exercise: verdict.Exercise{Name: "half", Function: "half", Step: 1, Points: 1},
		Answers: &verdict.Answers{Signature: "func(int) int", Shown: []verdict.Answer{{Want: "1"}}, Hidden: []verdict.Answer{{Want: "-3"}}},
		Imports: map[string]string{"lesson": "puzzlebook/notebooks/check/lesson", "strings": "strings"},
	}}
}

func save(t *testing.T, n *notebook.Notebook) string {
	path := filepath.Join(t.TempDir(), "lesson.ipynb")
	testenv.OK(t, os.WriteFile(path, testenv.Must(n.Bytes()), 0o600))
	return path
}

// assign does all that the command does, but for running the notebook.
func assign(t *testing.T, sources ...string) (*Course, *notebook.Notebook, error) {
	w, err := ReadWorked(save(t, notebookOf(sources...)))
	if err != nil {
		return nil, nil, err
	}
	c, err := w.Course(recorded())
	if err != nil {
		return nil, nil, err
	}
	blank, _, err := w.Copies(c, recorded())
	return c, blank, err
}

// holds checks that text has each of the parts, but none that starts with "no ". It returns the key in the text.
func holds(t *testing.T, text string, parts ...string) verdict.Answers {
	t.Helper()
	before, rest, _ := strings.Cut(text, "Key: `")
	key, after, _ := strings.Cut(rest, "`")
	for _, part := range parts {
		if part, banned := strings.CutPrefix(part, "no "); strings.Contains(before+after, part) == banned {
			t.Errorf("%q: want it absent: %v, in\n%s", part, banned, text)
		}
	}
	return testenv.Must(verdict.ParseKey(key))["half"]
}

func TestTheStudentsCopyHoldsNoSecret(t *testing.T) {
	_, blank, err := assign(t, halves, half, "teacher:// a private remark", scoreHalves)
	testenv.OK(t, err)
	var text string
	for _, c := range blank.Cells {
		text += string(c.Source) + "\n"
	}
	key := holds(t, text, "Cases: halves_shown", "var halves_shown", `import halves_strings "strings"`, "halves_strings.Fields",
		"Round towards 0.", "panic(check.ToDo())",
		"no secret", "no -7", "no Odd numbers", "no n >> 1", "no n / 2", "no SOLUTION", "no private remark")
	if len(key.Shown) != 1 || len(key.Hidden) != 0 || key.Withheld != 1 {
		t.Errorf("its key is %+v", key)
	}
	if blank.Label().Lesson != "halves" || !IsHandOut(save(t, blank)) || IsHandOut(save(t, labelled("halves", half))) {
		t.Error("a students' copy is not told from a worked one")
	}
}

func TestMarkingHasEveryCaseUnderNamesOfItsOwn(t *testing.T) {
	c, _, err := assign(t, halves, half, scoreHalves)
	testenv.OK(t, err)
	scoring, call := c.submission(nil).Scoring(func(string) bool { return true })
	key := holds(t, scoring.Text+call, "Hidden: teachers_secret", "var teachers_secret = teachers_lesson.Cases", "teachers_strings.Fields",
		".Score(teachers_halves, half)", "no n >> 1", "no func half")
	if len(key.Hidden) != 1 {
		t.Errorf("its key is %+v", key)
	}
}

func TestAGivenTypeIsTheStudentsUnlessTheyLackIt(t *testing.T) {
	c, _, err := assign(t, "type Box struct{ N int }", strings.Replace(halves, "-7", "Box{-7}.N", 1), half+"\nvar unit Box", scoreHalves)
	testenv.OK(t, err)
	for _, has := range []bool{true, false} {
		scoring, _ := c.submission(nil).Scoring(func(string) bool { return has })
		if scoring.Declares("Box") == has || !strings.Contains(scoring.Text, "(Box{-7}.N)") {
			t.Errorf("for a notebook that has Box: %v, marking declares\n%s", has, scoring.Text)
		}
	}
}

func TestTheCasesHaveTheirOwnCopyOfAGivenMethod(t *testing.T) {
	const box = `type Box[T any] struct{ N int }
func (b Box[T]) Len() int { return b.twice() / 2 }
func (b *Box[T]) twice() int { return 2 * b.N }
func (b Box[T]) Secret() int { return b.N }
func (b Box[T]) Kept() int { return b.N }
var boxes = []Box[int]{{N: 1}}`
	lesson := strings.NewReplacer("-7", "boxes[0].Secret()", `lesson.Call(len(strings.Fields("a b")))`,
		`lesson.Call(boxes[len(strings.Fields(""))].Len(), new(strings.Builder).Len()),
		lesson.Case{Run: func() *lesson.Failure { boxes[0].Kept(); return nil }}`).Replace(halves)
	c, blank, err := assign(t, box, lesson, half, scoreHalves)
	testenv.OK(t, err)
	if given := string(blank.Cells[0].Source); given != box {
		t.Errorf("students get\n%s", given)
	}
	scoring, _ := c.submission(nil).Scoring(func(name string) bool { return !strings.Contains(name, markingPrefix) })
	for prefix, text := range map[string]string{"halves_": string(blank.Cells[1].Source), markingPrefix: scoring.Text} {
		holds(t, strings.ReplaceAll(text, prefix, "own_"), "].own_Len()", "Builder).Len()", "].own_Kept()",
			"func (b Box[T]) own_Len() int { return b.own_twice() / 2 }", "func (b *Box[T]) own_twice()")
	}
	holds(t, string(blank.Cells[1].Source), "no Secret")
	holds(t, scoring.Text, "].teachers_Secret()")
}

func TestAMethodThatIsTheStudentsToWriteIsNotCopied(t *testing.T) {
	const types = `type Pet struct{}
func (Pet) Legs() int { return any(nil).(interface{ Count() int }).Count() }
func (Pet) Age() int { return 1 }
type Dog struct{ Pet }`
	const age = "func (Dog) Age() int {\n\t// BEGIN SOLUTION\n\treturn 7\n\t// END SOLUTION\n}"
	c, _, err := assign(t, types, age, strings.Replace(halves, "-7", "Dog{}.Age() + Dog{}.Legs()", 1), half, scoreHalves)
	testenv.OK(t, err)
	scoring, _ := c.submission(nil).Scoring(func(name string) bool { return !strings.Contains(name, markingPrefix) })
	holds(t, scoring.Text, "Dog{}.Age() + Dog{}.teachers_Legs()", "}).Count()", "no return 7")
}

func TestFlawedLessonsAreRefused(t *testing.T) {
	using := func(name string) string { return strings.Replace(halves, "-7", name, 1) }
	for want, sources := range map[string][]string{
		"it is not a worked copy":                         {halves, "func half(n int) int { return n / 2 }", scoreHalves},
		"has no score cell":                               {halves, half, "teacher:" + scoreHalves},
		"names no lesson":                                 {halves, half, "%%\nlesson.Score()"},
		"scores others, which has to be declared":         {halves, half, "%%\nlesson.Score(others, half)"},
		"the cases use half, which is part of a solution": {using("half(8)"), half, scoreHalves},
		"the cases use odd, which has to be declared":     {"odd := -7", using("odd"), half, scoreHalves},
		"cells 2 and 3 both declare half":                 {halves, half, half, scoreHalves},
		"half needs the lines // BEGIN SOLUTION": {halves, "func half(n int) int { return n / 2 }",
			solved("b", "return 0"), scoreHalves},
	} {
		if _, _, err := assign(t, sources...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAWorkedCopyOfOursIsKnownByItsScoreCell(t *testing.T) {
	w := testenv.Must(ReadWorked(save(t, notebookOf(solved("double", "return 2 * n"), score))))
	if w.Shipped != "sums" || !slices.Equal(w.arguments, []string{`"sums"`, "double", "quadruple"}) {
		t.Errorf("it is %q, scored with %q", w.Shipped, w.arguments)
	}
}

func TestACutTakesItsCommaAndComments(t *testing.T) {
	for text, want := range map[string]string{
		"{a, CUT, b}":                          "{a, b}",
		"a,\n// about it\nCUT, // more\nb":     "a,\nb",
		"a, CUT, // more\nb":                   "a, \nb",
		"// END SOLUTION\n// about it\nCUT\nb": "// END SOLUTION\nb",
	} {
		at := strings.Index(text, "CUT")
		if got := apply(text, 0, []edit.Edit{edit.Replace(at+1, "U", "inside"), cut(text, at, at+3)}); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
