// Package program makes a Go program of a cell and of what earlier cells have left:
// their imports, their declarations and their variables.
//
// There is one kind of variable, whether var or := declared it. A program has it in one of two ways:
//
//   - Saved. Each use of x becomes (*_pbEarlier_x.Get()), which reads the value when it is first needed.
//   - Anew. The program declares it as the user wrote it. That takes a var, which is the variable's recipe.
//
// A variable starts anew if it has no saved value: it is new, or holds what cannot be kept. It also does
// in a cell of GoNB's kind, until a statement has used it. plan.go decides, and commit.go records the outcome.
//
// What the text alone cannot tell, such as the type of a := or whether an older function still compiles,
// is learnt by type-checking drafts of the program: see probe.go and learn.go.
// testdata/cell.golden shows a finished program.
package program

import (
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
)

// State is what a notebook remembers. No method changes one: each returns
// another, so that a failed cell changes nothing. The zero State is empty.
type State struct {
	imports      map[string]cell.Import // by importKey
	decls        map[string]*decl       // by each of their keys; a var is here only if it declares blanks alone
	variables    map[string]variable
	literals     map[string]*literal // those that saved values hold, by name
	aside        map[*decl]string    // what did not compile in the last program, and why
	toldSettings map[setting]bool
	setsUp       map[*decl]bool // the init functions that were seen to change a library's variable

	declared      int  // how many declarations there have been
	hasStatements bool // some cell has had any, so the notebook is not wholly in GoNB's language
	hadMain       bool // the last cell declared main
}

// A decl is a declaration, with what was learnt of it in its own cell. After that cell it never changes.
type decl struct {
	*cell.Decl
	order     int
	meanings  map[int]meaning // by the offset of each name that it uses
	unchecked bool            // it compiles although go/types objects, as when it uses a file in the build folder
	settings  []setting
}

// A variable is what the kernel knows of one. Only cells read its value.
type variable struct {
	manifest.Entry
	typ     string // spelled with whole paths; empty if no cell can name it
	recipe  *decl  // the var that can make it anew, or nil
	origin  origin
	shapes  map[string]string // of the notebook's types and constants that its value depends on
	sources []string          // the packages that may have made what it holds

	fresh    bool // no statement has used it, so it has GoNB's meaning
	toldAnew bool // a note has said that a change to it was lost for that reason
}

// An origin tells whether a variable is being declared once more by the same code.
type origin struct{ file, text string }

func (o origin) is(other origin) bool { return o.file == other.file || o.text == other.text }

func originOf(f cell.Fragment) origin { return origin{f.Cell.File, f.Slice(f.Start, f.End)} }

// names returns what a declaration declares, but for blanks.
func (d *decl) names() (names []string) {
	for _, name := range d.Names {
		if name.Name != "_" {
			names = append(names, name.Name)
		}
	}
	return names
}

// keys returns the names under which a declaration is remembered. One that declares only blanks goes by its text.
func (d *decl) keys() []string {
	if names := d.names(); len(names) > 0 {
		return names
	}
	key := "_"
	for _, part := range d.Parts {
		key += " " + part.Slice(part.Start, part.End)
	}
	return []string{key}
}

func (d *decl) is(function string) bool { return d.Kind == token.FUNC && d.Names[0].Name == function }

// isInit reports whether a declaration is there only to be run: an init function, or var _ = f().
func (d *decl) isInit() bool {
	if d.Kind == token.FUNC {
		return d.is("init") || d.Receiver == "" && strings.HasPrefix(d.Names[0].Name, "init_")
	}
	return d.Kind == token.VAR && len(d.names()) == 0
}

func (d *decl) isVariables() bool { return d.Kind == token.VAR && !d.isInit() }

func (d *decl) place() string { return d.Parts[0].Cell.Place(d.Names[0].Offset) }

func (s State) clone() State {
	next := s
	next.imports, next.decls, next.variables = map[string]cell.Import{}, map[string]*decl{}, map[string]variable{}
	maps.Copy(next.imports, s.imports)
	maps.Copy(next.decls, s.decls)
	maps.Copy(next.variables, s.variables)
	return next
}

