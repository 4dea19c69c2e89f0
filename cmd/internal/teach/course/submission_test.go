package course

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/internal/testenv"
)

// notebookOf makes code cells, but for those that start with "markdown:". One that starts with "teacher:" is tagged so.
func notebookOf(sources ...string) *notebook.Notebook {
	n := &notebook.Notebook{Cells: []notebook.Cell{}}
	for _, source := range sources {
		c := notebook.Cell{Type: "code"}
		if rest, ok := strings.CutPrefix(source, "markdown:"); ok {
			c.Type, source = "markdown", rest
		}
		if rest, ok := strings.CutPrefix(source, "teacher:"); ok {
			c.Metadata, source = []byte(`{"tags": ["teacher"]}`), rest
		}
		c.Source = notebook.Text(source)
		n.Cells = append(n.Cells, c)
	}
	return n
}

func labelled(lesson string, sources ...string) *notebook.Notebook {
	n := notebookOf(sources...)
	n.SetLabel(lesson)
	return n
}

// solved returns a worked exercise.
func solved(name, body string) string {
	return "func " + name + "(n int) int {\n\t// BEGIN SOLUTION\n\t" + body + "\n\t// END SOLUTION\n}"
}

const (
	setUp       = "const factor = 2"
	double      = "func double(n int) int { return n + n }"
	blankDouble = "func double(n int) int {\n\tpanic(check.ToDo())\n}"
	score       = "%%\ncheck.Score(\"sums\", double, quadruple)"
)

// courses returns two small lessons.
func courses() (sums, signs *Course) {
	sums = &Course{Name: "sums", Exercises: []verdict.Exercise{
		{Name: "double", Function: "double", Step: 1}, {Name: "quadruple", Function: "quadruple", Step: 3},
	}}
	testenv.Must(0, sums.setWorked(notebookOf(setUp, solved("double", "return factor * n"),
		"// BEGIN SOLUTION\nfunc twice(f func(int) int, n int) int { return f(f(n)) }\n// END SOLUTION",
		solved("quadruple", "return twice(double, n)"), "%%\nfmt.Println(double(factor))", score)))
	signs = &Course{Name: "signs", Exercises: []verdict.Exercise{{Name: "abs", Function: "abs"}, {Name: "sign", Function: "sign"}}}
	testenv.Must(0, signs.setWorked(notebookOf(solved("abs", "return max(n, -n)"), solved("sign", "return cmp.Compare(n, 0)"))))
	return sums, signs
}

func recognise(n *notebook.Notebook) (*Submission, error) {
	sums, signs := courses()
	return Recognise(n, []*Course{sums, signs})
}

func names(decls []Decl) string {
	var all []string
	for _, d := range decls {
		all = append(all, d.Name())
	}
	return strings.Join(all, " ")
}

func TestFunctionsTellTheLessonBeforeTheLabelDoes(t *testing.T) {
	const abs = "func abs(n int) int { return n }"
	for want, n := range map[string]*notebook.Notebook{
		"lesson sums":                     notebookOf(double),
		"lesson signs":                    labelled("sums", abs),
		"lesson signs, by its label":      labelled("signs", abs, double),
		"holds no function of any lesson": notebookOf("func other() {}", "markdown:"+double),
		`is from the lesson "vowels": name its worked copy with --lesson`: labelled("vowels", double),
	} {
		s, err := recognise(n)
		if err != nil && err.Error() != want || err == nil && !strings.HasPrefix(want, "lesson "+s.Name) {
			t.Errorf("want %s, got %+v and %v", want, s, err)
		}
	}
}

func TestATeachersLessonGoesByItsLabel(t *testing.T) {
	sums, signs := courses()
	signs.Own = true
	if s := testenv.Must(Recognise(labelled("signs", double), []*Course{sums, signs})); s.Name != "signs" {
		t.Errorf("it is marked as %s", s.Name)
	}
}

func TestWhichCellsRun(t *testing.T) {
	for source, want := range map[string]string{
		"func helper() {}": "batched",
		double + "\n%%\ncheck.Exercise(\"double\", double)": "batched",
		"var table = []int{1, 2}":                           "batched",
		"var table = build()":                               "alone",
		"func init() {}":                                    "alone",
		"func broken( {":                                    "alone",
		"x := 1":                                            "alone",
		"%rm double":                                        "alone",
		"total++":                                           "alone",
		"%%\nbump()":                                        "alone",
		"%%\nos.WriteFile(`a`, nil, 0o600)":                 "alone",
		"%%\nfmt.Println(double(factor))":                   "left out",
		"%%\nfor {}":                                        "left out",
		"!touch a":                                          "left out",
		"%%bash\ntouch a":                                   "left out",
	} {
		s := testenv.Must(recognise(notebookOf(double, "total := 0", "var count int\nfunc bump() { count++ }", source)))
		got, c := "alone", s.Cells[3]
		if c.Plain && len(c.Decls) > 0 {
			got = "batched"
		} else if c.Plain {
			got = "left out"
		}
		if got != want {
			t.Errorf("%q is %s, want %s", source, got, want)
		}
	}
}

