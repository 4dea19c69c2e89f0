package main

import (
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEmbeddedSourceHoldsTheWholeLibrary(t *testing.T) {
	// Each package's files, the embedded ones too. A missing package or file fails the listing or changes it.
	list := func(dir string) string {
		cmd := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}} {{.GoFiles}} {{.IgnoredGoFiles}} {{.EmbedFiles}}",
			".", "./analysis/...", "./kernel/...", "./notebooks/check/...", "./puzzles/...")
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("go list in %s: %v\n%s", dir, err, output)
		}
		return string(output)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, source); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(list("."), list(dir)); diff != "" {
		t.Errorf("the go:embed lines in main.go miss something:\n%s", diff)
	}
}

func TestEveryListedNotebookIsEmbedded(t *testing.T) {
	readme, err := os.ReadFile("notebooks/README.md")
	links := regexp.MustCompile(`\]\((.+?\.ipynb)\)`).FindAllStringSubmatch(string(readme), -1)
	if err != nil || len(links) == 0 {
		t.Fatalf("found no links: %v", err)
	}
	for _, link := range links {
		if _, err := fs.Stat(source, "notebooks/"+link[1]); err != nil {
			t.Errorf("the go:embed lines in main.go miss a notebook: %v", err)
		}
	}
}
