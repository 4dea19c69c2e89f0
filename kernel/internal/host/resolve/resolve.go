// Package resolve decides what each name in a cell means, and what its program needs of earlier cells.
// Running and exporting both read its answer.
//
// Most of that follows from the text (bind.go), and from what the code can reach (plan.go, vars.go, imports.go).
// The rest takes types: whether x in T{x: 1} is a field, whether board.Letters means a variable or the package
// that it hides, whether an older function still compiles. So Resolve assumes the usual answers, type-checks
// a draft of the program (draft.go), and revises what the draft contradicts (revise.go). Most cells need one draft.
package resolve

import (
	"context"
	"errors"
	"fmt"
	"go/token"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/state"
)

// Options are what a cell's commands say of its program, and the way to compiled packages.
type Options struct {
	Exec string // the function to call as the program, for %exec
	Test bool   // the program is built for its tests
	Load func(paths []string) (build.Loaded, error)
}

// A Kind says what a cell runs.
type Kind int

// The kinds of cell.
const (
	Declarations Kind = iota // nothing but its initialisers
	Statements
	Main // as on GoNB: it has %%, main, %exec or %test, and no statement
)

// A Resolution is all that is known of a cell before it runs. Later stages only read it.
type Resolution struct {
	Code *cell.Code
	Kind Kind
	Exec string
	Test bool
	// Next is Before with the cell's imports and declarations. Its variables join it at the commit.
	Before, Next state.State

	Plan
	Imports     []cell.Import // those that users' code needs under its own names
	Draft       *Draft
	Definitions []Definition
	Packages    *Packages
	Revivals    []Revival
	Notes       []string

	SetUp    []*Unit   // the init functions that set a package up, and so run first in every program
	Settings []Setting // that other code may make
	Replays  []string  // earlier cells' settings to make again, in order
	Replaced []string  // and those that this cell's own take the place of

	Modules     []string // the packages of modules whose code may run, all of whose variables are compared
	ModuleRoots []string // those to import, so as to link them all

	scope *scope
}

// Resolve resolves a cell that runs after those that left a state. Errors in the code are in the compiler's form.
// It leaves most errors of type to the compiler, which alone sees cgo and the other files in the build folder.
func Resolve(ctx context.Context, before state.State, code *cell.Code, options Options) (*Resolution, error) {
	start := Resolution{Code: code, Exec: options.Exec, Test: options.Test, Before: before, Packages: newPackages(ctx, options.Load)}
	next, added := before.With(code)
	if err := start.classify(next.Decls["main"]); err != nil {
		return nil, err
	}
	if !needsHoisting(code, next, added) {
		if r, err := resolve(start); !errors.Is(err, errHoist) {
			return r, err
		}
	}
	start.Code = hoist(code)
	return resolve(start)
}

// classify sets Kind, and refuses a cell that would be two programs.
func (r *Resolution) classify(main *state.Decl) error {
	c, body := r.Code.Cell, r.Code.Main
	if len(r.Code.Statements) > 0 {
		r.Kind, body = Statements, &r.Code.Statements[0].Fragment
	} else if body != nil || main != nil || r.Exec != "" || r.Test {
		r.Kind = Main
	}
	switch {
	case r.Kind == Statements && r.Test:
		return c.Errorf(body.Start, "a %%test cell cannot have statements outside functions")
	case main != nil && (body != nil || r.Exec != ""):
		return c.Errorf(main.Names[0].Offset, "a cell with func main cannot also have %%%%, %%exec or statements outside functions")
	case body != nil && r.Exec != "":
		return c.Errorf(body.Start, "a cell with %%exec cannot also have %%%% or statements outside functions")
	case r.Code.MainCall == nil || main != nil: // main() may follow func main, which runs once either way
		return nil
	case r.Before.HadMain && r.Kind == Declarations:
		r.Notes = []string{"main has run already, with the cell that declares it."}
		return nil
	}
	return c.Errorf(r.Code.MainCall.Start, "main runs with the cell that declares it, and is not remembered: run that cell again")
}

func resolve(start Resolution) (*Resolution, error) {
	next, added := start.Before.With(start.Code)
	next.HasStatements = next.HasStatements || start.Kind == Statements
	start.Next = next

	var r *Resolution
	for assumed, revised := newAssumptions(), true; revised; revised = assumed.revise(r) {
		if assumed.drafts++; assumed.drafts > maxDrafts {
			return nil, errors.New("the types of the cell's variables depend on one another: split the cell in two")
		}
		r = new(start)
		r.scope = newScope(r.Code, next, added, assumed)
		r.Plan = r.plan()
		var err error
		if r.Imports, err = r.findImports(); err != nil {
			return nil, err
		}
		if r.Draft, err = r.draft(); err != nil {
			return nil, err
		}
		r.findModules()
	}

	if err := r.refuseUnusable(); err != nil {
		return nil, err
	}
	if err := r.refuseLost(); err != nil {
		return nil, err
	}
	if err := r.findDefinitions(); err != nil {
		return nil, err
	}
	r.guard()
	r.findSettings()
	if err := r.refuseLostSettings(); err != nil {
		return nil, err
	}
	r.record()
	return r, nil
}

// record puts in Next what later cells need to know of this one's declarations, and of those that it has set aside.
func (r *Resolution) record() {
	for _, d := range r.scope.added {
		u := r.scope.decl(d)
		d.Meanings, d.Unchecked = u.Meanings(), len(u.Errors) > 0
	}
	r.Next.Broken = map[*state.Decl]string{}
	for _, d := range r.Next.AllDecls() {
		u, was := r.scope.decl(d), r.Before.Broken[d]
		reason := u.broken
		if untried := d.Kind == token.VAR && !r.Reached.Units[u]; untried && reason == "" {
			reason = was
		}
		if reason == "" {
			continue
		}
		r.Next.Broken[d] = reason
		if was == "" {
			r.Notes = append(r.Notes, fmt.Sprintf("%s (%s) is set aside until it compiles again: %s", d.Name(), d.Place(), reason))
		}
	}
}
