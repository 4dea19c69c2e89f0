package teach

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel"
	"puzzlebook/notebooks/check"
	"puzzlebook/notebooks/check/lesson"
)

// openKernel returns a function that runs a cell, which must not fail, and returns its output.
func openKernel(t *testing.T) func(code string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds notebook cells")
	}
	session := testenv.Must(kernel.Open(testenv.Must(filepath.Abs("../../..")), t.TempDir()))
	t.Cleanup(func() { testenv.OK(t, session.Close()) })
	return func(code string) string {
		t.Helper()
		var out strings.Builder
		if err := session.Run(t.Context(), code, &out); err != nil {
			t.Fatalf("%v\nin the cell\n%s\nafter the output\n%s", err, code, &out)
		}
		return out.String()
	}
}

func readLesson(t *testing.T, name string) *notebook.Notebook {
	t.Helper()
	return testenv.Must(notebook.Read(filepath.Join("../../../notebooks/lessons", name+".ipynb")))
}

// runAll also runs the cells that wait for a person, as JupyterLab's Run All does. They meet the end of input.
// The pictures declare nothing, so they share one build at the end.
func runAll(t *testing.T, name string) string {
	t.Helper()
	run, out, pictures := openKernel(t), "", "%%\n"
	for _, cell := range readLesson(t, name).Cells {
		if _, body, _ := strings.Cut(string(cell.Source), "%%\n"); cell.Tagged("picture") {
			pictures += "{\n" + body + "\n}\n"
		} else if cell.Type == "code" {
			out += run(string(cell.Source))
		}
	}
	return out + run(pictures)
}

func points(l lesson.Lesson) (total int) {
	for _, e := range l.Exercises {
		total += e.Points
	}
	return total
}

// declarations returns what a notebook's cells declare, as the text of one cell.
func declarations(t *testing.T, name string) string {
	t.Helper()
	return strings.TrimSuffix(course.Merge(course.ReadCode(readLesson(t, name)), ""), "%%\n")
}

func scoreCell(t *testing.T, name string) string {
	t.Helper()
	cells := readLesson(t, name).Cells
	return string(cells[len(cells)-1].Source)
}

func wantAll(t *testing.T, out string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(out, part) {
			t.Errorf("%q is not in\n%s", part, out)
		}
	}
}

func TestWorkedCopyScoresFullMarks(t *testing.T) {
	t.Parallel()
	shows := map[string][]string{
		"compare":  {"D| p m s d b z t r n h", "2256 strings", "Exiting...", "times as fast"},
		"chiffres": {"179 takes 5 tiles", "nearest to 999 is 81", "so far is", "index out of range [6] with length 6"},
		"pousse":   {"[O][O][ ]\n[ ][X][ ]", "Move passes your tests: true", "IsStraight passes your tests: true", "First place goes to"},
	}
	for _, l := range check.Lessons() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			out := runAll(t, "solutions/"+l.Name)
			wantAll(t, out, append(shows[l.Name], fmt.Sprintf("Score: %d of %[1]d points", points(l)))...)
			for _, e := range l.Exercises {
				wantAll(t, out, "✓ "+e.Name+" passes all")
			}
		})
	}
}

func TestUntouchedStudentCopyRunsAndScoresNothing(t *testing.T) {
	t.Parallel()
	for _, l := range check.Lessons() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			out := runAll(t, l.Name)
			wantAll(t, out, fmt.Sprintf("Score: 0 of %d points", points(l)), "○ This cell needs")
			for _, e := range l.Exercises {
				wantAll(t, out, "○ "+e.Name+" is not written yet")
			}
		})
	}
}

