package export

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/gotool"
)

var settings = build.Settings{Env: os.Environ(), Note: func(string) {}}

func newFolder(t *testing.T) *gotool.Folder {
	t.Helper()
	t.Parallel()
	folder := testenv.Must(gotool.NewFolder(testenv.Must(filepath.Abs("../../../.."))))
	t.Cleanup(func() { testenv.OK(t, folder.Close()) })
	return folder
}

// notebookOf reads cells between lines of ---. One that starts with "# " is Markdown.
func notebookOf(text string) Notebook {
	notebook := Notebook{Name: "My Notes.ipynb"}
	for code := range strings.SplitSeq(text, "\n---\n") {
		notebook.Cells = append(notebook.Cells, Cell{Text: code, Markdown: strings.HasPrefix(code, "# ")})
	}
	return notebook
}

func TestTheProgramReadsAsIfWrittenByHand(t *testing.T) {
	module, err := Export(t.Context(), newFolder(t), settings, notebookOf(`# Rates
---
func scale(x int) int { return x }
---
rate := 2 // per cent

// A comment stays above its statement.
y:=scale( 10 )
---
// scale multiplies.
func scale(x int) int { return x * rate }
var limit = 3
func capped() int { return limit }
---
y := "declared again"
%timeit len(y)
y
---
%test
func TestScale(t *testing.T) { t.Log(scale(1)) }
---
!*go get example.test/m
// Only a comment.`))
	testenv.OK(t, err)
	name, _, _ := strings.Cut(string(module.Files["go.mod"]), "\n")
	got := name + "\n" + string(module.Files["main.go"]) + string(module.Files["main_test.go"])
	if diff := cmp.Diff(string(testenv.Must(os.ReadFile("testdata/rates.golden"))), got); diff != "" || len(module.Files) != 3 {
		t.Errorf("%d files, with:\n%s\n%s", len(module.Files), got, diff)
	}
}

func TestANotebookThatCannotBeExportedSaysWhy(t *testing.T) {
	folder := newFolder(t)
	for cells, want := range map[string]string{
		"# Only prose":     "it has no Go code",
		"def f():\n  pass": "Cell 1 is left out: line 1 has a syntax error",
		"import \"example.test/absent\"\nabsent.F()": `cannot import "example.test/absent"`,
	} {
		if _, err := Export(t.Context(), folder, settings, notebookOf(cells)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", cells, err, want)
		}
	}
}

// BenchmarkCells exports functions that call one another, each followed by a cell that does not compile.
// The time for a cell should not grow.
func BenchmarkCells(b *testing.B) {
	folder := testenv.Must(gotool.NewFolder(testenv.Must(filepath.Abs("../../../.."))))
	defer func() { testenv.OK(b, folder.Close()) }()
	for _, n := range []int{100, 800} {
		var cells []string
		for i := range n {
			cells = append(cells, fmt.Sprintf("func f%d() int { return f%d() }", i, i/2), fmt.Sprintf("x := f%d() + missing", i))
		}
		b.Run(fmt.Sprint(2*n), func(b *testing.B) {
			for b.Loop() {
				testenv.Must(Export(b.Context(), folder, settings, notebookOf(strings.Join(cells, "\n---\n"))))
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*2*n), "µs/cell")
		})
	}
}
