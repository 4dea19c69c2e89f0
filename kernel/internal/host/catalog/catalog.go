// Package catalog finds the package that a name means when no import line says so.
// Its table of names is all that the kernel knows of the puzzles.
package catalog

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/mod/module"
	"golang.org/x/tools/imports"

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

// known maps a name to the packages of the library, or else of Go, that have it.
// It spares nearly every cell the cost of goimports.
var known = sync.OnceValue(func() map[string][]string {
	paths := map[string][]string{}
	root, _ := exec.Command("go", "env", "GOROOT").Output() // without go, the build says what is wrong
	source := os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "src"))
	_ = fs.WalkDir(source, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (file == "cmd" || entry.Name() == "testdata" || entry.Name()[0] == '_' || !Importable(file)):
			return fs.SkipDir
		case strings.HasSuffix(file, ".go") && path.Dir(file) != ".":
			if dir, name := path.Dir(file), AssumedName(path.Dir(file)); !slices.Contains(paths[name], dir) {
				paths[name] = append(paths[name], dir)
			}
		}
		return nil
	})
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

// guesses remembers what goimports has found, by the program that it was shown.
var guesses sync.Map

// Guess asks goimports for the package that has a name and exports the selectors. It returns "" if there is none.
func Guess(ctx context.Context, name string, selectors map[string]bool) string {
	source := "package main\n"
	for _, selector := range slices.Sorted(maps.Keys(selectors)) {
		source += fmt.Sprintf("var _ = %s.%s\n", name, selector)
	}
	if found, ok := guesses.Load(source); ok {
		return found.(string)
	}
	answer := make(chan string, 1)
	go func() { // goimports cannot be interrupted
		defer close(answer)
		fixed, _ := imports.Process(filepath.Join(os.DevNull, "main.go"), []byte(source), nil)
		if file, err := parser.ParseFile(token.NewFileSet(), "", fixed, parser.ImportsOnly); err == nil && len(file.Imports) == 1 {
			found, _ := strconv.Unquote(file.Imports[0].Path.Value)
			found = settle(found, selectors)
			guesses.Store(source, found)
			answer <- found
		}
	}()
	select {
	case found := <-answer:
		return found
	case <-ctx.Done():
		return ""
	}
}

// namesakes are the standard packages that share a name and members with a more usual one, and what only they have.
var namesakes = map[string]struct {
	usual string
	own   *regexp.Regexp
}{
	"html/template":  {"text/template", regexp.MustCompile(`^(HTML|HTMLAttr|CSS|JS|JSStr|URL|Srcset|OK|Err.*)$`)},
	"go/scanner":     {"text/scanner", regexp.MustCompile(`^(Error.*|Mode|PrintError)$`)},
	"net/http/pprof": {"runtime/pprof", regexp.MustCompile(`^(Cmdline|Handler|Index|Symbol|Trace)$`)},
}

// settle picks the usual package where both would do, since goimports picks either by chance.
func settle(path string, selectors map[string]bool) string {
	namesake, ok := namesakes[path]
	if ok && !slices.ContainsFunc(slices.Collect(maps.Keys(selectors)), namesake.own.MatchString) {
		return namesake.usual
	}
	return path
}

// Usual picks among standard packages of one name, where there are no selectors to go by.
func Usual(paths []string) string {
	for _, path := range paths {
		if namesake, ok := namesakes[path]; ok {
			return namesake.usual
		}
	}
	if slices.Contains(paths, "math/rand") {
		return "math/rand"
	}
	return slices.Min(paths)
}
