// Package state holds what a notebook remembers between cells: imports, declarations and variables.
package state

import (
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/typename"
)

// A State is never changed once a session holds it. A cell works on a Clone, so that a failure has nothing to undo.
// The zero State is empty.
type State struct {
	Imports  map[string]cell.Import // by the name under which each replaces an earlier one
	Decls    map[string]*Decl       // by each of their Keys. A var is here only if it declares blanks alone.
	Vars     map[string]Var         // and settings. No name is also in Decls, but for a Var that a statement declared later.
	Literals map[string]*Literal    // those that saved values hold, by name
	Broken   map[*Decl]string       // what is set aside, and why it did not compile

	Declared      int  // how many declarations there have been
	HasStatements bool // some cell has had any, so the notebook is not wholly in GoNB's language
	HadMain       bool // the last cell declared main
}

// Clone returns a State whose maps may be written.
func (s State) Clone() State {
	s.Imports, s.Decls, s.Vars = clone(s.Imports), clone(s.Decls), clone(s.Vars)
	return s
}

// clone is maps.Clone, but that it never returns nil.
func clone[K comparable, V any](m map[K]V) map[K]V { return maps.Collect(maps.All(m)) }

// With adds a cell's imports and declarations, and returns the latter. Its statements have yet to declare anything.
func (s State) With(code *cell.Code) (next State, added []*Decl) {
	next = s.Clone()
	for _, imp := range code.Imports {
		next.Imports[importKey(imp)] = imp
	}
	for _, parsed := range code.Decls {
		if len(parsed.Names) == 0 || parsed.InPlace {
			continue
		}
		next.Declared++
		d := &Decl{Decl: parsed, Order: next.Declared}
		added = append(added, d)
		for _, key := range d.Keys() {
			next.forgetDecl(key, d.Kind == token.TYPE)
			next.forgetVar(key)
		}
		for _, key := range d.Keys() {
			if d.IsVars() {
				next.Vars[key] = Var{Decl: d, Origin: OriginOf(d.Parts[0].Fragment), Transient: true}
			} else {
				next.Decls[key] = d
			}
		}
	}
	next.loseRedefined()
	return next, added
}

func importKey(imp cell.Import) string {
	switch imp.Alias {
	case "":
		return catalog.AssumedName(imp.Path)
	case "_", ".":
		return imp.Alias + " " + imp.Path
	}
	return imp.Alias
}

// forgetDecl forgets a name, and perhaps its methods. The rest of a block of constants stays.
func (s State) forgetDecl(key string, keepMethods bool) {
	if s.Decls[key] != nil {
		maps.DeleteFunc(s.Decls, func(other string, d *Decl) bool { return other == key || d.Receiver == key && !keepMethods })
	}
}

// forgetVar forgets a name. In GoNB's language the rest of var a, b = f() goes with it.
func (s State) forgetVar(name string) {
	if d := s.Vars[name].Decl; d != nil && !s.HasStatements {
		maps.DeleteFunc(s.Vars, func(_ string, v Var) bool { return v.Decl == d })
	}
	delete(s.Vars, name)
}

// AllDecls returns each declaration once, those of Vars too. They come by name, the order in which GoNB runs initialisers.
func (s State) AllDecls() (decls []*Decl) {
	seen := map[*Decl]bool{nil: true}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(s.Decls)), maps.Keys(s.Vars))
	slices.Sort(keys)
	for _, key := range keys {
		for _, d := range []*Decl{s.Decls[key], s.Vars[key].Decl} {
			if !seen[d] {
				seen[d] = true
				decls = append(decls, d)
			}
		}
	}
	return decls
}

// Remove forgets a name, and says what it was. A method is named Type.Method or Type~Method.
func (s State) Remove(name string) (next State, notes []string) {
	next, name = s.Clone(), strings.Replace(name, "~", ".", 1)
	removed := func(kind string) { notes = append(notes, "Removed "+kind+" "+name) }
	if v, ok := s.Vars[name]; ok {
		next.forgetVar(name)
		if v.Decl != nil {
			removed("var")
		} else {
			removed("value")
		}
	}
	for key := range s.Vars {
		if subject, ok := Subject(key); ok && (subject.String() == name || typename.Short(subject.String()) == name) {
			delete(next.Vars, key)
			removed("the change to")
		}
	}
	notes = slices.Compact(notes)
	for key, d := range s.Decls {
		if nameInKey(key) == name {
			next.forgetDecl(key, false)
			removed(d.Kind.String())
		}
	}
	for key, imp := range s.Imports {
		if key == name || imp.Path == name {
			delete(next.Imports, key)
			removed("import")
		}
	}
	next.loseRedefined()
	return next, append(notes, next.LossNotes(s)...)
}

// Manifest says where the saved values are.
func (s State) Manifest() manifest.Manifest {
	entries := manifest.Manifest{}
	for name, v := range s.Vars {
		entries[name] = v.Entry
	}
	return entries
}

// Cells returns the cells whose code is remembered, by File.
func (s State) Cells() map[string]*cell.Cell {
	cells := map[string]*cell.Cell{}
	for _, l := range s.Literals {
		cells[l.Cell.File] = l.Cell
	}
	for _, imp := range s.Imports {
		cells[imp.Cell.File] = imp.Cell
	}
	for _, d := range s.AllDecls() {
		cells[d.Parts[0].Cell.File] = d.Parts[0].Cell
	}
	return cells
}

// ImportOf finds the import line of a path, in a cell's code or else in an earlier cell.
func (s State) ImportOf(code *cell.Code, path string) (cell.Import, bool) {
	all := slices.Concat(code.Imports, slices.Collect(maps.Values(s.Imports)))
	i := slices.IndexFunc(all, func(imp cell.Import) bool { return imp.Path == path })
	if i < 0 {
		return cell.Import{}, false
	}
	return all[i], true
}
