package program

import (
	"context"
	"flag"
	"go/importer"
	"go/token"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/globals"
)

var update = flag.Bool("update", false, "rewrite the golden file")

var standardLibrary = importer.ForCompiler(token.NewFileSet(), "gc", nil)

func compose(t *testing.T, s State, text string) *Program {
	t.Helper()
	c := cell.New(1, text)
	load := func(context.Context, []string) (types.Importer, error) { return standardLibrary, nil }
	reader := globals.NewReader(standardLibrary, func(string) ([]string, bool) { return nil, true })
	p, err := s.Compose(t.Context(), c, testenv.Must(c.Parse()), Options{Load: load, Globals: func() *globals.Reader { return reader }})
	testenv.OK(t, err)
	return p
}

const (
	firstCell = `func counter() func() int { n := 0; return func() int { n++; return n } }
func report() { fmt.Println(total) }
var total int
next := counter()`
	secondCell = `total, word := next(), "x"
strconv.Atoi(word)
report()`
)

func TestTheProgramThatACellBecomes(t *testing.T) {
	first := compose(t, State{}, firstCell)
	state, _ := first.Commit(manifest.Manifest{
		"total": {Definition: 1, File: "a", Types: []string{"int"}},
		"next":  {Definition: 2, File: "b", Types: []string{"*int"}, Functions: slices.Collect(maps.Keys(first.literals))},
	}, manifest.Libraries{})
	source := compose(t, state, secondCell).Source
	// Which errors the standard library exports depends on the version of Go.
	lines := slices.DeleteFunc(strings.SplitAfter(source, "\n"), func(line string) bool {
		return strings.HasPrefix(line, "{Name: ") && !strings.Contains(line, "io.EOF")
	})
	got := "/* After the cell\n\n" + firstCell + "\n\nthe cell\n\n" + secondCell
	got += "\n\nbecomes this, with more variables under Shared. */\n\n" + strings.Join(lines, "")
	if *update {
		testenv.OK(t, os.WriteFile("testdata/cell.golden", []byte(got), 0o600))
	}
	if diff := cmp.Diff(string(testenv.Must(os.ReadFile("testdata/cell.golden"))), got); diff != "" {
		t.Errorf("the program differs; run with -update if it should:\n%s", diff)
	}
}

func TestOnlyLiteralsThatMayBeSavedAreChanged(t *testing.T) {
	const keepsAFunction = "f := strings.ToUpper\n"
	for text, want := range map[string]bool{
		"n, err := strconv.Atoi(\"1\")\n_ = []func(){func() { n++ }}":                          false,
		keepsAFunction + "n := 0\n_ = []func(){func() { n++ }}":                                true,
		keepsAFunction + "func a(f func()) { f(); a(f) }\na(func() {})":                        false,
		keepsAFunction + "func a(f func()) { b(f) }\nfunc b(f func()) { _ = f }\na(func() {})": true,
		keepsAFunction + "slices.SortFunc([]int{}, func(a, b int) int { return a - b })":       false,
		keepsAFunction + "func sum() (n int) { add := func() { n++ }; add(); return }":         false,
		keepsAFunction + "func one() func() { a := func() {}; return func() { a() } }\n1":      true,
		keepsAFunction + "defer func() {}()":                                                   false,
		"func counter() func() { n := 0; return func() { n++ } }\n%%\nf := counter()\nf()\n":   false,
	} {
		if got := strings.Contains(compose(t, State{}, text).Source, "Inspecting"); got != want {
			t.Errorf("%s\nhas a literal that answers: %v", text, got)
		}
	}
}

func TestEveryPublicPackageIsImportedForYou(t *testing.T) {
	listed := testenv.Must(exec.Command("go", "list", "-f", "{{if .GoFiles}}{{.Name}} {{.ImportPath}}{{end}}", "puzzlebook/...").Output())
	for line := range strings.Lines(string(listed)) {
		name, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		if path != "" && name != "main" && name != "cmd" && importable(path) && !slices.Equal(knownPackages()[name], []string{path}) {
			t.Errorf("%s is not in Library", path)
		}
	}
}
