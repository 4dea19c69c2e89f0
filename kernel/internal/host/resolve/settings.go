package resolve

// Each cell's process has a package's own state afresh. So a program records its changes to that, as settings,
// and later ones make them again: see package vars. This file finds the code that may make one, and those to make again.

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/state"
)

// A Setting is a place in users' code that may change a package's state.
type Setting struct {
	Key      string     // as in its manifest name. It ends in a space if the first argument is to follow, and is not constant.
	Setter   ast.Expr   // the function whose calls are recorded, if any
	Variable *types.Var // to compare before and after, if any. With neither, no later program can make the change.
	Place    string

	unit     *Unit
	isChange bool // and not only a use, through which a variable might change
	undoes   bool
}

// Name returns the setter or the variable, with its whole path.
func (s Setting) Name() string {
	name, _, _ := strings.Cut(s.Key, " ")
	return name
}

// findSettings fills in Settings, SetUp and Replays. A notebook that is wholly in GoNB's language has none.
func (r *Resolution) findSettings() {
	var all []Setting
	for _, u := range r.Units {
		if r.Reached.Units[u] || u.Own {
			found := r.settingsIn(u)
			if u.Own && u.Decl != nil {
				u.Decl.Sets = slices.ContainsFunc(found, func(s Setting) bool { return s.isChange })
			}
			all = append(all, found...)
		}
	}
	if r.IsGoNBs() {
		return
	}
	var initialisers []*Unit
	for _, u := range r.Units {
		if u.Decl != nil && u.Decl.IsInit() && r.setsUp(u) {
			r.SetUp = append(r.SetUp, u)
		} else if u.Decl != nil && (u.Decl.IsInit() || u.Decl.IsVars()) {
			initialisers = append(initialisers, u)
		}
	}
	setUp, initialising := r.Reach(r.SetUp...).Units, r.Reach(initialisers...).Units
	others := r.Reach(slices.DeleteFunc(slices.Clone(r.Units), func(u *Unit) bool { return setUp[u] || !r.Reached.Units[u] })...).Units

	replays := maps.Clone(r.scope.assumed.settings)
	for _, s := range all {
		name := manifest.SettingPrefix + s.Key
		definesFlag := s.unit.Decl != nil && s.unit.Decl.SetsUp() && strings.HasPrefix(s.Key, "flag.")
		isUndone := slices.ContainsFunc(all, func(other Setting) bool { return other.undoes && other.Key == s.Key })
		if others[s.unit] && !definesFlag && !isUndone {
			r.Settings = append(r.Settings, s)
		}
		// Code that runs again replaces what it registered before, where one program would panic.
		registersAgain := others[s.unit] && s.Setter != nil && s.Key != s.Name() && (s.unit.Own || initialising[s.unit])
		isSetUpAnew := setUp[s.unit] && slices.ContainsFunc(r.SetUp, func(u *Unit) bool { return u.Own })
		if registersAgain || isSetUpAnew && s.isChange {
			delete(replays, name)
			r.Replaced = append(r.Replaced, name)
		}
	}
	r.Replays = slices.SortedFunc(maps.Keys(replays), func(a, b string) int { return r.Next.Vars[a].Order - r.Next.Vars[b].Order })
}

// setsUp reports whether an init function changes a package's state, and uses no variable of the notebook's.
func (r *Resolution) setsUp(u *Unit) bool {
	reach := r.Reach(u)
	for called := range reach.Units {
		if called.Decl != nil && called.Decl.Sets {
			return u.Decl.Kind == token.FUNC && !u.Decl.SetsUp() && len(r.ownVars(reach)) == 0
		}
	}
	return false
}

// reviseSettings takes in the settings of the packages that a draft links, and those that hold for a whole process.
func (a *assumptions) reviseSettings(r *Resolution) (revised bool) {
	restorable := r.Restorable()
	for name, v := range r.Next.Vars {
		subject, isSetting := state.Subject(name)
		if !isSetting || v.File == "" || a.settings[name] || r.IsGoNBs() {
			continue
		}
		root, _, _ := strings.Cut(subject.Path, "/")
		mayBeHeld := slices.ContainsFunc(restorable, func(held state.Var) bool { return slices.Contains(held.Sources, subject.Path) })
		if r.Draft.linked[subject.Path] || mayBeHeld || slices.Contains([]string{"os", "runtime", "syscall", "time"}, root) {
			a.settings[name], revised = true, true
		}
	}
	return revised
}