func TestCommandsAreLeftOutWithTheirLinesKept(t *testing.T) {
	got := withoutCommands("!echo a \\\n  b\n%env A 1\n%ls\nfunc f() {}")
	if want := "\n\n%env A 1\n\nfunc f() {}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatTheTeacherIsTold(t *testing.T) {
	for want, sources := range map[string][]string{
		"": {setUp, blankDouble, double, score},
		"cell 3 holds a blank copy of double, which is left out":                    {setUp, double, blankDouble, score},
		"cell 4, below the score, declares double again: the better version counts": {setUp, blankDouble, score, double},
		"cell 3 is a Markdown cell, so its code for double does not run":            {setUp, blankDouble, "markdown:" + double, score},
		"the set-up cell is missing or cut: nothing declares factor":                {double, score},
		"holds two lessons: sums is marked, and signs has to be handed in as a file of its own": {
			setUp, double, "func quadruple() {}; func abs() {}; func sign() {}", score,
		},
	} {
		if got := strings.Join(testenv.Must(recognise(notebookOf(sources...))).Notes, "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAPastedBlankDoesNotReplaceAnAnswer(t *testing.T) {
	s := testenv.Must(recognise(notebookOf(double, blankDouble+"\nfunc helper() {}")))
	if answer, _ := s.answers.find("double"); s.IsBlank(answer) || names(s.Cells[1].Decls) != "helper" {
		t.Errorf("the answer is %s, and the second cell declares %s", answer.Source, names(s.Cells[1].Decls))
	}
}

func TestNeedsFollowsHelpers(t *testing.T) {
	const direct, indirect = "func quadruple(n int) int { return double(n) }", "func quadruple(n int) int { return help(n) }"
	for _, c := range []struct{ sources, want []string }{
		{[]string{double, "func help(n int) int { return double(n) }", indirect}, []string{"double"}},
		{[]string{direct}, []string{"double"}},
		{[]string{double, "func quadruple(n int) int { return 4 * n } // not double"}, nil},
	} {
		s := testenv.Must(recognise(notebookOf(c.sources...)))
		if diff := cmp.Diff(c.want, s.Needs(s.Exercises[1])); diff != "" {
			t.Errorf("%q: %s", c.sources, diff)
		}
	}
}

func TestASolutionBringsItsOwnHelpers(t *testing.T) {
	sums, _ := courses()
	solution, found := sums.Solution(sums.Exercises[1], func(string) bool { return true })
	if got := names(solution.Decls); !found || got != "teachers_solution_double teachers_solution_twice quadruple" {
		t.Errorf("it declares %q", got)
	}
}

func TestMergeKeepsTheLatestOfEachName(t *testing.T) {
	cells := ReadCode(notebookOf("import m \"math\"\nfunc f() int { return 1 }\nconst c = 1", "func f() int { return 2 }"))
	want := "import m \"math\"\nconst c = 1\nfunc f() int { return 2 }\n%%\nf()"
	if got := Merge(cells, "f()"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShippedLessonsNeedNoWorkedCopies(t *testing.T) {
	all := testenv.Must(Shipped(t.TempDir()))
	_, call := all[2].submission(nil).Scoring(func(string) bool { return true })
	if len(all) != 3 || all[0].Steps() != 9 || !strings.Contains(call, `.Score("pousse", (*Cell).Accept, `) {
		t.Errorf("got %d lessons, the last scored by %s", len(all), call)
	}
}

func TestReadSaysWhyItCannot(t *testing.T) {
	dir := t.TempDir()
	huge := testenv.Must(os.Create(filepath.Join(dir, "huge")))
	testenv.OK(t, huge.Truncate(257<<20))
	testenv.OK(t, huge.Close())
	for name, want := range map[string]string{
		"absent": "cannot be read: no such file or directory",
		".":      "not a file that can be read",
		"huge":   "larger than the limit of 256 MB: clear its outputs",
	} {
		if _, err := notebook.Read(filepath.Join(dir, name)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}
