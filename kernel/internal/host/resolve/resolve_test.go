package resolve_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/resolve/resolvetest"
)

// last resolves the last of some cells, which are parted by " | ". "; " ends a line.
func last(t *testing.T, notebook string) (*resolve.Resolution, error) {
	t.Helper()
	cells := strings.Split(strings.ReplaceAll(notebook, "; ", "\n"), " | ")
	return resolvetest.Try(t, resolvetest.After(t, cells[:len(cells)-1]...), cells[len(cells)-1])
}

// check compares what describe says of the last cell of each notebook, which must have no error of type.
func check(t *testing.T, wants map[string]string, describe func(*resolve.Resolution) []string) {
	t.Helper()
	for notebook, want := range wants {
		r, err := last(t, notebook)
		if err != nil || len(r.OwnErrors()) > 0 {
			t.Errorf("%s\nis refused, or has errors: %v", notebook, err)
		} else if got := strings.Join(describe(r), " "); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", notebook, got, want)
		}
	}
}

func TestWhatEachNameMeans(t *testing.T) {
	words := map[resolve.Binding]string{
		resolve.Other: "other", resolve.Decl: "decl", resolve.Local: "local", resolve.Var: "var", resolve.Rebound: "rebound",
	}
	check(t, map[string]string{
		"x := 1 | x := x + 1; x":                                            "x:var x:local",
		"x := 1 | { x := 2; x++ }":                                          "",
		"x := 1 | func f() int { return x }; x := 2":                        "int:other x:rebound",
		"type P struct{ x int }; x := 1 | _ = P{x: x}":                      "P:decl x:other x:var",
		"type P struct{ x int }; x := 1 | _ = []*P{{x: 1}}":                 "P:decl x:other",
		"type M map[int]int; x := 1 | _ = M{x: 1}":                          "M:decl x:var",
		"type node struct{}; node := node{} | _ = []node{node}":             "node:decl node:var",
		"func sum() int { return 1 }; sum := sum() | sum + sum()":           "sum:var sum:decl",
		"max := 1 | max(max, 2)":                                            "max:other max:var",
		"len := func(int) {} | len(1)":                                      "len:var",
		`strings := []string{} | strings.Join(strings, "")`:                 "strings:strings strings:var",
		"time := time.Now() | time.Unix(); time.Now()":                      "time:var time:time",
		"func sort() {} | sort(); sort.Ints(nil)":                           "sort:decl sort:sort nil:other",
		"import r \"math/rand\"\nr.Int()":                                   "r:math/rand",
		"sort := 1; func f() { sort.Ints(nil) }":                            "sort:sort nil:other",
		"import \"math/rand/v2\"\nd := rand.NewPCG(1, 2) | d := rand.Int()": "rand:math/rand/v2",
		// The first draft takes x for a field, and then does not check its value.
		"type M map[int]int64; x, time := 1, time.Now() | _ = M{x: time.Unix()}": "M:decl x:var time:var",
		// The := changes the variable's type to one that has the method, so that what follows no longer means the package.
		"time := 1 | time, n := time.Now(), 2; time.Unix()": "time:time time:local",
	}, func(r *resolve.Resolution) (names []string) {
		for u, use := range resolve.UsesIn(r.Units) {
			if u.Own {
				names = append(names, use.Name+":"+words[use.Binding]+use.Path)
			}
		}
		return names
	})
}

func TestWhichNamesAShortDeclarationDeclares(t *testing.T) {
	check(t, map[string]string{
		"a := 1.5 | a, b := 7, 2":                                            "b=int",
		"a := 1.5 | a, b := 7, 2 | a, b := 7, 2":                             "b=int",
		"a := 1 | a, b := 1.5, 2":                                            "a=float64 b=int",
		"a, b := 1, 2 | b, a := 3, 4":                                        "b=int a=int",
		`err := error(nil) | n, err := strconv.Atoi("1")`:                    "n=int",
		`err := 1 | n, err := strconv.Atoi("1")`:                             "n=int err=error",
		"ok := 1 | v, ok := map[int]string{}[1]":                             "v=string ok=bool",
		`a, c := 1, "" | a, b := "x", 2; c, d := a, 3`:                       "a=string b=int d=int",
		`a := 1; a, b := 2, 3; var a = "x"`:                                  "a=int b=int a=string",
		"order := binary.BigEndian; p := new(strings.Builder)":               "order=like encoding/binary.BigEndian p=*strings.Builder",
		"var b = twice(); var a = 1; func twice() int { return 2 * a }; b++": "a=int b=int",
	}, func(r *resolve.Resolution) (defined []string) {
		for _, d := range r.Definitions {
			defined = append(defined, d.Name+"="+d.Var.Type)
		}
		return defined
	})
}

