package resolve

// This file decides between the two meanings of var. Later stages read Plan.Vars and Definitions.

import (
	"errors"
	"go/types"
	"maps"
	"slices"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// A Storage says where a program gets a variable's value, and what becomes of it.
type Storage int

// With all but Saved, the program declares the variable by its var, and so runs the initialiser.
const (
	Saved       Storage = iota // read from a file when it is first used, and written if it has changed
	Initialised                // then saved, if it can be
	Watched                    // dropped, with a note if it has changed; but saved if a saved value comes to point into it
	Dropped
)

// initialises reports whether a variable's var runs, if the program needs the variable:
// it has no saved value, being new or holding what cannot be kept, or every program declares it, or GoNB's meaning applies.
func (r *Resolution) initialises(name string) bool {
	v := r.Next.Vars[name]
	isUnkept := v.File == "" && (!v.Final || r.scope.lesson.decls[v.Decl]) // a lesson's cases are always as they were handed out
	return v.Decl != nil && !r.scope.isBroken(v.Decl) && (isUnkept || v.Decl.SetsUp() || r.isTransient(v))
}

func (r *Resolution) isTransient(v state.Var) bool { return v.Transient && r.Kind == Main }

// IsGoNBs holds for a program in a notebook that is wholly in GoNB's language. It runs every initialiser, and has no settings.
func (r *Resolution) IsGoNBs() bool { return r.Kind == Main && !r.Next.HasStatements }

// initialisesUnused reports whether a variable's var runs even if the cell does not use the variable.
func (r *Resolution) initialisesUnused(name string) bool {
	v := r.Next.Vars[name]
	switch {
	case !r.initialises(name):
		return false
	case r.IsGoNBs() || v.Decl.SetsUp() || r.scope.decl(v.Decl).Own:
		return true
	case r.CanName(v.Type) || r.scope.declares(name):
		return false
	}
	// Its type cannot be written, so only its var can declare it for the functions that mention it.
	for _, d := range r.Next.Decls {
		if slices.ContainsFunc(r.scope.decl(d).Uses, func(use Use) bool { return use.Name == name }) {
			return true
		}
	}
	return false
}

// storage decides for each variable that is reached. Those in used are reached from the cell's body.
func (r *Resolution) storage(reached, used map[string]bool) map[string]Storage {
	readsSaved := slices.ContainsFunc(slices.Collect(maps.Keys(reached)), func(name string) bool { return !r.initialises(name) })
	vars := map[string]Storage{}
	for name := range reached {
		switch v := r.Next.Vars[name]; {
		case !r.initialises(name):
			vars[name] = Saved
		case v.Decl.SetsUp() && !v.Decl.Embeds() && used[name] && r.Kind == Statements:
			vars[name] = Watched
		case v.Decl.SetsUp() || r.Test && r.isTransient(v):
			vars[name] = Dropped
		case !r.isTransient(v):
			vars[name] = Initialised
		case used[name] && (!v.ToldTransient || readsSaved):
			vars[name] = Watched
		default:
			vars[name] = Dropped
		}
	}
	return vars
}

// A Definition is a variable that the program offers for saving. A manifest names it by its index, counted from 1.
type Definition struct {
	Name     string
	Var      state.Var // as it will be, but for its value
	Type     types.Type
	Unit     *Unit // the step or the var that declares it
	Storage  Storage
	Guarded  bool   // the program reports whether it stays as its var made it
	Unusable string // why no later cell can name its type
}

// findDefinitions lists first the variables that are initialised, then those that the steps declare.
func (r *Resolution) findDefinitions() error {
	for _, d := range r.scope.added {
		if d.IsVars() {
			r.judgeRepeating(d, r.scope.decl(d))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Vars)) {
		if r.Vars[name] == Saved {
			continue
		}
		v := r.Next.Vars[name]
		d := newDefinition(name, v, r.scope.decl(v.Decl), typeOf(r.Draft.Pkg.Scope().Lookup(r.Ident(name))))
		if v.File == "" {
			r.Next.Vars[name] = d.Var // with its type, which the editor and later functions need
		}
		if d.Storage = r.Vars[name]; d.Storage != Dropped {
			r.Definitions = append(r.Definitions, d)
		}
	}
	for _, u := range r.Steps {
		decls := r.rerunnable(u)
		for _, name := range u.Declares {
			v := state.Var{Origin: state.OriginOf(u.Statement.Fragment), Decl: decls[name.Offset]}
			d := newDefinition(name.Name, v, u, typeOf(r.Draft.ObjectAt(u, name.Offset)))
			if err := r.refuseUntyped(d, name); err != nil {
				return err
			}
			r.Definitions = append(r.Definitions, d)
		}
	}
	return nil
}

func newDefinition(name string, v state.Var, u *Unit, t types.Type) Definition {
	d := Definition{Name: name, Var: v, Type: t, Unit: u, Storage: Initialised}
	const consequence = ", so no later cell can name it. Convert it to an exported type or an interface"
	switch d.Var.Type = typename.OfVar(t); {
	case !typename.Valid(t):
		d.Unusable = "its type comes from C or from another file" + consequence
	case d.Var.Type == "":
		d.Unusable = "its type " + typename.Short(typename.Of(t)) + " is not exported" + consequence
	}
	return d
}

func typeOf(object types.Object) types.Type {
	if object == nil {
		return nil
	}
	return object.Type()
}

// rerunnable makes a declaration of a var among statements, for the cells that may have to run it again,
// and returns it by the offset of each name. There is none for :=, nor for var x = f(x).
func (r *Resolution) rerunnable(u *Unit) map[int]*state.Decl {
	decls := map[int]*state.Decl{}
	for _, parsed := range r.Code.Decls {
		if !parsed.InPlace || !slices.ContainsFunc(parsed.Names, func(name cell.Ref) bool { return slices.Contains(u.Declares, name) }) {
			continue
		}
		d := &state.Decl{Decl: parsed, Meanings: u.Meanings()}
		usesItself := func(use Use) bool { return use.meaning == state.MeansVar && slices.Contains(d.Declares(), use.Name) }
		if slices.ContainsFunc(u.Uses, usesItself) {
			continue
		}
		r.judgeRepeating(d, u)
		r.Next.Declared++
		d.Order = r.Next.Declared
		for _, name := range d.Names {
			decls[name.Offset] = d
		}
	}
	return decls
}

// refuseUntyped refuses a step's variable that has no type, or whose type a function needs and cannot write.
func (r *Resolution) refuseUntyped(d Definition, name cell.Ref) error {
	c := r.Code.Cell
	if !typename.Valid(d.Type) && r.Next.Imports["C"].Path == "" {
		var errs []error
		for _, e := range r.OwnErrors() {
			errs = append(errs, c.Errorf(e.Offset, "%s", e.Message))
		}
		if errs != nil {
			return errors.Join(errs...)
		}
		return c.Errorf(name.Offset, "the type of %s depends on a var that uses this cell's own values: split the cell in two", d.Name)
	}
	if d.Unusable == "" {
		return nil
	}
	for _, use := range UsesIn(r.Units) {
		switch {
		case use.Binding != Rebound || use.Name != d.Name:
		case d.Unit.Step <= len(leadingVars(r.Code)):
			return errHoist
		default:
			return c.Errorf(d.Unit.Statement.Start, "a function uses %s, but %s", d.Name, d.Unusable)
		}
	}
	return nil
}
