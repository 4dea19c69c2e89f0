package grade

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/testenv"
)

func TestStudentCopiesHaveNotDrifted(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"compare", "chiffres", "pousse"} {
		want := testenv.Must(shipped(t, "solutions/"+name).ForStudents())
		if shipped(t, name).String() != (draft{t, want}).String() {
			t.Errorf("%s.ipynb differs from its worked copy: edit the one in solutions/, and run go generate ./cmd/internal/notebook", name)
		}
		wantNone(t, shipped(t, name).String(), "SOLUTION", "passes all")
	}
}

func assign(t *testing.T, g *Grader, path string) (draft, error) {
	t.Helper()
	_, data, err := g.Assign(t.Context(), path)
	if err != nil {
		return draft{}, err
	}
	return draft{t, testenv.Must(notebook.Parse(data))}, nil
}

// answer puts a body in the place of an exercise's placeholder.
func (d draft) answer(function, body string) draft {
	c := &d.Cells[d.last("func "+function)]
	head, rest, _ := strings.Cut(string(c.Source), "func "+function)
	c.Source = notebook.Text(head + "func " + function + strings.Replace(rest, "panic(check.ToDo())", body, 1))
	return d
}

// bodyOf returns a worked solution.
func (d draft) bodyOf(function string) string {
	_, body, _ := strings.Cut(string(d.Cells[d.last("func "+function)].Source), "// BEGIN SOLUTION")
	body, _, _ = strings.Cut(body, "// END SOLUTION")
	return body
}

func TestTheVariantLesson(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g := newGrader(t)
	l, err := g.Learn(t.Context(), lessonPath(checkout, "solutions/wrap"))
	testenv.OK(t, err)
	// The key's bytes depend on the compressor, and so on the version of Go.
	withoutKey := func(text string) string { return regexp.MustCompile("(?s)key1:.*?`").ReplaceAllString(text, "") }
	blank := shipped(t, "wrap").String()
	if withoutKey(string(testenv.Must(l.blank.Bytes()))) != withoutKey(blank) {
		t.Error("wrap.ipynb differs from its worked copy: edit the one in solutions/, and run go generate ./cmd/internal/notebook")
	}
	wantNone(t, blank, "SOLUTION", "Hidden", "Like", "anyGuess", "keepsTheSign", "must not see", "spin", "worked copy")

	worked, standard := shipped(t, "solutions/wrap"), shipped(t, "solutions/compare")
	right := func() draft {
		d := shipped(t, "wrap")
		for _, name := range []string{"wordAt", "onBoard", "allStrings"} {
			d.answer(name, worked.bodyOf(name))
		}
		return d
	}
	// This one knows only the lengths that it was shown. Its variable hides a package that the cases use.
	narrow := right().edit("var all []string", "var all []string\nif length > 3 { return nil }").
		above("func onBoard", "board := []string{`ab`}\nsmall := 3")
	if seen := narrow.seen(); seen != 10 {
		t.Errorf("the shown cases give %g points", seen)
	}
	cards := make([]string, 3)
	g.Each = func(i int, r Report) error {
		for _, v := range r.Sheet {
			cards[i] += v.Card().String() + "\n"
		}
		return nil
	}
	reports := mark(t, g, map[string]any{
		"narrow.ipynb": narrow,
		// Her own names, and her edits of the cases and points, change nothing.
		"right.ipynb": right().edit(`"wordAt", Points: 3`, `"wordAt", Points: 30`, `"cat", "owe", "pen"`, `"a"`).
			above("lesson.Score(", "import \"math/rand\"\nfunc anyGuess() int { return rand.Intn(2) }"),
		"standard.ipynb": shipped(t, "wrap").answer("wordAt", standard.bodyOf("wordAt")).
			answer("onBoard", standard.bodyOf("onBoard")).above("func onBoard", "var fits = reference.Fits"),
	})
	wantRows(t, csvLines(t, g.Table(reports)),
		[]string{"file,lesson,step1,step2,step3,total,out_of,notes"},
		[]string{"narrow.ipynb,wrap,3,3,0,6,10,wrong answer: allStrings"},
		[]string{"right.ipynb,wrap,3,3,4,10,10,"},
		[]string{"standard.ipynb,wrap,0,0,0,0,10,crashes: wordAt; wrong answer: onBoard; not written: allStrings"},
	)
	wantAll(t, cards[0], `Hidden    allStrings(["spin" "ball"], 5)`, "8 strings for each square")
	wantAll(t, cards[2], `Expected  "atc"`, "This reads beyond the edge", "the first step", "That word wraps round an edge")
}

