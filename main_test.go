package main

import (
	"os/exec"
	"testing"

	"puzzlebook/internal/library"
)

func TestEmbeddedSourceHoldsTheWholeLibrary(t *testing.T) {
	// Each package's files, the embedded ones too. A missing package or file fails the listing or changes it.
	list := func(dir string) string {
		cmd := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}} {{.GoFiles}} {{.IgnoredGoFiles}} {{.EmbedFiles}}",
			"./analysis/...", "./kernel/...", "./notebooks/...", "./puzzles/...")
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("go list in %s: %v\n%s", dir, err, output)
		}
		return string(output)
	}
	want := list(".")
	t.Chdir(t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir, err := library.Locate(source)
	if err != nil {
		t.Fatal(err)
	}
	if got := list(dir); got != want {
		t.Error("the go:embed lines in main.go miss something")
	}
}
