package instrument

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// An Index is one pair of brackets in an access such as board[row][column].
type Index struct {
	Access *Access
	Axis   int // 0 for the first pair
}

// An Access is the use of one item of a variable.
type Access struct {
	Variable string // or a path of fields
	// Fixed has an entry for each axis: a constant index, or Recorded.
	Fixed  []int
	Writes bool
}

// Recorded stands for an index that is known only at run time.
const Recorded = -1

// expressions makes a function record its indexes, and the earlier cells' variables that it uses.
func (f *function) expressions(body *ast.BlockStmt) {
	inner := map[ast.Expr]bool{}
	ast.PreorderStack(body, nil, func(n ast.Node, stack []ast.Node) bool {
		e, isExpression := n.(ast.Expr)
		if !isExpression {
			return true
		}
		if _, isLiteral := e.(*ast.FuncLit); isLiteral || f.info.Types[e].Value != nil || f.info.Types[e].IsType() {
			return false // a call would stop a constant from being one
		}
		if name := f.keptName(e); name != "" {
			f.wrap(e, fmt.Sprintf("(*%s.Kept(%s, %q, &", recorder, call, name), "))")
			return false
		}
		if index, ok := e.(*ast.IndexExpr); ok && !inner[e] {
			inner[ast.Unparen(index.X)] = true
			f.access(index, stack)
		}
		return true
	})
}

// split returns the variable and the indexes of an access to a list or a grid, or "" for any other expression.
func (in *instrumenter) split(e ast.Expr) (variable string, indexes []ast.Expr) {
	for {
		index, ok := e.(*ast.IndexExpr)
		if !ok {
			return in.name(e), indexes
		}
		if !in.isList(index.X) || len(indexes) == 2 {
			return "", nil
		}
		e, indexes = index.X, slices.Insert(indexes, 0, index.Index)
	}
}

func (in *instrumenter) isList(e ast.Expr) bool {
	t := in.typeOf(e)
	if parameter, ok := t.(*types.TypeParam); ok { // such as S ~[]E
		constraint := parameter.Underlying().(*types.Interface)
		if constraint.NumEmbeddeds() != 1 {
			return false
		}
		if union, ok := constraint.EmbeddedType(0).(*types.Union); ok && union.Len() == 1 {
			t = union.Term(0).Type()
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Slice, *types.Array, *types.Pointer:
		return true
	case *types.Basic:
		return t.Info()&types.IsString != 0
	}
	return false
}

func (f *function) access(e *ast.IndexExpr, stack []ast.Node) {
	variable, indexes := f.split(e)
	if variable == "" || f.isOnlyMeasured(e, stack) {
		return
	}
	access := &Access{Variable: variable}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.AssignStmt:
		access.Writes = slices.Contains(parent.Lhs, ast.Expr(e))
	case *ast.IncDecStmt:
		access.Writes = true
	}
	for _, index := range indexes {
		if !f.canWrap(index, stack) {
			return
		}
		fixed := int64(Recorded)
		if value := f.info.Types[index].Value; value != nil {
			fixed, _ = constant.Int64Val(constant.ToInt(value))
		}
		access.Fixed = append(access.Fixed, int(fixed))
	}
	// One pair at least has to be wrapped, to tell that the access happened.
	if !slices.Contains(access.Fixed, Recorded) && isInteger(indexes[0]) {
		access.Fixed[0] = Recorded
	}
	for axis, index := range indexes {
		if access.Fixed[axis] == Recorded {
			f.wrap(index, fmt.Sprintf("%s.Index(%s, %d, ", recorder, call, len(f.Indexes)), ")")
			f.Indexes = append(f.Indexes, Index{access, axis})
		}
	}
}

// isInteger is false for a constant such as 2.0, which may be an index but not an argument of record.Index.
func isInteger(index ast.Expr) bool {
	literal, ok := index.(*ast.BasicLit)
	return ok && literal.Kind == token.INT
}

// isOnlyMeasured reports whether an access is the argument of len or cap, or what a loop
// ranges over. Go may not evaluate those at all, unless they hold a call.
func (f *function) isOnlyMeasured(e ast.Expr, stack []ast.Node) bool {
	return slices.ContainsFunc(stack, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			return f.isLength(n)
		case *ast.RangeStmt:
			return n.X.Pos() <= e.Pos() && e.End() <= n.X.End()
		}
		return false
	})
}

func (in *instrumenter) isLength(e *ast.CallExpr) bool {
	name, ok := e.Fun.(*ast.Ident)
	return ok && in.info.Types[name].IsBuiltin() && (name.Name == "len" || name.Name == "cap")
}

// canWrap reports whether an index has the same value as the argument of a call. Go makes a statement's calls
// in order, but may read its variables after them all: in list[i] = next(), a change that next makes to i counts.
func (f *function) canWrap(index ast.Expr, stack []ast.Node) bool {
	if f.isPrivate(index) {
		return true
	}
	for _, n := range slices.Backward(stack) {
		binary, _ := n.(*ast.BinaryExpr)
		_, isStatement := n.(ast.Stmt)
		ordered := binary != nil && (binary.Op == token.LAND || binary.Op == token.LOR)
		if ordered && index.End() <= binary.X.End() {
			n = binary.X
		}
		if ordered || isStatement {
			return !slices.ContainsFunc(f.effects(n), func(effect ast.Expr) bool { return effect.Pos() >= index.End() })
		}
	}
	return false
}

// isPrivate reports whether an expression cannot panic, and uses only variables that no call can change.
func (f *function) isPrivate(e ast.Expr) bool {
	if f.info.Types[e].Value != nil {
		return true
	}
	switch e := e.(type) {
	case *ast.Ident:
		v, ok := f.info.Uses[e].(*types.Var)
		return ok && v.Parent() != f.scope && !f.shared[v]
	case *ast.ParenExpr:
		return f.isPrivate(e.X)
	case *ast.BinaryExpr:
		return slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL}, e.Op) && f.isPrivate(e.X) && f.isPrivate(e.Y)
	}
	return false
}

// findShared notes the variables that a call might change: those that
// a literal captures, whose address is taken, or that have a method called on them.
func (in *instrumenter) findShared(file *ast.File) {
	in.shared = map[types.Object]bool{}
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		name, ok := n.(*ast.Ident)
		if !ok || in.info.Uses[name] == nil {
			return true
		}
		object := in.info.Uses[name]
		exposes := func(outer ast.Node) bool {
			switch outer := outer.(type) {
			case *ast.FuncLit:
				return object.Pos() < outer.Pos()
			case *ast.RangeStmt: // the body of a loop over a function is a literal in all but name
				_, overFunction := in.typeOf(outer.X).Underlying().(*types.Signature)
				return overFunction && object.Pos() < outer.Pos()
			case *ast.UnaryExpr:
				return outer.Op == token.AND && ast.Unparen(outer.X) == name
			case *ast.SelectorExpr:
				return ast.Unparen(outer.X) == name
			}
			return false
		}
		if slices.ContainsFunc(stack, exposes) {
			in.shared[object] = true
		}
		return true
	})
}

func (in *instrumenter) typeOf(e ast.Expr) types.Type {
	if t := in.info.TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}
