package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Pointer is a variable that holds a place in a list, or a row or column of a grid.
type Pointer struct {
	Name string
	Into string // the list's variable
	Axis int
}

// pointers guesses which of a function's variables hold places, from how it uses them. A wrong guess only adds a label.
//
//	words[i], words[i+1], words[low:high]   an index or a bound
//	for i := range words, i < len(words)    kept within the list, or with len(board[0]) within a row
//	high := len(words) - 1                  its last place
//	low = middle + 1, i < end               set from another such variable, or compared with one
func (in *instrumenter) pointers(function ast.Node) []Pointer {
	var found []Pointer
	var related [][2]string
	add := func(p Pointer) {
		if p.Name != "" && p.Into != "" && !slices.Contains(found, p) {
			found = append(found, p)
		}
	}
	// within notes that a variable runs along a list, which may be one row of a grid.
	within := func(index, list ast.Expr) {
		if variable, outer := in.split(list); variable != "" && len(outer) < 2 && in.isList(list) {
			add(Pointer{in.leading(index), variable, len(outer)})
			in.Grids[variable] = in.Grids[variable] || len(outer) == 1
		}
	}
	ast.Inspect(function, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.IndexExpr:
			within(n.Index, n.X)
		case *ast.SliceExpr:
			within(n.Low, n.X)
			within(n.High, n.X)
		case *ast.RangeStmt:
			within(n.Key, in.measured(n.X, n.X))
		case *ast.BinaryExpr:
			if slices.Contains([]token.Token{token.LSS, token.LEQ, token.GTR, token.GEQ, token.EQL, token.NEQ}, n.Op) {
				within(n.X, in.measured(n.Y, nil))
				within(n.Y, in.measured(n.X, nil))
				related = append(related, [2]string{in.name(n.X), in.name(n.Y)})
			}
		case *ast.AssignStmt:
			for i, value := range n.Rhs {
				if sum, ok := value.(*ast.BinaryExpr); ok && sum.Op == token.SUB {
					within(n.Lhs[i], in.measured(sum.X, nil))
				}
				if n.Tok == token.ASSIGN || n.Tok == token.DEFINE {
					related = append(related, [2]string{in.name(n.Lhs[i]), in.leading(value)})
				}
			}
		}
		return true
	})
	for i := 0; i < len(found); i++ { // found grows meanwhile
		p := found[i]
		for _, pair := range related {
			if at := slices.Index(pair[:], p.Name); at >= 0 {
				add(Pointer{pair[1-at], p.Into, p.Axis})
			}
		}
	}
	return found
}

// itemOf returns the variable that a loop gives each item of a list in turn, if it has none for the index.
func (in *instrumenter) itemOf(loop *ast.RangeStmt) *Pointer {
	_, isString := in.typeOf(loop.X).Underlying().(*types.Basic) // whose turns are not its indexes
	if loop.Tok != token.DEFINE || loop.Value == nil || in.text(loop.Key) != "_" || isString || !in.isList(loop.X) {
		return nil
	}
	return &Pointer{Name: in.name(loop.Value), Into: in.name(loop.X)}
}

// leading returns the variable with which a sum starts: i for i+1, and row for row+i*step.
func (in *instrumenter) leading(e ast.Expr) string {
	if sum, ok := e.(*ast.BinaryExpr); ok && (sum.Op == token.ADD || sum.Op == token.SUB) {
		return in.leading(sum.X)
	}
	return in.name(e)
}

// measured returns list for len(list) or len(list)-1, and otherwise its second argument.
func (in *instrumenter) measured(e, otherwise ast.Expr) ast.Expr {
	if sum, ok := e.(*ast.BinaryExpr); ok && sum.Op == token.SUB {
		e = sum.X
	}
	if length, ok := e.(*ast.CallExpr); ok && in.isLength(length) {
		return length.Args[0]
	}
	return otherwise
}
