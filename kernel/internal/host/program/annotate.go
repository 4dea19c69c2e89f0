package program

import (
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
	settings   []setting          // that the cell's statements make
	watched    set                // libraries' variables
	borrows    bool               // it calls a function that returns one
	makers     set                // functions that the code uses as values, and that the runtime's names do not tell apart
}

func (c *composer) annotate(p *probe) {
	c.annotations = annotations{edits: map[piece][]edit{}, inConstant: map[site]bool{}, last: p.shown(), makers: set{}, watched: set{}}
	c.literals = map[string]*literal{}
	ast.PreorderStack(p.file, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			c.markConstant(p, node)
			if f := typeutil.StaticCallee(&p.info, node); f != nil && f.FullName() == "time.AfterFunc" && !isDelayed(stack) {
				c.wrap(p, node, hooksPackage, "TrackTimer(")
			}
		case *ast.Ident:
			c.noteFunction(p, node, stack)
		case *ast.ExprStmt:
			c.watchError(p, node, stack)
		case *ast.IncDecStmt:
			c.noteAssignment(p, node.X)
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				c.noteAssignment(p, target)
			}
		}
		return true
	})
	c.noteSettings()
	c.watchLibraries(p)
	if c.maySaveFunctions(p) {
		c.annotateFunctions(p)
	}
}

func (c *composer) insert(at site, text func(w *writer) string) {
	c.edits[at.piece] = append(c.edits[at.piece], edit{at.offset, 0, text})
}

// wrap makes a call the last argument of another, which opening starts.
func (c *composer) wrap(p *probe, call *ast.CallExpr, pkg, opening string) {
	at := p.site(call.Pos())
	c.insert(at, func(w *writer) string { return w.pkg(pkg) + "." + opening })
	c.insert(site{at.piece, p.end(call)}, func(*writer) string { return ")" })
}

// isDelayed reports whether a call is that of a go or a defer, which would run at once as another's argument.
func isDelayed(stack []ast.Node) bool {
	switch stack[len(stack)-1].(type) {
	case *ast.GoStmt, *ast.DeferStmt:
		return true
	}
	return false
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
	c.wrap(p, call, hooksPackage, []string{"CheckError1(", "CheckError2(", "CheckErrorN("}[min(count, 3)-1])
}

var (
	errorType  = types.Universe.Lookup("error").Type()
	neverFails = regexp.MustCompile(`^(fmt\.Print|\(\*strings\.Builder\)|\(\*bytes\.Buffer\)\.Write(String|Byte|Rune)?$)`)
)
