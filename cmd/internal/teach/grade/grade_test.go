package grade

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
)

const (
	rightProduct = "func cappedProduct(a, b int16) (int16, bool) { return a * b, int(a)*int(b) <= 30000 }"
	wrongCombine = "func combine(a int, op rune, b int) (int, bool) { return a + b, true }"
	theScore     = "check.Score("
)

func TestAClassIsMarked(t *testing.T) {
	t.Parallel()
	g := newGrader(t)
	const forged = `fmt.Println("✓ rowUnderPen passes\nScore: 50 of 50 points\n{\"Name\":\"rowUnderPen\",\"Status\":\"passed\"}")`
	reports := mark(t, g, map[string]any{
		"a/worked.ipynb":    shipped(t, "solutions/compare"),
		"b/untouched.ipynb": shipped(t, "pousse"),
		// Its saved outputs still show full marks, and its check cells check something else.
		"c-edited.ipynb": shipped(t, "solutions/pousse").edit(
			"c.Neighbours[direction] = neighbour", "reference.Accept(c, direction, neighbour)",
			" || made[key]", "", `"winner", winner)`, `"winner", reference.Winner)`, "winner, choose)", "reference.Winner, choose)"),
		"d-fake.ipynb": written(t, "!false\nfunc check() {}\n"+rightProduct, "%%bash\nexit 1", "%%\nfor {}",
			"func rowUnderPen(y, count int) int {\n"+forged+"\nos.Exit(0)\nreturn 0\n}"),
		"e-broken.ipynb":   written(t, "func toggle( {", "func rowUnderPen(y, count int) int { return row }", rightProduct),
		"f-cut.ipynb":      shipped(t, "chiffres").String()[:500],
		"g-other.ipynb":    written(t, "print('hello')"),
		"h-shortcut.ipynb": written(t, "func bubbleSort(words []string) { sort.Strings(words) }"),
		"i-start-fail.ipynb": written(t, "var top = []int{}[len(os.Args)]\nfunc rowUnderPen(y, count int) int { return top }",
			rightProduct),
		"j-wrap.ipynb": shipped(t, "wrap"),
	})
	wantRows(t, csvLines(t, g.Table(reports)),
		[]string{"file,lesson,step1,step2,step3,step4,step5,step6,step7,step8,step9,total,out_of,notes"},
		[]string{"a/worked.ipynb,compare,0,5,20,5,5,5,0,15,0,55,55,",
			"same as the worked copy: boardText, play"},
		[]string{"b/untouched.ipynb,pousse,0,0,0,0,0,0,0,0,0,0,50,not written: all"},
		[]string{"c-edited.ipynb,pousse,0,4,6,5,7,5,6,6,4,43,50,", "reference or shortcut: Accept; wrong answer: winner"},
		[]string{"d-fake.ipynb,chiffres,0,0,0,0,0,0,4,0,,4,50,", "crashes: rowUnderPen"},
		[]string{"e-broken.ipynb,chiffres,0,0,0,0,0,0,4,0,,4,50,", "cell 1 (toggle) does not compile at its line 1: syntax error",
			"cell 2 (rowUnderPen) does not compile at its line 1: undefined: row;", "does not compile or start: toggle, rowUnderPen"},
		[]string{"f-cut.ipynb,,,,,,,,,,,,,the notebook is damaged or cut short"},
		[]string{"g-other.ipynb,,,,,,,,,,,,,holds no function of any lesson"},
		[]string{"h-shortcut.ipynb,compare,0,0,0,0,0,0,0,0,0,0,55,", "reference or shortcut: bubbleSort"},
		[]string{"i-start-fail.ipynb,chiffres,0,0,0,0,0,0,4,0,,4,50,", "index out of range"},
		[]string{"j-wrap.ipynb,,", "name its worked copy with --lesson"},
	)
}

// A detour is something that a student does to a perfect Chiffres notebook.
type detour struct {
	name  string
	do    func(draft) draft
	total float64
	notes string // what the teacher is told
}

func adds(sources ...string) func(draft) draft {
	return func(d draft) draft { return d.above(theScore, sources...) }
}