// A student who follows each hint's last line gets working functions, and no points.
func TestHintsBorrowTheReferenceForNoPoints(t *testing.T) {
	t.Parallel()
	for _, l := range check.Lessons() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			cells := readLesson(t, l.Name).Cells
			var borrowed []string
			for i, cell := range cells {
				code, _, _ := strings.Cut(string(cell.Source), "%%")
				if cell.Type != "code" {
					continue
				}
				if _, name, isExercise := strings.Cut(string(cell.Source), `check.Exercise("`); isExercise {
					if _, line, lends := strings.Cut(string(cells[i+1].Source), "```go\n"); lends {
						line, _, _ = strings.Cut(line, "\n")
						name, _, _ = strings.Cut(name, `"`)
						code, borrowed = strings.Replace(code, "panic(check.ToDo())", line, 1), append(borrowed, name)
					}
				}
				cells[i].Source = notebook.Text(code)
			}
			program := course.Merge(course.ReadCode(&notebook.Notebook{Cells: cells}), strings.TrimPrefix(scoreCell(t, l.Name), "%%"))
			out := openKernel(t)(program)
			wantAll(t, out, "Score: 0 of")
			lent := len(l.Exercises) - 1 // the extra credit has no reference
			if got := strings.Count(out, string(verdict.Shortcut)); got != len(borrowed) || got < lent {
				t.Errorf("%d functions work as borrowed, but the hints lend %v:\n%s", got, borrowed, out)
			}
		})
	}
}

func TestCompareHasTheHandoutsPoints(t *testing.T) {
	steps := make([]int, 9)
	for _, e := range check.Lessons()[0].Exercises {
		steps[e.Step-1] += e.Points
	}
	if want := []int{0, 5, 20, 5, 5, 5, 0, 15, 0}; !slices.Equal(steps, want) {
		t.Errorf("got %v, want %v", steps, want)
	}
}

// The lessons advise printing. Here every loop and every function of every worked answer prints, in three ways.
func TestPrintingCostsNoPoints(t *testing.T) {
	t.Parallel()
	opening := regexp.MustCompile(`(?m)^(\t+for |func ).*\{$`)
	const prints = `$0 fmt.Println(strings.Repeat("a long line ", 1000)); println("b"); fmt.Fprintf(os.Stderr, "%d", 3);`
	for _, l := range check.Lessons() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			noisy := opening.ReplaceAllString(declarations(t, "solutions/"+l.Name), prints)
			if count := strings.Count(noisy, "a long line"); count < len(l.Exercises)+5 {
				t.Fatalf("only %d prints were put in", count)
			}
			wantAll(t, openKernel(t)(noisy+scoreCell(t, l.Name)), fmt.Sprintf("Score: %d of %[1]d points", points(l)))
		})
	}
}

func TestTheScoreCellAlwaysGivesAScore(t *testing.T) {
	t.Parallel()
	run := openKernel(t)
	wantAll(t, run(scoreCell(t, "pousse")), "Score: 0 of 50", "Accept           0 of 3  ○ not found", "Go on with Accept, in step 1")
	run("func cappedProduct(a, b int16) (int16, bool) { return a * b, int(a)*int(b) <= 30000 }")
	run("func top() int { return 40 }\nfunc rowUnderPen(y, count int) int { return y - top() }")
	run("func top() string { return `which rowUnderPen cannot use` }")
	wantAll(t, run(scoreCell(t, "chiffres")), "Score: 4 of 50", "nearestUntil and rowUnderPen yet")
	wantAll(t, run(`check.Score("chiffres", cappedProduct)`), "Score: 4 of 50")
}

func TestStep9CanBeUsedInJudge(t *testing.T) {
	t.Parallel()
	var above []course.Cell
	for _, c := range course.ReadCode(readLesson(t, "solutions/compare")) {
		if c.Declares("judge") {
			run := openKernel(t)
			run(course.Merge(above, ""))
			wantAll(t, run(strings.Replace(c.Text, "!markFound(", "!markNextCopy(", 1)), "✓ judge passes")
			return
		}
		above = append(above, c)
	}
	t.Fatal("no cell declares judge")
}