// documented returns the lesson that the page on teaching writes out.
func documented(t *testing.T) draft {
	t.Helper()
	var cells []string
	page := string(testenv.Must(os.ReadFile(checkout + "/docs/teaching.md")))
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(page, 3) {
		cells = append(cells, block[1])
	}
	return written(t, cells...)
}

func TestTheDocumentedLesson(t *testing.T) {
	t.Parallel()
	blank, err := assign(t, newGrader(t), documented(t).save())
	testenv.OK(t, err)
	wantNone(t, blank.String(), "Apple", "ToLower")
}

// Students will leave out the %%, and the kernel then has to keep the lesson from cell to cell.
func TestALessonLastsOnceAStatementHasUsedIt(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	for want, d := range map[float64]draft{
		5:  documented(t).edit("Points: 5,", `Points: 5, Shortcut: lesson.Forbid("sort."),`),
		12: documentedKinds(t),
	} {
		d = d.edit("%%\nlesson.Score(", "lesson.Score(")
		if got := d.atTheEnd(string(d.Cells[d.last("lesson.Score(")].Source)).seen(); got != want {
			t.Errorf("got %g points, want %g", got, want)
		}
	}
}

func TestAStudentsNamesDoNotHideALessons(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g := newGrader(t)
	worked := documented(t).edit(`Call("banana")`, `Call(path.Base("a/banana"))`, `"Apple"`, `word{"Apple"}.get()`).
		above("var vowelLesson", "type word struct{ text string }\nfunc (w word) get() string { return w.text }")
	blank, err := assign(t, g, worked.save())
	testenv.OK(t, err)
	blank.answer("countVowels", worked.bodyOf("countVowels")).
		above("lesson.Score(", "type word int\nfunc path() int { return rand.Intn(6) }")
	if seen := blank.seen(); seen != 5 {
		t.Errorf("the student saw %g points", seen)
	}
	reports := mark(t, g, map[string]any{"a.ipynb": blank.String(), "b.ipynb": blank.without("var vowelLesson")})
	wantRows(t, csvLines(t, g.Table(reports))[1:],
		[]string{"a.ipynb,vowels,5,5,5,"}, []string{"b.ipynb,vowels,5,5,5,", "nothing declares vowelLesson"})
}

