package instrument

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
)

// Counter is the package that a metered program imports.
const Counter = "puzzlebook/internal/protocol/work"

const counter = generated.Prefix + "work"

var (
	printer     = regexp.MustCompile(`^(print|println|(fmt|log)\.Print(f|ln)?|nb\.Show)$`)
	filePrinter = regexp.MustCompile(`^fmt\.Fprint(f|ln)?$`)
	// harmless functions change nothing, so a print that calls only those can be left out.
	harmless = regexp.MustCompile(`^(len|cap|min|max|string|(\[\])?(rune|byte)|u?int\d*|float\d+|fmt\.Sprint\w*|` +
		generated.Prefix + `.*|` +
		`(strings|strconv|math|unicode)\.\w+|slices\.(Clone|Contains|Equal|Index|Max|Min)|` +
		`board\.(Letters|Strip|Tiles|Tokens|Square|Line|Arrow))$`)
)

// Meter has a program count the steps of the code that came from cells. It turns
//
//	for low <= high {
//		fmt.Println(low, high)
//
// into
//
//	for low <= high { work.Step();
//		if work.Printing(work.Stdout) { fmt.Println(low, high) }
//
// and starts each function with a step too, and takes one before a goto. Go code can go on
// for ever in no other way, so a limit on steps ends it, at the same place on every machine.
// A program that does not parse is returned as it is, for the compiler to explain.
func Meter(source string) string {
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, "main.go", source, parser.SkipObjectResolution)
	if err != nil {
		return source
	}
	file := files.File(parsed.Pos())
	edits := []edit.Edit{edit.Insert(file.Offset(parsed.Name.End()), fmt.Sprintf("; import %s %q", counter, Counter))}
	inCell := func(at token.Pos) bool { return generated.IsFile(file.Position(at).Filename) }
	for _, at := range stepPlaces(parsed, file) {
		edits = append(edits, edit.Insert(file.Offset(at), counter+".Step();"))
	}
	list := func(statements []ast.Stmt) {
		for _, s := range statements {
			if stream := printsTo(s); inCell(s.Pos()) && stream != "" {
				condition := fmt.Sprintf("if %s.Printing(%[1]s.%s) {", counter, stream)
				edits = append(edits, edit.Wrap(file.Offset(s.Pos()), file.Offset(s.End()), condition, "}")...)
			}
		}
	}
	for node := range ast.Preorder(parsed) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			list(node.List)
		case *ast.CaseClause:
			list(node.Body)
		case *ast.CommClause:
			list(node.Body)
		}
	}
	return edit.ApplyInPlace(source, file, edits) + "\nvar _ = " + counter + ".Announce()\n"
}

// stepPlaces yields the functions, loops and gotos that came from cells, each with the place for a statement that must run when it does.
func stepPlaces(parsed *ast.File, file *token.File) iter.Seq2[ast.Node, token.Pos] {
	return func(yield func(ast.Node, token.Pos) bool) {
		for node := range ast.Preorder(parsed) {
			var at token.Pos
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Body != nil {
					at = node.Body.Lbrace + 1
				}
			case *ast.FuncLit:
				at = node.Body.Lbrace + 1
			case *ast.ForStmt:
				at = node.Body.Lbrace + 1
			case *ast.RangeStmt:
				at = node.Body.Lbrace + 1
			case *ast.BranchStmt:
				if node.Tok == token.GOTO {
					at = node.Pos()
				}
			}
			if at.IsValid() && generated.IsFile(file.Position(at).Filename) && !yield(node, at) {
				return
			}
		}
	}
}

// printsTo returns the counter's name for the stream of a statement that only prints, or else "".
func printsTo(statement ast.Stmt) string {
	expression, ok := statement.(*ast.ExprStmt)
	if !ok {
		return ""
	}
	call, ok := expression.X.(*ast.CallExpr)
	if !ok || slices.ContainsFunc(call.Args, hasEffect) {
		return ""
	}
	switch function := types.ExprString(call.Fun); {
	case filePrinter.MatchString(function) && len(call.Args) > 0:
		return map[string]string{"os.Stdout": "Stdout", "os.Stderr": "Stderr"}[types.ExprString(call.Args[0])]
	case !printer.MatchString(function):
		return ""
	case strings.HasPrefix(function, "log."):
		return "Log"
	}
	return "Stdout"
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
