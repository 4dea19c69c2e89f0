package rewrite

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/commit"
	"puzzlebook/kernel/internal/host/resolve/resolvetest"
	"puzzlebook/kernel/internal/host/state"
)

var update = flag.Bool("update", false, "rewrite the golden file")

func rewrite(t *testing.T, s state.State, text string) *Program {
	t.Helper()
	return testenv.Must(Rewrite(resolvetest.Resolve(t, s, text)))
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
	first := resolvetest.Resolve(t, state.State{}, firstCell)
	literals := testenv.Must(Rewrite(first)).Literals
	next, _ := commit.Commit(first, commit.Outcome{Literals: literals, Values: manifest.Manifest{
		"total": {Definition: 1, File: "a", Types: []string{"int"}},
		"next":  {Definition: 2, File: "b", Types: []string{"*int"}, Functions: slices.Collect(maps.Keys(literals))},
	}})
	source := rewrite(t, next, secondCell).Source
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
		if got := strings.Contains(rewrite(t, state.State{}, text).Source, "Inspecting"); got != want {
			t.Errorf("%s\nhas a literal that answers: %v", text, got)
		}
	}
}

var directive = regexp.MustCompile(`/\*line .*?\*/|_pb_`)

func TestWhatEachPassWrites(t *testing.T) {
	before := resolvetest.After(t, "var grid [3]int; n := 1")
	for text, want := range map[string]string{
		"n++":                            "(*_pbEarlier_n.Get())++",
		"func f() { n++ }":               "(*_pbLatest_n.Get())++",
		"const size = len(grid)":         "len((*_pbLatest_grid.Nil))",
		"a, b := 1, 2":                   `vars.Define("a", 1, &a)` + "\n" + `vars.Define("b", 2, &b)`,
		"var v = 1\n%%\nv++":             `vars.Watch("v", 1, &v)`,
		"[]int{n}":                       "plain.Show([]int{",
		"time.Second":                    "result.Show(time.Second)",
		"sort.Ints(nil)":                 "{\nsort.Ints(nil)\n",
		`len("ab");`:                     `_ = len("ab")`,
		"func max() {}; max();":          "{\nmax()\n",
		`os.Remove("x");`:                `hooks.CheckError1(os.Remove("x"))`,
		`_ = os.Remove("x")`:             `_ = os.Remove("x")`,
		"time.AfterFunc(0, nil).Stop();": "hooks.TrackTimer(time.AfterFunc(0, nil)).Stop()",
		"defer time.AfterFunc(0, nil)":   "defer time.AfterFunc(0, nil)",
		"log.Default().Print();":         `"log.Default()": new(log.Default())`,
		"_ = flag.Usage":                 `"flag.Usage": &flag.Usage`,
		"fmt.Scan(&n);":                  "stdin.Watch()",
		"f := new(strings.Builder).Len":  "func(receiver *strings.Builder) any { return receiver.Len }",
	} {
		if got := directive.ReplaceAllString(rewrite(t, before, text).Source, ""); !strings.Contains(got, want) {
			t.Errorf("%s\nlacks %s in\n%s", text, want, got)
		}
	}
}

func TestACellThatKeepsNothingLinksNothingForIt(t *testing.T) {
	p := rewrite(t, resolvetest.After(t, "n := 1"), "%%\nfmt.Println(1)")
	if want := []string{"flag", "fmt", hooksPackage}; p.UsesValues || !slices.Equal(p.Imports, want) {
		t.Errorf("it imports %q, want %q", p.Imports, want)
	}
}

func TestUsersNamesKeepTheirPlaces(t *testing.T) {
	const text = "f := func() int { return 6/n + 1/func() int { return one }() }\nos.Remove(two); three"
	before := resolvetest.After(t, `n := 1; const one, two, three = 1, "", 3`)
	files := token.NewFileSet()
	var got []string
	marked := []string{"one", "two", "three"}
	for node := range ast.Preorder(testenv.Must(parser.ParseFile(files, "main.go", rewrite(t, before, text).Source, 0))) {
		name, ok := node.(*ast.Ident)
		if ok && files.Position(node.Pos()).Filename == cell.New(1, text).File && slices.Contains(marked, name.Name) {
			got = append(got, fmt.Sprint(files.Position(name.Pos()).Line, ":", files.Position(name.Pos()).Column))
		}
	}
	if want := []string{"1:54", "2:11", "2:17"}; !slices.Equal(got, want) {
		t.Errorf("they are at %q, want %q", got, want)
	}
}