// with adds a cell's imports and declarations, and returns the latter. Its statements have yet to declare anything.
func (s State) with(code *cell.Code) (next State, added []*decl) {
	next = s.clone()
	for _, imp := range code.Imports {
		next.imports[importKey(imp)] = imp
	}
	for _, parsed := range code.Decls {
		if len(parsed.Names) == 0 || parsed.InPlace {
			continue
		}
		next.declared++
		d := &decl{Decl: parsed, order: next.declared}
		added = append(added, d)
		for _, key := range d.keys() {
			next.forgetDecl(key, d.Kind == token.TYPE)
			next.forgetVariable(key)
		}
		for _, key := range d.keys() {
			if d.isVariables() {
				next.variables[key] = variable{recipe: d, origin: originOf(d.Parts[0].Fragment), fresh: true}
			} else {
				next.decls[key] = d
			}
		}
	}
	return next, added
}

// forgetDecl forgets a name, and perhaps its methods. The rest of a block of constants stays.
func (s State) forgetDecl(key string, keepMethods bool) {
	if s.decls[key] != nil {
		maps.DeleteFunc(s.decls, func(other string, d *decl) bool { return other == key || d.Receiver == key && !keepMethods })
	}
}

// forgetVariable forgets a name. In GoNB's language the rest of var a, b = f() goes with it.
func (s State) forgetVariable(name string) {
	recipe := s.variables[name].recipe
	maps.DeleteFunc(s.variables, func(other string, v variable) bool {
		return other == name || recipe != nil && v.recipe == recipe && !s.hasStatements
	})
}

// allDecls returns each declaration and recipe once, by name, which is the order in which GoNB runs initialisers.
func (s State) allDecls() (decls []*decl) {
	seen := map[*decl]bool{nil: true}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(s.decls)), maps.Keys(s.variables))
	slices.Sort(keys)
	for _, key := range keys {
		for _, d := range []*decl{s.decls[key], s.variables[key].recipe} {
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
	next, name = s.clone(), strings.Replace(name, "~", ".", 1)
	removed := func(kind string) { notes = append(notes, "Removed "+kind+" "+name) }
	if v, ok := s.variables[name]; ok {
		next.forgetVariable(name)
		if v.recipe != nil {
			removed("var")
		} else {
			removed("value")
		}
	}
	for key, d := range s.decls {
		if first, _, _ := strings.Cut(key, " "); first == name {
			next.forgetDecl(key, false)
			removed(d.Kind.String())
		}
	}
	for key, imp := range s.imports {
		if key == name || imp.Path == name {
			delete(next.imports, key)
			removed("import")
		}
	}
	next.loseRedefined()
	return next, append(notes, next.lossNotes(s, nil)...)
}

// Manifest says where the saved values are.
func (s State) Manifest() manifest.Manifest {
	entries := manifest.Manifest{}
	for name, v := range s.variables {
		entries[name] = v.Entry
	}
	return entries
}

// Cells returns the cells whose code is remembered, by File.
func (s State) Cells() map[string]*cell.Cell {
	cells := map[string]*cell.Cell{}
	for _, l := range s.literals {
		cells[l.Cell.File] = l.Cell
	}
	for _, imp := range s.imports {
		cells[imp.Cell.File] = imp.Cell
	}
	for _, d := range s.allDecls() {
		cells[d.Parts[0].Cell.File] = d.Parts[0].Cell
	}
	return cells
}

// ImportOf finds the import line of a path, in a cell's code or else in an earlier cell.
func (s State) ImportOf(code *cell.Code, path string) (cell.Import, bool) {
	all := slices.Concat(code.Imports, slices.Collect(maps.Values(s.imports)))
	i := slices.IndexFunc(all, func(imp cell.Import) bool { return imp.Path == path })
	if i < 0 {
		return cell.Import{}, false
	}
	return all[i], true
}
