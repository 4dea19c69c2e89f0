package export

import (
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/base/testenv"
	"puzzlebook/kernel/internal/host/build"
)

var settings = build.Settings{Env: os.Environ(), Note: func(string) {}}

func newFolder(t *testing.T) *build.Folder {
	t.Helper()
	t.Parallel()
	folder := testenv.Must(build.NewFolder(testenv.Must(filepath.Abs("../../../.."))))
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

func output(t *testing.T, folder *build.Folder, source string) string {
	t.Helper()
	var imports []string
	for _, spec := range testenv.Must(parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly)).Imports {
		imports = append(imports, importOf(spec).path)
	}
	program, err := folder.Build(t.Context(), settings, build.Source{Text: source, Imports: imports})
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, source)
	}
	cmd := exec.Command(program)
	cmd.Dir = t.TempDir()
	printed, err := cmd.Output()
	if err != nil {
		t.Errorf("%v, from:\n%s", err, source)
	}
	return string(printed)
}

// A case is "#### name", cells, "=== want", and what they print.
func testCases(t *testing.T, path string) {
	folder := newFolder(t)
	for text := range strings.SplitSeq(string(testenv.Must(os.ReadFile(path)))[len("#### "):], "\n#### ") {
		title, rest, _ := strings.Cut(text, "\n")
		cells, want, _ := strings.Cut(rest, "\n=== want\n")
		want, _, _ = strings.Cut(want, "\n=== tells") // what the kernel says
		t.Run(title, func(t *testing.T) {
			if _, err := exec.LookPath("cc"); err != nil && title == "cgo" {
				testenv.Missing(t, "a C compiler")
			}
			module, err := Export(t.Context(), folder, settings, notebookOf(cells))
			testenv.OK(t, err)
			source := string(module.Files["main.go"])
			got := output(t, folder, source)
			excused := strings.HasSuffix(title, "may-refuse") && len(module.Notes) > 0
			if strings.TrimSpace(got) != strings.TrimSpace(want) && !excused || strings.Contains(source, "_pb") {
				t.Errorf("%s\nprints:\n%s\nwant:\n%s", source, got, want)
			}
			if mayTell := strings.Contains(title, " ") || strings.HasPrefix(title, "stale"); !mayTell && len(module.Notes) > 0 {
				t.Errorf("it has the notes %q", module.Notes)
			}
		})
	}
}

func TestTheReferenceCasesPrintTheSame(t *testing.T) {
	testenv.Long(t)
	testCases(t, "../session/testdata/cases/contract.txt")
}

func TestOwnCasesPrintTheSame(t *testing.T) { testCases(t, "testdata/export.txt") }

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
