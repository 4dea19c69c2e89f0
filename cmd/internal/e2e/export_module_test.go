package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestShippedNotebooksPrintTheSameAsGoModules(t *testing.T) {
	t.Parallel()
	testenv.Long(t)
	for _, name := range []string{"extras.ipynb", "lessons/solutions/chiffres.ipynb"} {
		t.Run(name, func(t *testing.T) { wantSameAsModule(t, name) })
	}
}

// kernelAnswers matches the commands whose output is the kernel's own.
var kernelAnswers = regexp.MustCompile(`(?m)^%(ls|time|trace)`)

func wantSameAsModule(t *testing.T, name string) {
	m, dir := installed(t).with("GOPROXY=off"), filepath.Join(t.TempDir(), "my module")
	for line := range strings.Lines(m.run(t, checkout, "puzzlebook", "export", shipped(name), "--out", dir)) {
		if !strings.Contains(line, "skip-execution") && !strings.HasPrefix(line, "Wrote") {
			t.Errorf("export says: %s", line)
		}
	}
	rest := strings.Join(strings.Fields(m.run(t, dir, "go", "run", ".")), " ")
	for i, c := range runShipped(t, name).Cells {
		quotesItsCell := strings.Contains(c.text(), "in this cell, at") // a crash does so only in a notebook
		if c.varies() || quotesItsCell || kernelAnswers.MatchString(string(c.Source)) {
			continue
		}
		_, after, found := strings.Cut(rest, strings.Join(strings.Fields(c.text()), " "))
		if !found {
			t.Fatalf("cell %d prints:\n%.1000s\nand the module goes on:\n%.1000s", i, c.text(), rest)
		}
		rest = after
	}
}
