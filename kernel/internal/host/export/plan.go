package export

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// naming holds the names at the top of the program.
type naming struct {
	spelled  map[string]bool // anywhere in the notebook, which a made-up name must avoid
	taken    map[string]bool
	packages map[packageName]string
	shell    string // of the function that runs commands
	setUp    string // of func init, which cannot be called
}

// claim returns a name that nothing else at the top has: the wanted one, or else it with a number.
func (n *naming) claim(wanted string) string {
	name := wanted
	for i := 2; n.taken[name] || name != wanted && n.spelled[name]; i++ {
		if name = fmt.Sprint(wanted, i); strings.TrimRight(wanted, "0123456789") != wanted {
			name = fmt.Sprint(wanted, "_", i)
		}
	}
	n.taken[name] = true
	return name
}

// invent is claim for a name that must not be hidden inside any of the user's functions.
func (n *naming) invent(wanted string) string {
	for n.spelled[wanted] {
		wanted += "_"
	}
	return n.claim(wanted)
}

func (b *book) plan() {
	for _, u := range b.cells {
		u.wrapped = slices.ContainsFunc(u.steps, func(p *piece) bool { return !p.isBody && endsWithItsCell(p.node) })
	}
	for _, p := range b.pieces() {
		b.followVariables(p)
	}
	b.planResets()
	b.name()
}

// endsWithItsCell reports whether code has a defer, a return or a label, all of which belong to a function.
func endsWithItsCell(code ast.Node) (found bool) {
	ast.Inspect(code, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.DeferStmt, *ast.ReturnStmt, *ast.LabeledStmt:
			found = true
		case *ast.FuncLit:
			return false
		}
		return true
	})
	return found
}

// followVariables marks what a piece does with the cells' variables.
func (b *book) followVariables(p *piece) {
	assigned := map[*ast.Ident]bool{}
	change := func(target ast.Expr, isRead bool) {
		if name, ok := ast.Unparen(target).(*ast.Ident); ok && b.meaning[name] != nil {
			v := b.meaning[name]
			assigned[name] = !isRead
			v.written = v.written || v.by != p
		}
	}
	for _, name := range p.names {
		change(name, false)
	}
	for node := range ast.Preorder(p.node) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				change(target, node.Tok != token.ASSIGN && node.Tok != token.DEFINE)
			}
		case *ast.RangeStmt:
			change(node.Key, false)
			change(node.Value, false)
		case *ast.IncDecStmt:
			change(node.X, true)
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				change(node.X, true)
			}
		case *ast.SelectorExpr:
			if name, ok := node.X.(*ast.Ident); ok && b.packages[name].path == "os" && node.Sel.Name == "Exit" {
				b.note(p.number, "The os.Exit in cell %d ends the whole program, and not only its cell.", p.number)
			}
		}
	}
	for name := range p.idents {
		v := b.meaning[name]
		if v == nil {
			continue
		}
		v.read = v.read || !assigned[name]
		if slices.Contains(b.decls, p) {
			b.shareWithFunctions(v)
		} else if v.by.wrapped && v.by.unit != p.unit {
			v.global = true
		}
	}
}

// shareWithFunctions makes a variable global. A function sees whichever variable has the name when it runs,
// so all of that name and type become one.
func (b *book) shareWithFunctions(seen *variable) {
	var first *variable
	for _, v := range b.variables {
		switch {
		case v.declared != seen.declared:
		case types.Identical(v.typ, seen.typ) || v == seen:
			v.global, v.same = true, first
			first = cmp.Or(first, v)
		case v.by.number > seen.by.number:
			const text = "Cell %d declares %s again with another type. Functions from before it keep the earlier one."
			b.note(v.by.number, text, v.by.number, v.declared)
		}
	}
}

func (b *book) name() {
	b.names = naming{spelled: map[string]bool{}, taken: map[string]bool{"main": true, "init": true}, packages: map[packageName]string{}}
	for _, p := range b.pieces() {
		for name := range p.idents {
			b.names.spelled[p.spelled(name)] = true
		}
	}
	for key := range b.declaredIn {
		b.names.taken[key] = true
	}
	b.names.shell, b.names.setUp = b.names.invent("shell"), b.names.invent("setUp")
	b.write() // a package has first claim to its name, and only writing shows which are needed
	for _, v := range b.variables {
		if b.retired[v.declared] || v.global && types.Universe.Lookup(v.declared) != nil {
			b.names.taken[v.declared] = true // other code may mean the builtin
		}
		if v.same == nil {
			v.name = b.names.claim(v.declared)
		} else {
			v.name = v.same.name
		}
	}
}
