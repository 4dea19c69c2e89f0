// Package program makes a Go program of a cell and of what earlier cells have left:
// their imports, their declarations and their kept values.
package program

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/base/cell"
)

// State is what a notebook remembers. No method changes one: each returns
// another, so that a failed cell changes nothing. The zero State is empty.
type State struct {
	imports map[string]cell.Import // by importKey
	decls   map[string]*decl       // by each of their keys
	values  map[string]value
}

type decl struct {
	*cell.Decl
	// kept holds the offsets of the names that meant kept values when it was declared.
	kept map[int]bool
}

// keys returns the names under which a declaration is remembered. One that declares only blanks goes by its text.
func (d *decl) keys() (keys []string) {
	for _, name := range d.Names {
		if name.Name != "_" {
			keys = append(keys, name.Name)
		}
	}
	if len(keys) > 0 {
		return keys
	}
	key := "_"
	for _, part := range d.Parts {
		key += " " + part.Slice(part.Start, part.End)
	}
	return []string{key}
}

func (d *decl) is(function string) bool { return d.Kind == token.FUNC && d.Names[0].Name == function }

func (s State) clone() State {
	next := State{map[string]cell.Import{}, map[string]*decl{}, map[string]value{}}
	maps.Copy(next.imports, s.imports)
	maps.Copy(next.decls, s.decls)
	maps.Copy(next.values, s.values)
	return next
}

// with adds a cell's imports and declarations, and returns the latter.
func (s State) with(code *cell.Code) (next State, added []*decl) {
	next = s.clone()
	for _, imp := range code.Imports {
		next.imports[importKey(imp)] = imp
	}
	for _, parsed := range code.Decls {
		if len(parsed.Names) == 0 {
			continue
		}
		d := &decl{parsed, map[int]bool{}}
		added = append(added, d)
		for _, key := range d.keys() {
			next.forgetDecl(key, d.Kind == token.TYPE)
			delete(next.values, key)
		}
		for _, key := range d.keys() {
			next.decls[key] = d
		}
	}
	return next, added
}

// forgetDecl forgets a name, with those that cannot stand without it.
// The rest of a block of constants can; the rest of var a, b = f() cannot.
func (s State) forgetDecl(key string, keepMethods bool) {
	old := s.decls[key]
	if old == nil {
		return
	}
	maps.DeleteFunc(s.decls, func(other string, d *decl) bool {
		return other == key || d == old && old.Kind != token.CONST || d.Receiver == key && !keepMethods
	})
}

// sortedDecls returns each declaration once, in the order in which GoNB runs initialisers.
func (s State) sortedDecls() (decls []*decl) {
	seen := map[*decl]bool{}
	for _, key := range slices.Sorted(maps.Keys(s.decls)) {
		if d := s.decls[key]; !seen[d] {
			seen[d], decls = true, append(decls, d)
		}
	}
	return decls
}

// Remove forgets a name, and says what it was. A method is named Type.Method or Type~Method.
func (s State) Remove(name string) (next State, notes []string) {
	next, name = s.clone(), strings.Replace(name, "~", ".", 1)
	removed := func(kind string) { notes = append(notes, "Removed "+kind+" "+name) }
	if _, ok := s.values[name]; ok {
		delete(next.values, name)
		removed("value")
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
	return next, append(notes, next.loseRedefined()...)
}

// Names returns the names that a cell can use, in order.
func (s State) Names() []string {
	names := slices.Concat(slices.Collect(maps.Keys(s.imports)), slices.Collect(maps.Keys(s.decls)), slices.Collect(maps.Keys(s.values)))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !token.IsIdentifier(name) })
}

// String lists all that is remembered, for %ls.
func (s State) String() string {
	sections := map[string][]string{}
	for _, imp := range s.imports {
		sections["Imports"] = append(sections["Imports"], strings.TrimSpace(fmt.Sprintf("%s %q", imp.Alias, imp.Path)))
	}
	titles := map[token.Token]string{token.CONST: "Constants", token.TYPE: "Types", token.VAR: "Variables", token.FUNC: "Functions"}
	for key, d := range s.decls {
		name, _, _ := strings.Cut(key, " ")
		sections[titles[d.Kind]] = append(sections[titles[d.Kind]], name)
	}
	for name, v := range s.values {
		if v.Lost == "" {
			sections["Kept values"] = append(sections["Kept values"], name+" "+shortSpelling(v.typ))
		} else {
			sections["Lost values"] = append(sections["Lost values"], name+": "+v.Lost)
		}
	}
	var text strings.Builder
	for _, title := range []string{"Imports", "Constants", "Types", "Variables", "Functions", "Kept values", "Lost values"} {
		if lines := sections[title]; len(lines) > 0 {
			slices.Sort(lines)
			fmt.Fprintf(&text, "%s\n  %s\n", title, strings.Join(lines, "\n  "))
		}
	}
	return cmp.Or(text.String(), "Nothing is remembered yet.\n")
}
