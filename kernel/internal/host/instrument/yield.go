package instrument

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"

	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
)

// Yielder is the package that a program imports once it has been through [Yield].
const Yielder = "puzzlebook/internal/yield"

// Yield has the code that came from cells give way to other goroutines, at the places where [Meter] counts a step.
// It spares the functions that call no other, so that they are still inlined.
func Yield(source string) string {
	const yielder = generated.Prefix + "yield"
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, "main.go", source, parser.SkipObjectResolution)
	if err != nil {
		return source
	}
	file := files.File(parsed.Pos())
	edits := []edit.Edit{edit.Insert(file.Offset(parsed.Name.End()), fmt.Sprintf("; import %s %q", yielder, Yielder))}
	for node, at := range stepPlaces(parsed, file) {
		if !isLeafFunction(node) {
			edits = append(edits, edit.Insert(file.Offset(at), yielder+".Step();"))
		}
	}
	return edit.ApplyInPlace(source, file, edits) + "\nvar _ = " + yielder + ".Step\n"
}

func isLeafFunction(node ast.Node) bool {
	switch node.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
	default:
		return false
	}
	for inner := range ast.Preorder(node) {
		if _, calls := inner.(*ast.CallExpr); calls {
			return false
		}
	}
	return true
}