func TestOtherKindsOfExercise(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g := newGrader(t)
	const begin, end = "{\n\t// BEGIN SOLUTION\n", "\n\t// END SOLUTION\n}\n"
	blank, err := assign(t, g, written(t,
		"type Stack struct{ items []int }",
		"teacher:var secret = lesson.Call(&Stack{[]int{7, 7}}, 4711)",
		`func kinds() lesson.Lesson {
	return lesson.Lesson{Name: "kinds", Exercises: []lesson.Exercise{
		{Name: "Stack.Push", Points: 1, Cases: lesson.Cases{lesson.Call(&Stack{}, 1)}, Hidden: lesson.Cases{secret}},
		{Name: "mean", Points: 2, Cases: lesson.Cases{lesson.Call(), lesson.Call(1, 0.1, 0.2)},
			// Why 4711 stays secret.
			Solution: func(xs ...float64) (float64, error) { if xs == nil || len(xs) == 0 { return 0, io.EOF }; return 1.3 / 3, nil },
		},
		{Name: "factor", Step: 12, Points: 4, Shortcut: lesson.Forbid("max"),
			Cases: lesson.Cases{lesson.With(func(f func(int) int) []lesson.Case {
			return []lesson.Case{{Call: "factor(15)", Want: "3 or 5", Run: func() *lesson.Failure {
				if got := f(15); got != 3 && got != 5 { return &lesson.Failure{Got: fmt.Sprint(got)} }
				return nil
			}}}
		})}},
		check.Lessons()[1].Exercises[8],
	}}
}`,
		"func (s *Stack) Push(x int) "+begin+"s.items = append(s.items, x)"+end,
		"func mean(xs ...float64) (float64, error) "+begin+"if len(xs) == 0 { return 0, errors.New(`none`) }\n"+
			"return (xs[0]+xs[1]+xs[2])/3, nil"+end,
		"func factor(n int) int "+begin+"return 3"+end,
		"func cappedProduct(a, b int16) (int16, bool) "+begin+"return a * b, int(a)*int(b) <= 30000"+end,
		"lesson.Score(kinds(), (*Stack).Push, mean, factor, cappedProduct)",
	).save())
	testenv.OK(t, err)
	wantNone(t, blank.String(), "4711", "secret", "io.EOF")
	blank.answer("(s *Stack) Push", "s.items = []int{x}").answer("factor", "return max(5, 1)")
	blank.answer("cappedProduct", "return reference.CappedProduct(a, b)")
	blank.answer("mean", "if len(xs) == 0 { return -1, os.ErrInvalid }; return xs[2]/3 + xs[1]/3 + xs[0]/3, nil")
	wantRows(t, csvLines(t, g.Table(mark(t, g, map[string]any{"a.ipynb": blank})))[1:],
		[]string{"a.ipynb,kinds,0,2,,,,,0,,,,,0,2,11,", "wrong answer: Stack.Push; reference or shortcut: factor, cappedProduct"})
}

