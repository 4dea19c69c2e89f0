package state

import (
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/internal/testenv"
)

func with(s State, texts ...string) State {
	for _, text := range texts {
		s, _ = s.With(testenv.Must(cell.New(1, text).Parse()))
	}
	return s
}

func keys(s State) string {
	var all []string
	for _, d := range s.AllDecls() {
		all = append(all, d.Keys()...)
	}
	return strings.Join(all, ",")
}

func TestWhatADeclarationReplaces(t *testing.T) {
	const method = "type T int; func (T) M() {}"
	for want, cells := range map[string][]string{
		"T,T.M":           {method, "type T string"},
		"T":               {method, "func T() {}"},
		"a":               {"var a, b = f()", "var a = 1"},
		"c,d":             {"var c, d = 1, 2", "var c = 3"},
		"_ _ f(),_ _ g()": {"var _ = f()", "var _ = g()", "var _ = f()"},
	} {
		if got := keys(with(State{}, cells...)); got != want {
			t.Errorf("%q leave %s, want %s", cells, got, want)
		}
	}
	if s := with(State{HasStatements: true}, "var a, b = f()", "var a = 1"); !slices.Equal(s.Names(), []string{"a", "b"}) {
		t.Errorf("once there have been statements, b should stay: %q", s.Names())
	}
}

func TestAValueLastsAsLongAsItsType(t *testing.T) {
	s := with(State{}, "const n = 2; type Row [n]int; type Grid []Row; type Other int")
	s.Vars["g"] = s.WithValue(Var{Type: "*main.Grid"}, manifest.Entry{File: "g"})
	for text, want := range map[string]string{
		"type Grid []Row // again": "",
		"type Other string":        "",
		"const n = 3":              "its type depends on n, which was redefined. Declare it again",
		"func Row() {}":            "its type depends on Row, which was removed. Declare it again",
	} {
		if v := with(s, text).Vars["g"]; v.Lost != want || (v.File == "") != (want != "") {
			t.Errorf("after %q it is in %q and lost as %q, want %q", text, v.File, v.Lost, want)
		}
	}
	next, notes := s.Remove("Grid")
	want := []string{"Removed type Grid", "g is not kept: its type depends on Grid, which was removed. Declare it again."}
	if !slices.Equal(notes, want) || next.Vars["g"].File != "" || s.Vars["g"].File != "g" {
		t.Errorf("removing it says %q, or changes the State that was", notes)
	}
	if v := s.WithValue(Var{Type: "any"}, manifest.Entry{File: "l", DynamicTypes: []string{"main.local"}}); v.File != "" {
		t.Error("a value of a type from inside a function is kept")
	}
}
