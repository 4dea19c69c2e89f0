package program

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
)

// lessons are what probes have shown. Each starts as the guess that is nearly always right, so most cells need one probe.
type lessons struct {
	notFields   map[site]bool     // the keys in T{key: value} that do not name a field
	beneath     map[site]bool     // the names that mean the package, type or function that a variable hides
	packageAt   map[site]bool     // the names that mean the package that a function or type hides
	redeclaring map[int]bool      // the statements whose := cannot assign to the names that exist
	latestTypes map[string]string // of the variables that statements declare and functions use
	aside       map[piece]string  // earlier cells' code that does not compile, and why
}

func newLessons() lessons {
	return lessons{map[site]bool{}, map[site]bool{}, map[site]bool{}, map[int]bool{}, map[string]string{}, map[piece]string{}}
}

func (c *composer) isAside(p piece) bool { return c.aside[p] != "" }

// maxProbes is a guard. Lessons are not unlearnt, but types that depend on one another could go round.
const maxProbes = 200

// learn probes until there is nothing more to learn. It takes one kind of lesson
// at a time, since an error that the first explains would mislead the later ones.
func (c *composer) learn() (*probe, error) {
	teachers := []func(*probe) bool{c.learnFields, c.learnBeneath, c.learnTypes, c.learnRedeclaring, c.learnAside}
	for range maxProbes {
		c.makePlan()
		if err := c.resolveImports(); err != nil {
			return nil, err
		}
		p, err := c.probe()
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(teachers, func(learnFrom func(*probe) bool) bool { return learnFrom(p) }) {
			return p, nil
		}
	}
	return nil, errors.New("the types of the cell's variables depend on one another: split the cell in two")
}

// learnFields tells the field x in Point{x: 1} from the variable x in map[int]int{x: 1}.
func (c *composer) learnFields(p *probe) (learnt bool) {
	c.eachRef(func(in piece, ref cell.Ref, _ binding) {
		at := site{in, ref.Offset}
		if !ref.MaybeField || !c.isOwn(in) || c.notFields[at] {
			return
		}
		object := p.objectAt(at)
		field, _ := object.(*types.Var)
		if object != nil && (field == nil || !field.IsField()) || strings.HasPrefix(p.faultAt(at), "undefined: ") {
			c.notFields[at], learnt = true, true
		}
	})
	return learnt
}

// learnBeneath lets a name hide another thing only where the name's own could be meant.
func (c *composer) learnBeneath(p *probe) (learnt bool) {
	c.eachRef(func(in piece, ref cell.Ref, to binding) {
		at := site{in, ref.Offset}
		if !c.isOwn(in) {
			return
		}
		means := c.meaning(in, ref)
		if means == meansDeclaration && c.meansPackage(p, at, ref) {
			c.packageAt[at], learnt = true, true
		}
		if means != meansVariable {
			return
		}
		fault := p.faultAt(at)
		misused := strings.HasSuffix(fault, "is not a type") || strings.Contains(fault, "cannot call")
		hidden := c.next.decls[ref.Name] != nil || types.Universe.Lookup(ref.Name) != nil
		if misused && hidden && to != local || c.meansPackage(p, at, ref) {
			c.beneath[at], learnt = true, true
		}
	})
	return learnt
}

func (c *composer) meansPackage(p *probe, at site, ref cell.Ref) bool {
	if !token.IsExported(ref.Selector) {
		return false
	}
	paths := knownPackages()[ref.Name]
	if imp, imported := c.next.imports[ref.Name]; imported {
		paths = []string{imp.Path}
	}
	if len(paths) == 0 {
		return false
	}
	if variable := p.objectAt(at); isValid(variable) {
		if member, _, _ := types.LookupFieldOrMethod(variable.Type(), true, p.pkg, ref.Selector); member != nil {
			return false
		}
	} else if at.statement == 0 && c.defines(ref.Name) && c.latestTypes[ref.Name] == "" && c.definedType(p, ref.Name) != "" {
		return false // the next probe will know its type
	}
	return slices.ContainsFunc(paths, func(path string) bool { return c.exists(qualified{path, ref.Selector}) })
}

// definedType spells the type that the cell's statements last give a name, or returns "".
func (c *composer) definedType(p *probe, name string) (spelling string) {
	for _, in := range c.body() {
		for _, declared := range c.declaredBy(in.statement) {
			if declared.Name == name {
				spelling = spellVariable(p.objectAt(site{in, declared.Offset}))
			}
		}
	}
	return spelling
}