func TestTheTwoMeaningsOfVar(t *testing.T) {
	words := map[resolve.Storage]string{
		resolve.Saved: "saved", resolve.Initialised: "initialised", resolve.Watched: "watched", resolve.Dropped: "dropped",
	}
	check(t, map[string]string{
		"var a = 1":                                   "a:initialised",
		"var a, b = 1, 2 | a++":                       "a:saved",
		"var a, b = 1, 2 | %%\na++":                   "a:watched b:dropped",
		"var a, b = 1, 2 | _ = 0 | %%\na++":           "a:watched",
		"var a, b = 1, 2 | a++ | %%\na++; b++":        "a:saved b:watched",
		"var a = 1; func f() { a++ } | f() | %%\nf()": "a:saved",
		"var a = 1; a++ | %%\na++":                    "a:saved",
		"var a = 1\n%%\n | a++":                       "a:initialised",
		`var n = flag.Int("n", 1, "") | _ = 0`:        "n:dropped",
		"var o = new(binary.BigEndian) | _ = o":       "o:initialised",
		"var a = 1; func f() { a++ } | a := 2; f()":   "a:saved",
	}, func(r *resolve.Resolution) (vars []string) {
		for _, name := range slices.Sorted(maps.Keys(r.Vars)) {
			vars = append(vars, name+":"+words[r.Vars[name]])
		}
		return vars
	})
}

func TestWhichInitFunctionsRun(t *testing.T) {
	check(t, map[string]string{
		"func init() {}":                                   "init",
		"func init() {} | %%":                              "init",
		"func init() {} | _ = 0":                           "",
		"func init_log() { log.SetFlags(0) } | _ = 0":      "init_log",
		"var a int; func init() { a = 1 } | %%\na++":       "init",
		"var a int; func init() { a = 1 } | a++ | %%\na++": "",
	}, func(r *resolve.Resolution) (running []string) {
		for _, i := range r.Inits {
			if slices.Contains(r.Units, i.Unit) {
				running = append(running, i.Decl.Name())
			}
		}
		return running
	})
}

func TestWhatIsSetAside(t *testing.T) {
	const chain = "func a(int) {}; func b() { a(1) }; func c() { b() } | func a() {}"
	check(t, map[string]string{
		chain:                       "b c",
		chain + " | func a(int) {}": "",
		`n := 1; func f() int { return n } | n := "x"`:                      "f",
		`n := 1; func f() int { return n } | n := "x"; n := 2`:              "",
		"func f[T ~int](T) {}; func g() { f(1) } | func f[T ~string](T) {}": "g",
	}, func(r *resolve.Resolution) (broken []string) {
		for d := range r.Next.Broken {
			broken = append(broken, d.Name())
		}
		slices.Sort(broken)
		return broken
	})
}

func TestRefusalsNameTheirCause(t *testing.T) {
	const brokenMethod = "type T struct{ a int }; func (t T) Len() int { return t.a } | type T struct{ b int } | "
	for notebook, want := range map[string]string{
		"func a(int) {}; func b() { a(1) } | func a() {} | b()": ":1:1: b is set aside",
		brokenMethod + "_ = T{}.Len()":                          ":1:9: T.Len is set aside",
		brokenMethod + "var _ interface{ Len() int } = &T{}":    ":1:32: T.Len is set aside",
		"type T int; v := T(1) | type T string | _ = v":         ":1:5: v was not kept: its type depends on T",
		"x := absent(); 1 << 64":                                "in argument to Show",
		"x := absent()":                                         ":1:6: undefined: absent",
		"_ = 0; o := new(binary.BigEndian); func f() { _ = o }": "a function uses o, but its type *binary.bigEndian is not exported",
		"func main() {}; _ = 0":                                 "a cell with func main cannot also have",
		"main()":                                                "main runs with the cell that declares it",
	} {
		if _, err := last(t, notebook); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got: %v\nwant: %s", notebook, err, want)
		}
	}
	if _, err := last(t, brokenMethod+"var _ int = T{}"); err != nil {
		t.Errorf("a method is blamed for an error that is the compiler's to report: %v", err)
	}
}

func TestResolvingChangesNoEarlierState(t *testing.T) {
	before := resolvetest.After(t, "import \"math/rand\"\nvar a, b = 1, 2; func f() int { return a }; log.SetFlags(0)")
	was := fmt.Sprintf("%#v", before)
	resolvetest.Resolve(t, before, "import \"math/rand/v2\"\nvar b = \"x\"; func f() {}; var a = 1.5; log.SetPrefix(b)")
	if is := fmt.Sprintf("%#v", before); is != was {
		t.Errorf("it was\n%s\nand is\n%s", was, is)
	}
}
