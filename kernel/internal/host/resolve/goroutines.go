package resolve

// This file works out what the goroutines that a cell leaves running could have changed. Like Reach, it errs by holding too much.

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
)

// ChangedFrom returns the variables that a goroutine or timer from one of manifest.Leaks' places may change, though not
// those that only share memory with them. They are what the steps that may have started it can change. It also returns the line to blame.
func (r *Resolution) ChangedFrom(place string) (names map[string]bool, line string) {
	names = map[string]bool{}
	for _, u := range r.Units {
		isCalled := u.Func != "" || u.Decl != nil && u.Decl.Kind != token.VAR && !u.Decl.IsInit() && u.Decl.Name() != "main"
		if isCalled && !r.Test && r.Exec == "" || !r.Reached.Units[u] {
			continue
		}
		code, starts := r.codeOf(u), r.sendsReference(u)
		for inner := range code {
			if at := r.lineIn(inner, place); at != "" {
				starts, line = true, at
			}
		}
		if !starts {
			continue
		}
		onlyChannels := u.Step > 0 && r.sharesOnlyChannels(code, place)
		maps.DeleteFunc(code, func(other *Unit, _ bool) bool { return other.Step > 0 && other != u })
		maps.Copy(names, r.mayChange(code, r.sparesData(onlyChannels)))
		for _, d := range r.Definitions {
			if d.Unit == u && holdsReference(d.Type) && (!onlyChannels || !isData(d.Type)) {
				names[d.Name] = true
			}
		}
	}
	if line == "" {
		return nil, ""
	}
	// What a variable shares when the cell ends says nothing of what it referred to before.
	for _, u := range slices.Backward(r.Steps) {
		isRepointed := func(name string) bool { return names[name] && r.repoints(name) }
		if slices.ContainsFunc(u.Uses, func(use Use) bool { return isRepointed(use.Name) }) ||
			slices.ContainsFunc(u.Declares, func(name cell.Ref) bool { return isRepointed(name.Name) }) {
			maps.Copy(names, r.mayChange(map[*Unit]bool{u: true}, r.sparesData(false)))
		}
	}
	return names, line
}

// repoints reports whether a step assigns a reference, other than a channel, to a variable or to a part of it.
func (r *Resolution) repoints(name string) bool {
	for u, use := range UsesIn(r.Steps) {
		if c, found := r.Draft.idents[site{u, use.Offset}]; found && use.IsVariable() && use.Name == name {
			a := r.Draft.AccessAt(c)
			if t := r.Draft.Info.TypeOf(a.Part.Node().(ast.Expr)); a.Assigns && t != nil && holdsReference(t) {
				if _, isChannel := t.Underlying().(*types.Chan); !isChannel {
					return true
				}
			}
		}
	}
	return false
}

// sparesData passes over the uses of data outside a step's go statements: all of them, or those that keep it to itself.
func (r *Resolution) sparesData(all bool) func(*Unit, inspector.Cursor) bool {
	return func(u *Unit, name inspector.Cursor) bool {
		isOutsideGo := u.Step > 0 && len(slices.Collect(name.Enclosing((*ast.GoStmt)(nil)))) == 0
		return isOutsideGo && isData(r.Draft.Info.TypeOf(name.Node().(ast.Expr))) && (all || r.isKeptToItself(name))
	}
}

// codeOf is Reach, but that it goes on to the steps that made the functions, and the values with methods, that a step uses.
func (r *Resolution) codeOf(u *Unit) map[*Unit]bool {
	code := r.Reach(u).Units
	for _, use := range u.Uses {
		for _, d := range r.Definitions {
			isEarlierStep := use.Binding == Local && d.Name == use.Name && 0 < d.Unit.Step && d.Unit.Step < u.Step
			if isEarlierStep && !code[d.Unit] && r.mayHoldCode(d.Type) {
				maps.Copy(code, r.codeOf(d.Unit))
			}
		}
	}
	return code
}

func (r *Resolution) mayHoldCode(t types.Type) bool {
	for seen := map[types.Type]bool{}; !seen[t]; { // a library may have a type Tree map[string]Tree
		if r.ownTypeName(t) != "" {
			return true
		}
		seen[t] = true
		switch inner := t.Underlying().(type) {
		case *types.Signature, *types.Interface:
			return true
		case *types.Slice:
			t = inner.Elem()
		case *types.Map:
			t = inner.Elem()
		}
	}
	return false
}

