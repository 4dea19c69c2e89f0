package export

// This file follows GoNB's meaning of var. One that stands in a cell with no statements starts anew
// for each %% cell, until a statement uses it. The program assigns to it again where that can matter.

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

func (u *unit) hasBody() bool {
	return slices.ContainsFunc(u.steps, func(p *piece) bool { return p.isBody })
}

func (b *book) planResets() {
	usesFlags := slices.ContainsFunc(b.pieces(), func(p *piece) bool { return b.usesPackage(p, "flag") })
	changed, kept := map[*piece]bool{}, map[*piece]bool{}
	hadArgs, hadStatements := false, false
	for _, u := range b.cells {
		if !u.hasBody() && !u.hasStatements {
			continue
		}
		u.ownFlags = usesFlags && (u.hasBody() || hadArgs || len(u.args) > 0)
		hadArgs, hadStatements = len(u.args) > 0, hadStatements || u.hasStatements
		onlyDeclares := func(p *piece) bool { return p.keyword != "" && !u.hasStatements }
		reached := b.reachedFrom(slices.DeleteFunc(slices.Clone(u.steps), onlyDeclares))
		for p := range b.steps {
			if p.keyword == "" || p.number > u.number {
				continue
			}
			isGoNBs := !p.hasStatements && !kept[p]
			isLost := isGoNBs && reached[p] && changed[p]
			isMade := !hadStatements || reached[p] && !u.hasStatements // GoNB makes them all, and with statements only those in use
			runsAgain := isGoNBs && isMade && b.prints(p) || u.ownFlags && b.usesPackage(p, "flag")
			if p.unit != u && (isLost || runsAgain && b.isCurrent(p, u.number)) {
				u.resets, changed[p] = append(u.resets, p), false
				b.outliveCell(p)
			}
			kept[p] = kept[p] || reached[p] && u.hasStatements
			changed[p] = changed[p] || reached[p] && b.mayChange(p)
		}
	}
}

// prints reports whether working out a var's value may print something, as it then does in each %% cell.
func (b *book) prints(p *piece) bool {
	if b.isInert(p) {
		return false
	}
	for reached := range b.reachedFrom([]*piece{p}) {
		if (reached == p || reached.keyword != "var ") && strings.Contains(reached.source(), "fmt.Print") {
			return true
		}
	}
	return false
}

func (b *book) declaredBy(p *piece) (variables []*variable) {
	for _, v := range b.variables {
		if v.by == p {
			variables = append(variables, v)
		}
	}
	return variables
}

// isCurrent reports whether a declaration still stands in a cell.
func (b *book) isCurrent(p *piece, cell int) bool {
	return !slices.ContainsFunc(b.declaredBy(p), func(v *variable) bool { return b.live(v.declared, cell) != v })
}

// outliveCell makes global what a declaration names, if it is written again outside the cell that could see that.
func (b *book) outliveCell(p *piece) {
	for name := range p.idents {
		if v := b.meaning[name]; v != nil && v.by.wrapped {
			v.global = true
		}
	}
}

// reachedFrom returns some pieces and the declarations that they use, directly or through others.
func (b *book) reachedFrom(pieces []*piece) map[*piece]bool {
	reached := map[*piece]bool{}
	var visit func(p *piece)
	visit = func(p *piece) {
		if reached[p] {
			return
		}
		reached[p] = true
		for name := range p.idents {
			if v := b.meaning[name]; v != nil && v.by.keyword != "" {
				visit(v.by)
			}
			for _, decl := range b.decls {
				// Which methods of a type are called, only running the program would tell.
				owner, _, _ := strings.Cut(decl.key(decl.names[0]), ".")
				if owner == name.Name && b.meaning[name] == nil {
					visit(decl)
				}
			}
		}
	}
	for _, p := range pieces {
		visit(p)
	}
	return reached
}

// mayChange is false for numbers, strings, errors and named functions that nothing assigns to.
func (b *book) mayChange(p *piece) bool {
	return slices.ContainsFunc(b.declaredBy(p), func(v *variable) bool {
		_, isBasic := types.Unalias(v.typ).(*types.Basic)
		_, isFunction := v.typ.Underlying().(*types.Signature)
		isError := types.Identical(v.typ, errorType)
		isConstant := isBasic || isError || isFunction && b.isInert(p)
		return v.written || !isConstant
	})
}

var errorType = types.Universe.Lookup("error").Type()

func (b *book) usesPackage(p *piece, path string) bool {
	for name := range p.idents {
		if b.packages[name].path == path {
			return true
		}
	}
	return false
}

// isInert reports whether a var's value is the same whenever it is worked out, and working it out does nothing else.
func (b *book) isInert(p *piece) bool {
	inert := true
	ast.Inspect(p.node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			v := b.meaning[node]
			inert = inert && (v == nil || v.by == p)
		case *ast.FuncLit: // its calls wait, but it cannot see main's variables from outside main
			for inner := range ast.Preorder(node) {
				name, ok := inner.(*ast.Ident)
				inert = inert && (!ok || b.meaning[name] == nil)
			}
			return false
		case *ast.CallExpr:
			function := b.info.Types[node.Fun]
			name := types.ExprString(node.Fun)
			isMaker := name == "errors#errors.New" || name == "regexp#regexp.MustCompile"
			inert = inert && (function.IsType() || function.IsBuiltin() || isMaker)
		}
		return true
	})
	return inert
}
