package resolve

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// An Access is what code does to a variable where it names it.
type Access struct {
	Assigns  bool // to it, or to a field or an element
	Points   bool // it takes the address of one of those, in so many words or not
	Indirect bool // that field or element lies behind a pointer, a slice or a map
	Part     inspector.Cursor
}

// Changes holds if the variable, or what it refers to, may change.
func (a Access) Changes() bool { return a.Assigns || a.Points }

// AccessAt follows a variable's name out through its selectors and indexes, as far as Part.
func (d *Draft) AccessAt(name inspector.Cursor) (a Access) {
	for a.Part = name; ; a.Part = a.Part.Parent() {
		t := d.Info.TypeOf(a.Part.Node().(ast.Expr))
		if t == nil {
			return a
		}
		_, isArray := t.Underlying().(*types.Array)
		_, isPointer := t.Underlying().(*types.Pointer)
		switch kind, _ := a.Part.ParentEdge(); kind {
		case edge.ParenExpr_X:
		case edge.StarExpr_X, edge.TypeAssertExpr_X, edge.IndexExpr_X:
			a.Indirect = a.Indirect || !isArray
		case edge.SelectorExpr_X:
			a.Indirect = a.Indirect || isPointer
			if method, ok := d.Info.Uses[a.Part.Parent().Node().(*ast.SelectorExpr).Sel].(*types.Func); ok {
				_, byPointer := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer)
				a.Points = byPointer && !isPointer
				return a
			}
		case edge.SliceExpr_X:
			a.Points = isArray
			return a
		case edge.UnaryExpr_X:
			a.Points = a.Part.Parent().Node().(*ast.UnaryExpr).Op == token.AND
			return a
		default:
			a.Assigns = slices.Contains([]edge.Kind{edge.AssignStmt_Lhs, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value}, kind)
			return a
		}
	}
}

// Shadows reports whether a variable of some name, which nothing reads, hides another.
func (r *Resolution) Shadows(name string) bool {
	used := map[types.Object]bool{}
	for _, object := range r.Draft.Info.Uses {
		used[object] = true
	}
	_, isKept := r.Next.Vars[name]
	for id, object := range r.Draft.Info.Defs {
		if v, ok := object.(*types.Var); ok && id.Name == name && v.Kind() == types.LocalVar && v.Parent() != nil && !used[v] {
			_, outer := v.Parent().Parent().LookupParent(name, id.Pos())
			if _, isVariable := outer.(*types.Var); isVariable || isKept {
				return true
			}
		}
	}
	return false
}
