package program

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// annotations are what the last probe has found to add to users' code.
type annotations struct {
	edits      map[piece][]edit
	inConstant map[site]bool      // the variables in len(array) and the like
	last       types.TypeAndValue // of the expression that is shown
	makers     set                // functions that the code uses as values, and that the runtime's names do not tell apart
}

func (c *composer) annotate(p *probe) {
	c.annotations = annotations{edits: map[piece][]edit{}, inConstant: map[site]bool{}, last: p.shown(), makers: set{}}
	c.literals = map[string]*literal{}
	ast.PreorderStack(p.file, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			c.markConstant(p, node)
			if isShow(node) && c.last.IsVoid() {
				c.noteSetting(p, node.Args[0], settingCalled(p, node.Args[0]))
			}
		case *ast.ExprStmt:
			c.watchError(p, node, stack)
			c.noteSetting(p, node, settingCalled(p, node.X))
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				c.noteSetting(p, node, settingAssigned(p, target))
			}
		}
		return true
	})
	if c.maySaveFunctions(p) {
		c.annotateFunctions(p)
	}
}

func (c *composer) insert(at site, text func(w *writer) string) {
	c.edits[at.piece] = append(c.edits[at.piece], edit{at.offset, 0, text})
}

// markConstant finds the variables that are only measured. A call of Get there would stop the result from being a constant.
func (c *composer) markConstant(p *probe, call *ast.CallExpr) {
	if p.info.Types[call].Value == nil {
		return
	}
	for node := range ast.Preorder(call) {
		if name, ok := node.(*ast.Ident); ok {
			c.inConstant[p.site(name.Pos())] = true
		}
	}
}

func (c *composer) isStatement(at site) bool {
	return at.statement > 0 && at.statement <= len(c.code.Statements)
}

// watchError passes the results of a statement that ignores an error to package ending. To assign them to _ is not to ignore them.
func (c *composer) watchError(p *probe, statement *ast.ExprStmt, stack []ast.Node) {
	call, isCall := statement.X.(*ast.CallExpr)
	at := p.site(statement.Pos())
	if !isCall || !c.isStatement(at) || !p.info.Types[call].IsValue() || p.info.Types[call.Fun].IsType() {
		return
	}
	if slices.ContainsFunc(stack, func(outer ast.Node) bool { _, ok := outer.(*ast.FuncLit); return ok }) {
		return
	}
	count, last := 1, p.info.TypeOf(call)
	if results, ok := last.(*types.Tuple); ok && results.Len() > 0 {
		count, last = results.Len(), results.At(results.Len()-1).Type()
	}
	callee, _ := typeutil.Callee(&p.info, call).(*types.Func)
	if !types.Identical(last, errorType) || callee != nil && neverFails.MatchString(callee.FullName()) {
		return
	}
	drop := []string{"Drop1", "Drop2", "DropMore"}[min(count, 3)-1]
	c.insert(at, func(w *writer) string { return w.pkg(endingPackage) + "." + drop + "(" })
	c.insert(site{at.piece, p.end(call)}, func(*writer) string { return ")" })
}

var (
	errorType  = types.Universe.Lookup("error").Type()
	neverFails = regexp.MustCompile(`^(fmt\.Print|\(\*strings\.Builder\)|\(\*bytes\.Buffer\)\.Write(String|Byte|Rune)?$)`)

	// Nothing says which functions change a package's own state, so this goes by their names.
	setter    = regexp.MustCompile(`^(Set([A-Z].*)?|Register.*|Seed|Handle|HandleFunc|GOMAXPROCS|AddExtensionType)$`)
	notSetter = regexp.MustCompile(`^(runtime\.SetFinalizer|net/http\.SetCookie)$`)
)

// settingCalled returns the function of a statement such as log.SetFlags(0), or nil.
func settingCalled(p *probe, statement ast.Expr) types.Object {
	call, ok := statement.(*ast.CallExpr)
	if !ok {
		return nil
	}
	f, ok := typeutil.Callee(&p.info, call).(*types.Func)
	if !ok || f.Signature().Recv() != nil || f.Pkg() == p.pkg || !setter.MatchString(f.Name()) || notSetter.MatchString(f.FullName()) {
		return nil
	}
	return f
}

// settingAssigned returns the variable of a target such as plot.DefaultFont.Size, or nil.
func settingAssigned(p *probe, target ast.Expr) types.Object {
	switch target := ast.Unparen(target).(type) {
	case *ast.IndexExpr:
		return settingAssigned(p, target.X)
	case *ast.SelectorExpr:
		if v, ok := p.info.Uses[target.Sel].(*types.Var); ok && !v.IsField() && v.Pkg().Path() != "os" {
			return v
		}
		return settingAssigned(p, target.X)
	}
	return nil
}

// noteSetting tells of a statement that changes a package, which the next cell has afresh.
func (c *composer) noteSetting(p *probe, statement ast.Node, setting types.Object) {
	switch at := p.site(statement.Pos()); {
	case setting == nil:
	case c.isStatement(at):
		c.notes = append(c.notes, fmt.Sprintf("%s: %s.%s holds only until this cell ends. To have it in every cell, put the line in a func init.",
			c.cell.Place(at.offset), setting.Pkg().Name(), setting.Name()))
	case at.decl != nil && c.isOwn(at.piece):
		at.decl.sets = true
	}
}
