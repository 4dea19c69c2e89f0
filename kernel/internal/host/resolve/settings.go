package resolve

// A package's own state is not kept: the next cell's process has it afresh. This file tells of the changes
// that the code shows, by an assignment or a call. Package rewrite has the program look for the rest as it runs.

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"puzzlebook/kernel/internal/host/state"
)

// InitAdvice says how to make a change to a package's state last.
const InitAdvice = "To have it in every cell, do it in a func init that uses none of your variables."

// findSettings fills in Settings, and those of the cell's declarations. It tells of each in the cell's statements. It tells once
// of those that may not be made, and of those in the functions that are used by the statements, or by initialisers that run once.
func (r *Resolution) findSettings() {
	var ofStatements []state.Setting
	runOnce := slices.Clone(r.Steps)
	for _, u := range r.Units {
		switch {
		case u.Statement != nil:
			ofStatements = append(ofStatements, r.settingsIn(u)...)
		case u.Own && u.Decl != nil:
			u.Decl.Settings = r.settingsIn(u)
			usesVars := slices.ContainsFunc(r.Inits, func(i Init) bool { return i.Unit == u && len(i.Vars) > 0 })
			if !u.Decl.SetsUp() && (u.Decl.IsVars() || usesVars) {
				runOnce = append(runOnce, u)
			}
		}
	}
	r.Settings = map[string]bool{}
	for _, s := range slices.Concat(ofStatements, r.settingsOfDecls(r.Reached)) {
		r.Settings[s.Name], r.Settings[s.MayChange] = true, true
	}
	if r.Kind == Main {
		return
	}

	own, mayChange := lasting(ofStatements), map[string]bool{}
	for i, s := range slices.Concat(own, r.settingsOfDecls(r.Reach(runOnce...))) {
		key, tell := s, i < len(own) || !r.Next.Told[s]
		if s.MayChange != "" {
			key.Place = ""
			tell = !r.Next.Told[key] && !mayChange[s.MayChange]
			mayChange[s.MayChange] = true
		}
		if tell {
			r.Notes = append(r.Notes, settingNote(s))
		}
		r.Next.Told[key] = true
	}
}

// settingsOfDecls returns them in the program's order. Every program defines its flags again.
func (r *Resolution) settingsOfDecls(reach Reach) (settings []state.Setting) {
	for _, u := range r.Units {
		if u.Decl != nil && reach.Units[u] && !u.Decl.SetsUp() {
			settings = append(settings, lasting(u.Decl.Settings)...)
		}
	}
	return settings
}

// settingsIn finds a unit's assignments to libraries' variables, and its setters, whether they are called or only taken as values.
func (r *Resolution) settingsIn(u *Unit) (settings []state.Setting) {
	add := func(at ast.Node, object types.Object, s state.Setting) {
		s.Name, s.Place = object.Pkg().Name()+"."+object.Name(), r.Code.Cell.Place(r.Draft.Offset(at.Pos()))
		settings = append(settings, s)
	}
	for c := range u.Nodes((*ast.Ident)(nil), (*ast.AssignStmt)(nil), (*ast.IncDecStmt)(nil)) {
		var targets []ast.Expr
		switch node := c.Node().(type) {
		case *ast.AssignStmt:
			targets = node.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{node.X}
		case *ast.Ident:
			f, ok := r.Draft.Info.Uses[node].(*types.Func)
			if !ok || f.Pkg() == r.Draft.Pkg || r.onlyAsks(f, c) {
				continue
			}
			if effect := r.Packages.Globals().Effect(f); effect.Sets || effect.MayChange != "" || effect.Undoes != "" {
				add(node, f, state.Setting{MayChange: effect.MayChange, Undoes: effect.Undoes})
			}
		}
		for _, target := range targets {
			if v := r.assignedLibraryVar(target); v != nil {
				add(target, v, state.Setting{})
			}
		}
	}
	return settings
}

// onlyAsks holds for runtime.GOMAXPROCS(0).
func (r *Resolution) onlyAsks(f *types.Func, name inspector.Cursor) bool {
	call, isCall := name.Parent().Parent().Node().(*ast.CallExpr)
	if f.FullName() != "runtime.GOMAXPROCS" || !isCall || len(call.Args) != 1 {
		return false
	}
	count := r.Draft.Info.Types[call.Args[0]].Value
	return count != nil && count.Kind() == constant.Int && constant.Sign(count) <= 0
}

// assignedLibraryVar returns the variable in a target such as plot.DefaultFont.Size, or nil.
func (r *Resolution) assignedLibraryVar(target ast.Expr) *types.Var {
	switch part := ast.Unparen(target).(type) {
	case *ast.IndexExpr:
		return r.assignedLibraryVar(part.X)
	case *ast.StarExpr:
		return r.assignedLibraryVar(part.X)
	case *ast.SelectorExpr:
		if v := r.Draft.LibraryVar(part.Sel); v != nil {
			return v
		}
		return r.assignedLibraryVar(part.X)
	}
	return nil
}

// LibraryVar returns the package-level variable of another package that a name stands for, or nil.
func (d *Draft) LibraryVar(name *ast.Ident) *types.Var {
	if v, ok := d.Info.Uses[name].(*types.Var); ok && !v.IsField() && v.Pkg() != d.Pkg {
		return v
	}
	return nil
}

func settingNote(s state.Setting) string {
	switch {
	case s.MayChange != "":
		return fmt.Sprintf("%s: %s may change %s, which the next cell has afresh. "+
			"If that is more than a cache, make the call in the cell that needs it, or in a func init.", s.Place, s.Name, s.MayChange)
	case strings.HasPrefix(s.Name, "flag.") && s.Name != "flag.Set" && s.Name != "flag.Usage":
		return fmt.Sprintf("%s: %s holds only until this cell ends. To have a flag in every cell, define it with var.", s.Place, s.Name)
	}
	return fmt.Sprintf("%s: %s holds only until this cell ends. %s", s.Place, s.Name, InitAdvice)
}

// lasting leaves out what is undone, and os.Stdout and its kin where they are set twice, which is to put them back.
func lasting(settings []state.Setting) []state.Setting {
	times, undone := map[string]int{}, map[string]bool{}
	for _, s := range settings {
		times[s.Name]++
		undone[s.Undoes] = true
	}
	return slices.DeleteFunc(slices.Clone(settings), func(s state.Setting) bool {
		putBack := strings.HasPrefix(s.Name, "os.") && times[s.Name] > 1
		return s.Undoes != "" || undone[s.Name] || putBack
	})
}
