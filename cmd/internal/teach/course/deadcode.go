package course

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

// liveTokens returns the tokens of declarations without the statements that do nothing, and with one spelling
// for what has several, such as i++ and i += 1. It reads only syntax, and the result is for comparing, never for running.
func liveTokens(source string) []string {
	const header = "package p\n"
	file, err := parser.ParseFile(token.NewFileSet(), "", header+source, 0) // which also finds each name's declaration
	if err != nil {
		return tokens(source)
	}
	// Dropping a statement may leave a variable unread or a block empty, so this goes on until nothing changes.
	for last := ""; ; {
		read := namesRead(file)
		astutil.Apply(file, nil, func(c *astutil.Cursor) bool {
			switch n := c.Node().(type) {
			case *ast.ParenExpr: // the printer puts back those that matter
				c.Replace(n.X)
			case *ast.BlockStmt:
				n.List = liveStatements(n.List, read)
			case *ast.IfStmt:
				if block, ok := n.Else.(*ast.BlockStmt); ok && len(block.List) == 0 {
					n.Else = nil
				}
			case *ast.CaseClause:
				n.Body = liveStatements(n.Body, read)
			case *ast.CommClause:
				n.Body = liveStatements(n.Body, read)
			}
			return true
		})
		var text strings.Builder
		if format.Node(&text, token.NewFileSet(), file.Decls) != nil {
			return tokens(source)
		}
		if text.String() == last {
			return tokens(last)
		}
		last = text.String()
	}
}

// A localName is one that the parser has traced to its declaration. It may take a literal's key for one, which keeps that alive.
type localName = *ast.Object //nolint:staticcheck // types would need every import

// namesRead returns the names that are used other than to be given a value.
func namesRead(file *ast.File) map[localName]bool {
	read := map[localName]bool{}
	astutil.Apply(file, func(c *astutil.Cursor) bool {
		name, ok := c.Node().(*ast.Ident)
		if !ok || name.Obj == nil {
			return true
		}
		switch c.Parent().(type) {
		case *ast.AssignStmt, *ast.IncDecStmt, *ast.ValueSpec, *ast.TypeSpec:
			if slices.Contains([]string{"Lhs", "X", "Names", "Name"}, c.Name()) {
				return true
			}
		}
		read[name.Obj] = true // a named result counts, by its declaration
		return true
	}, nil)
	for _, global := range file.Scope.Objects {
		read[global] = true
	}
	return read
}

func liveStatements(list []ast.Stmt, read map[localName]bool) (live []ast.Stmt) {
	isUnread := func(e ast.Expr) bool {
		name, ok := e.(*ast.Ident)
		return ok && (name.Name == "_" || name.Obj != nil && !read[name.Obj])
	}
	reached := true
	for _, s := range list {
		if _, isTarget := s.(*ast.LabeledStmt); !reached && !isTarget {
			continue
		}
		kept := simplified(s, isUnread)
		live = append(live, kept...)
		switch s.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			reached = false
		default:
			reached = true
		}
	}
	return live
}

// simplified returns what stands for a statement whose own blocks are simple already.
func simplified(s ast.Stmt, isUnread func(ast.Expr) bool) []ast.Stmt {
	isDead := false
	switch s := s.(type) {
	case *ast.EmptyStmt:
		isDead = true
	case *ast.BlockStmt:
		return s.List
	case *ast.IncDecStmt:
		isDead = isUnread(s.X)
	case *ast.AssignStmt:
		isDead = !slices.ContainsFunc(s.Lhs, func(e ast.Expr) bool { return !isUnread(e) })
		left, right, operator := types.ExprString(s.Lhs[0]), types.ExprString(s.Rhs[0]), s.Tok.String()
		if isDead || len(s.Lhs) > 1 {
			break
		}
		if sum, ok := s.Rhs[0].(*ast.BinaryExpr); ok && s.Tok == token.ASSIGN && types.ExprString(sum.X) == left {
			if short, has := shortAssignments[sum.Op]; has {
				return simplified(&ast.AssignStmt{Lhs: s.Lhs, Tok: short, Rhs: []ast.Expr{sum.Y}}, isUnread)
			}
		}
		switch operator + right {
		case "=" + left, "+=0", "-=0", "*=1", "/=1", `+=""`:
			isDead = true
		case "+=1":
			return []ast.Stmt{&ast.IncDecStmt{X: s.Lhs[0], Tok: token.INC}}
		case "-=1":
			return []ast.Stmt{&ast.IncDecStmt{X: s.Lhs[0], Tok: token.DEC}}
		}
	case *ast.DeclStmt:
		decl, _ := s.Decl.(*ast.GenDecl)
		isDead = !slices.ContainsFunc(decl.Specs, func(spec ast.Spec) bool {
			if value, ok := spec.(*ast.ValueSpec); ok {
				return slices.ContainsFunc(value.Names, func(name *ast.Ident) bool { return !isUnread(name) })
			}
			return !isUnread(spec.(*ast.TypeSpec).Name)
		})
		if isDead || len(decl.Specs) != 1 || decl.Tok != token.VAR {
			break
		}
		if value := decl.Specs[0].(*ast.ValueSpec); value.Values != nil {
			short := &ast.AssignStmt{Tok: token.DEFINE, Rhs: value.Values}
			for _, name := range value.Names {
				short.Lhs = append(short.Lhs, name)
			}
			return []ast.Stmt{short}
		}
	case *ast.IfStmt:
		value, isConstant := truthOf(s.Cond)
		switch {
		case s.Init != nil:
		case isConstant && value:
			return s.Body.List
		case isConstant && s.Else != nil:
			return simplified(s.Else, isUnread)
		default:
			isDead = isConstant || len(s.Body.List) == 0 && s.Else == nil
		}
	case *ast.ForStmt:
		value, isConstant := truthOf(s.Cond)
		start, _ := s.Init.(*ast.AssignStmt)
		isDead = isConstant && !value || len(s.Body.List) == 0 && start != nil && start.Tok == token.DEFINE
	case *ast.RangeStmt:
		isDead = len(s.Body.List) == 0 && s.Tok != token.ASSIGN
	}
	if isDead {
		return nil
	}
	return []ast.Stmt{s}
}

var shortAssignments = map[token.Token]token.Token{
	token.ADD: token.ADD_ASSIGN, token.SUB: token.SUB_ASSIGN, token.MUL: token.MUL_ASSIGN,
	token.QUO: token.QUO_ASSIGN, token.REM: token.REM_ASSIGN,
}

// truthOf works out a condition such as "false" or "1 > 2".
func truthOf(condition ast.Expr) (value, isConstant bool) {
	if condition == nil {
		return false, false
	}
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, types.ExprString(condition))
	if err != nil || result.Value == nil {
		return false, false
	}
	return result.Value.String() == "true", true
}
