package cell

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A Statement stands outside any function.
type Statement struct {
	Fragment
	Defines []Ref // the names that it declares with := or var, but for blanks
	Var     bool  // it is one line of a var declaration, without the keyword
	Shown   bool  // it is the last expression of the cell, with no semicolon after it
	Hushed  bool  // it is an expression that Go would call unused, with a semicolon after it
	// Builtin is what a Hushed call calls. If the notebook has declared that name, the call is an ordinary one.
	Builtin string
}

// withVariables returns the statements with the var declarations among them, and marks those as InPlace.
func (l *Layers) withVariables(decls []*Decl) string {
	statements := []byte(l.Statements)
	for _, chunk := range l.chunks {
		inChunk := slices.DeleteFunc(slices.Clone(decls), func(d *Decl) bool {
			return d.Kind != token.VAR || d.Parts[0].Start < chunk.start || d.Parts[0].Start >= chunk.end
		})
		if len(inChunk) == 0 || slices.ContainsFunc(inChunk, (*Decl).SetsUp) {
			continue
		}
		copy(statements[chunk.start:], l.Declarations[chunk.start:chunk.end])
		for _, d := range inChunk {
			d.InPlace = true
		}
	}
	return string(statements)
}

func (f *layerFile) statements(showLast bool) []Statement {
	var nodes, definitions []ast.Node
	for _, s := range f.ast.Decls[0].(*ast.FuncDecl).Body.List {
		nodes = append(nodes, splitStatement(s)...)
	}
	for _, node := range nodes {
		if len(declaredBy(node)) > 0 {
			definitions = append(definitions, node)
		}
	}
	f.findRefs(definitions)

	statements := make([]Statement, len(nodes))
	for i, node := range nodes {
		s := Statement{Fragment: f.fragment(node.Pos(), node.End())}
		s.Defines = slices.DeleteFunc(f.names(declaredBy(node)...), func(name Ref) bool { return name.Name == "_" })
		_, s.Var = node.(*ast.ValueSpec)
		if expression, ok := node.(*ast.ExprStmt); ok {
			hushed := strings.HasPrefix(strings.TrimLeft(f.cell.code[s.End:], " \t"), ";")
			s.Shown = showLast && i == len(nodes)-1 && !hushed && !isPrint(expression.X)
			s.Hushed = hushed && !standsAlone(expression.X)
			if call, ok := ast.Unparen(expression.X).(*ast.CallExpr); ok && s.Hushed {
				s.Builtin = types.ExprString(ast.Unparen(call.Fun))
			}
		}
		statements[i] = s
	}
	return statements
}

// splitStatement makes a statement of each line of a var declaration, and none of an empty one.
func splitStatement(s ast.Stmt) (nodes []ast.Node) {
	switch s := s.(type) {
	case *ast.EmptyStmt:
		return nil
	case *ast.DeclStmt:
		if decl, ok := s.Decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
			for _, spec := range decl.Specs {
				nodes = append(nodes, spec)
			}
			return nodes
		}
	}
	return []ast.Node{s}
}

// declaredBy returns the names of a line of var, or those left of :=.
func declaredBy(node ast.Node) (names []*ast.Ident) {
	switch node := node.(type) {
	case *ast.ValueSpec:
		return node.Names
	case *ast.AssignStmt:
		for _, target := range node.Lhs {
			if name, ok := target.(*ast.Ident); ok && node.Tok == token.DEFINE {
				names = append(names, name)
			}
		}
	}
	return names
}

// isPrint spots fmt.Println and its kin, whose count of bytes nobody wants to see.
func isPrint(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return false
	}
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	pkg, ok := function.X.(*ast.Ident)
	name := function.Sel.Name
	return ok && pkg.Name == "fmt" && (strings.HasPrefix(name, "Print") || strings.HasPrefix(name, "Fprint"))
}
