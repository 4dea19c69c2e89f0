package resolve

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"

	"puzzlebook/kernel/internal/host/state"
)

// refuseUnusable finds the cell's first use of a declaration that is set aside.
func (r *Resolution) refuseUnusable() error {
	for u, use := range UsesIn(r.Units) {
		d, v := r.Next.Decls[use.Name], r.Next.Vars[use.Name]
		valueless := use.Binding == Var && r.Vars[use.Name] == Saved && v.File == ""
		switch {
		case !u.Own:
		case use.meaning == state.MeansDecl && r.scope.isBroken(d):
			return r.brokenError(use.Offset, use.Name, d)
		case valueless && v.Decl != nil && r.scope.isBroken(v.Decl):
			return r.brokenError(use.Offset, use.Name, v.Decl)
		}
	}
	for _, e := range r.OwnErrors() {
		if d := r.brokenMethod(e); d != nil {
			return r.brokenError(e.Offset, d.Name(), d)
		}
	}
	return nil
}

func (r *Resolution) brokenError(offset int, name string, d *state.Decl) error {
	return r.Code.Cell.Errorf(offset, "%s is set aside, as it no longer compiles (%s: %s). Declare it again",
		name, d.Place(), r.scope.decl(d).broken)
}

// brokenMethod returns the method whose being set aside explains an error, or nil. Either the error
// is at its name, or it is new, and at a value of its type, which no longer satisfies an interface.
func (r *Resolution) brokenMethod(e Error) *state.Decl {
	at, found := r.Draft.Root.FindByPos(e.pos, e.pos+1)
	for ; found && at.Node().Pos() == e.pos; at = at.Parent() {
		value, _ := at.Node().(ast.Expr)
		var method string
		if kind, _ := at.ParentEdge(); kind == edge.SelectorExpr_Sel {
			selector := at.Parent().Node().(*ast.SelectorExpr)
			value, method = selector.X, selector.Sel.Name
		}
		receiver := r.ownTypeName(r.Draft.Info.TypeOf(value))
		for _, d := range r.Next.AllDecls() {
			isNamed, isNeeded := d.Name() == receiver+"."+method, method == "" && !r.scope.assumed.wasWrong[e.Offset]
			if receiver != "" && d.Receiver == receiver && r.scope.isBroken(d) && (isNamed || isNeeded) {
				return d
			}
		}
	}
	return nil
}

// ownTypeName returns T for the notebook's T or *T, and otherwise "".
func (r *Resolution) ownTypeName(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() == r.Draft.Pkg {
		return named.Obj().Name()
	}
	return ""
}
