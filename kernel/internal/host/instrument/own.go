package instrument

import (
	"cmp"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/resolve"
)

// place returns the cell and the position in it that the line directives give. The cell is nil in the kernel's own code.
func (in *instrumenter) place(at token.Pos) (*cell.Cell, token.Position) {
	position := in.file.Position(at)
	return in.cells[filepath.Base(position.Filename)], position
}

// findOwnTokens lists the tokens that the user typed. Generated code
// may stand on a user's line, but the cell then has other text in its place.
func (in *instrumenter) findOwnTokens() {
	var s scanner.Scanner
	scanned := token.NewFileSet().AddFile("", -1, len(in.source))
	s.Init(scanned, []byte(in.source), nil, 0)
	for {
		pos, kind, text := s.Scan()
		if kind == token.EOF {
			return
		}
		at := in.file.Pos(scanned.Offset(pos))
		from, position := in.place(at)
		if from == nil || kind == token.SEMICOLON {
			continue
		}
		line := from.Line(position.Line)
		text, _, _ = strings.Cut(cmp.Or(text, kind.String()), "\n")
		if name := keptPrefix(in.source[in.file.Offset(at):]); name != "" {
			text = name
		}
		if position.Column > 0 && position.Column <= len(line) && strings.HasPrefix(line[position.Column-1:], text) {
			in.own = append(in.own, at)
		}
	}
}

// keptPrefix returns the name of the kept variable with whose use the source starts, or "".
func keptPrefix(source string) string {
	if !strings.HasPrefix(source, "(*"+generated.Prefix) {
		return ""
	}
	use, _, _ := strings.Cut(source, "/*line")
	if name := resolve.Demangle(use); token.IsIdentifier(name) {
		return name
	}
	return ""
}

// firstOwn returns the first of a node's tokens that the user typed, or NoPos.
func (in *instrumenter) firstOwn(node ast.Node) token.Pos {
	if i, _ := slices.BinarySearch(in.own, node.Pos()); i < len(in.own) && in.own[i] < node.End() {
		return in.own[i]
	}
	return token.NoPos
}

func (in *instrumenter) isOwn(node ast.Node) bool { return in.firstOwn(node).IsValid() }

// keptName returns the name of the earlier cell's variable that an expression stands for, or "".
func (in *instrumenter) keptName(e ast.Expr) string {
	if _, isParen := e.(*ast.ParenExpr); isParen {
		if name := resolve.Demangle(in.text(e)); token.IsIdentifier(name) && in.info.Types[e].Addressable() {
			return name
		}
	}
	return ""
}

// name returns the variable or the path of fields that an expression names, such as "game.cells", or "".
func (in *instrumenter) name(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		if _, isVariable := in.info.ObjectOf(e).(*types.Var); isVariable {
			return e.Name
		}
	case *ast.SelectorExpr:
		if outer := in.name(e.X); outer != "" {
			return outer + "." + e.Sel.Name
		}
	case *ast.StarExpr:
		return in.name(e.X)
	case *ast.ParenExpr:
		return cmp.Or(in.keptName(e), in.name(e.X))
	}
	return ""
}
