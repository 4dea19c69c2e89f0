package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/generated"
)

// CommaOK is the use of a map look-up that asks whether the key is there.
const CommaOK = ", ok"

// calledByLibraries are methods that run without the notebook naming them.
var calledByLibraries = strings.Fields(".String .Error .Len .Less .Swap .Push .Pop .Read .Write")

// Needed returns the declarations that the roots need, themselves included, and all that those take from outside.
// A root is a declaration's name, or ".Name" for any method of that name. The declarations in skip are not followed.
// A use is "name", ".Name" for a field or method, "container/heap.Push" for a package's, or CommaOK.
func (p Program) Needed(roots, skip []string) (declarations, uses []string) {
	wanted, used, taken := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, name := range slices.Concat(roots, calledByLibraries) {
		wanted[name] = true
	}
	for before := -1; before != len(taken); {
		before = len(taken)
		for name, node := range p.decls {
			receiver, method, _ := strings.Cut(name, ".")
			isWanted := wanted[name] || wanted[receiver] && wanted["."+method]
			if isWanted && !taken[name] && !slices.Contains(skip, name) {
				taken[name] = true
				p.addUses(node, used)
				maps.Copy(wanted, used)
			}
		}
	}
	return slices.Sorted(maps.Keys(taken)), slices.Sorted(maps.Keys(used))
}

// Unneeded returns the declarations that Needed leaves out, but for the kernel's. If the first root is no function, it cannot tell.
func (p Program) Unneeded(roots, skip []string) []string {
	if _, isFunction := p.decls[roots[0]].(*ast.FuncDecl); !isFunction {
		return skip
	}
	for name, node := range p.decls {
		if _, isType := node.(*ast.TypeSpec); isType { // what is skipped may return one, whose methods are then called
			roots = append(slices.Clip(roots), name)
		}
	}
	needed, _ := p.Needed(roots, skip)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.decls)), func(name string) bool {
		return generated.IsName(name) || slices.Contains(needed, name)
	})
}

func (p Program) addUses(root ast.Node, used map[string]bool) {
	selected := map[*ast.Ident]bool{}
	// The parser's own resolution tells a function's local names from outer ones.
	isOuter := func(id *ast.Ident) bool {
		return !selected[id] && (id.Obj == nil || p.file.Scope.Lookup(id.Name) == id.Obj)
	}
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			selected[node.Name] = true
		case *ast.SelectorExpr:
			selected[node.Sel], used["."+node.Sel.Name] = true, true
			if x, ok := node.X.(*ast.Ident); ok && isOuter(x) && p.imports[x.Name] != "" && !generated.IsName(x.Name) {
				used[p.imports[x.Name]+"."+node.Sel.Name] = true
			}
		case *ast.AssignStmt:
			if _, indexed := node.Rhs[0].(*ast.IndexExpr); indexed && len(node.Lhs) == 2 && len(node.Rhs) == 1 {
				used[CommaOK] = true
			}
		case *ast.Ident:
			if !isOuter(node) {
				continue
			}
			used[node.Name] = true
			if dotted := p.imports["."]; dotted != "" && node.Obj == nil && token.IsExported(node.Name) {
				used[dotted+"."+node.Name] = true
			}
		}
	}
}

// Renamed returns the function that seems to have taken the place of name in a cell, which is named by its file.
// If name itself is only remembered from another text, that is one which differs from it in its capitals alone,
// or else one with the same parameters and results that nothing uses, or that is checked in its place.
func (p Program) Renamed(name, checked, cellFile string) string {
	inCell := func(f *ast.FuncDecl) bool {
		return path.Base(p.files.Position(f.Name.Pos()).Filename) == path.Base(cellFile)
	}
	old, ok := p.decls[name].(*ast.FuncDecl)
	if !ok || inCell(old) {
		return ""
	}
	helpers, _ := p.Needed([]string{name}, nil)
	for _, other := range slices.Sorted(maps.Keys(p.decls)) {
		f, ok := p.decls[other].(*ast.FuncDecl)
		if !ok || !inCell(f) || slices.Contains(helpers, other) || generated.IsName(other) {
			continue
		}
		isAlike := types.ExprString(f.Type) == types.ExprString(old.Type)
		if strings.EqualFold(other, name) || other == checked || isAlike && !p.isUsed(f) {
			return other
		}
	}
	return ""
}

func (p Program) isUsed(f *ast.FuncDecl) bool {
	for node := range ast.Preorder(p.file) {
		isOutside := node.Pos() < f.Pos() || node.Pos() >= f.End()
		if id, ok := node.(*ast.Ident); ok && isOutside && id.Name == f.Name.Name {
			return true
		}
	}
	return false
}
