package globals

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

const library = "testdata/library.go"

func sources(path string) (files []string, standard bool) {
	if path == "library" {
		return []string{library}, false
	}
	found := testenv.Must(build.Import(path, "", 0))
	for _, name := range found.GoFiles {
		files = append(files, filepath.Join(found.Dir, name))
	}
	return files, true
}

// Each exported function of the library has its effect as its comment.
func TestEffectsInSource(t *testing.T) {
	positions := token.NewFileSet()
	file := testenv.Must(parser.ParseFile(positions, library, nil, parser.ParseComments))
	config := types.Config{Importer: importer.ForCompiler(positions, "gc", nil)}
	pkg := testenv.Must(config.Check("library", positions, []*ast.File{file}, nil))
	reader := NewReader(config.Importer, sources)
	for _, d := range file.Decls {
		declared, ok := d.(*ast.FuncDecl)
		if !ok || !declared.Name.IsExported() {
			continue
		}
		effect := reader.Effect(pkg.Scope().Lookup(declared.Name.Name).(*types.Func))
		got := strings.Join(effect.Unrepeatable, " ")
		for _, v := range effect.Changes {
			got += v.Name()
		}
		if effect.Gets {
			got += "lends"
		}
		if want := strings.TrimSpace(declared.Doc.Text()); got != want {
			t.Errorf("%s: got %q, want %q", declared.Name, got, want)
		}
	}
}
