// Package catalog finds the package that a name means when no import line says so.
// Its table of names is all that the kernel knows of the puzzles.
package catalog

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/mod/module"

	"puzzlebook/internal/protocol/generated"
)

// Library lists the packages of ours that a cell may use with no import line.
var Library = []string{
	"puzzlebook/puzzles",
	"puzzlebook/puzzles/wordsearch", "puzzlebook/puzzles/chiffres", "puzzlebook/puzzles/pousse", "puzzlebook/puzzles/console",
	"puzzlebook/analysis/wordcounts", "puzzlebook/analysis/solvability", "puzzlebook/analysis/straights",
	"puzzlebook/analysis/sweep", "puzzlebook/analysis/chart", "puzzlebook/analysis/table", "puzzlebook/analysis/report",
	"puzzlebook/kernel/nb", "puzzlebook/kernel/board",
	"puzzlebook/notebooks/check", "puzzlebook/notebooks/check/reference", "puzzlebook/notebooks/check/lesson",
	"puzzlebook/notebooks/check/picture",
	"gonum.org/v1/plot", "gonum.org/v1/plot/plotter", "gonum.org/v1/plot/vg", "gonum.org/v1/gonum/stat",
}

// Timeit is how a %timeit line names the package that runs it.
const Timeit = generated.ImportPrefix + "timeit"

// Importable reports whether a user may import a path.
func Importable(path string) bool {
	elements := strings.Split(path, "/")
	return !slices.Contains(elements, "internal") && !slices.Contains(elements, "vendor")
}

// AssumedName is the name that a package most likely has, as goimports assumes it.
func AssumedName(importPath string) string {
	if prefix, _, ok := module.SplitPathVersion(importPath); ok {
		importPath = prefix
	}
	name := strings.TrimPrefix(path.Base(importPath), "go-")
	ends := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if end := strings.IndexFunc(name, ends); end > 0 {
		return name[:end]
	}
	return name
}

// Standard returns the paths of Go's own packages. A kernel that has no go command replaces it before its first cell.
var Standard = func() (paths []string) {
	root, _ := exec.Command("go", "env", "GOROOT").Output() // without go, the build says what is wrong
	source := os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "src"))
	_ = fs.WalkDir(source, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (file == "cmd" || entry.Name() == "testdata" || entry.Name()[0] == '_' || !Importable(file)):
			return fs.SkipDir
		case strings.HasSuffix(file, ".go") && path.Dir(file) != ".":
			paths = append(paths, path.Dir(file))
		}
		return nil
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}

// known maps a name to the packages of the library, or else of Go, that have it.
// It spares nearly every cell the cost of goimports.
var known = sync.OnceValue(func() map[string][]string {
	paths := map[string][]string{}
	for _, importPath := range Standard() {
		if name := AssumedName(importPath); Importable(importPath) {
			paths[name] = append(paths[name], importPath)
		}
	}
	for _, importPath := range Library {
		paths[AssumedName(importPath)] = []string{importPath}
	}
	paths["kernel"] = []string{"puzzlebook/kernel"} // not in Library, which is compiled at set-up
	paths[Timeit] = []string{"puzzlebook/kernel/internal/incell/timeit"}
	return paths
})

// Lookup returns the packages that have a name. Its first call is slow.
func Lookup(name string) []string { return known()[name] }

// Names returns the names of the standard packages and the library's.
func Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(known())), generated.IsName)
}
