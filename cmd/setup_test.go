package cmd

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlebook/internal/library"
)

func TestInstallRegistersWhereItIsTold(t *testing.T) {
	data, prefix := t.TempDir(), t.TempDir()
	t.Setenv("JUPYTER_DATA_DIR", data)
	for dir, args := range map[string][]string{
		data: {"install"},
		filepath.Join(prefix, "share", "jupyter"): {"install", "--prefix", prefix},
	} {
		got := run("", args...)
		spec, err := os.ReadFile(filepath.Join(dir, "kernels", "puzzlebook", "kernel.json"))
		if err != nil || got.code != 0 || !strings.Contains(got.stdout, dir) {
			t.Fatalf("%q gave %+v, and then: %v", args, got, err)
		}
		if personal := dir == data; strings.Contains(string(spec), library.EnvCheckout) != personal {
			t.Errorf("only a user's own registration should name the checkout, but %q wrote:\n%s", args, spec)
		}
	}
}

func TestSetUpCommandsRefuseBadInput(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, "not a directory", "install", "--prefix", file)
	wantRefusal(t, "not a directory", "lab", "--dir", file)
	wantRefusal(t, "give a folder with --dir", "lab", "class")
	wantRefusal(t, "go after --", "lab", "--no-browser")
	t.Setenv("PATH", t.TempDir())
	wantRefusal(t, "needs a gonb command on PATH", "lab", "--gonb")
}

func TestLabWorksInTheCheckoutAndCopiesAnywhereElse(t *testing.T) {
	home, checkout, class := t.TempDir(), t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	source := fstest.MapFS{"notebooks/tour.ipynb": {}}
	for _, c := range []struct {
		dir, checkout, want string
		copies              bool
	}{
		{"", checkout, filepath.Join(checkout, "notebooks"), false},
		{filepath.Join(checkout, "notebooks"), checkout, filepath.Join(checkout, "notebooks"), false},
		{class, checkout, class, true},
		{"", "", filepath.Join(home, "puzzlebook-notebooks"), true},
	} {
		got, err := notebookFolder(source, c.dir, c.checkout, io.Discard)
		if _, missing := os.Stat(filepath.Join(got, "tour.ipynb")); err != nil || got != c.want || (missing == nil) != c.copies {
			t.Errorf("%+v: got %s, %v; the tour: %v", c, got, err, missing)
		}
	}
}
