package cmd

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

type object = map[string]any

func codeCell(source string) object { return object{"cell_type": "code", "source": source} }

func writeText(t *testing.T, path, text string) {
	t.Helper()
	testenv.OK(t, os.MkdirAll(filepath.Dir(path), 0o700))
	testenv.OK(t, os.WriteFile(path, []byte(text), 0o600))
}

// export writes a notebook in the folder from, and exports it.
func export(t *testing.T, from, to string, cells ...object) (notes string, err error) {
	t.Helper()
	path := filepath.Join(from, "sort.ipynb") // the name of a standard package
	writeText(t, path, string(testenv.Must(json.Marshal(object{"cells": cells}))))
	said, err := exportNotebook(t.Context(), testenv.Must(filepath.Abs("..")), path, to)
	return strings.Join(said, "\n"), err
}

func TestAnExportedModuleRunsWhereverItIsMoved(t *testing.T) {
	t.Parallel()
	from, to, moved := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "moved")
	writeText(t, filepath.Join(from, "data/moves.txt"), "T1 L1")
	failed, waits := codeCell(`panic("once")`), codeCell(`nb.Input("Name?")`)
	failed["outputs"], waits["metadata"] = []object{{"ename": "Panic"}}, object{"tags": []string{"skip-execution"}}
	notes, err := export(t, from, to, object{"cell_type": "markdown", "source": "# Moves\r\n\x00*/"}, failed, waits,
		codeCell("text, _ := os.ReadFile(\"data/moves.txt\")\r\nmoves := strings.Fields(string(text))\r\nsort.Strings(moves)"),
		codeCell("game := pousse.NewGame(3)\ngame.Play(moves...)\ngame.Text()"))
	testenv.OK(t, err)
	for _, want := range []string{"Cell 1 is left out: it failed", "Cell 2 is left out: it is tagged", "Copied data/moves.txt"} {
		if !strings.Contains(notes, want) {
			t.Errorf("no %q in the notes:\n%s", want, notes)
		}
	}
	testenv.OK(t, os.Rename(to, moved))
	run := exec.Command("go", "run", ".")
	run.Dir, run.Env = moved, append(os.Environ(), "GOPROXY=off")
	if got, err := run.CombinedOutput(); err != nil || string(got) != "3x3 L1 T1\n" {
		t.Errorf("go run printed %q, %v", got, err)
	}
}

func TestExportingAgainLosesNoWork(t *testing.T) {
	t.Parallel()
	from, to := t.TempDir(), t.TempDir()
	main, results := filepath.Join(to, "main.go"), filepath.Join(to, "results.txt")
	writeText(t, filepath.Join(from, "results.txt"), "old")
	testenv.Must(export(t, from, to, codeCell(`"results.txt"`), codeCell("%test\nfunc TestA(t *testing.T) {}")))
	writeText(t, results, "new")
	testenv.Must(export(t, from, to, codeCell(`"results.txt" + "!"`)))
	if _, err := os.Stat(filepath.Join(to, "main_test.go")); err == nil || string(testenv.Must(os.ReadFile(results))) != "new" {
		t.Error("the second export left the first one's tests, or wrote over the program's results")
	}
	writeText(t, main, "edited")
	_, err := export(t, from, to, codeCell("2"))
	if err == nil || !strings.Contains(err.Error(), main) || string(testenv.Must(os.ReadFile(main))) != "edited" {
		t.Errorf("exporting over an edited main.go gave %v", err)
	}
}

func TestExportRefusesOtherFiles(t *testing.T) {
	path, to := filepath.Join(t.TempDir(), "a.ipynb"), filepath.Join(t.TempDir(), "out")
	for text, want := range map[string]string{
		"package main": "not a Jupyter notebook",
		`{"cells": [], "metadata": {"kernelspec": {"language": "python"}}}`: `in "python", and not in Go`,
	} {
		writeText(t, path, text)
		if _, err := exportNotebook(t.Context(), "", path, to); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", text, err)
		}
	}
	testenv.OK(t, os.Truncate(path, 600<<20))
	if _, err := exportNotebook(t.Context(), "", path, to); err == nil || !strings.Contains(err.Error(), "limit of 256 MB") {
		t.Errorf("600 MB gave %v", err)
	}
	if _, err := os.Stat(to); err == nil {
		t.Error("a folder was made all the same")
	}
}
