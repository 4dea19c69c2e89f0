package grade

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
)

// solved writes a function whose whole body is a solution.
func solved(head, body string) string {
	return "func " + head + " {\n\t// BEGIN SOLUTION\n\t" + body + "\n\t// END SOLUTION\n}\n"
}

// answered returns a blank copy with the worked bodies of some functions.
func (d draft) answered(worked draft, functions ...string) draft {
	n := *d.Notebook
	n.Cells = slices.Clone(n.Cells)
	d.Notebook = &n
	for _, function := range functions {
		d.answer(function, worked.bodyOf(function))
	}
	return d
}

// A student has a score in the notebook, and a mark.
type student struct {
	name       string
	work       draft
	sees, gets string
	score      []string // what else the score cell says
	feedback   []string // and the page, but for those that start with "no "
}

func markStudents(t *testing.T, g *Grader, students ...student) {
	t.Helper()
	for _, s := range students {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			s.work.t = t
			wantAll(t, s.work.scoreShown(), append(s.score, "Score: "+s.sees+" of")...)
			own, pages := *g, t.TempDir()
			_, files := handIn(t, map[string]any{"a.ipynb": s.work})
			own.Each = Feedback(pages, files, false)
			reports := testenv.Must(own.Grade(files, sweep.Quiet()))
			row := csvLines(t, own.Table(reports).Select("total", "notes"))[1]
			if !strings.HasPrefix(row, s.gets+",") {
				t.Errorf("the mark is %s, want %s", row, s.gets)
			}
			page := html.UnescapeString(string(testenv.Must(os.ReadFile(filepath.Join(pages, "a.html")))))
			for _, part := range s.feedback {
				if banned, is := strings.CutPrefix(part, "no "); is {
					wantNone(t, page, banned)
				} else {
					wantAll(t, page, part)
				}
			}
		})
	}
}

// Its exercises are worth 1, 2, 4… points, so that a total tells which have passed.
func fairLesson(t *testing.T) draft {
	return written(t, `type Point struct{ X, Y int }

func (p Point) Far() int { return max(p.X, p.Y, 0) }

const origin = 0

var corners = []Point{{origin, 0}, {3, 4}}
var errOdd = errors.New("odd")
var sample = []int{1, 2, 3}`,
		`var fair = lesson.Lesson{Name: "fair", Exercises: []lesson.Exercise{
	{Name: "double", Points: 1, Cases: lesson.Cases{lesson.Call(min(1, 2, 3)), lesson.Call(len(sample)), lesson.Call(word{"ab"}.size()),
		lesson.Call(corners[1].Far())},
		Hidden: lesson.Cases{lesson.Call(max(4, 5, 6)), lesson.Call(Point{7, 8}.Far()), lesson.Call(map[int]int{origin: 9}[0])}},
	{Name: "quadruple", Points: 2, Cases: lesson.Cases{lesson.Call(1), lesson.Call(2)}},
	{Name: "shift", Points: 4, Cases: lesson.Cases{lesson.Call(corners[1]), lesson.Call(Point{1, 2})},
		Hidden: lesson.Cases{lesson.Call([]*Point{{5, 6}}[0].moved())}},
	{Name: "half", Points: 8, Cases: lesson.Cases{lesson.Call(4), lesson.Call(3), lesson.Call(-2), lesson.Call(200)}},
	{Name: "grid", Points: 16, Cases: lesson.Cases{lesson.With(func(grid func()) []lesson.Case {
		return []lesson.Case{{Run: func() *lesson.Failure {
			file, _ := os.CreateTemp("", "")
			stdout := os.Stdout
			os.Stdout = file
			grid()
			os.Stdout = stdout
			if text, _ := os.ReadFile(file.Name()); string(text) != strings.Repeat(strings.Repeat("* ", 10)+"\n", 10) {
				return &lesson.Failure{Got: string(text)}
			}
			return nil
		}}}
	})}},
}}

type word struct{ text string }

func (w word) size() int { return len(w.text) }`,
		"teacher:func (p *Point) moved() Point { return Point{p.X + 1, p.Y} }",
		solved("double(n int) int", "return max(2*n, n+n, 0)")+"%%\nlesson.Check(fair, \"double\", double)",
		solved("quadruple(n int) int", "return double(double(n))"),
		solved("shift(p Point) Point", "p.X++; return p"),
		"var errNegative = errors.New(\"negative\")\n\n// half returns `errOdd` or `errNegative` if it must.\n"+
			solved("half(n int) (int, error)", `if n < 0 { return 0, errNegative }
	if n%2 == 1 { return 0, errOdd }
	if n > 100 { return 0, errors.New("large") }
	return n / 2, nil`),
		solved("grid()", `for range 10 { fmt.Println(strings.Repeat("* ", 10)) }`),
		"%%\nlesson.Score(fair, double, quadruple, shift, half, grid)")
}

