package session

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/story"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/export"
)

// runExported exports cells and runs the program. A cell that panics on purpose has failed when it last ran.
func (n *notebook) runExported(t *testing.T, cells []string) (source, printed string, notes []string) {
	t.Helper()
	book := export.Notebook{Name: "test.ipynb"}
	for _, code := range cells {
		c := export.Cell{Text: code}
		if strings.Contains(code, `panic("on purpose")`) {
			c.LeftOut = "it failed"
		}
		book.Cells = append(book.Cells, c)
	}
	module, err := n.Export(t.Context(), book)
	testenv.OK(t, err)
	main := build.Source{Text: string(module.Files["main.go"])}
	for _, spec := range testenv.Must(parser.ParseFile(token.NewFileSet(), "", main.Text, parser.ImportsOnly)).Imports {
		main.Imports = append(main.Imports, testenv.Must(strconv.Unquote(spec.Path.Value)))
	}
	binary, err := n.module.Build(t.Context(), n.settings(func(string) {}), main)
	if err != nil || strings.Contains(main.Text, "_pb") {
		t.Fatalf("%v, in:\n%.5000s", err, main.Text)
	}
	cmd := exec.Command(binary)
	cmd.Dir = t.TempDir()
	output, err := cmd.Output()
	if err != nil {
		output = fmt.Append(output, err)
	}
	return main.Text, string(output), module.Notes
}

// kernelAnswers matches the commands whose output is the kernel's own.
var kernelAnswers = regexp.MustCompile(`(?m)^%(ls|rm|reset|goflags|cd|env)\b`)

// registersTwice is a case at which one program panics.
const registersTwice = "handlers_last_and_their_cell_may_run_again"

func TestExportedCasesPrintTheSame(t *testing.T) {
	const own = "testdata/export.txt"
	for _, path := range append(testenv.Must(filepath.Glob("testdata/cases/*.txt")), own) {
		name := strings.TrimSuffix(filepath.Base(path), ".txt")
		t.Run(name, func(t *testing.T) {
			if path != own {
				testenv.Long(t)
			}
			n := newNotebook(t)
			for _, s := range story.Read(path) {
				// Where the kernel tells of a limit of its own, one program may well do better.
				isPlain := s.Mark == "" && len(s.Tells) == 0 && !kernelAnswers.MatchString(strings.Join(s.Cells, "\n"))
				if (name == "contract" || path == own || isPlain) && s.Name != registersTwice {
					t.Run(s.Name, func(t *testing.T) { checkExported(t, s, n, path == own) })
				}
			}
		})
	}
}

// checkExported excuses a difference only if a note tells of one. If exact, it excuses none.
func checkExported(t *testing.T, s story.Story, n *notebook, exact bool) {
	if _, err := exec.LookPath("cc"); err != nil && s.Name == "cgo" {
		testenv.Missing(t, "a C compiler")
	}
	source, printed, notes := n.runExported(t, s.Cells)
	excused := regexp.MustCompile(`The last wins|that stays closed`).MatchString(strings.Join(notes, ""))
	if strings.TrimSpace(printed) != strings.TrimSpace(s.Want) && (exact || !excused) {
		t.Errorf("%s\nprints:\n%s--- want:\n%s", source, printed, s.Want)
	}
	if exact && (len(notes) > 0) != (s.Mark == "must-tell") {
		t.Errorf("its notes are %q", notes)
	}
}

func TestExportedGeneratedNotebooksDoWhatOneProgramDoes(t *testing.T) {
	testenv.Long(t)
	n := newNotebook(t)
	prelude := string(testenv.Must(os.ReadFile("testdata/prelude.txt")))
	for seed := *firstSeed; seed < *firstSeed+*notebooks; seed++ {
		g := generateNotebook(seed, *packed, prelude)
		source, printed, notes := n.runExported(t, g.cells)
		if diff := cmp.Diff(runOneProgram(t, g.oneProgram(prelude)), printed); diff != "" || len(notes) != g.failing {
			writeFiles(t, t.ArtifactDir(), map[string]string{fmt.Sprint(seed, ".txt"): source + strings.Join(g.cells, "\n---\n")})
			t.Errorf("seed %d has the notes %.300q, and prints:\n%.2000s", seed, notes, diff)
		}
	}
}