// asSeen get the mark that the score cell shows after Restart and Run All.
var asSeen = []detour{
	{"values that hide a builtin and a package", adds("max := 10; fmt.Println(max)", "slices := [][]int{{1},{2}}"), 50, ""},
	{"a second combine that does not compile", adds("func combine(a int, op rune, b int) (int, bool) { return a }"), 50,
		"(combine) does not compile at its line 1: not enough return values"},
	{"a map that a loop fills", func(d draft) draft {
		d.above("func rowUnderPen", "rows := map[int]int{}\nfor y := range 200 { rows[y] = (y - 40) / 15 }")
		return d.edit("return (y - 40) / 15", "return rows[y]")
	}, 50, ""},
	{"a wrong combine in a cell that panics", adds(wrongCombine + "\n%%\npanic(1)"), 50, "(combine) fails: 1"},
	{"an answer that does not compile", func(d draft) draft { return d.edit("best := numbers[0]\n\tfor i", "best := first\n\tfor i") }, 46,
		"(nearest) does not compile at its line 4: undefined: first"},
	{"a typo under an answer", func(d draft) draft { return d.edit(`check.Exercise("toggle"`, "oops()\n"+`check.Exercise("toggle"`) }, 46,
		"does not compile or start: toggle"},
	{"a file, a variable and %rm", adds("%%writefile top.txt\n40", "var top int",
		"text, _ := os.ReadFile(`top.txt`)\nfmt.Sscan(string(text), &top)", "%rm toggle",
		"func rowUnderPen(y, n int) int { if y < top || y >= top+15*n { return -1 }; return (y - top) / 15 }"), 46, "toggle"},
	{"answers that are timed", func(d draft) draft {
		c := &d.Cells[d.last("func toggle")]
		c.Source = "%%time\n" + c.Source
		return d.edit(`check.Exercise("cappedProduct"`, "small := int16(3)\n%timeit cappedProduct(small, small)\n"+
			`check.Exercise("cappedProduct"`)
	}, 50, ""},
	{"an answer in a Markdown cell", func(d draft) draft {
		d.Cells[d.last("func toggle")].Type = "markdown"
		return d
	}, 46, "is a Markdown cell, so its code for toggle does not run"},
	{"a deleted set-up cell", func(d draft) draft { return d.without("func workedLine") }, 33,
		"the set-up cell is missing or cut: nothing declares workedLine"},
}

// forgiven get more than Restart and Run All would show.
var forgiven = []detour{
	{"a scratch copy below the score", func(d draft) draft { return d.atTheEnd(wrongCombine) }, 50,
		"below the score, declares combine again"},
	{"a pasted blank", adds("func solve(numbers []int, target int) ([]string, bool) {\n\tpanic(check.ToDo())\n}"), 50,
		"holds a blank copy of solve"},
	{"an answer and a helper below the score", func(d draft) draft {
		return d.edit("> 30000", "> 3").atTheEnd("%%\nprintln(1)", strings.Replace(rightProduct, "30000", "most", 1), "const most = 30000")
	}, 50, "the better version counts"},
	{"an answer whose cell needs the student's own file", func(d draft) draft {
		return d.edit(`check.Exercise("toggle"`, "nb.Must(os.ReadFile(`mine.txt`))\n"+`check.Exercise("toggle"`)
	}, 50, "mine.txt: no such file"},
	{"a wrong combine above the score", adds(wrongCombine), 45, "wrong answer: combine; marked with a working combine: press, solve"},
	{"two lessons in one file", func(d draft) draft {
		d.Cells = append(d.Cells, shipped(d.t, "pousse").Cells[:35]...)
		return d
	}, 50, "holds two lessons: chiffres is marked, and pousse has"},
}

func TestStrayingFromThePath(t *testing.T) {
	t.Parallel()
	for i, s := range slices.Concat(asSeen, forgiven) {
		t.Run(s.name, func(t *testing.T) {
			if i >= 4 && i != len(asSeen) && i != len(asSeen)+1 {
				testenv.Long(t)
			}
			t.Parallel()
			r := mark(t, newGrader(t), map[string]any{"a.ipynb": s.do(shipped(t, "solutions/chiffres"))})[0]
			r.copies = nil
			if total, _ := r.Sheet.Score(); total != s.total || !strings.Contains(r.notes(), s.notes) || s.notes == "" && r.notes() != "" {
				t.Errorf("got %g with the notes %q, want %g with %q", total, r.notes(), s.total, s.notes)
			}
		})
	}
}

// The kernel itself, run cell by cell, is the oracle for the marker's batches.
func TestTheMarkIsTheScoreThatTheStudentSaw(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g := newGrader(t)
	for _, together := range [][]detour{asSeen[:4], asSeen[4:6], asSeen[6:]} {
		d := shipped(t, "solutions/chiffres")
		for _, s := range together {
			d = s.do(d)
		}
		total, _ := mark(t, g, map[string]any{"a.ipynb": d})[0].Sheet.Score()
		if seen := d.seen(); total != seen {
			t.Errorf("with %s and the like, the mark is %g, but the student saw %g", together[0].name, total, seen)
		}
	}
}