// settingsIn finds a unit's uses of libraries' variables, and of their functions that change one, whether called or taken as values.
func (r *Resolution) settingsIn(u *Unit) (settings []Setting) {
	for c := range u.Nodes((*ast.Ident)(nil)) {
		name := c.Node().(*ast.Ident)
		object := r.Draft.Info.Uses[name]
		if object == nil || object.Pkg() == nil || object.Pkg() == r.Draft.Pkg || len(u.Fragments) == 0 {
			continue
		}
		if kind, _ := c.ParentEdge(); kind == edge.SelectorExpr_Sel {
			c = c.Parent()
		}
		add := func(s Setting) {
			s.unit, s.Place = u, u.Fragments[0].Cell.Place(r.Draft.Offset(name.Pos()))
			settings = append(settings, s)
		}
		switch object := object.(type) {
		case *types.Var:
			if isChange := r.isChanged(c); !object.IsField() && globals.IsWatched(object, isChange) {
				add(Setting{Key: globals.NameOf(object), Variable: object, isChange: isChange})
			}
		case *types.Func:
			effect, first := r.Packages.Globals().Effect(object), r.firstConstant(c)
			key, setter := object.FullName(), c.Node().(ast.Expr)
			switch {
			case effect.Sets && !onlyAsks(key, first):
				add(Setting{Key: key, Setter: setter, isChange: true})
			case effect.Registers && first.Kind() == constant.String:
				add(Setting{Key: key + " " + constant.StringVal(first), Setter: setter, isChange: true})
			case effect.Registers:
				add(Setting{Key: key + " ", Setter: setter, isChange: true})
			}
			for _, v := range effect.Changes {
				add(Setting{Key: globals.NameOf(v), Variable: v, isChange: true})
			}
			for _, function := range effect.Unrepeatable {
				add(Setting{Key: function, isChange: true})
			}
			if effect.Undoes != "" {
				add(Setting{Key: effect.Undoes, undoes: true})
			}
		}
	}
	return settings
}

// firstConstant returns the first argument of a function that is called, which is unknown unless it is a constant.
func (r *Resolution) firstConstant(function inspector.Cursor) constant.Value {
	if call, ok := function.Parent().Node().(*ast.CallExpr); ok && call.Fun == function.Node() && len(call.Args) > 0 {
		if value := r.Draft.Info.Types[call.Args[0]].Value; value != nil {
			return value
		}
	}
	return constant.MakeUnknown()
}

func onlyAsks(setter string, argument constant.Value) bool {
	if argument.Kind() != constant.Int {
		return false
	}
	sign := constant.Sign(argument)
	return setter == "runtime.GOMAXPROCS" && sign <= 0 || setter == "runtime/debug.SetMemoryLimit" && sign < 0
}

// isChanged reports whether a variable or a part of it is assigned to, has its address taken, or has a method called that returns nothing.
func (r *Resolution) isChanged(variable inspector.Cursor) bool {
	for c := variable; ; c = c.Parent() {
		switch kind, _ := c.ParentEdge(); kind {
		case edge.SelectorExpr_X, edge.IndexExpr_X, edge.StarExpr_X, edge.ParenExpr_X, edge.TypeAssertExpr_X:
		case edge.CallExpr_Fun:
			return r.Draft.Info.Types[c.Parent().Node().(ast.Expr)].IsVoid()
		case edge.UnaryExpr_X:
			return c.Parent().Node().(*ast.UnaryExpr).Op == token.AND
		default:
			return slices.Contains([]edge.Kind{edge.AssignStmt_Lhs, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value}, kind)
		}
	}
}

// Remakes reports whether the program may itself make a setting that an earlier cell has lost.
func (r *Resolution) Remakes(name string) bool {
	return slices.Contains(r.Replaced, name) || slices.ContainsFunc(r.Settings, func(s Setting) bool {
		if s.Variable != nil {
			return s.isChange && s.Variable.Pkg().Path() == "os" && manifest.SettingPrefix+s.Key == name
		}
		return manifest.SettingPrefix+s.Key == name
	})
}
