package library

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"golang.org/x/sync/errgroup"
)

type files map[string]string

func (f files) fs() fstest.MapFS {
	source := fstest.MapFS{}
	for name, text := range f {
		source[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return source
}

// folder writes the files to a new folder, and returns it.
func (f files) folder(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a folder")
	check(t, os.CopyFS(dir, f.fs()))
	return dir
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// read returns a file's text, or nothing if it is not there.
func read(dir, name string) string {
	data, _ := os.ReadFile(filepath.Join(dir, name))
	return string(data)
}

func module() files {
	return files{
		"go.mod": "module puzzlebook\n\ngo 1.26.0\n\n" +
			"require (\n\texample.com/a v1.5.0\n\texample.com/b v1.5.0\n\texample.com/c v1.5.0\n)\n",
		"go.sum":              "example.com/a v1.5.0 h1:ours=\n",
		"main.go":             "package main",
		"puzzles/one.go":      "package puzzles",
		"puzzles/one_test.go": "package puzzles",
	}
}

// elsewhere moves the test out of the checkout, and gives it an empty cache.
func elsewhere(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	for _, name := range []string{"XDG_CACHE_HOME", "GONB_DIR", EnvCheckout} {
		t.Setenv(name, "")
	}
}

func locate(t *testing.T, source files) string {
	t.Helper()
	dir, err := Locate(source.fs())
	check(t, err)
	return dir
}

func TestLocateFindsTheCheckoutWhileItLasts(t *testing.T) {
	for name, enter := range map[string]func(t *testing.T, dir string){
		"working folder":    (*testing.T).Chdir,
		"notebook's folder": func(t *testing.T, dir string) { t.Setenv("GONB_DIR", dir) },
		"registration":      func(t *testing.T, dir string) { t.Setenv(EnvCheckout, dir) },
	} {
		t.Run(name, func(t *testing.T) {
			elsewhere(t)
			checkout := module().folder(t)
			enter(t, filepath.Join(checkout, "puzzles"))
			if got := locate(t, module()); got != checkout {
				t.Errorf("got %s, want %s", got, checkout)
			}
			check(t, os.RemoveAll(checkout))
			if dir := locate(t, module()); read(dir, "puzzles/one.go") != "package puzzles" {
				t.Errorf("with the checkout gone, %s does not hold the library", dir)
			}
		})
	}
}

func TestAUsersModuleOfTheSameNameIsNoCheckout(t *testing.T) {
	elsewhere(t)
	t.Chdir(files{"go.mod": "module puzzlebook\n", "main.go": "package main"}.folder(t))
	if dir, ok := Checkout(); ok {
		t.Errorf("took %s for a checkout", dir)
	}
}

func TestTheUnpackedLibraryIsMendedAndVersioned(t *testing.T) {
	elsewhere(t)
	source := module()
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			_, err := Locate(source.fs())
			return err
		})
	}
	check(t, group.Wait())
	dir := locate(t, source)
	if isCheckout(dir) || read(dir, "puzzles/one_test.go") != "" {
		t.Error("the unpacked library holds the command or the tests")
	}
	check(t, os.Remove(filepath.Join(dir, "go.sum")))
	check(t, os.Truncate(filepath.Join(dir, "puzzles/one.go"), 3))
	if locate(t, source) != dir || read(dir, "go.sum") != source["go.sum"] || read(dir, "puzzles/one.go") != "package puzzles" {
		t.Error("a damaged library was not mended in place")
	}
	source["puzzles/one.go"] = "package puzzles // new"
	if read(locate(t, source), "puzzles/one.go") != source["puzzles/one.go"] || read(dir, "puzzles/one.go") != "package puzzles" {
		t.Error("two versions do not stand side by side")
	}
}

func TestCopyNotebooksNeverOverwritesAnEdit(t *testing.T) {
	dir := files{"mine.ipynb": "there before"}.folder(t)
	copyAll := func(version string, wantKept ...string) {
		t.Helper()
		kept, err := CopyNotebooks(files{
			"notebooks/mine.ipynb": version, "notebooks/tour.ipynb": version, "notebooks/lessons/edited.ipynb": version,
			"notebooks/check/check.go": "package check",
		}.fs(), dir)
		if err != nil || !slices.Equal(kept, wantKept) {
			t.Fatalf("version %s: kept %q, %v; want %q", version, kept, err, wantKept)
		}
	}
	want := func(tour string) {
		t.Helper()
		copied := files{"mine.ipynb": "there before", "lessons/edited.ipynb": "homework", "tour.ipynb": tour, "check/check.go": ""}
		for name, text := range copied {
			if got := read(dir, name); got != text {
				t.Errorf("%s holds %q, want %q", name, got, text)
			}
		}
	}
	copyAll("1", "mine.ipynb")
	check(t, os.WriteFile(filepath.Join(dir, "lessons/edited.ipynb"), []byte("homework"), 0o644))
	copyAll("1")
	want("1")
	copyAll("2", "lessons/edited.ipynb", "mine.ipynb")
	want("2")
	check(t, os.Remove(filepath.Join(dir, "tour.ipynb")))
	copyAll("2")
	want("2")
	for _, damaged := range []string{"", "null", `{"tour.ipynb": 1}`} {
		check(t, os.WriteFile(filepath.Join(dir, receiptFile), []byte(damaged), 0o644))
		copyAll("3", "lessons/edited.ipynb", "mine.ipynb", "tour.ipynb")
		want("2")
	}
}