// sharesOnlyChannels reports whether a place is a go statement's, and none in the code is given a way to its caller's data.
func (r *Resolution) sharesOnlyChannels(code map[*Unit]bool, place string) (found bool) {
	for u := range code {
		for c := range u.Nodes((*ast.GoStmt)(nil)) {
			found = found || len(u.Fragments) > 0 && u.Fragments[0].Cell.Place(r.Draft.Offset(c.Node().Pos())) == place
			for name := range c.Preorder((*ast.Ident)(nil)) {
				v, ok := r.Draft.Info.Uses[name.Node().(*ast.Ident)].(*types.Var)
				if !ok || v.IsField() || v.Pkg() != r.Draft.Pkg || c.Node().Pos() < v.Pos() && v.Pos() < c.Node().End() {
					continue
				}
				t := v.Type()
				if channel, ok := t.Underlying().(*types.Chan); ok {
					t = channel.Elem()
				}
				if holdsReference(t) && t.String() != "*sync.WaitGroup" {
					return false
				}
			}
		}
	}
	return found
}

// sendsReference reports whether a unit may hand memory to a goroutine that runs already.
func (r *Resolution) sendsReference(u *Unit) bool {
	for c := range u.Nodes((*ast.SendStmt)(nil)) {
		if holdsReference(r.Draft.Info.TypeOf(c.Node().(*ast.SendStmt).Value)) {
			return true
		}
	}
	return false
}

// lineIn returns the line of a unit that a place stands for, or "". For a library's goroutine, that is a use of the library's function.
func (r *Resolution) lineIn(u *Unit, place string) string {
	creator, isLibrarys := strings.CutPrefix(place, manifest.StartedBy)
	file, number, _ := strings.Cut(place, ":")
	line, _ := strconv.Atoi(number) // 0 for a library's
	for _, f := range u.Fragments {
		if f.Cell.File == file && f.Cell.Position(f.Start).Line <= line && line <= f.Cell.Position(f.End).Line {
			return place
		}
	}
	for c := range u.Nodes((*ast.Ident)(nil)) {
		f, ok := r.Draft.Info.Uses[c.Node().(*ast.Ident)].(*types.Func)
		if isLibrarys && ok && f.Pkg() != nil && len(u.Fragments) > 0 && strings.HasPrefix(creator, path.Base(f.Pkg().Path())+".") {
			return u.Fragments[0].Cell.Place(r.Draft.Offset(c.Node().Pos()))
		}
	}
	return ""
}

// isKeptToItself reports whether a step's use of some data neither hands out a way to it, nor gives it other memory.
func (r *Resolution) isKeptToItself(name inspector.Cursor) bool {
	a, info := r.Draft.AccessAt(name), r.Draft.Info
	if a.Points || len(slices.Collect(name.Enclosing((*ast.FuncLit)(nil)))) > 0 {
		return false
	}
	kind, index := a.Part.ParentEdge()
	if !holdsReference(info.TypeOf(a.Part.Node().(ast.Expr))) || kind == edge.RangeStmt_X {
		return true
	}
	call, isArgument := a.Part.Parent().Node().(*ast.CallExpr)
	if isArgument && info.Types[call.Fun].IsBuiltin() && types.ExprString(call.Fun) != "append" {
		return true
	}
	if kind == edge.CallExpr_Args {
		a.Part = a.Part.Parent()
		_, index = a.Part.ParentEdge()
	}
	assignment, ok := a.Part.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assignment.Lhs) != len(assignment.Rhs) {
		return false
	}
	own := name.Node().(*ast.Ident).Name
	return types.ExprString(assignment.Lhs[index]) == own && strings.HasPrefix(types.ExprString(assignment.Rhs[index]), "append("+own+",")
}

// MayChange returns the variables that the program may change, by their names.
func (r *Resolution) MayChange() map[string]bool { return r.mayChange(r.Reached.Units, nil) }

// mayChange leaves out a variable that the code only reads and that refers to nothing, and any uses that it is told to spare.
func (r *Resolution) mayChange(code map[*Unit]bool, spares func(*Unit, inspector.Cursor) bool) map[string]bool {
	names := map[string]bool{}
	for u := range code {
		for _, use := range u.Assigns {
			names[use.Name] = true
		}
		for _, use := range u.Uses {
			c, found := r.Draft.idents[site{u, use.Offset}]
			if !use.IsVariable() || !found || spares != nil && spares(u, c) {
				continue
			}
			if holdsReference(r.Draft.Info.TypeOf(c.Node().(ast.Expr))) || r.Draft.AccessAt(c).Changes() {
				names[use.Name] = true
			}
		}
	}
	return names
}

// isData holds for plain values, and for slices and maps of them.
func isData(t types.Type) bool {
	if t == nil {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return !holdsReference(t.Elem())
	case *types.Map:
		return !holdsReference(t.Key()) && !holdsReference(t.Elem())
	}
	return !holdsReference(t)
}

// holdsReference counts an array, which a slice of it would refer to, but not an error, which is not changed once made.
func holdsReference(t types.Type) bool {
	if t == nil {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Interface:
		return t != types.Universe.Lookup("error").Type().Underlying()
	case *types.Basic:
		return t.Kind() == types.UnsafePointer
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return holdsReference(f.Type()) })
	}
	return true
}
