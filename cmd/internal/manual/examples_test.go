package manual

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel"
)

var checkout = testenv.Must(filepath.Abs("../../.."))

// An example is a fenced block. A text block right under it holds a part of its output.
type example struct{ language, code, shows string }

var fenced = regexp.MustCompile("(?s)```(go|sh)\n(.*?)```\n(?:```text\n(.*?)\n```)?")

func examplesOf(page string) (all []example) {
	for _, match := range fenced.FindAllStringSubmatch(read(filepath.Join("docs", page)), -1) {
		all = append(all, example{match[1], match[2], match[3]})
	}
	return all
}

func read(name string) string {
	return string(testenv.Must(os.ReadFile(filepath.Join(checkout, name))))
}

// file returns the name of the source file that an example is, or "" for a cell.
func (e example) file() string {
	first, _, _ := strings.Cut(e.code, "\n")
	if name, ok := strings.CutPrefix(first, "// "); ok && strings.HasSuffix(name, ".go") {
		return name
	}
	return ""
}

func TestCellsRun(t *testing.T) {
	t.Parallel()
	for _, page := range strings.Fields("guide.md extending.md wordsearch.md chiffres.md pousse.md analysis.md teaching.md") {
		t.Run(page, func(t *testing.T) {
			if page != "guide.md" && page != "extending.md" {
				testenv.Long(t)
			}
			t.Parallel()
			session := testenv.Must(kernel.Open(checkout, t.TempDir()))
			defer func() { testenv.OK(t, session.Close()) }()
			checked := 0
			for _, e := range examplesOf(page) {
				if e.language != "go" || e.file() != "" {
					continue
				}
				var output strings.Builder
				if err := session.Run(t.Context(), e.code, &output); err != nil || !strings.Contains(output.String(), e.shows) {
					t.Errorf("%s\nshould show %q, and gave: %v\n%.2000s", e.code, e.shows, err, &output)
				}
				if e.shows != "" {
					checked++
				}
			}
			if checked == 0 {
				t.Error("no example has an output to check")
			}
		})
	}
}

func TestTheNewCommandRuns(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const list, opening = "cmd/pousse.go", "poussePlay(),"
	files := map[string]string{list: strings.Replace(read(list), opening, opening+" pousseMoves(),", 1)}
	var use example
	for _, e := range examplesOf("extending.md") {
		if e.file() != "" {
			files[e.file()] = e.code
		}
		if strings.HasPrefix(e.code, "puzzlebook pousse moves") {
			use = e
		}
	}
	if use.shows == "" {
		t.Fatal("the page no longer runs the command")
	}
	args := append([]string{"run", "-overlay", overlay(t, files), "."}, strings.Fields(use.code)[1:]...)
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = checkout
	if output, err := cmd.CombinedOutput(); err != nil || !strings.HasPrefix(string(output), use.shows) {
		t.Errorf("%s should show %q, and gave: %v\n%s", use.code, use.shows, err, output)
	}
}

// overlay returns a file that has the go command see these files in the checkout.
func overlay(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, replace := t.TempDir(), map[string]string{}
	for name, text := range files {
		standIn := filepath.Join(dir, filepath.Base(name))
		testenv.OK(t, os.WriteFile(standIn, []byte(text), 0o600))
		replace[filepath.Join(checkout, name)] = standIn
	}
	path := filepath.Join(dir, "overlay.json")
	testenv.OK(t, os.WriteFile(path, testenv.Must(json.Marshal(map[string]any{"Replace": replace})), 0o600))
	return path
}