func TestAFlawedLessonIsNotHandedOut(t *testing.T) {
	t.Parallel()
	const score = "lesson.Score("
	for says, spoil := range map[string]func(draft) draft{
		"has no score cell": func(d draft) draft { return d.without(score) },
		"cells 1 and 3 both declare": func(d draft) draft {
			return d.above("var vowelLesson", "func countVowels(string) int { return 3 }")
		},
		"is not a worked copy":        func(d draft) draft { return d.edit("// BEGIN SOLUTION", "", "// END SOLUTION", "") },
		"has to be declared with var": func(d draft) draft { return d.edit("var vowelLesson =", "vowelLesson :=") },
		"and not with :=": func(d draft) draft {
			return d.edit(`"Apple"`, "secret").above("var vowelLesson", `secret := "Apple"`)
		},
		"(countVowels) does not compile": func(d draft) draft { return d.edit("return count\n", "return cont\n") },
		"countVowels crashes":            func(d draft) draft { return d.edit("return count\n", "return count / len(text)\n") },
		"cannot take 7 as argument 1":    func(d draft) draft { return d.edit(`Call("")`, "Call(7)") },
		"no case tells its mistake 1": func(d draft) draft {
			return d.edit(`strings.Count(text, "a")`, "vowelsIn(text)").above("var vowelLesson", vowelsIn)
		},
		"differ from run to run": func(d draft) draft { return d.edit(`Call("")`, "Call(os.Getenv(`HOME`))") },
		"is left beside its Key": func(d draft) draft { return d.edit("Like: ", "", "Advice: \"There", "\"There") },
		"could not be given its Key": func(d draft) draft {
			return d.edit("lesson.Lesson{", "sheet{", `Like: func(text string) int { return strings.Count(text, "a") }, `, "",
				"Mistakes: []lesson.Mistake{{", "", "\n\t}},", "").above("var vowelLesson", "type sheet = lesson.Lesson")
		},
		"inside check.Try": func(d draft) draft { return d.above(score, `countVowels("x")`) },
		"no case reaches its placeholder": func(d draft) draft {
			return d.edit("\t// BEGIN", "if true { return vowelsIn(text) }\n\t// BEGIN").above("var vowelLesson", vowelsIn)
		},
		"without the cells tagged teacher": func(d draft) draft {
			return d.edit("return count\n", "return count * one\n").above("var vowelLesson", "teacher:const one = 1")
		},
	} {
		t.Run(says, func(t *testing.T) {
			if !regexp.MustCompile("^(has|is not|countVowels)").MatchString(says) {
				testenv.Long(t)
			}
			t.Parallel()
			if _, err := assign(t, newGrader(t), spoil(documented(t)).save()); err == nil || !strings.Contains(err.Error(), says) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAllOfALessonsProblemsComeInOneRun(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	path := documented(t).edit("return count\n", "return count / len(text) * one\n").
		above("var vowelLesson", "const one = 1").above("var vowelLesson", "var a = 1 // SOLUTION").
		above("lesson.Score(", "var b int = `b`").above("lesson.Score(", "var c int = `c`").save()
	_, err := assign(t, newGrader(t), path)
	if err == nil || strings.Count(err.Error(), path+": ") != 5 {
		t.Fatalf("got %v", err)
	}
	wantAll(t, err.Error(), "// SOLUTION", "one, which only a solution uses", "(b) does not", "(c) does not", "countVowels crashes")

	// Each exercise has a problem of another stage.
	path = written(t, "teacher:const one = 1", `var many = lesson.Lesson{Name: "many", Exercises: []lesson.Exercise{
		{Name: "a", Steps: -1, Cases: some}, {Name: "b", Cases: lesson.Cases{lesson.Call("x")}}, {Name: "c", Cases: some},
		{Name: "d", Cases: some}, {Name: "e", Cases: some}, {Name: "f", Cases: some}, {Name: "g", Cases: some}}}
var some = lesson.Cases{lesson.Call(0), lesson.Call(1)}`,
		solved("a(n int) int", "return n")+"%%\nlesson.Check(many, `a`, a)",
		solved("b(n int) int", "return n"), solved("c(n int) int", "return 1 / n"),
		"func d(n int) int { return n }", solved("e(n int) int", "return n * one"),
		strings.Replace(solved("f(n int) int", "return n"), "{", "{\n\tif n < 2 { return n }", 1),
		solved("g(n int) int", "return n"), "%%\nprintln(g(1))", "%%\nlesson.Score(many, a, b, c, d, e, f, g)").save()
	_, err = assign(t, newGrader(t), path)
	if err == nil || strings.Count(err.Error(), path+": ") != 7 {
		t.Fatalf("got %v", err)
	}
	wantAll(t, err.Error(), "check a: it has negative", "check b: in its case 1", "c crashes", "d needs the lines",
		"tagged teacher, cell 6 (e)", "copy of f, no case reaches", "inside check.Try")
}

func TestAStrayMarkerOrAMissingScoreHidesNoOtherProblem(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const score, stray, broken = "lesson.Score(", "// END SOLUTION\nvar a = 1", "var b int = `b`"
	crashing := documented(t).edit("return count\n", "return count / len(text)\n")
	for _, c := range []struct {
		lesson draft
		says   []string
	}{
		{crashing.above(score, stray).above(score, broken), []string{"is out of place", "(b) does not", "countVowels crashes"}},
		{documented(t).above(score, stray).above(score, broken).without(score),
			[]string{"is out of place", "no score cell", "(b) does not"}},
		{documented(t).without(score), []string{"no score cell"}},
	} {
		path := c.lesson.save()
		_, err := assign(t, newGrader(t), path)
		if err == nil || strings.Count(err.Error(), path+": ") != len(c.says) {
			t.Fatalf("got %v, want %q", err, c.says)
		}
		wantAll(t, err.Error(), c.says...)
	}
}

const vowelsIn = `func vowelsIn(text string) int { return len(regexp.MustCompile("(?i)[aeiou]").FindAllString(text, -1)) }`
