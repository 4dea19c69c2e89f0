package edit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestEditsAtOneOffsetNest(t *testing.T) {
	const text = "skip f(x)y skip"
	edits := slices.Concat(
		[]Edit{Replace(5, "f", "g"), Insert(9, "; "), Replace(0, "skip", "outside")},
		Wrap(5, 9, "outer(", ")"), Wrap(5, 9, "inner(", ")"),
	)
	if got, want := Apply(text, 5, 10, edits), "outer(inner(g(x))); y"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEditingInPlaceMovesNoName(t *testing.T) {
	const source = "package p\nvar _ = /*line cell.go:3:5*/a + b*\nc\n//line p.go:9\nvar _ = d + e"
	positions := func(source string) (*token.File, []string) {
		files := token.NewFileSet()
		file := testenv.Must(parser.ParseFile(files, "p.go", source, 0))
		var found []string
		for node := range ast.Preorder(file) {
			if name, ok := node.(*ast.Ident); ok && len(name.Name) == 1 {
				found = append(found, name.Name+" "+files.Position(name.Pos()).String())
			}
		}
		return files.File(file.Pos()), found
	}
	file, want := positions(source)
	var edits []Edit
	for _, name := range []string{"a +", "b*", "c\n", "d +"} {
		at := strings.Index(source, name)
		edits = append(edits, Wrap(at, at+1, "wrap(", ")")...)
	}
	edited := ApplyInPlace(source, file, edits)
	if _, got := positions(edited); !slices.Equal(got, want) || strings.Count(edited, "wrap(") != 4 {
		t.Errorf("%s\nhas %q, want %q", edited, got, want)
	}
}