func (c *composer) learnTypes(p *probe) (learnt bool) {
	needed := set{}
	c.eachRef(func(_ piece, ref cell.Ref, to binding) {
		if to == latest && c.defines(ref.Name) {
			needed.add(ref.Name)
		}
	})
	for name := range needed {
		if spelling := c.definedType(p, name); spelling != "" && spelling != c.latestTypes[name] {
			c.latestTypes[name], learnt = spelling, true
		}
	}
	return learnt
}

// learnRedeclaring takes only the first such statement, as the types in the later ones may follow from it.
func (c *composer) learnRedeclaring(p *probe) bool {
	for _, in := range c.body() {
		refused := func(f fault) bool { return f.piece == in && strings.Contains(f.message, "assignment") }
		if len(c.assignedBy(in.statement)) > 0 && slices.ContainsFunc(p.faults, refused) {
			c.redeclaring[in.statement] = true
			return true
		}
	}
	return false
}

// learnAside starts from nothing in each cell, which is how a declaration comes back when it compiles again.
func (c *composer) learnAside(p *probe) (learnt bool) {
	for _, f := range p.faults {
		if c.isOwn(f.piece) || c.isAside(f.piece) || f.decl != nil && f.decl.unchecked {
			continue
		}
		message, _, _ := strings.Cut(f.message, "\n")
		c.aside[f.piece], learnt = message, true
	}
	return learnt
}

func (c *composer) asideError(at site, d *decl, name string) error {
	return c.cell.Errorf(at.offset, "%s is set aside, as it no longer compiles (%s: %s). Declare it again",
		name, d.place(), c.aside[piece{decl: d}])
}

// refuseUnusable finds the cell's first use of a declaration that is set aside, or of a value that was not kept.
// An earlier cell's function may go on using such a value, and fails only if it is called.
func (c *composer) refuseUnusable(p *probe) (err error) {
	c.eachRef(func(in piece, ref cell.Ref, to binding) {
		if err != nil || !c.isOwn(in) {
			return
		}
		at, d, v := site{in, ref.Offset}, c.next.decls[ref.Name], c.next.variables[ref.Name]
		switch {
		case to == outside && c.meaning(in, ref) == meansDeclaration && c.isAside(piece{decl: d}):
			err = c.asideError(at, d, ref.Name)
		case to < earlier || to == latest && c.defines(ref.Name) || v.File != "":
		case v.recipe == nil:
			err = c.cell.Errorf(ref.Offset, "%s was not kept: %s. %s", ref.Name, v.Lost, advice(v.Lost))
		case c.isAside(piece{decl: v.recipe}):
			err = c.asideError(at, v.recipe, ref.Name)
		}
	})
	for _, f := range p.faults {
		for _, key := range slices.Sorted(maps.Keys(c.next.decls)) {
			d := c.next.decls[key]
			_, method, _ := strings.Cut(key, ".")
			missing := strings.Contains(f.message, "."+method+" undefined") || strings.Contains(f.message, "missing method "+method+")")
			if err == nil && c.isOwn(f.piece) && c.isAside(piece{decl: d}) && missing && strings.Contains(f.message, d.Receiver) {
				err = c.asideError(f.site, d, key)
			}
		}
	}
	return err
}

// remember puts in the next state what later cells need of this one's lessons.
func (c *composer) remember(p *probe) {
	for _, d := range c.added {
		d.meanings = c.meanings(piece{decl: d})
		d.unchecked = slices.ContainsFunc(p.faults, func(f fault) bool { return f.decl == d })
	}
	c.next.aside = map[*decl]string{}
	for _, d := range c.next.allDecls() {
		reason, was := c.aside[piece{decl: d}], c.before.aside[d]
		if d.Kind == token.VAR && !c.reached.pieces[piece{decl: d}] && reason == "" {
			reason = was // this program has not tried it
		}
		if reason == "" {
			continue
		}
		c.next.aside[d] = reason
		if was == "" {
			name, _, _ := strings.Cut(d.keys()[0], " ")
			c.notes = append(c.notes, fmt.Sprintf("%s (%s) is set aside until it compiles again: %s", name, d.place(), reason))
		}
	}
}