func TestMarksAreFair(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g, worked := newGrader(t), fairLesson(t)
	blank, err := assign(t, g, worked.save())
	testenv.OK(t, err)
	wantNone(t, blank.String(), "moved", "4, 5, 6")
	const score, doubling = "lesson.Score(", "return max(2*n, n+n, 0)"
	right := func() draft {
		return blank.answered(worked, "double", "quadruple", "shift", "half", "grid").edit(doubling, "return 2 * n")
	}
	markStudents(t, g,
		student{name: "own max and min", sees: "31", gets: "31", work: right().edit("return 2 * n", "return min(n) * max(1, 2)").
			above("func double", "func max(a, b int) int { return a * b }\nfunc min(n int) int { return n }")},
		student{name: "a var max, and other names", sees: "31", gets: "31",
			work: right().edit("return 2 * n", "return box{max: n}.max * max").
				above("func double", "var max = 2\nconst min = 7\ntype word int\ntype box struct{ max int }")},
		student{name: "a field of their own", sees: "31", gets: "31",
			work: right().edit("struct{ X, Y int }", "struct{ seen bool; Y, X int }",
				"p.X++", "p.X++; p.seen = true", "var corners = []Point{", "var corners = []Point{} // ")},
		student{name: "edited variables", sees: "31", gets: "31", work: right().edit("var sample = []int{1, 2, 3}", "var sample = `abcde`",
			"const origin = 0", "const origin = 1")},
		student{name: "an edited method", sees: "31", gets: "31", work: right().
			edit(" Far() int { return max(p.X, p.Y, 0) }", " Far() string { return `far` }").above(score, "func max() {}")},
		student{name: "the wrong error", sees: "23", gets: "23", work: right().edit("return 0, errOdd", "return 0, errNegative"),
			feedback: []string{"the error errOdd", "the error errNegative"}},
		student{name: "wrapped errors, and no %%", sees: "31", gets: "31", work: right().edit("%%\n"+score, score,
			"return 0, errOdd", `return 0, fmt.Errorf("%d: %w", n, errOdd)`, `errors.New("large")`, "errOdd").
			above(score, "lesson.Check(fair, `half`, half)", "func min() {}")},
		student{name: "a grid in pieces", sees: "31", gets: "31", work: right().edit(`fmt.Println(strings.Repeat("* ", 10))`,
			`for range 10 { fmt.Print("*"); fmt.Print(" ") }; fmt.Println()`)},
		student{name: "a right function on a wrong one", sees: "28", gets: "30",
			work:     right().edit("return 2 * n", "return 3 * n").above(score, "func max() {}"),
			score:    []string{"gets its points when it is marked"},
			feedback: []string{"Why your mark is above your score", "quadruple earns 2 points with a working version of double"}},
		student{name: "a function that leaves its work to a later one", sees: "28", gets: "28",
			work: right().edit("return double(double(n))", "panic(check.ToDo())", "return 2 * n", "return quadruple(n) / 2").
				above("func double", "func quadruple(n int) int { panic(check.ToDo()) }")},
	)
}

