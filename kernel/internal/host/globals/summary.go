package globals

// This file works out what one function changes. The usual name is side-effect, or mod, analysis.
//
// Each expression that refers to memory has an origin: the package-level variable or the parameter
// from which that memory is reached, if any. Fields, elements and local variables pass it on.
// An assignment changes the origin of its target. A call changes what the callee's summary says,
// with the arguments' origins in place of the parameters. For example, in
//
//	var std = &Counter{}
//	func (c *Counter) Add() { c.n++ }
//	func Next() { c := std; c.Add() }
//
// Add changes its parameter 0. In Next the local c has the origin std, so Next changes std.
//
// Calls through interfaces and function values are not followed. A branch counts whether or not it is taken.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// An origin is a package-level variable, or a parameter, or neither.
type origin struct {
	variable  *types.Var
	parameter int // counted from 1, with a receiver first
}

type summary struct {
	changes    []*types.Var // package-level variables, but for caches
	setters    []string     // those of Go's own that it calls
	parameters []int        // those through which it changes something
	result     origin
}

type function struct {
	summary
	reader    *Reader
	info      *types.Info
	signature *types.Signature
	body      *ast.BlockStmt
	aliases   map[types.Object]origin // of parameters and local variables
}

func (f *function) summarise() {
	f.aliases = map[types.Object]origin{}
	if receiver := f.signature.Recv(); receiver != nil {
		f.aliases[receiver] = origin{parameter: 1}
	}
	for parameter := range f.signature.Params().Variables() {
		f.aliases[parameter] = origin{parameter: len(f.aliases) + 1}
	}
	var results []origin
	ast.PreorderStack(f.body, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			f.assign(node.Lhs, node.Rhs)
		case *ast.ValueSpec:
			f.assign([]ast.Expr{node.Names[0]}, node.Values)
		case *ast.RangeStmt:
			f.assign([]ast.Expr{node.Value}, []ast.Expr{node.X})
		case *ast.IncDecStmt:
			f.change(f.place(node.X))
		case *ast.SendStmt:
			f.change(f.target(node.Chan))
		case *ast.CallExpr:
			return f.call(node)
		case *ast.ReturnStmt:
			if len(node.Results) > 0 && !slices.ContainsFunc(stack, isLiteral) {
				results = append(results, f.target(node.Results[0]))
			}
		}
		return true
	})
	if results = slices.Compact(results); len(results) == 1 {
		f.result = results[0]
	}
}

func isLiteral(node ast.Node) bool {
	_, ok := node.(*ast.FuncLit)
	return ok
}

func (f *function) assign(targets, values []ast.Expr) {
	for i, target := range targets {
		f.change(f.place(target))
		if name, ok := target.(*ast.Ident); ok && i < len(values) && f.info.ObjectOf(name) != nil {
			f.aliases[f.info.ObjectOf(name)] = f.target(values[i])
		}
	}
}

func (f *function) change(o origin) {
	if o.variable != nil && !isCache(o.variable) && !slices.Contains(f.changes, o.variable) {
		f.changes = append(f.changes, o.variable)
	}
	if o.parameter > 0 && !slices.Contains(f.parameters, o.parameter) {
		f.parameters = append(f.parameters, o.parameter)
	}
}

// call reports whether the arguments' own effects count. What is done once, on first use, is done again in the next cell.
func (f *function) call(call *ast.CallExpr) bool {
	if builtin, ok := typeutil.Callee(f.info, call).(*types.Builtin); ok {
		if slices.Contains([]string{"clear", "close", "copy", "delete"}, builtin.Name()) && len(call.Args) > 0 {
			f.change(f.target(call.Args[0]))
		}
		return true
	}
	callee := typeutil.StaticCallee(f.info, call)
	if callee == nil {
		return true
	}
	s, arguments := f.callee(call, callee)
	for _, v := range s.changes {
		f.change(origin{variable: v})
	}
	f.setters = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.setters, s.setters))))
	for _, parameter := range s.parameters {
		if parameter <= len(arguments) {
			f.change(arguments[parameter-1])
		}
	}
	return callee.FullName() != "(*sync.Once).Do"
}

