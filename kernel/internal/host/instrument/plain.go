package instrument

// Most of a long run comes after the last recorded step. A test on each line would make it
// two to four times slower, so the body of each function and loop has a plain copy too (code versioning):
//
//	for i := range list { if record.Left() == 0 { PLAIN } else { TRACED } }
//
// A plain copy has no tests inside it, so a program leaves the traced code at its next call or turn of a loop.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
)

const stopped = recorder + ".Left() == 0"

// plainLoop adds a loop's plain copy, and then whatever traced adds at the start of its body.
func (f *function) plainLoop(body *ast.BlockStmt, traced func()) {
	plain, ok := f.plainCopy(body.Lbrace+1, body)
	if ok {
		f.insert(body.Lbrace+1, "if %s {%s} else {", stopped, plain)
	}
	traced()
	if ok {
		f.insert(body.Rbrace, "}")
	}
}

// plainFunction adds a function's plain copy, which starts at the given place in its body.
func (f *function) plainFunction(start token.Pos, signature *ast.FuncType, body *ast.BlockStmt) {
	plain, ok := f.plainCopy(start, body)
	if !ok || slices.ContainsFunc(body.List, func(s ast.Stmt) bool { return f.reassignsParameter(s, body) }) {
		return
	}
	if signature.Results.NumFields() == 0 {
		plain += "; return"
	}
	f.insert(start, ";if %s {%s}", stopped, plain)
}

// reassignsParameter reports whether a := assigns to a parameter or a result. In a block it would declare a new variable.
func (f *function) reassignsParameter(s ast.Stmt, body *ast.BlockStmt) bool {
	for label, ok := s.(*ast.LabeledStmt); ok; label, ok = s.(*ast.LabeledStmt) {
		s = label.Stmt
	}
	define, ok := s.(*ast.AssignStmt)
	return ok && define.Tok == token.DEFINE && slices.ContainsFunc(define.Lhs, func(e ast.Expr) bool {
		name, _ := e.(*ast.Ident)
		return f.info.Uses[name] != nil && f.info.Uses[name].Pos() < body.Lbrace
	})
}

// plainCopy returns a body's text from a place on, with new names for its labels, and with a
// directive after it that sets the line back. A body that declares a type or holds a function
// literal has no copy: there would be two of those, and kept values could tell them apart.
func (f *function) plainCopy(start token.Pos, body *ast.BlockStmt) (text string, ok bool) {
	var labels []edit.Edit
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.FuncLit, *ast.TypeSpec:
			if node.Pos() >= start {
				return "", false
			}
		case *ast.Ident:
			if label, isLabel := f.info.ObjectOf(node).(*types.Label); isLabel && start <= label.Pos() && label.Pos() < body.End() {
				labels = append(labels, edit.Insert(f.file.Offset(node.End()), fmt.Sprint(generated.Prefix, len(f.edits))))
			}
		}
	}
	return edit.Apply(f.source, f.file.Offset(start), f.file.Offset(body.Rbrace), labels) + edit.Directive(f.file.Position(start)), true
}
