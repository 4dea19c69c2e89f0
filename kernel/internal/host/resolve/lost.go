package resolve

// This file refuses a cell that would see what an earlier one could not leave it.

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// A Revival is an assignment that makes a lost variable good again.
type Revival struct {
	Name      string
	Target    *ast.Ident
	Statement *ast.AssignStmt
	IsHead    bool // of an if, a for or a switch, where no other statement can follow it
}

func (r *Resolution) isLost(use Use) bool {
	v := r.Next.Vars[use.Name]
	isSpentFlag := v.Final && !r.isTransient(v) && !r.scope.lesson.decls[v.Decl]
	return use.Binding == Var && v.Lost != "" && (r.Vars[use.Name] == Saved || isSpentFlag)
}

// refuseLost finds the cell's first use of a lost variable, in its own code or in a function that it names.
// A method or a closure may never be called, so it fails only when it comes to the variable.
func (r *Resolution) refuseLost() error {
	revived := map[string]int{} // the offset from which each may be good again
	targets := map[site]bool{}
	for u, use := range UsesIn(r.Units) {
		c, found := r.Draft.idents[site{u, use.Offset}]
		if !found || !r.isLost(*use) || r.Vars[use.Name] != Saved || !r.CanName(r.Next.Vars[use.Name].Type) {
			continue
		}
		kind, _ := c.ParentEdge()
		assignment, _ := c.Parent().Node().(*ast.AssignStmt)
		place, index := c.Parent().ParentEdge()
		if kind != edge.AssignStmt_Lhs || assignment.Tok != token.ASSIGN || place == edge.CommClause_Comm {
			continue
		}
		isHead := index < 0 && place != edge.LabeledStmt_Stmt
		targets[site{u, use.Offset}] = true
		r.Revivals = append(r.Revivals, Revival{use.Name, c.Node().(*ast.Ident), assignment, isHead})
		if _, seen := revived[use.Name]; !seen && r.Reached.Units[u] {
			revived[use.Name] = min(u.Step, 1) * r.Draft.Offset(assignment.End()-1)
		}
	}
	seen := map[*Unit]bool{}
	var check func(u *Unit, use Use, offset int) error
	check = func(u *Unit, use Use, offset int) error {
		if from, isRevived := revived[use.Name]; r.isLost(use) && !targets[site{u, use.Offset}] && (!isRevived || offset < from) {
			return r.lostError(u, use, offset)
		}
		d := r.Next.Decls[use.Name]
		if use.Binding != Decl || d.Kind != token.FUNC || seen[r.scope.decl(d)] {
			return nil
		}
		seen[r.scope.decl(d)] = true
		for _, inner := range r.scope.decl(d).Uses {
			if err := check(r.scope.decl(d), inner, offset); err != nil {
				return err
			}
		}
		return nil
	}
	for u, use := range UsesIn(r.Units) {
		runs := r.Reached.Units[u] && (u.Decl == nil || u.Decl.Kind != token.FUNC || u.Decl.IsInit() || u.Decl.Name() == "main" || r.Test)
		cannotCompile := use.Binding == Var && r.Next.Vars[use.Name].Lost != "" && !r.CanName(r.Next.Vars[use.Name].Type)
		if u.Own && cannotCompile && !r.initialises(use.Name) {
			return r.lostError(u, *use, use.Offset)
		}
		if u.Own && runs {
			if err := check(u, *use, use.Offset); err != nil {
				return err
			}
		}
	}
	return nil
}

// lostError is at an offset of this cell, though the use may be in an earlier one.
func (r *Resolution) lostError(u *Unit, use Use, offset int) error {
	reason, advice := state.SplitLoss(r.Next.Vars[use.Name].Lost)
	return r.Code.Cell.Errorf(offset, "%s was not kept: %s. %s", withUser(use.Name, u, use), reason, advice)
}

// withUser adds to a name the line that uses it, if that is in an earlier cell.
func withUser(name string, u *Unit, use Use) string {
	if u.Own {
		return name
	}
	return name + ", which " + u.Fragments[0].Cell.Place(use.Offset) + " uses,"
}

// refuseLostSettings finds a use of a package whose state is not as earlier cells have left it.
func (r *Resolution) refuseLostSettings() error {
	for _, name := range slices.Sorted(maps.Keys(r.Next.Vars)) {
		subject, isSetting := state.Subject(name)
		v := r.Next.Vars[name]
		if !isSetting || v.Lost == "" || r.IsGoNBs() || r.Remakes(name) || strings.HasPrefix(name, manifest.RemovedPrefix) {
			continue
		}
		if r.Packages.Globals().IsCache(subject.Path, subject.Name) && !r.keepsOnce(subject.Path) {
			continue
		}
		user, offset := "", 0
		if slices.Contains(r.Modules, subject.Path) {
			user = "this cell"
		}
		for u, use := range UsesIn(r.Units) {
			if !r.Reached.Units[u] || use.Binding != Package {
				continue
			}
			imports := slices.Contains(r.Packages.Globals().Modules(use.Path), subject.Path)
			if imports || globals.Reads(typename.Name{Path: use.Path, Name: use.Selector}, subject) {
				if user = withUser(use.Name+"."+use.Selector, u, *use); u.Own {
					offset = use.Offset
				}
				break
			}
		}
		if reason, _ := state.SplitLoss(v.Lost); user != "" {
			return r.Code.Cell.Errorf(offset, "%s depends on a change to %s that was not kept: %s. Forget it with %%rm %[2]s, and make it "+
				"in the cell that needs it, or in a func init that has a cell to itself and uses none of your variables",
				user, typename.Short(subject.String()), reason)
		}
	}
	return nil
}

// keepsOnce reports whether a sync.Once of a package stays done, so that the package might not set a lost cache up again.
func (r *Resolution) keepsOnce(path string) bool {
	for name, v := range r.Next.Vars {
		if subject, _ := state.Subject(name); subject.Path == path && slices.Contains(v.DynamicTypes, "*sync.Once") {
			return true
		}
	}
	return false
}
