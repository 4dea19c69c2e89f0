package rewrite

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/kernel/internal/host/resolve"
)

// usage is how a draft uses its local variables: a small escape analysis, so that hot loops do not pay for saving closures.
type usage struct {
	info     *types.Info
	pkg      *types.Package
	changing map[types.Object]bool // it may change after it is declared
	escaping map[types.Object]bool // its own function does more than call it, or pass it to one that only calls it
	called   map[*ast.Ident]bool
}

func findUsage(d *resolve.Draft) usage {
	u := usage{d.Info, d.Pkg, map[types.Object]bool{}, map[types.Object]bool{}, map[*ast.Ident]bool{}}
	passedTo := map[types.Object][]types.Object{} // the variables that are passed as each parameter
	file, _ := d.Root.FirstChild()
	ast.PreorderStack(file.Node(), nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			u.called[u.calledName(node.Fun)] = true
		case *ast.FuncType:
			for result := range ast.Preorder(cmp.Or(node.Results, &ast.FieldList{})) {
				if name, ok := result.(*ast.Ident); ok {
					u.changing[u.info.Defs[name]] = true // by return
				}
			}
		case *ast.Ident:
			switch object, parameter := u.info.Uses[node], u.parameterFor(node, stack[len(stack)-1]); {
			case object == nil:
			case inOtherLiteral(object, stack) || parameter == nil && !u.called[node]:
				u.escaping[object] = true
			case parameter != nil:
				passedTo[parameter] = append(passedTo[parameter], object)
			}
		}
		return true
	})
	for c := range d.Root.Preorder((*ast.Ident)(nil)) {
		if v, ok := d.Info.Uses[c.Node().(*ast.Ident)].(*types.Var); ok && !v.IsField() {
			access := d.AccessAt(c)
			u.changing[v] = u.changing[v] || access.Changes() && !access.Indirect
		}
	}
	for queue := slices.Collect(maps.Keys(u.escaping)); len(queue) > 0; queue = queue[1:] {
		for _, variable := range passedTo[queue[0]] {
			if !u.escaping[variable] {
				u.escaping[variable] = true
				queue = append(queue, variable)
			}
		}
	}
	return u
}

// parameterFor returns the parameter that an argument is for, if its parent is a plain call of one of the notebook's functions.
func (u usage) parameterFor(argument ast.Expr, parent ast.Node) types.Object {
	call, ok := parent.(*ast.CallExpr)
	if !ok {
		return nil
	}
	f, i := typeutil.StaticCallee(u.info, call), slices.Index(call.Args, argument)
	if f == nil || f.Pkg() != u.pkg || i < 0 {
		return nil
	}
	signature := f.Origin().Signature()
	if signature.Variadic() || signature.Params().Len() != len(call.Args) { // as in Type.Method(receiver, f)
		return nil
	}
	return signature.Params().At(i)
}

func inOtherLiteral(object types.Object, stack []ast.Node) bool {
	return slices.ContainsFunc(stack, func(node ast.Node) bool {
		_, isLiteral := node.(*ast.FuncLit)
		return isLiteral && node.Pos() > object.Pos()
	})
}

// calledName returns the last name in f, pkg.F, x.Method or f[int], or nil.
func (u usage) calledName(function ast.Expr) *ast.Ident {
	switch function := ast.Unparen(function).(type) {
	case *ast.Ident:
		return function
	case *ast.SelectorExpr:
		return function.Sel
	case *ast.IndexListExpr:
		return u.calledName(function.X)
	case *ast.IndexExpr:
		if u.info.Types[function.Index].IsType() {
			return u.calledName(function.X)
		}
	}
	return nil
}

// isTemporary reports whether a literal is sure to be gone when values are saved: it is called at once,
// or only through local variables and parameters, or it is a sort's order or the like. Most literals in hot loops are such.
func (u usage) isTemporary(literal *ast.FuncLit, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, ast.Expr(literal)); i >= 0 && i < len(parent.Lhs) {
			name, _ := parent.Lhs[i].(*ast.Ident)
			return u.info.Defs[name] != nil && !u.escaping[u.info.Defs[name]]
		}
	case *ast.CallExpr:
		if parameter := u.parameterFor(literal, parent); parameter != nil {
			return !u.escaping[parameter]
		}
		f, ok := typeutil.Callee(u.info, parent).(*types.Func)
		if !ok || f.Pkg() == nil {
			return parent.Fun == literal
		}
		takesOrder := strings.HasSuffix(f.Name(), "Func") || f.Pkg().Path() == "sort"
		return takesOrder && slices.Contains([]string{"sort", "slices", "maps", "strings", "bytes"}, f.Pkg().Path())
	}
	return false
}
