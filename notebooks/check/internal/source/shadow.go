package source

import (
	"go/ast"
	"go/token"
	"slices"
)

// Shadow returns the first variable in some declarations that a := seems meant to change, and hides instead.
// Its place is a file and a line, as in a stack.
func (p Program) Shadow(declarations []string) (name string, place token.Position) {
	for _, declaration := range declarations {
		function, ok := p.decls[declaration].(*ast.FuncDecl)
		if !ok {
			continue
		}
		ast.PreorderStack(function, nil, func(node ast.Node, stack []ast.Node) bool {
			statement, ok := node.(*ast.AssignStmt)
			if !ok || statement.Tok != token.DEFINE {
				return name == ""
			}
			for _, target := range statement.Lhs {
				if id, ok := target.(*ast.Ident); ok && name == "" && p.hides(id, statement, stack) {
					name, place = id.Name, p.files.Position(id.Pos())
				}
			}
			return name == ""
		})
	}
	return name, place
}

// hides reports whether a variable that a statement declares has a namesake outside its block, which is read once that has ended.
func (p Program) hides(id *ast.Ident, statement *ast.AssignStmt, stack []ast.Node) bool {
	function, block := stack[0].(*ast.FuncDecl), stack[len(stack)-1]
	switch block.(type) {
	case *ast.BlockStmt, *ast.CaseClause:
	default:
		return false // the head of an if or a for has variables of its own by custom
	}
	if id.Obj == nil || id.Obj.Decl != statement {
		return false
	}
	for node := range ast.Preorder(function) {
		outer, ok := node.(*ast.Ident)
		if !ok || outer.Name != id.Name || outer.Obj == nil || outer.Obj == id.Obj || outer.Obj.Kind != ast.Var {
			continue
		}
		declared := outer.Obj.Pos()
		isInLoop := slices.ContainsFunc(stack, func(loop ast.Node) bool {
			switch loop := loop.(type) {
			case *ast.ForStmt:
				return declared < loop.Pos() && within(outer.Pos(), loop) || loop.Post == nil && within(declared, loop.Init)
			case *ast.RangeStmt:
				return declared < loop.Pos() && within(outer.Pos(), loop.Body)
			}
			return false
		})
		isResult := function.Type.Results != nil && within(declared, function.Type.Results)
		if p.file.Scope.Lookup(id.Name) == outer.Obj || isResult || isInLoop || declared < block.Pos() && outer.Pos() > block.End() {
			return true
		}
	}
	return false
}

func within(pos token.Pos, node ast.Node) bool {
	return node != nil && node.Pos() <= pos && pos < node.End()
}
