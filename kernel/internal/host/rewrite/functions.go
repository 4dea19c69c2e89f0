package rewrite

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// functions is what it takes to save the function values in users' code.
type functions struct {
	edits    []edit.Edit // that let literals be asked what they have captured
	literals map[string]*state.Literal
	makers   []string // the method values and instances that the runtime's names do not tell apart
}

// functions finds nothing if no function can be saved, unless a defer may call a method value, whose receiver is found in the same way.
func (f file) functions(mayDefer bool) functions {
	found := functions{literals: map[string]*state.Literal{}}
	maySave := f.maySaveFunctions()
	if !maySave && !mayDefer {
		return found
	}
	info, usage := f.Draft.Info, findUsage(f.Draft)
	for _, u := range f.Units {
		for c := range u.Nodes((*ast.FuncLit)(nil), (*ast.SelectorExpr)(nil), (*ast.Ident)(nil)) {
			switch node := c.Node().(type) {
			case *ast.FuncLit:
				// A closure that a maker makes is known without asking.
				isMade := u.Func != "" && (u.Literal == nil || f.Draft.Offset(node.Pos()) <= u.Literal.Start)
				if !maySave || isMade || usage.isTemporary(node, c.Parent().Node()) {
					continue
				}
				if l, ok := lift(f.Draft, u, node); ok {
					found.literals[l.name()] = &l.Literal
					found.edits = append(found.edits, f.answerable(l, usage.changing)...)
				}
			case *ast.SelectorExpr:
				if selection := info.Selections[node]; selection != nil && !usage.called[node.Sel] {
					found.makers = append(found.makers, methodNames(selection)...)
				}
			case *ast.Ident:
				if function, ok := info.Uses[node].(*types.Func); ok && !usage.called[node] && function.Signature().Recv() == nil {
					found.makers = append(found.makers, instanceNames(function, info.Instances[node])...)
				}
			}
		}
	}
	return found
}

// maySaveFunctions reports whether any variable that the program saves or watches has room for a function.
// If none has, as in most cells, users' literals are compiled just as they are written.
func (f file) maySaveFunctions() bool {
	if len(f.Settings)+len(f.Modules) > 0 {
		return true
	}
	var saved []types.Type
	for _, d := range f.Definitions {
		saved = append(saved, d.Type)
	}
	for name, storage := range f.Vars {
		if storage == resolve.Saved && len(f.Next.Vars[name].Functions) > 0 {
			return true // what its closures have captured may have room too
		}
	}
	for _, v := range f.Draft.Saved {
		if _, reached := f.Vars[v.Name]; reached {
			saved = append(saved, f.Draft.Pkg.Scope().Lookup(v.Ident).Type())
		}
	}
	// Nearly every notebook keeps an error, and one holds a function only if the notebook's own type of error does.
	seen := map[types.Type]bool{errorType: true}
	for _, d := range f.Next.Decls {
		if d.Name() == d.Receiver+".Error" {
			delete(seen, errorType)
		}
	}
	return slices.ContainsFunc(saved, func(t types.Type) bool { return t != nil && hasRoomForFunction(t, seen) })
}

func hasRoomForFunction(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Signature, *types.Interface:
		return true
	case *types.Map:
		return hasRoomForFunction(t.Key(), seen) || hasRoomForFunction(t.Elem(), seen)
	case interface{ Elem() types.Type }:
		return hasRoomForFunction(t.Elem(), seen)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return hasRoomForFunction(f.Type(), seen) })
	case *types.Basic:
		return t.Kind() == types.UnsafePointer // as in atomic.Pointer
	}
	return false
}

// methodNames returns the names under which a method that is taken as a value may be saved.
func methodNames(selection *types.Selection) (names []string) {
	method, ok := selection.Obj().(*types.Func)
	if !ok || !typename.TopLevel(method) || method.Signature().TypeParams() != nil {
		return nil
	}
	if selection.Kind() == types.MethodExpr {
		if typename.Nameable(selection.Recv()) {
			names = append(names, "("+typename.Of(selection.Recv())+")."+method.Name())
		}
		return names
	}
	receivers := []types.Type{method.Signature().Recv().Type()} // which for a promoted method is the embedded field
	if types.IsInterface(selection.Recv()) {
		receivers = append(receivers, types.Unalias(selection.Recv()))
	}
	for _, receiver := range receivers {
		if typename.Nameable(receiver) {
			names = append(names, manifest.MethodPrefix+typename.Of(receiver)+"."+method.Name())
		}
	}
	return names
}

// instanceNames returns the name of an instance of a generic function, if a cell can write it.
func instanceNames(f *types.Func, instance types.Instance) []string {
	var arguments []string
	for argument := range instance.TypeArgs.Types() {
		if !typename.Nameable(argument) {
			return nil
		}
		arguments = append(arguments, typename.Of(argument))
	}
	if arguments == nil {
		return nil
	}
	return []string{f.FullName() + "[" + strings.Join(arguments, ", ") + "]"}
}
