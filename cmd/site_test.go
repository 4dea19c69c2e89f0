package cmd

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/testenv"
)

func TestASiteReplacesOnlyAnEarlierSite(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "public")
	put := func(dir, name, text string) {
		testenv.OK(t, atomicfile.Write(filepath.Join(dir, name), []byte(text), 0o644))
	}
	publish := func(failure error, text string, names ...string) error {
		return replaceSite(dir, func(draft string) error {
			for _, name := range names {
				put(draft, name, text)
			}
			return failure
		})
	}
	want := func(texts map[string]string) {
		t.Helper()
		for name, text := range texts {
			texts[name] = digest([]byte(text))
		}
		if diff := cmp.Diff(texts, testenv.Must(hashFiles(dir))); diff != "" {
			t.Error(diff)
		}
	}
	testenv.OK(t, publish(nil, "first", "index.html", "files/old.ipynb"))
	put(dir, "CNAME", "mine")
	if publish(errors.New("interrupted"), "half", "index.html") == nil {
		t.Error("a failed build passed")
	}
	want(map[string]string{"index.html": "first", "files/old.ipynb": "first", "CNAME": "mine"})
	testenv.OK(t, publish(nil, "second", "index.html", "files/new.ipynb"))
	want(map[string]string{"index.html": "second", "files/new.ipynb": "second", "CNAME": "mine"})

	put(dir, "files/new.ipynb", "edited")
	if err := publish(nil, "third", "index.html", "files/new.ipynb"); err == nil || !strings.Contains(err.Error(), "new.ipynb") {
		t.Errorf("over an edited file: %v", err)
	}
	testenv.OK(t, os.Remove(filepath.Join(dir, siteReceipt)))
	if err := publish(nil, "third", "other.html"); err == nil || !strings.Contains(err.Error(), "is not a site") {
		t.Errorf("in a folder of the user's: %v", err)
	}
	want(map[string]string{"index.html": "second", "files/new.ipynb": "edited", "CNAME": "mine"})
}

func TestASiteRefusesWhatIsForTheTeacher(t *testing.T) {
	const book = `{"nbformat": 4, "nbformat_minor": 5, "metadata": {},
		"cells": [{"cell_type": "code", "metadata": {"tags": [TAG]}, "source": SOURCE}]}`
	for _, c := range []struct{ name, tag, source, want string }{
		{"a.ipynb", ``, `"// BEGIN SOLUTION\nx := 1\n// END SOLUTION"`, "worked copy"},
		{"a.ipynb", `"teacher"`, `"x := 1"`, "worked copy"},
		{"a.ipynb", ``, `"x := 1 // SOLUTION"`, "worked copy"},
		{"a.ipynb.bak", `"teacher"`, `"x := 1"`, "worked copy"},
		{"a.ipynb", ``, `"cut short`, "a.ipynb: "},
	} {
		text := strings.NewReplacer("TAG", c.tag, "SOURCE", c.source).Replace(book)
		if _, err := publicCells(map[string][]byte{c.name: []byte(text)}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}
