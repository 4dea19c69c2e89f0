package typename

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestHowAVariablesTypeIsSpelled(t *testing.T) {
	for value, want := range map[string]string{
		"map[T][]*binary.ByteOrder{}":          "map[main.T][]*encoding/binary.ByteOrder",
		"binary.LittleEndian":                  "like encoding/binary.LittleEndian",
		"&binary.LittleEndian":                 "",
		"[]local{}":                            "",
		"G[local]{}":                           "",
		"func(struct{ f absent }) {}":          "",
		"struct{ F T `a:\"invalid type\"` }{}": `struct{F main.T "a:\"invalid type\""}`,
	} {
		files := token.NewFileSet()
		source := "package main; import \"encoding/binary\"; type T int; type G[E any] struct{}; " +
			"func f() { type local int; v := " + value + " }"
		info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
		config := types.Config{Importer: importer.Default(), Error: func(error) {}}
		_, _ = config.Check(Main, files, []*ast.File{testenv.Must(parser.ParseFile(files, "", source, 0))}, info)
		got := "no variable"
		for name, object := range info.Defs {
			if name.Name == "v" {
				got = OfVar(object.Type())
			}
		}
		if got != want {
			t.Errorf("%s is a %q, want %q", value, got, want)
		}
	}
}

func TestShortNamesLeaveTagsAlone(t *testing.T) {
	const spelling = `map[main.T]struct{F *math/rand/v2.Rand "json:\"a.b\""; G gopkg.in/yaml%2ev3.Node}`
	if got, want := Short(spelling), `map[T]struct{F *rand.Rand "json:\"a.b\""; G yaml.Node}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
