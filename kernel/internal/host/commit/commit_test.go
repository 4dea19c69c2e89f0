package commit_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/commit"
	"puzzlebook/kernel/internal/host/resolve/resolvetest"
	"puzzlebook/kernel/internal/host/state"
)

// run commits a cell whose program has reported its usual values, as change leaves them.
func run(t *testing.T, before state.State, text string, change func(*commit.Outcome)) (next state.State, notes string) {
	t.Helper()
	r := resolvetest.Resolve(t, before, text)
	outcome := commit.Outcome{Values: resolvetest.Values(r)}
	change(&outcome)
	next, all := commit.Commit(r, outcome)
	return next, strings.Join(all, "\n")
}

func usual(*commit.Outcome) {}

func transient(s state.State) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Vars)), func(name string) bool { return !s.Vars[name].Transient })
	return strings.Join(names, " ")
}

func TestVariablesStopBeingTransientTogether(t *testing.T) {
	const declarations = "var a, b, c, d = 1, 2, 3, 4\nvar e, f = math.Modf(1)\nvar g int\nfunc init() { c = d }"
	before, _ := run(t, state.State{}, declarations, func(o *commit.Outcome) {
		o.Values["b"] = manifest.Entry{File: o.Values["a"].File, Definition: o.Values["b"].Definition}
	})
	for text, want := range map[string]string{
		"%%\na++": "a b c d e f g",
		"g++":     "a b c d e f",
		"a++":     "c d e f g", // they share memory
		"c++":     "a b e f g", // an init function
		"e++":     "a b c d g", // a var
	} {
		if next, _ := run(t, before, text, usual); transient(next) != want {
			t.Errorf("after %q the transient ones are %q, want %q", text, transient(next), want)
		}
	}
}

func TestALostValueTakesItsPartnersOnlyIfAllCanBeMadeAgain(t *testing.T) {
	const text = "func f() (*int, *int, error) { return nil, nil, nil }\nvar a, b, err = f()\n_ = 0"
	for _, intact := range []bool{true, false} {
		next, notes := run(t, state.State{}, text, func(o *commit.Outcome) {
			o.Values["a"] = manifest.Entry{Lost: "it holds a timer", Definition: o.Values["a"].Definition, Intact: true}
			o.Values["b"] = manifest.Entry{File: "b", Definition: o.Values["b"].Definition, Intact: intact}
		})
		a, b := next.Vars["a"], next.Vars["b"]
		if next.Vars["err"].File == "" || a.Final == intact || (b.Lost == "it is declared together with a") != intact || notes != "" {
			t.Errorf("with b intact %v:\n%s\n%s", intact, next, notes)
		}
	}
}

func TestADroppedChangeIsToldOnce(t *testing.T) {
	discard := func(o *commit.Outcome) { o.Values["a"] = manifest.Entry{Discarded: true} }
	before := resolvetest.After(t, "var a = 1")
	next, first := run(t, before, "%%\na++", discard)
	_, second := run(t, next, "%%\na++", discard)
	if !strings.Contains(first, "a starts anew") || second != "" || next.Vars["a"].File != before.Vars["a"].File {
		t.Errorf("the notes are %q and %q, and a is in %q", first, second, next.Vars["a"].File)
	}
}

func TestAProgramThatExitsUnseenLosesWhatItMayHaveChanged(t *testing.T) {
	exit := func(o *commit.Outcome) { o.Values = nil }
	next, notes := run(t, resolvetest.After(t, "read, changed := 1, 2"), "func f() {}; a := read; changed++", exit)
	if !slices.Equal(next.Names(), []string{"changed", "f", "read"}) || next.Vars["read"].File == "" || !next.Vars["changed"].Final {
		t.Errorf("it leaves %s, with the notes %q", next, notes)
	}
	if next, notes = run(t, next, "func main() {}", exit); notes != "" || next.Decls["main"] != nil || !next.HadMain {
		t.Errorf("main is remembered, or there are notes: %q", notes)
	}
}

func TestOnlyLiteralsThatValuesHoldAreRemembered(t *testing.T) {
	code := cell.Fragment{Cell: cell.New(1, "")}
	held, other := &state.Literal{Fragment: code}, &state.Literal{Fragment: code}
	next, _ := run(t, state.State{}, "f := 1", func(o *commit.Outcome) {
		o.Literals = map[string]*state.Literal{"literal a\n1": held, "literal b\n2": other}
		o.Values["f"] = manifest.Entry{File: "f", Definition: 1, Functions: []string{"literal a\n1\nint"}}
	})
	if len(next.Literals) != 1 || next.Literals["literal a\n1"] != held {
		t.Errorf("it remembers %v", next.Literals)
	}
	if next, _ = run(t, next, "f := 2", usual); len(next.Literals) != 0 {
		t.Errorf("with the value replaced, it remembers %v", next.Literals)
	}
}
