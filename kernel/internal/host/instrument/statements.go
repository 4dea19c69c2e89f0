package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"puzzlebook/kernel/internal/host/resolve"
)

// statements adds a step before each statement of a function, and at each turn of a loop.
func (f *function) statements(body *ast.BlockStmt) {
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.BlockStmt:
			f.list(n.List)
		case *ast.CaseClause:
			f.list(n.Body)
		case *ast.CommClause:
			f.list(n.Body)
		case *ast.ForStmt:
			f.plainLoop(n.Body, func() {
				if n.Cond != nil {
					f.beforeCondition(n, n.Cond)
					f.test(n.Cond)
				} else {
					f.step(n.Body.Lbrace+1, n) // a condition would stop the loop from ending its function
				}
			})
		case *ast.RangeStmt:
			f.plainLoop(n.Body, func() {
				if site := f.step(n.Body.Lbrace+1, n); site != nil {
					site.Turns = f.itemOf(n)
				}
			})
		case *ast.IfStmt:
			f.test(n.Cond)
			if next, ok := n.Else.(*ast.IfStmt); ok {
				f.beforeCondition(next, next.Cond)
			}
		case *ast.SwitchStmt:
			for _, s := range n.Body.List {
				if clause := s.(*ast.CaseClause); n.Tag == nil && len(clause.List) > 0 {
					f.beforeCondition(clause, clause.List[0])
					for _, condition := range clause.List {
						f.test(condition)
					}
				}
			}
		}
		return true
	})
}

func (f *function) list(statements []ast.Stmt) {
	for _, s := range statements {
		at := s.Pos()
		// A step follows a label, for goto to reach it, unless break and continue need the label on the statement itself.
		for label, ok := s.(*ast.LabeledStmt); ok; label, ok = s.(*ast.LabeledStmt) {
			if s = label.Stmt; !takesBreak(s) {
				at = s.Pos()
			}
		}
		if !f.needsStep(s) {
			continue
		}
		site := f.step(at, s)
		if loop, ok := s.(*ast.RangeStmt); ok && site != nil {
			site.Begins = f.itemOf(loop)
		}
		if choice, ok := s.(*ast.IfStmt); ok && site != nil {
			site.SetsFirst = choice.Init != nil
		}
	}
}

func takesBreak(s ast.Stmt) bool {
	switch s.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return true
	}
	return false
}

// needsStep is false for what does nothing itself, and for a loop whose first turn follows at once.
func (f *function) needsStep(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.BlockStmt, *ast.EmptyStmt, *ast.CaseClause, *ast.CommClause:
		return false
	case *ast.DeclStmt:
		return s.Decl.(*ast.GenDecl).Tok == token.VAR
	case *ast.ForStmt:
		return s.Init != nil && len(f.effects(s.Init)) > 0
	case *ast.SwitchStmt:
		return s.Tag != nil || s.Init != nil
	}
	return true
}

// step inserts a statement that records the line on which a node starts.
// It returns the new site, or nil for the kernel's own code.
func (f *function) step(at token.Pos, node ast.Node) *Site {
	if !f.isOwn(node) {
		return nil
	}
	f.insert(at, "if %s { %s.Step(%s) }; ", recording, call, f.site(f.firstOwn(node), f.visibleAt(at)))
	return &f.Sites[len(f.Sites)-1]
}

// beforeCondition uses comparisons alone, which are untyped and so go with a condition of any boolean type.
func (f *function) beforeCondition(node ast.Node, condition ast.Expr) {
	// A case of a switch with no tag may be an interface, which is compared with true.
	if f.isOwn(condition) && !types.IsInterface(f.typeOf(condition)) {
		site := f.site(f.firstOwn(node), f.visibleAt(condition.Pos()))
		f.wrap(condition, fmt.Sprintf("(%s || %s.Step(%s) == 0) && (", stopped, call, site), ")")
	}
}

// test records how a condition turns out, again with comparisons alone. A cell may have its own true and false.
func (f *function) test(condition ast.Expr) {
	if !f.isOwn(condition) || types.IsInterface(f.typeOf(condition)) {
		return
	}
	f.wrap(condition, "(", ")")
	f.insert(condition.End(), " && %s.Test(%d, 1) == 0 || %[1]s.Test(%d, 0) != 0", call, len(f.Tests))
	f.Tests = append(f.Tests, resolve.Demangle(types.ExprString(condition)))
}

// effects returns the calls and receives in a node, which might change a variable or wait for it to change.
func (in *instrumenter) effects(node ast.Node) (found []ast.Expr) {
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit, *ast.BlockStmt:
			return false
		case *ast.ParenExpr:
			return in.keptName(n) == ""
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				found = append(found, n)
			}
		case *ast.CallExpr:
			callee := in.info.Types[n.Fun]
			harmless := []string{"len", "cap", "min", "max", "make", "new"}
			if !callee.IsType() && (!callee.IsBuiltin() || !slices.Contains(harmless, in.text(n.Fun))) {
				found = append(found, n)
			}
		}
		return true
	})
	return found
}
