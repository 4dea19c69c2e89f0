package export

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/number"
)

// A plan is a book's code as one program.
type plan struct {
	*book
	load  loader
	notes notes

	decls     []*piece          // those that are written
	declared  map[string]*piece // the last declaration of each name
	pieces    []*piece          // decls and steps, cell by cell
	variables []*variable
	homes     map[*variable]*home
	prologues map[*section]prologue
	names     naming
}

// A home is where a variable lives.
type home struct {
	name    string
	global  bool      // it is declared outside main
	same    *variable // an earlier one that it is merged with, or nil
	read    bool
	written bool // after its declaration
	held    bool // another variable may point to it, or have captured it
}

func newPlan(b *book, load loader) *plan {
	p := &plan{book: b, load: load, notes: slices.Clone(b.notes), homes: map[*variable]*home{}, prologues: map[*section]prologue{}}
	p.chooseDecls()
	for _, s := range b.cells {
		if s.leftOut != "" {
			p.notes.add(s.number, "%s", s.leftOut)
		}
		for _, d := range s.decls {
			if slices.Contains(p.decls, d) {
				p.pieces = append(p.pieces, d)
			}
		}
		p.pieces = append(p.pieces, s.steps...)
		for _, step := range s.steps {
			p.variables = append(p.variables, step.declares...)
		}
	}
	for _, v := range b.everyVariable {
		p.homes[v] = &home{}
	}
	for _, each := range p.pieces {
		p.followVariables(each)
	}
	p.noteMerged()
	p.planPrologues()
	p.nameVariables()
	return p
}

func (p *plan) isEmpty() bool {
	return len(p.pieces) == 0 && !slices.ContainsFunc(p.cells, func(s *section) bool { return len(s.commands) > 0 })
}

// chooseDecls keeps the last declaration of each name.
func (p *plan) chooseDecls() {
	p.declared = map[string]*piece{}
	var all []*piece
	cells := map[string][]string{}
	for _, s := range p.cells {
		for _, d := range s.decls {
			all = append(all, d)
			for _, key := range d.decl.Keys() {
				p.declared[key], cells[key] = d, append(cells[key], strconv.Itoa(s.number))
			}
		}
	}
	for _, d := range all {
		if d.leftOut != "" {
			p.notes.add(d.cell.number, "%s", d.leftOut)
			maps.DeleteFunc(p.declared, func(_ string, last *piece) bool { return last == d })
		}
		if slices.ContainsFunc(d.decl.Keys(), func(key string) bool { return p.declared[key] == d }) {
			p.decls = append(p.decls, d)
		}
		for _, name := range d.decl.Declares() {
			if p.declared[name] == d && len(cells[name]) > 1 {
				const text = "%s is declared more than once, in cells %s. The last wins, also for the code above it."
				p.notes.add(d.cell.number, text, name, number.List(cells[name]))
			}
		}
	}
}

// isWrapped reports whether a cell's steps run in a function literal, where defer and return end with it.
func (s *section) isWrapped() bool {
	return slices.ContainsFunc(s.steps, func(p *piece) bool { return p.kind == statement && p.needsFunc })
}

// followVariables marks what a piece does with the cells' variables.
func (p *plan) followVariables(user *piece) {
	if user.uses("os", "Exit") {
		p.notes.add(user.cell.number, "The os.Exit in cell %d ends the whole program, and not only its cell.", user.cell.number)
	}
	for _, offset := range slices.Sorted(maps.Keys(user.names)) {
		n := user.names[offset]
		if n.variable == nil {
			continue
		}
		h, by := p.homes[n.variable], n.variable.by
		h.read, h.written = h.read || n.reads, h.written || n.writes && by != user
		h.held = h.held || n.holds && user.storesBesides(n.variable)
		if user.kind == declaration || n.late && n.variable.replaced {
			p.shareWithFunctions(n)
		} else if by.cell != user.cell && by.cell.isWrapped() {
			h.global = true
		}
	}
}

// shareWithFunctions makes a variable global. A function sees whichever variable has the name when it runs,
// so all of that name and type become one.
func (p *plan) shareWithFunctions(n name) {
	seen, first := n.variable, (*variable)(nil)
	for _, v := range p.variables {
		switch number := v.by.cell.number; {
		case v.declared != seen.declared:
		case v.typ == seen.typ:
			h := p.homes[v]
			h.global, h.same, h.written = true, first, h.written || n.writes
			first = cmp.Or(first, v)
		case number > seen.by.cell.number:
			const text = "Cell %d declares %s again with another type. Functions from before it keep the earlier one."
			p.notes.add(number, text, number, v.declared)
		}
	}
}

// noteMerged tells of variables that become one, where a pointer or a closure could tell them apart.
func (p *plan) noteMerged() {
	held := map[*variable]bool{} // by the first of those that are merged
	for _, v := range p.variables {
		first := cmp.Or(p.homes[v].same, v)
		if number := v.by.cell.number; held[first] {
			const text = "Cell %d declares %s again. Here both are one variable, also to a pointer or a closure from before."
			p.notes.add(number, text, number, v.declared)
		}
		held[first] = held[first] || p.homes[v].held
	}
}

// naming holds the names at the top of the program.
type naming struct {
	spelled  map[string]bool // anywhere in the notebook, which a made-up name must avoid
	taken    map[string]bool
	packages map[packageName]string
	shell    string // of the function that runs commands
	setUp    string // of func init, which cannot be called
}

// claim returns a name that nothing else at the top has: the wanted one, or else it with a number.
func (n *naming) claim(wanted string) string {
	name := wanted
	for i := 2; n.taken[name] || name != wanted && n.spelled[name]; i++ {
		if name = fmt.Sprint(wanted, i); strings.TrimRight(wanted, "0123456789") != wanted {
			name = fmt.Sprint(wanted, "_", i)
		}
	}
	n.taken[name] = true
	return name
}

// invent is claim for a name that must not be hidden inside any of the user's functions.
func (n *naming) invent(wanted string) string {
	for n.spelled[wanted] {
		wanted += "_"
	}
	return n.claim(wanted)
}

// nameVariables also names those of code that is left out, so that a use of one cannot come to mean something else.
func (p *plan) nameVariables() {
	p.names = naming{spelled: p.spelled, taken: map[string]bool{"main": true, "init": true}, packages: map[packageName]string{}}
	for key := range p.declared {
		p.names.taken[key] = true
	}
	for _, each := range p.pieces {
		for _, n := range each.names {
			p.names.taken[n.Name] = p.names.taken[n.Name] || n.builtin || n.pkg.name == "."
		}
	}
	p.names.shell, p.names.setUp = p.names.invent("shell"), p.names.invent("setUp")
	p.write() // a package has first claim to its name, and only writing shows which are needed
	for _, v := range slices.Concat(p.variables, p.everyVariable) {
		switch h := p.homes[v]; {
		case h.name != "":
		case h.same != nil:
			h.name = p.homes[h.same].name
		case h.global && types.Universe.Lookup(v.declared) != nil:
			h.name = p.names.claim(v.declared + "2") // the types that are written for it may mean the builtin
		default:
			h.name = p.names.claim(v.declared)
		}
	}
}
