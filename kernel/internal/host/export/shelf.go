package export

import (
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// A shelf holds the part of the state that has no bearing on the cell being read.
// Resolving a cell checks all the code in its state, so with the whole of it each cell would cost as much as the notebook.
type shelf struct {
	decls   map[string]*state.Decl
	vars    map[string]state.Var
	users   map[string]map[string]bool // the declarations that mention each name
	methods map[string]map[string]bool // by type
}

func newShelf() shelf {
	return shelf{map[string]*state.Decl{}, map[string]state.Var{}, map[string]map[string]bool{}, map[string]map[string]bool{}}
}

// store moves out of a state all that matters only to a cell that comes to it.
func (sh shelf) store(s state.State) {
	note := func(index map[string]map[string]bool, name, key string) {
		if index[name] == nil {
			index[name] = map[string]bool{}
		}
		index[name][key] = true
	}
	for key, d := range s.Decls {
		refs := refsOf(d.Decl)
		hasDirective := strings.Contains(d.Parts[0].Cell.Text, generated.LessonDirective)
		if d.IsInit() || hasDirective || slices.ContainsFunc(refs, func(ref cell.Ref) bool { return hasNamesakes(ref.Name) }) {
			continue
		}
		for _, ref := range refs {
			note(sh.users, ref.Name, key)
		}
		note(sh.methods, d.Receiver, key)
		sh.decls[key] = d
		delete(s.Decls, key)
	}
	for name, v := range s.Vars {
		if v.Decl == nil && !slices.ContainsFunc(v.Sources, func(path string) bool { return hasNamesakes(catalog.AssumedName(path)) }) {
			sh.vars[name] = v
			delete(s.Vars, name)
		}
	}
}

// hasNamesakes holds for a name such as rand, whose package is chosen by all that the notebook does with it.
func hasNamesakes(name string) bool { return len(catalog.Lookup(name)) > 1 }

// fetch moves back what a cell declares again, the users of that, and all that those, the cell and the state can come to.
func (sh shelf) fetch(s state.State, code *cell.Code) {
	var queue []string
	use := func(refs []cell.Ref) {
		for _, ref := range refs {
			queue = append(queue, ref.Name)
		}
	}
	declare := func(names []cell.Ref) {
		use(names)
		for _, name := range names {
			queue = slices.AppendSeq(queue, maps.Keys(sh.users[name.Name]))
		}
	}
	for _, d := range code.Decls {
		declare(d.Names)
		use(refsOf(d))
	}
	for _, statement := range code.Statements {
		declare(statement.Defines)
		use(statement.Refs)
	}
	if code.Main != nil {
		use(code.Main.Refs)
	}
	queue = slices.AppendSeq(slices.AppendSeq(queue, maps.Keys(s.Decls)), maps.Keys(s.Vars))

	for seen := map[string]bool{"": true}; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if seen[name] {
			continue
		}
		seen[name] = true
		move(name, sh.decls, s.Decls)
		move(name, sh.vars, s.Vars)
		for _, d := range []*state.Decl{s.Decls[name], s.Vars[name].Decl} {
			if d != nil {
				use(append(refsOf(d.Decl), d.Names...))
			}
		}
		for _, n := range typename.Names(s.Vars[name].Type) {
			queue = append(queue, n.Name)
		}
		queue = slices.AppendSeq(queue, maps.Keys(sh.methods[name]))
	}
}

// fetchAll is for a cell of tests, which may run any of them.
func (sh shelf) fetchAll(s state.State) {
	maps.Copy(s.Decls, sh.decls)
	maps.Copy(s.Vars, sh.vars)
	clear(sh.decls)
	clear(sh.vars)
}

func move[V any](name string, from, to map[string]V) {
	if value, ok := from[name]; ok {
		to[name] = value
		delete(from, name)
	}
}

func refsOf(d *cell.Decl) []cell.Ref {
	refs := []cell.Ref{{Name: d.Receiver}}
	for _, part := range d.Parts {
		refs = append(refs, part.Refs...)
	}
	return refs
}
