package export

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

func (f *file) writeMain() {
	f.body.WriteString("func main() {")
	for _, u := range f.cells {
		if text := f.cellText(u); strings.TrimSpace(text) != "" {
			f.add(place{u.number, statementsOffset}, "\n"+text)
		}
	}
	f.body.WriteString("}\n")
}

func (f *file) cellText(u *unit) string {
	var text strings.Builder
	text.WriteString(u.prose)
	for _, command := range u.commands {
		text.WriteString(command(f) + "\n")
	}
	if u.leftOut != "" {
		return text.String() + proseComment(u.leftOut) + "//\n" + commentedOut(u.text)
	}
	if u.wrapped {
		return text.String() + "func() {\n" + f.stepsText(u) + "}()\n"
	}
	return text.String() + f.stepsText(u)
}

func (f *file) stepsText(u *unit) string {
	var text strings.Builder
	usesArgs := slices.ContainsFunc(f.pieces(), func(p *piece) bool { return strings.Contains(p.source(), "os.Args") })
	if u.ownFlags || len(u.steps) > 0 && usesArgs {
		text.WriteString(f.arguments(u.args, u.ownFlags))
	}
	for _, p := range u.resets {
		text.WriteString(f.assignment(p, true) + " // the notebook starts it anew here\n")
	}
	started, closing := false, u.closing
	for _, p := range u.steps {
		if !started && p.keyword == "" { // the variables that open a cell come first
			started = true
			text.WriteString(f.initCalls(u))
			if isOwnMain := p.isBody && p.offset(p.node.Pos()) >= 0; u.ownFlags && !isOwnMain {
				text.WriteString(f.pkg("flag") + ".Parse()\n")
			}
		}
		if f.staysOnTop(p) {
			continue
		}
		if p.spaced && text.Len() > 0 {
			text.WriteString("\n")
		}
		if p.isBody {
			text.WriteString(closing)
			closing = ""
		}
		text.WriteString(p.above + f.step(p) + p.beside + "\n" + f.excuses(p))
	}
	if !started {
		text.WriteString(f.initCalls(u))
	}
	return text.String() + closing
}

// arguments starts a cell's program with its own command line.
func (f *file) arguments(args []string, newFlags bool) string {
	list := ""
	for _, arg := range args {
		list += ", " + strconv.Quote(arg)
	}
	text := fmt.Sprintf("%[1]s.Args = []string{%[1]s.Args[0]%s}\n", f.pkg("os"), list)
	if newFlags {
		text += fmt.Sprintf("%[1]s.CommandLine = %[1]s.NewFlagSet(%s.Args[0], %[1]s.ExitOnError)\n", f.pkg("flag"), f.pkg("os"))
	}
	return text
}

// initCalls calls each init function in the cell that declares it, and before each later program.
func (f *file) initCalls(u *unit) (calls string) {
	for _, p := range f.decls {
		if !p.isInit() {
			continue
		}
		declarations := f.declaredIn[p.names[0].Name]
		declaredHere := slices.ContainsFunc(declarations, func(d *piece) bool { return d.unit == u })
		if declaredHere || declarations[0].number < u.number && u.hasBody() {
			calls += f.rename(p, p.names[0]) + "()\n"
		}
	}
	return calls
}

func (f *file) step(p *piece) string {
	switch node := p.node.(type) {
	case *ast.ExprStmt:
		return f.expression(p, node.X)
	case *ast.BlockStmt:
		if p.isBody {
			return f.program(p, node)
		}
	}
	// A := assigns to an earlier variable only if that is in the same scope.
	isOutside := func(name *ast.Ident) bool {
		v := f.meaning[name]
		return v != nil && (v.global || p.wrapped && v.by.unit != p.unit)
	}
	if !slices.ContainsFunc(p.names, isOutside) {
		return p.keyword + f.copy(p, p.node)
	}
	text := ""
	for _, v := range f.declaredBy(p) {
		if !v.global {
			text += f.declaration(v)
		}
	}
	return text + f.assignment(p, false)
}

// assignment writes a declaration as an assignment to variables that are declared elsewhere.
func (f *file) assignment(p *piece, again bool) string {
	var values []ast.Expr
	switch node := p.node.(type) {
	case *ast.AssignStmt:
		values = node.Rhs
	case *ast.ValueSpec:
		values = node.Values
	}
	var left, right []string
	for _, name := range p.names {
		if v := f.meaning[name]; len(values) > 0 {
			left = append(left, f.rename(p, name))
		} else if v != nil && (again || v.same != nil) {
			left, right = append(left, v.name), append(right, f.zero(v))
		}
	}
	for _, value := range values {
		right = append(right, f.copy(p, value))
	}
	if len(left) == 0 {
		return ""
	}
	return strings.Join(left, ", ") + " = " + strings.Join(right, ", ")
}

func (f *file) zero(v *variable) string {
	switch t := v.typ.Underlying().(type) {
	case *types.Struct, *types.Array:
		return f.typeOf(v) + "{}"
	case *types.Basic:
		switch {
		case t.Info()&types.IsString != 0:
			return `""`
		case t.Info()&types.IsBoolean != 0:
			return "false"
		case t.Info()&types.IsNumeric != 0:
			return "0"
		}
	}
	return "nil"
}

// excuses uses the variables that a step declares and nothing reads, which a notebook allows and Go does not.
func (f *file) excuses(p *piece) (text string) {
	for _, v := range f.declaredBy(p) {
		if !v.read && !v.global {
			text += "_ = " + v.name + "\n"
		}
	}
	return text
}

// program writes the body of %% or main, in no more of a scope than it needs.
func (f *file) program(p *piece, block *ast.BlockStmt) string {
	text := strings.TrimSpace(f.copy(p, block))
	declares := slices.ContainsFunc(block.List, func(statement ast.Stmt) bool {
		assign, isAssign := statement.(*ast.AssignStmt)
		_, isDecl := statement.(*ast.DeclStmt)
		return isDecl || isAssign && assign.Tok == token.DEFINE
	})
	switch {
	case endsWithItsCell(block):
		return "func() {\n" + text + "\n}()"
	case declares:
		return "{\n" + text + "\n}"
	}
	return text
}

// expression writes an expression statement, and prints its value if the notebook shows it.
func (f *file) expression(p *piece, expr ast.Expr) string {
	text, value := f.copy(p, expr), f.info.Types[expr]
	hushed := strings.HasPrefix(strings.TrimLeft(p.text[p.end:], " \t"), ";")
	isLast := p == p.steps[len(p.steps)-1]
	switch basic, isBasic := types.Unalias(value.Type).(*types.Basic); {
	case hushed && strings.Contains(f.complaints[expr.Pos()], "not used"):
		return "_ = " + text
	case hushed || !isLast || value.Type == nil || value.IsVoid() || f.isPrint(expr):
		return text
	case isBasic && basic.Kind() != types.UnsafePointer:
		return f.pkg("fmt") + ".Println(" + text + ")"
	case types.Identical(value.Type, errorType):
		if strings.Contains(text, "{") { // which would open the body of the if
			text = "(" + text + ")"
		}
		return f.orFatal(text)
	}
	return f.pkg(libraryModule+"/kernel/nb") + ".Show(" + text + ")"
}

func (f *file) isPrint(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return false
	}
	function := types.ExprString(call.Fun)
	return strings.HasPrefix(function, "fmt#fmt.Print") || strings.HasPrefix(function, "fmt#fmt.Fprint")
}