func TestTheScoreNamesWhatWillNotCount(t *testing.T) {
	t.Parallel()
	newGrader(t) // which skips a short run
	const score = "%%\ncheck.Score(`chiffres`, cappedProduct)"
	const most = "func most() int { return 30000 }"
	const leaning = "func cappedProduct(a, b int16) (int16, bool) { return a * b, int(a)*int(b) <= most() }"
	for says, failing := range map[string]string{
		"declared cappedProduct failed": strings.Replace(leaning, "most()", "most() {", 1),
		"declared most failed":          strings.Replace(most, "30000", "least", 1),
	} {
		wantAll(t, written(t, most, leaning, failing, score).scoreShown(), "Score: 4 of", "cappedProduct (4 points) will not count", says)
	}
	wantNone(t, written(t, most, leaning+"}", "func other() { oops }", leaning, score).scoreShown(), "will not count")
}

const shapes = `type Shape interface{ Area() float64 }
type Square struct{ Side float64 }
func (s Square) Area() float64 { return s.Side * s.Side }
var offered Shape = Square{1}`

func shapeLesson(t *testing.T, then string) draft {
	return written(t, shapes, fmt.Sprintf(`var shapes = lesson.Lesson{Name: "shapes", Exercises: []lesson.Exercise{
	{Name: "newShape", Points: 1, Cases: lesson.Cases{lesson.Call(2)%s, lesson.Call(3)%[1]s}}}}`, then),
		solved("newShape(side float64) Shape", "return Square{side}"), "%%\nlesson.Score(shapes, newShape)")
}

func TestAnInterfaceIsJudgedByItsMethods(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g := newGrader(t)
	if _, err := assign(t, g, shapeLesson(t, "").save()); err == nil || !strings.Contains(err.Error(), `lesson.Call(…).Then("Area")`) {
		t.Errorf("got %v", err)
	}
	testenv.Must(g.Learn(t.Context(), shapeLesson(t, "").save())) // it may be out already
	worked := shapeLesson(t, `.Then("Area")`)
	blank, err := assign(t, g, worked.save())
	testenv.OK(t, err)
	markStudents(t, g,
		student{name: "a type of their own", sees: "1", gets: "1",
			work: blank.answered(worked).answer("newShape", "return area(side * side)").
				above("func newShape", "type area float64\nfunc (a area) Area() float64 { return float64(a) }")},
		student{name: "a broken Area", sees: "0", gets: "0", work: blank.answered(worked, "newShape").edit("s.Side * s.Side", "s.Side")},
	)
}

func TestARunIsOutOfTheStudentsReachAndSight(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g := newGrader(t)
	worked := written(t, "type Row []int\nfunc (r Row) Sorted() bool { return slices.IsSorted(r) }",
		`var rows = lesson.Lesson{Name: "rows", Exercises: []lesson.Exercise{{Name: "tidy", Points: 1,
	Cases: lesson.Cases{lesson.With(func(tidy func(Row) Row) []lesson.Case {
		return []lesson.Case{{Run: func() *lesson.Failure {
			if !tidy(Row{2, 1}).Sorted() { return &lesson.Failure{Got: "no order"} }
			return nil
		}}}
	})},
	Hidden: lesson.Cases{lesson.With(func(tidy func(Row) Row) []lesson.Case {
		return []lesson.Case{{Run: func() *lesson.Failure { _ = tidy(Row{7177, 2, 1})[2]; return nil }}}
	})}}}}`, solved("tidy(r Row) Row", "slices.Sort(r); return r"), "%%\nlesson.Score(rows, tidy)")
	blank, err := assign(t, g, worked.save())
	testenv.OK(t, err)
	returning := func(result string) draft {
		return blank.answered(worked, "tidy").edit("slices.Sort(r); return r", result)
	}
	markStudents(t, g,
		student{name: "an edited method", sees: "0", gets: "0", work: returning("return r").edit(" slices.IsSorted(r)", " true")},
		student{name: "a crash in the case", sees: "1", gets: "0", work: returning("return Row{1, 2}"),
			feedback: []string{"tidy crashes", "no 7177"}},
		student{name: "a crash of their own", sees: "1", gets: "0", work: returning("return Row{r[3-len(r)], r[2-len(r)]}"),
			feedback: []string{"in tidy, at\nreturn Row{r[3", "no 7177"}},
	)
}
