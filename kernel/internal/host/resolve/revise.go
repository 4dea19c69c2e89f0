package resolve

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// assumptions hold what only types can tell. Empty, they are what is nearly always so. Offsets are in the cell's own text.
type assumptions struct {
	redeclaring map[int]bool // the steps whose := cannot assign to the names that exist

	notField map[int]bool          // the keys in T{key: value} that do not name a field
	excluded map[int]state.Meaning // the lowest thing of a name that it cannot mean there
	types    map[string]string     // of the Rebound variables
	broken   map[source]string     // earlier cells' code that does not compile, and why
	settings map[string]bool       // earlier cells' settings that the program needs

	wasWrong map[int]bool // where the cell had errors before anything was set aside
	drafts   int
}

// maxDrafts stops types that depend on one another. All else is revised only one way.
const maxDrafts = 200

func newAssumptions() *assumptions {
	return &assumptions{
		redeclaring: map[int]bool{}, notField: map[int]bool{}, excluded: map[int]state.Meaning{},
		types: map[string]string{}, broken: map[source]string{}, settings: map[string]bool{},
	}
}

// revise corrects what a draft contradicts, and reports whether there was anything.
// It goes by the types that go/types has recorded and by where it has found errors, never by their wording.
func (a *assumptions) revise(r *Resolution) bool {
	if a.reviseNames(r) {
		return true // until every name is bound rightly, an error proves nothing
	}
	if i := slices.IndexFunc(r.Steps, r.cannotAssign); i >= 0 {
		// That changes a variable's type, so what was concluded from types is worked out again.
		redeclaring := a.redeclaring
		redeclaring[r.Steps[i].Step] = true
		*a = *newAssumptions()
		a.redeclaring = redeclaring
		return true
	}
	return a.setAside(r) || a.reviseSettings(r)
}

// reviseNames draws a conclusion only from a valid type, so one name's being wrong cannot mislead it about another.
func (a *assumptions) reviseNames(r *Resolution) (revised bool) {
	for u, use := range UsesIn(r.Units) {
		if use.Binding == Rebound {
			if t := typename.OfVar(r.lastType(use.Name)); t != "" && t != a.types[use.Name] {
				a.types[use.Name], revised = t, true
			}
		}
		name, found := r.Draft.idents[site{u, use.Offset}]
		if !u.Own || !found {
			continue
		}
		if use.MaybeField && !a.notField[use.Offset] && !r.mayBeField(name) {
			a.notField[use.Offset], revised = true, true
		}
		if use.meaning != state.MeansOther && r.meansBeneath(*use, name) {
			a.excluded[use.Offset], revised = use.meaning, true
		}
	}
	return revised
}

// lastType returns the type that the cell's steps last give a name.
func (r *Resolution) lastType(name string) (t types.Type) {
	for _, u := range r.Steps {
		for _, declared := range u.Declares {
			if declared.Name == name {
				t = typeOf(r.Draft.ObjectAt(u, declared.Offset))
			}
		}
	}
	return t
}

// mayBeField tells the field x in Point{x: 1} from the variable x in map[int]int{x: 1}.
func (r *Resolution) mayBeField(key inspector.Cursor) bool {
	info := r.Draft.Info
	if v, ok := info.Uses[key.Node().(*ast.Ident)].(*types.Var); ok && v.IsField() {
		return true
	}
	literal := info.TypeOf(key.Parent().Parent().Node().(ast.Expr))
	if literal == nil {
		return true
	}
	t := literal.Underlying()
	if pointer, elided := t.(*types.Pointer); elided {
		t = pointer.Elem().Underlying()
	}
	_, isStruct := t.(*types.Struct)
	return isStruct || t == types.Typ[types.Invalid]
}

// meansBeneath reports whether a name cannot mean what it is bound to, and hides something that it can.
func (r *Resolution) meansBeneath(use Use, at inspector.Cursor) bool {
	name := at.Node().(*ast.Ident)
	t := typeOf(r.Draft.Pkg.Scope().Lookup(name.Name)) // Uses lacks what an error nearby has kept go/types from checking
	switch use.Binding {
	case Local:
		t = typeOf(r.Draft.Info.Uses[name])
	case Rebound:
		t = r.lastType(use.Name)
	}
	// As in Go, a step's variable hides a declaration from the rest of its own cell.
	hidesDecl := r.Next.Decls[use.Name] != nil || types.Universe.Lookup(use.Name) != nil
	if use.meaning == state.MeansVar && use.Binding != Local && hidesDecl {
		if r.Draft.Info.Types[name].IsType() { // recorded wherever a type must stand
			return true
		}
		if kind, _ := at.ParentEdge(); kind == edge.CallExpr_Fun && typename.Valid(t) {
			_, callable := t.Underlying().(*types.Signature)
			return !callable
		}
	}

	paths := catalog.Lookup(use.Name)
	if imp, imported := r.Next.Imports[use.Name]; imported {
		paths = []string{imp.Path}
	}
	if len(paths) == 0 || !token.IsExported(use.Selector) {
		return false
	}
	if typename.Valid(t) {
		if member, _, _ := types.LookupFieldOrMethod(t, true, r.Draft.Pkg, use.Selector); member != nil {
			return false
		}
	} else if use.Binding == Local || use.Binding == Rebound {
		return false // a later draft may know its type
	}
	return slices.ContainsFunc(paths, func(path string) bool { return r.Exists(typename.Name{Path: path, Name: use.Selector}) })
}

// cannotAssign reports whether a := has a value that is sound in itself, and yet an error: it does not fit its variable.
func (r *Resolution) cannotAssign(u *Unit) bool {
	return len(u.Assigns) > 0 && slices.ContainsFunc(u.Syntax[0].Node().(*ast.AssignStmt).Rhs, func(value ast.Expr) bool {
		hasError := slices.ContainsFunc(u.Errors, func(e Error) bool { return e.pos == value.Pos() })
		return hasError && typename.Valid(r.Draft.Info.TypeOf(value))
	})
}

// setAside starts from nothing in each cell, which is how a declaration comes back when it compiles again.
func (a *assumptions) setAside(r *Resolution) (revised bool) {
	if len(a.broken) == 0 {
		a.wasWrong = map[int]bool{}
		for _, e := range r.OwnErrors() {
			a.wasWrong[e.Offset] = true
		}
	}
	for _, u := range r.Units {
		if trusted := u.Own || u.Decl != nil && u.Decl.Unchecked; !trusted && len(u.Errors) > 0 {
			a.broken[source{u.Decl, u.Func}], _, _ = strings.Cut(u.Errors[0].Message, "\n")
			revised = true
		}
	}
	return revised
}
