// Package meter makes a program count its own work, by source instrumentation. It turns
//
//	for low <= high {
//		fmt.Println(low, high)
//
// into
//
//	for low <= high { work.Step();
//		if work.Printing() { fmt.Println(low, high) }
//
// and starts each function with a step too, and takes one before a goto. Go code can go on
// for ever in no other way, so a limit on steps ends it, at the same place on every machine.
// A line directive follows each insertion, so errors and stacks name the same columns as before.
package meter

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// Package is what a metered program imports.
const Package = "puzzlebook/internal/protocol/work"

var (
	printer     = regexp.MustCompile(`^(print|println|(fmt|log)\.Print(f|ln)?|nb\.Show)$`)
	filePrinter = regexp.MustCompile(`^fmt\.Fprint(f|ln)?$`)
	// harmless functions change nothing, so a print that calls only those can be left out. The kernel's own start with _pb.
	harmless = regexp.MustCompile(`^(len|cap|min|max|string|(\[\])?(rune|byte)|u?int\d*|float\d+|fmt\.Sprint\w*|_pb.*|` +
		`(strings|strconv|math|unicode)\.\w+|slices\.(Clone|Contains|Equal|Index|Max|Min)|` +
		`board\.(Letters|Strip|Tiles|Tokens|Square|Line|Arrow))$`)
)

type insertion struct {
	at   token.Pos
	text string
}

// Add returns a program that counts the steps of the code that came from cells.
// One that does not parse is returned as it is, for the compiler to explain.
func Add(source string) string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "main.go", source, parser.SkipObjectResolution)
	if err != nil {
		return source
	}
	insertions := slices.DeleteFunc(find(file), func(i insertion) bool {
		return !strings.HasPrefix(files.Position(i.at).Filename, "cell_")
	})
	insertions = append(insertions, insertion{file.Name.End(), fmt.Sprintf("; import _pbwork %q", Package)})
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })

	var out strings.Builder
	copied := 0
	for _, i := range insertions {
		place := files.Position(i.at)
		out.WriteString(source[copied:place.Offset] + i.text)
		if place.Column > 0 {
			fmt.Fprintf(&out, "/*line :%d:%d*/", place.Line, place.Column)
		}
		copied = place.Offset
	}
	return out.String() + source[copied:] + "\nvar _ = _pbwork.Announce()\n"
}

func find(file *ast.File) (insertions []insertion) {
	count := func(body *ast.BlockStmt) {
		if body != nil {
			insertions = append(insertions, insertion{body.Lbrace + 1, "_pbwork.Step();"})
		}
	}
	list := func(statements []ast.Stmt) {
		for _, s := range statements {
			if jump, ok := s.(*ast.BranchStmt); ok && jump.Tok == token.GOTO {
				insertions = append(insertions, insertion{s.Pos(), "_pbwork.Step();"})
			}
			if onlyPrints(s) {
				insertions = append(insertions, insertion{s.Pos(), "if _pbwork.Printing() {"}, insertion{s.End(), "}"})
			}
		}
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			count(node.Body)
		case *ast.FuncLit:
			count(node.Body)
		case *ast.ForStmt:
			count(node.Body)
		case *ast.RangeStmt:
			count(node.Body)
		case *ast.BlockStmt:
			list(node.List)
		case *ast.CaseClause:
			list(node.Body)
		case *ast.CommClause:
			list(node.Body)
		}
	}
	return insertions
}

func onlyPrints(statement ast.Stmt) bool {
	expression, ok := statement.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := expression.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	function := types.ExprString(call.Fun)
	if filePrinter.MatchString(function) && len(call.Args) > 0 {
		file := types.ExprString(call.Args[0])
		return (file == "os.Stdout" || file == "os.Stderr") && !slices.ContainsFunc(call.Args, hasEffect)
	}
	return printer.MatchString(function) && !slices.ContainsFunc(call.Args, hasEffect)
}

func hasEffect(argument ast.Expr) bool {
	for node := range ast.Preorder(argument) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if !harmless.MatchString(types.ExprString(node.Fun)) {
				return true
			}
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return true
			}
		}
	}
	return false
}
