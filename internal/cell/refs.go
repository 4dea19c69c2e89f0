package cell

import (
	"go/ast"
	"slices"
)

// A Ref is a use of a name that no enclosing function declares:
// a declaration, a kept value, a package or a builtin.
type Ref struct {
	Name     string
	Offset   int
	Selector string // what follows the name after a dot, if anything does
	// MaybeField marks the key in T{key: value}, which only T's type tells from a field's name.
	MaybeField bool
}

// findRefs fills f.refs. Variables that the definitions declare count as outer names, since they are kept.
//
// It relies on the parser's resolution by scope, which is deprecated because it
// cannot resolve keys of literals. go/types is no help before the imports are known.
func (f *layerFile) findRefs(definitions []ast.Node) {
	outer := map[*ast.Ident]bool{}
	for _, name := range f.ast.Unresolved {
		outer[name] = true
	}
	declaring := map[*ast.Ident]bool{}
	for _, definition := range definitions {
		for _, name := range declaredBy(definition) {
			declaring[name] = true
		}
	}
	selectors, keys := map[*ast.Ident]string{}, map[*ast.Ident]bool{}
	isOuter := func(name *ast.Ident) bool {
		object := name.Obj
		if object == nil {
			return (outer[name] || keys[name]) && !declaring[name]
		}
		if definition, ok := object.Decl.(ast.Node); ok && slices.Contains(definitions, definition) {
			return !declaring[name]
		}
		return f.ast.Scope.Lookup(name.Name) == object && object.Pos() != name.Pos()
	}
	ast.Inspect(f.ast, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if name, ok := node.X.(*ast.Ident); ok {
				selectors[name] = node.Sel.Name
			}
		case *ast.KeyValueExpr:
			if name, ok := node.Key.(*ast.Ident); ok {
				keys[name] = true
			}
		case *ast.Ident:
			if isOuter(node) {
				f.refs = append(f.refs, Ref{node.Name, f.offset(node.Pos()), selectors[node], keys[node]})
			}
		}
		return true
	})
	slices.SortFunc(f.refs, func(a, b Ref) int { return a.Offset - b.Offset })
}
