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
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// A Setting is a place in users' code that may change a package's state.
type Setting struct {
	Key      string      // as in its manifest name. It ends in a space if the first argument is to follow, and is not constant.
	Setter   ast.Expr    // the function whose calls are recorded, if any
	Variable *types.Var  // to compare before and after, if any
	Getter   *types.Func // or whose result to compare. With none of the three, no later program can make the change.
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

// findModules goes by the packages that the code names, and by those that its values come from.
func (r *Resolution) findModules() {
	if r.IsGoNBs() {
		return
	}
	var paths []string
	for _, imp := range r.Imports {
		if imp.Alias == "_" || imp.Alias == "." {
			paths = append(paths, imp.Path)
		}
	}
	for u, use := range UsesIn(r.Units) {
		if use.Binding == Package && r.Reached.Units[u] {
			paths = append(paths, use.Path)
		}
	}
	for _, v := range r.Restorable() {
		if v.Order > 0 { // a setting runs no code
			continue
		}
		names := typename.Names(slices.Concat(v.Types, v.Shared)...)
		for _, n := range names {
			paths = append(paths, n.Path)
		}
		isHidden := func(n typename.Name) bool { return !catalog.Importable(n.Path) }
		isLibrarys := func(f string) bool {
			return !strings.HasPrefix(f, manifest.LiteralPrefix) && !strings.Contains(f, "main.")
		}
		if slices.ContainsFunc(names, isHidden) || slices.ContainsFunc(v.Functions, isLibrarys) {
			paths = append(paths, v.Sources...)
		}
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if path == typename.Main || path == "C" || !catalog.Importable(path) || !r.Draft.linked[path] && r.Packages.Load(path) != nil {
			continue // a value that needs it fails when it is used
		}
		if r.Packages.Globals().IsModule(path) {
			r.ModuleRoots = append(r.ModuleRoots, path)
		}
	}
	r.Modules = r.Packages.Globals().Modules(r.ModuleRoots...)
}

// LoneInits returns the cell's init functions, if it runs nothing else and they use no variable.
func (r *Resolution) LoneInits() (inits []*state.Decl) {
	for _, u := range r.Units {
		switch {
		case !u.Own || !r.Reached.Units[u]:
		case r.Kind != Declarations || u.Decl.Kind == token.VAR || len(r.ownVars(r.Reach(u))) > 0:
			return nil
		case u.Decl.IsInit():
			inits = append(inits, u.Decl)
		}
	}
	return inits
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
		isLinked := r.Draft.linked[subject.Path] || slices.Contains(r.Modules, subject.Path)
		if isLinked || mayBeHeld || slices.Contains([]string{"os", "runtime", "syscall", "time"}, root) {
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
			effect, first := r.Packages.Globals().Effect(object, r.Modules), r.firstConstant(c)
			key, setter := object.FullName(), c.Node().(ast.Expr)
			switch {
			case effect.Gets:
				add(Setting{Key: key, Getter: object})
			case effect.Sets && !onlyAsks(key, first):
				add(Setting{Key: key, Setter: setter, isChange: true})
			case effect.Registers && first.Kind() == constant.String:
				add(Setting{Key: key + " " + constant.StringVal(first), Setter: setter, isChange: true})
			case effect.Registers:
				add(Setting{Key: key + " ", Setter: setter, isChange: true})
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

// isChanged also counts a call of a method that returns nothing, which would otherwise be of no use.
func (r *Resolution) isChanged(variable inspector.Cursor) bool {
	a := r.Draft.AccessAt(variable)
	call, _ := a.Part.Parent().Parent().Node().(*ast.CallExpr)
	return a.Changes() || call != nil && call.Fun == a.Part.Parent().Node() && r.Draft.Info.Types[call].IsVoid()
}

// Remakes reports whether the program may itself make a setting that an earlier cell has lost.
func (r *Resolution) Remakes(name string) bool {
	return slices.Contains(r.Replaced, name) || slices.ContainsFunc(r.Settings, func(s Setting) bool {
		isCompared := s.Variable != nil || s.Getter != nil
		return manifest.SettingPrefix+s.Key == name && (!isCompared || s.isChange && strings.HasPrefix(s.Key, "os."))
	})
}
