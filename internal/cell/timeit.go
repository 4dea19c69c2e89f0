package cell

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// Timed is the statement of a %timeit line, with what must stand around it in a benchmark's loop
// so that Go neither refuses it as unused nor optimises it away.
type Timed struct{ Before, Statement, After string }

// ExpandTimeit returns the cell with each %timeit line replaced by what write makes of it.
// A line that ParseTimeit refuses stays a command.
func (c *Cell) ExpandTimeit(keep string, write func(Timed) string) *Cell {
	lines := strings.Split(c.Text, "\n")
	for _, command := range c.Commands {
		if command.Name != "%timeit" {
			continue
		}
		body, err := ParseTimeit(command.Text, keep)
		if err != nil {
			continue
		}
		for i := command.Line; i < len(lines) && strings.HasSuffix(c.Line(i), `\`); i++ {
			lines[i] = "" // the command has joined it to its first line
		}
		lines[command.Line-1] = write(body)
	}
	return New(c.Count, strings.Join(lines, "\n"))
}

// ParseTimeit reads one line of statements. keep names a function that takes any one value.
func ParseTimeit(line, keep string) (Timed, error) {
	const prefix = "package p;func _(){"
	file, err := parser.ParseFile(token.NewFileSet(), "", prefix+line+"\n}", parser.SkipObjectResolution)
	if err != nil || len(file.Decls) != 1 {
		return Timed{}, errors.New("%timeit takes a whole Go statement on its own line: put longer code in a function, and time the call")
	}
	statements := file.Decls[0].(*ast.FuncDecl).Body.List
	if len(statements) == 0 {
		return Timed{}, errors.New("usage: %timeit STATEMENT")
	}
	last := statements[len(statements)-1]
	offset := func(pos token.Pos) int { return min(int(pos-file.FileStart)-len(prefix), len(line)) }
	body := Timed{Statement: line[:offset(last.End())]} // a comment after it would swallow the rest
	switch last := last.(type) {
	case *ast.ExprStmt:
		if len(statements) == 1 && !standsAlone(last.X) {
			body.Before, body.After = keep+"(", ")"
		}
	case *ast.AssignStmt:
		for _, target := range last.Lhs {
			if name, ok := target.(*ast.Ident); ok && last.Tok == token.DEFINE && name.Name != "_" {
				body.After += "; " + keep + "(" + name.Name + ")"
			}
		}
	}
	return body, nil
}

// valueBuiltins are the predeclared functions and types whose calls Go does not take as statements.
var valueBuiltins = strings.Fields(`append cap complex imag len make max min new real any bool byte rune string uintptr
	int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32 float64 complex64 complex128`)

// standsAlone reports whether an expression is a call of an ordinary function, which Go takes as a statement.
func standsAlone(expr ast.Expr) bool {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return false
	}
	switch function := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		return !slices.Contains(valueBuiltins, function.Name)
	case *ast.ArrayType:
		return false
	}
	return true
}
