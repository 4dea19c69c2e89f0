package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/app/notebook"
	"puzzlebook/internal/base/lesson"
	"puzzlebook/kernel"
)

// openKernel returns a function that runs a cell, which must not fail, and returns its output.
func openKernel(t *testing.T) func(code string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds notebook cells")
	}
	library, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	session, err := kernel.Open(library, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Error(err)
		}
	})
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
	data, err := os.ReadFile(filepath.Join("../lessons", name+".ipynb"))
	if err != nil {
		t.Fatal(err)
	}
	n, err := notebook.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return n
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
		"chiffres": {"179 takes 5 tiles", "nearest to 999 is 81", "so far is", "expected case", "index out of range [6] with length 6"},
		"pousse":   {"[O][O][ ]\n[ ][X][ ]", "Your Move passes your tests: true", "Your IsStraight passes your tests: true", "First place goes to"},
	}
	for _, l := range lesson.All() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			out := runAll(t, "solutions/"+l.Name)
			wantAll(t, out, append(shows[l.Name], fmt.Sprintf("Score: %d of %[1]d points", l.Points()))...)
			for _, e := range l.Exercises {
				wantAll(t, out, "✓ "+e.Name+" passes all")
			}
		})
	}
}

func TestUntouchedStudentCopyRunsAndScoresNothing(t *testing.T) {
	t.Parallel()
	for _, l := range lesson.All() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			out := runAll(t, l.Name)
			wantAll(t, out, fmt.Sprintf("Score: 0 of %d points", l.Points()), "○ This cell needs")
			for _, e := range l.Exercises {
				wantAll(t, out, "○ "+e.Name+" is not written yet")
			}
		})
	}
}

// A student who follows each hint's last line gets working functions, and no points.
func TestHintsBorrowTheReferenceForNoPoints(t *testing.T) {
	t.Parallel()
	for _, l := range lesson.All() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			cells := readLesson(t, l.Name).Cells
			var program string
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
				program += code + "\n"
			}
			out := openKernel(t)(program + string(cells[len(cells)-1].Source))
			wantAll(t, out, "Score: 0 of")
			if got := strings.Count(out, string(lesson.Borrowed)); got != len(borrowed) || got < len(l.Exercises)-1 { // the extra credit has no reference
				t.Errorf("%d functions work as borrowed, but the hints lend %v:\n%s", got, borrowed, out)
			}
		})
	}
}
