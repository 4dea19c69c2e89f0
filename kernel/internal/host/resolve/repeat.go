package resolve

// A var that holds what cannot be kept runs again in each cell that uses it, as long as no cell could tell.

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/state"
)

// judgeRepeating fills in what a var, which a unit declares, has to be like to run again.
func (r *Resolution) judgeRepeating(d *state.Decl, u *Unit) {
	reach, inputs, callsOwn := r.Reach(u), map[string]bool{}, false
	d.Repeatable = true
	makesCases := false
	for reached := range reach.Units {
		callsOwn = callsOwn || reached.Decl != nil && reached.Decl.Kind == token.FUNC
		for _, use := range reached.Uses {
			if use.IsVariable() {
				inputs[use.Name] = true
			}
		}
		for c := range reached.Nodes((*ast.Ident)(nil), (*ast.GoStmt)(nil)) {
			name, _ := c.Node().(*ast.Ident)
			f, isFunc := r.Draft.Info.Uses[name].(*types.Func)
			isLibrarys := isFunc && f.Pkg() != r.Draft.Pkg
			makesCases = makesCases || isLibrarys && isOfLessons(f)
			d.UsesLibrary = d.UsesLibrary || isLibrarys
			isMemo := isLibrarys && strings.HasPrefix(f.FullName(), "sync.OnceValue") &&
				!resultsHoldReference(r.Draft.Info.Instances[name].Type)
			callsOwn = callsOwn || isMemo
			d.Repeatable = d.Repeatable && name != nil && (!isLibrarys || isMemo || globals.IsPure(f))
		}
	}
	d.Inputs = slices.Sorted(maps.Keys(inputs))
	d.Repeatable = d.Repeatable && (len(inputs) == 0 || !callsOwn) // the function might change them
	d.Repeatable = d.Repeatable || makesCases
}

// resultsHoldReference takes an instance of sync.OnceValue or OnceValues. No cell would see a change to what such a result refers to.
func resultsHoldReference(once types.Type) bool {
	if once == nil { // the call does not compile
		return true
	}
	memo := once.(*types.Signature).Results().At(0).Type().(*types.Signature)
	return slices.ContainsFunc(slices.Collect(memo.Results().Variables()), func(v *types.Var) bool { return holdsReference(v.Type()) })
}

// guard has the program look whether the variables that may be made again stay as their vars made them.
// It starts to look when the initialisers have run, so it cannot vouch for what one of those may have changed.
func (r *Resolution) guard() {
	touched := map[string]bool{}
	for _, u := range r.Units {
		if u.Decl != nil && (u.Decl.IsInit() || u.Decl.IsVars()) && !u.Decl.Repeatable {
			maps.Copy(touched, r.mayChange(r.Reach(u).Units, nil))
		}
	}
	for i, d := range r.Definitions {
		decl := d.Var.Decl
		if decl == nil || !decl.Repeatable || d.Storage != Initialised || touched[d.Name] {
			continue
		}
		if !decl.UsesLibrary && d.Unusable == "" { // it will be kept
			continue
		}
		later := r.mayChange(r.Reach(r.Steps[d.Unit.Step:]...).Units, nil)
		hasOldInput := slices.ContainsFunc(decl.Inputs, func(name string) bool { return later[name] && r.Vars[name] != Initialised })
		r.Definitions[i].Guarded = !hasOldInput
	}
}
