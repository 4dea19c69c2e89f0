package resolve

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// A Plan says what goes into the program.
type Plan struct {
	// Units is all of users' code in the program: declarations, steps, then saved functions. It lacks
	// what is set aside, and the initialisers that would run without being wanted.
	Units   []*Unit
	Steps   []*Unit
	Reached Reach // all that may run
	// Vars has each variable that may be used, and that is there before the first step.
	Vars  map[string]Storage
	Inits []Init // all that are remembered, whether they run or not
}

// An Init is an init function, or var _ = f().
type Init struct {
	*Unit
	Vars   []string // that it may use, but for flags and embedded files, which every program has
	SetsUp bool     // it is an earlier cell's, and runs because it changes a package's state
}

// A Reach is all that some code may come to use, going by names. It errs only by holding too much.
type Reach struct {
	Units map[*Unit]bool
	Vars  map[string]bool
	r     *Resolution
}

// Reach returns what the units may come to use. It goes on through a variable's initialiser only if the program runs that.
func (r *Resolution) Reach(roots ...*Unit) Reach {
	reach := Reach{map[*Unit]bool{}, map[string]bool{}, r}
	for _, u := range roots {
		reach.visit(u)
	}
	return reach
}

func (reach Reach) visit(u *Unit) {
	if reach.Units[u] || u.broken != "" {
		return
	}
	reach.Units[u] = true
	for _, use := range slices.Concat(u.Uses, u.Assigns) {
		switch use.Binding {
		case Decl:
			reach.visitDecl(use.Name)
		case Var:
			reach.visitVar(use.Name)
		case Rebound: // the old one is never initialised only to be replaced
			reach.visitSaved(use.Name)
		}
	}
}

// visitDecl takes in a type's methods, which an interface may call with no mention of them.
func (reach Reach) visitDecl(name string) {
	s := reach.r.scope
	if s.Decls[name] == nil || reach.Units[s.decl(s.Decls[name])] {
		return
	}
	reach.visit(s.decl(s.Decls[name]))
	for _, method := range s.Decls {
		if method.Receiver == name {
			reach.visit(s.decl(method))
		}
	}
}

func (reach Reach) visitVar(name string) {
	r := reach.r
	if !r.initialises(name) {
		reach.visitSaved(name)
		return
	}
	d := r.Next.Vars[name].Decl
	for _, other := range d.Declares() {
		if r.Next.Vars[other].Decl == d && r.initialises(other) {
			reach.Vars[other] = true
		}
	}
	reach.visit(r.scope.decl(d))
}

func (reach Reach) visitSaved(name string) {
	v, exists := reach.r.Next.Vars[name]
	if !exists || reach.Vars[name] || reach.r.initialises(name) {
		return
	}
	reach.Vars[name] = true
	for _, held := range typename.Names(slices.Concat(v.Types, v.Functions)...) {
		if held.Path == typename.Main {
			reach.visitDecl(held.Name)
		}
	}
	for _, function := range v.Functions {
		reach.visit(reach.r.scope.function(function))
	}
}

func (r *Resolution) plan() Plan {
	s, decls := r.scope, r.Next.AllDecls()
	p := Plan{Steps: s.steps, Reached: r.Reach(s.steps...)}
	p.Reached.visitDecl("main")
	p.Reached.visitDecl(r.Exec)
	p.Reached.visitVar(r.Exec)
	for _, d := range decls {
		if r.Test && d.Kind == token.FUNC && !d.IsInit() {
			p.Reached.visit(s.decl(d))
		}
	}
	used := maps.Clone(p.Reached.Vars)
	for name := range s.assumed.settings {
		p.Reached.visitSaved(name)
	}
	for name := range r.Next.Vars {
		if r.initialisesUnused(name) {
			p.Reached.visitVar(name)
		}
	}
	for _, d := range decls {
		if d.IsInit() {
			p.Inits = append(p.Inits, r.planInit(s.decl(d), p.Reached))
		}
	}
	p.Vars = r.storage(p.Reached.Vars, used)

	if !r.IsGoNBs() {
		order := func(d *state.Decl) int {
			if d.Kind == token.VAR {
				return d.Order
			}
			return 0
		}
		slices.SortStableFunc(decls, func(a, b *state.Decl) int { return cmp.Compare(order(a), order(b)) })
	}
	for _, d := range decls {
		u, runsUncalled := s.decl(d), d.Kind == token.VAR || d.IsInit()
		if p.Reached.Units[u] || !runsUncalled && u.broken == "" {
			p.Units = append(p.Units, u)
		}
	}
	functions := slices.DeleteFunc(slices.Collect(maps.Keys(p.Reached.Units)), func(u *Unit) bool { return u.Func == "" })
	slices.SortFunc(functions, func(a, b *Unit) int { return strings.Compare(a.Func, b.Func) })
	p.Units = slices.Concat(p.Units, p.Steps, functions)
	return p
}

// ownVars leaves out flags and embedded files.
func (r *Resolution) ownVars(reach Reach) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(reach.Vars)), func(name string) bool {
		d := r.Next.Vars[name].Decl
		return d != nil && d.SetsUp()
	})
}

// planInit adds an init function to what is reached, if it runs. It runs once, with its cell, and again only where what it did
// is gone: when its variables are all initialised again, or when it sets up a package, which each program has afresh.
func (r *Resolution) planInit(u *Unit, reached Reach) Init {
	planned := Init{Unit: u, Vars: r.ownVars(r.Reach(u))}
	var runs bool
	switch {
	case u.Own || u.Decl.SetsUp():
		runs = true
	case len(planned.Vars) > 0:
		needed := slices.ContainsFunc(planned.Vars, func(name string) bool { return reached.Vars[name] })
		runs = needed && !slices.ContainsFunc(planned.Vars, func(name string) bool { return !r.initialises(name) })
	default:
		planned.SetsUp = r.setsUp(u)
		runs = planned.SetsUp || r.Kind == Main || !r.Next.HasStatements
	}
	if runs {
		reached.visit(u)
	}
	return planned
}