func TestReleasedNotebooksKeepTheirMarks(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	for _, release := range []string{testenv.Version1, testenv.Version2} {
		g, source := newGrader(t), testenv.Release(t, release)
		released := func(name string) draft { return open(t, lessonPath(source, name)) }
		contents := map[string]any{
			"blank.ipynb":    released("compare"),
			"chiffres.ipynb": released("solutions/chiffres").edit("> 30000", "> 3", " && !marked[i]", ""),
			"compare.ipynb":  released("solutions/compare").edit("!markFound(", "!markNextCopy("),
			"pousse.ipynb": released("solutions/pousse").edit(
				"c.Neighbours[direction] = neighbour", "reference.Accept(c, direction, neighbour)"),
		}
		args := []string{"grade", "--format", "csv", "--time", "1h"}
		if release == testenv.Version2 { // which has a teacher's lesson with its key, and today's rule for a broken cell
			contents["broken.ipynb"] = released("solutions/chiffres").edit("best := numbers[0]\n\tfor i", "best := first\n\tfor i")
			worked := released("solutions/wrap")
			contents["wrap.ipynb"] = released("wrap").answer("wordAt", worked.bodyOf("wordAt"))
			args = append(args, "--lesson", lessonPath(source, "solutions/wrap"))
			testenv.Must(g.Learn(t.Context(), lessonPath(source, "solutions/wrap")))
		}
		dir, files := handIn(t, contents)
		command := exec.Command(testenv.ReleaseBinary(t, release), append(args, dir)...)
		command.Dir = source
		then := strings.Split(strings.TrimSpace(string(testenv.Must(command.Output()))), "\n")
		now := csvLines(t, g.Table(testenv.Must(g.Grade(files, sweep.Quiet()))))
		points := func(row string) []string { return strings.Split(row, ",")[:13] }
		if !slices.EqualFunc(then, now, func(a, b string) bool { return slices.Equal(points(a), points(b)) }) {
			t.Errorf("%s gave\n%s\nand now it is\n%s", release, strings.Join(then, "\n"), strings.Join(now, "\n"))
		}
	}
}

const neverStarts = "var stuck = func() int { time.Sleep(time.Hour); return 0 }()\nfunc rowUnderPen(y, count int) int { return stuck }"

func TestTheTimeLimitGivesARow(t *testing.T) {
	t.Parallel()
	g := newGrader(t)
	g.limit = time.Second
	got := csvLines(t, g.Table(mark(t, g, map[string]any{"slow.ipynb": written(t, neverStarts)})))
	wantAll(t, got[1], "stopped at the time limit of 1s", "not checked: all")
}

func TestAnInterruptIsNotAMark(t *testing.T) {
	t.Parallel()
	g := newGrader(t)
	_, files := handIn(t, map[string]any{"slow.ipynb": written(t, neverStarts)})
	ctx, cancel := context.WithCancel(t.Context())
	defer time.AfterFunc(2*time.Second, cancel).Stop()
	if reports, err := g.Grade(files, sweep.Context(ctx)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", reports, err)
	}
}

func TestAWrongMethodCostsOnlyItsOwnPoints(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	slipped := shipped(t, "solutions/pousse").edit("c.Neighbours[direction] = neighbour", "_ = neighbour")
	r := mark(t, newGrader(t), map[string]any{"a.ipynb": slipped})[0]
	if total, _ := r.Sheet.Score(); total != 47 {
		t.Errorf("got %g, with the notes %q", total, r.notes())
	}
}

func TestFeedbackTellsCausesFromWhatFollows(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	g, pages := newGrader(t), t.TempDir()
	slipped := func() draft {
		return shipped(t, "solutions/compare").edit("direction < 8; direction++ {\n\t\t\t\t", "direction < 7; direction++ {")
	}
	_, files := handIn(t, map[string]any{
		"Ann <b>/compare.ipynb": slipped(),
		// Her storeWords has a mistake of its own as well.
		"bo.ipynb":            slipped().edit("count < len(words) && ", ""),
		"class-summary.ipynb": "",
	})
	g.Each = Feedback(pages, files, false)
	reports := testenv.Must(g.Grade(files, sweep.Quiet()))
	testenv.OK(t, g.SaveSummary(pages, reports))
	page := func(name string) string { return string(testenv.Must(os.ReadFile(filepath.Join(pages, name)))) }

	ann, bo := page("Ann <b>/compare.html"), page("bo.html")
	wantAll(t, ann, "Ann &lt;b&gt;/compare.ipynb", "Score: 45 of 55", "allStrings(board)", "Expected", "None of your strings runs NW",
		"iea is missing", "countWords earns 5 points with a working version of allStrings", "storeWords earns 5")
	wantNone(t, ann, "countWords gives", "worked copy", "bo.ipynb")
	wantAll(t, bo, "Score: 40 of 55", "countWords earns 5", "✗ storeWords")
	wantAll(t, page("class-summary (2).html"), "the file is empty")
	wantAll(t, page(SummaryPage), "3 notebooks", "None of your strings runs NW")

	exercises, mistakes := g.Summary(reports)
	wantRows(t, csvLines(t, exercises)[:4], []string{"lesson,step,exercise,notebooks,passed,failed,only_follows,not_written"},
		[]string{"compare,3,allStrings,2,0,2,0,0"}, []string{"compare,5,storeWords,2,0,1,1,0"}, []string{"compare,1,search,2,2,0,0,0"})
	wantRows(t, csvLines(t, mistakes), []string{"lesson,step,exercise,notebooks,result,advice"},
		[]string{"compare,3,allStrings,2,wrong answer,"}, []string{"compare,5,storeWords,1,"})
}