// callee returns the summary of a call's function, and the origins of its receiver and arguments.
func (f *function) callee(call *ast.CallExpr, callee *types.Func) (s summary, arguments []origin) {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && f.isMethodValue(selector) {
		_, byPointer := callee.Signature().Recv().Type().Underlying().(*types.Pointer)
		if byPointer && !f.info.Selections[selector].Indirect() {
			arguments = append(arguments, f.holder(selector.X))
		} else {
			arguments = append(arguments, f.target(selector.X))
		}
	}
	for _, argument := range call.Args {
		arguments = append(arguments, f.target(argument))
	}
	if !f.reader.isListed(callee.Pkg().Path()) {
		return f.reader.summaryOf(callee), arguments
	}
	if slices.ContainsFunc(arguments, func(o origin) bool { return o != origin{} }) {
		s = f.reader.summaryOf(callee)
	}
	s.changes, s.setters, s.result.variable = nil, nil, nil
	if effect := listedEffect(callee); effect.Sets || effect.Registers || effect.Unrepeatable != nil {
		s.setters = []string{callee.FullName()}
	}
	return s, arguments
}

func (f *function) isMethodValue(selector *ast.SelectorExpr) bool {
	selection := f.info.Selections[selector]
	return selection != nil && selection.Kind() == types.MethodVal
}

// place returns the origin of the memory that an expression stands for.
func (f *function) place(x ast.Expr) origin {
	switch x := ast.Unparen(x).(type) {
	case *ast.Ident:
		if v, ok := f.info.Uses[x].(*types.Var); ok && v.Kind() == types.PackageVar {
			return origin{variable: v}
		}
	case *ast.SelectorExpr:
		switch selection := f.info.Selections[x]; {
		case selection == nil:
			return f.place(x.Sel)
		case selection.Indirect():
			return f.target(x.X)
		}
		return f.place(x.X)
	case *ast.IndexExpr:
		return f.holder(x.X)
	case *ast.StarExpr:
		return f.target(x.X)
	}
	return origin{}
}

// holder returns the origin of a value's fields or elements, which lie in it or behind it.
func (f *function) holder(x ast.Expr) origin {
	if isReference(f.info.TypeOf(x)) {
		return f.target(x)
	}
	return f.place(x)
}

// target returns the origin of the memory that an expression's value refers to.
func (f *function) target(x ast.Expr) origin {
	if t := f.info.TypeOf(x); t == nil || isBasic(t) {
		return origin{}
	}
	switch x := ast.Unparen(x).(type) {
	case *ast.Ident:
		if global := f.place(x); global.variable != nil {
			return global
		}
		return f.aliases[f.info.Uses[x]]
	case *ast.SelectorExpr:
		if f.info.Selections[x] == nil {
			return f.place(x.Sel)
		}
		return f.target(x.X)
	case *ast.UnaryExpr:
		if x.Op == token.AND {
			return f.place(x.X)
		}
	case *ast.SliceExpr:
		return f.holder(x.X)
	case *ast.IndexExpr:
		return f.target(x.X)
	case *ast.StarExpr:
		return f.target(x.X)
	case *ast.TypeAssertExpr:
		return f.target(x.X)
	case *ast.CallExpr:
		return f.returned(x)
	}
	return origin{}
}

func (f *function) returned(call *ast.CallExpr) origin {
	if f.info.Types[call.Fun].IsType() && len(call.Args) == 1 {
		return f.target(call.Args[0])
	}
	callee := typeutil.StaticCallee(f.info, call)
	if callee == nil {
		return origin{}
	}
	s, arguments := f.callee(call, callee)
	if s.result.parameter > 0 && s.result.parameter <= len(arguments) {
		return arguments[s.result.parameter-1]
	}
	return origin{variable: s.result.variable}
}

func isBasic(t types.Type) bool {
	_, ok := t.Underlying().(*types.Basic)
	return ok
}

func isReference(t types.Type) bool {
	if t == nil {
		return false
	}
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Chan, *types.Interface:
		return true
	}
	return false
}
