package notebook

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/notebooks/check"
)

func shipped(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../../notebooks/lessons", name+".ipynb"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryStepHasItsParts(t *testing.T) {
	for _, l := range check.Lessons() {
		n, err := Parse(shipped(t, l.Name))
		if err != nil || n.Label().Lesson != l.Name {
			t.Fatalf("%s: %v", l.Name, err)
		}
		steps := [][]Cell{nil}
		for _, cell := range n.Cells {
			if strings.Contains(string(cell.Source), fmt.Sprintf("## Step %d.", len(steps))) {
				steps = append(steps, nil)
			}
			steps[len(steps)-1] = append(steps[len(steps)-1], cell)
		}
		if want := l.Exercises[len(l.Exercises)-1].Step; len(steps)-1 != want {
			t.Fatalf("%s has %d steps, want %d", l.Name, len(steps)-1, want)
		}
		points := make([]int, len(steps))
		for _, e := range l.Exercises {
			points[e.Step] += e.Points
			cells := steps[e.Step]
			function := verdict.Exercise{Function: cmp.Or(e.Function, e.Name)}.Expression()
			at := slices.IndexFunc(cells, holds(fmt.Sprintf("check.Exercise(%q, %s)", e.Name, function)))
			if at < 0 || !holds(placeholder)(cells[at]) || !holds("<details>")(cells[at+1]) {
				t.Errorf("%s: step %d lacks a stub, a check or a hint for %s", l.Name, e.Step, e.Name)
			}
		}
		for step := 1; step < len(steps); step++ {
			if !holds(fmt.Sprintf("(%d points)\n", points[step]))(steps[step][0]) {
				t.Errorf("%s: the heading of step %d should say %d points", l.Name, step, points[step])
			}
			isPicture := func(c Cell) bool { return c.Tagged("picture") && bytes.Contains(c.Outputs, []byte("text/html")) }
			if !slices.ContainsFunc(steps[step], isPicture) {
				t.Errorf("%s: step %d has no saved picture", l.Name, step)
			}
		}
	}
}

func holds(text string) func(Cell) bool {
	return func(c Cell) bool { return strings.Contains(string(c.Source), text) }
}

func TestSolutionsAreTakenOut(t *testing.T) {
	for source, want := range map[string]string{
		"a\n\t// BEGIN SOLUTION\n\tb\n\t// END SOLUTION\nc":           "a\n\t" + placeholder + "\nc",
		"a\r\n  //begin solution\r\nb\r\n  // End-Solution here\r\nc": "a\r\n  " + placeholder + "\nc",
		"// BEGIN SOLUTION\nfunc helper() {}\n// END SOLUTION\nc":     "c",
		"Write `// BEGIN SOLUTION` above it.":                         "Write `// BEGIN SOLUTION` above it.",
		"// BEGIN SOLUTION":                                           "cell 1: a solution has no // END SOLUTION",
		"// END SOLUTION":                                             `cell 1: "// END SOLUTION" is out of place`,
		"// BEGIN SOLUTION\n// BEGIN SOLUTION":                        `cell 1: "// BEGIN SOLUTION" is out of place`,
		"func f() { // BEGIN SOLUTION":                                `cell 1: "// BEGIN SOLUTION" needs a line of its own`,
	} {
		n, err := (&Notebook{Cells: []Cell{{Type: "code", Source: Text(source)}}}).ForStudents()
		got := fmt.Sprint(err)
		if err == nil {
			got = string(n.Cells[0].Source)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
