package program

import (
	"slices"

	"puzzlebook/internal/cell"
)

// A piece is one stretch of users' code in a program. One of its fields is set.
type piece struct {
	decl      *decl
	statement int    // counted from 1; the body of %% comes after the last
	maker     string // the name of a function that a saved value holds
}

// A site is a place in a piece.
type site struct {
	piece
	offset int
}

// A meaning is what a name stood for in the cell that used it. That is settled for good,
// so a later board := … does not take the package board from under a function.
type meaning int

const (
	meansOther       meaning = iota // a package, a builtin or a struct's field
	meansDeclaration                // a constant, type or function, which a var may yet replace
	meansVariable
	meansCaptured // in a literal: a variable that it has captured
)

// A binding says how a name is written in this program.
type binding int

const (
	outside       binding = iota // as it is: a declaration, a package or a builtin
	local                        // as it is: a statement of this cell, or a closure's maker, declares it
	hiddenPackage                // a package that has the name of a variable or a declaration
	anew                         // a variable that the program declares as it was written
	earlier                      // in a statement: the variable that an earlier cell left
	latest                       // in a declaration: whichever variable has the name when it runs
)

func (b binding) isVariable() bool { return b >= anew }

// fragments returns the code of a piece.
func (c *composer) fragments(p piece) (fragments []cell.Fragment) {
	switch {
	case p.decl != nil:
		for _, part := range p.decl.Parts {
			fragments = append(fragments, part.Fragment)
		}
	case p.statement > len(c.code.Statements):
		fragments = append(fragments, *c.code.Main)
	case p.statement > 0:
		fragments = append(fragments, c.code.Statements[p.statement-1].Fragment)
	case c.literalOf(p) != nil:
		fragments = append(fragments, c.literalOf(p).Fragment)
	}
	return fragments
}

func (c *composer) refs(p piece) (refs []cell.Ref) {
	for _, f := range c.fragments(p) {
		refs = append(refs, f.Refs...)
	}
	return refs
}

// body returns the pieces that run as the cell: its statements and the lines after %%.
func (c *composer) body() (pieces []piece) {
	for i := range c.code.Statements {
		pieces = append(pieces, piece{statement: i + 1})
	}
	if c.code.Main != nil {
		pieces = append(pieces, piece{statement: len(pieces) + 1})
	}
	return pieces
}

// isOwn reports whether a piece is written in this cell.
func (c *composer) isOwn(p piece) bool { return p.statement > 0 || slices.Contains(c.added, p.decl) }

// eachRef visits every outer name in the program.
func (c *composer) eachRef(visit func(p piece, ref cell.Ref, to binding)) {
	for _, p := range c.pieces {
		for _, ref := range c.refs(p) {
			visit(p, ref, c.bind(p, ref))
		}
	}
}

func (c *composer) meaning(p piece, ref cell.Ref) meaning {
	if l := c.literalOf(p); l != nil {
		return l.meanings[ref.Offset]
	}
	if !c.isOwn(p) {
		return p.decl.meanings[ref.Offset]
	}
	_, visible := c.next.variables[ref.Name]
	if p.statement > 0 {
		visible = visible || c.definedBefore(p.statement, ref.Name)
	} else if c.defines(ref.Name) && !slices.Contains(c.added, c.next.decls[ref.Name]) {
		visible = true
	}
	at := site{p, ref.Offset}
	switch {
	case ref.MaybeField && !c.notFields[at]:
		return meansOther
	case visible && !c.beneath[at]:
		return meansVariable
	case c.next.decls[ref.Name] != nil && !c.packageAt[at]:
		return meansDeclaration
	}
	return meansOther
}

func (c *composer) meanings(p piece) map[int]meaning {
	meanings := map[int]meaning{}
	for _, ref := range c.refs(p) {
		meanings[ref.Offset] = c.meaning(p, ref)
	}
	return meanings
}

func (c *composer) bind(p piece, ref cell.Ref) binding {
	_, exists := c.next.variables[ref.Name]
	exists = exists || c.defines(ref.Name)
	declared := c.next.decls[ref.Name] != nil
	switch means := c.meaning(p, ref); {
	case means == meansCaptured:
		return local
	case exists && (means == meansVariable || means == meansDeclaration && !declared):
		return c.bindVariable(p, ref.Name)
	case ref.Selector != "" && (exists && !declared || declared && means == meansOther):
		return hiddenPackage
	}
	return outside
}

func (c *composer) bindVariable(p piece, name string) binding {
	switch {
	case p.statement > 0 && c.definedBefore(p.statement, name):
		return local
	case p.statement == 0 && c.defines(name):
		return latest
	case c.anew[name]:
		return anew
	case p.statement > 0:
		return earlier
	}
	return latest
}

// sortNames tells, for each name left of a :=, whether it is declared or only assigned.
// As in Go, those that exist are assigned, provided that one is new and the types agree.
// A variable that this same code left when it last ran counts as new, so that running it again gives the same types.
func (c *composer) sortNames() {
	c.firstDefinition, c.assigned = map[string]int{}, map[site]bool{}
	for i, s := range c.code.Statements {
		isNew := func(name cell.Ref) bool {
			v := c.next.variables[name.Name]
			hasValue := v.File != "" || v.recipe != nil && v.Lost == "" && !v.recipe.SetsUp()
			return !c.defines(name.Name) && (!hasValue || v.origin.is(originOf(s.Fragment)))
		}
		assigns := !s.Var && !c.redeclaring[i+1] && slices.ContainsFunc(s.Defines, isNew)
		for _, name := range s.Defines {
			if assigns && !isNew(name) {
				c.assigned[site{piece{statement: i + 1}, name.Offset}] = true
			}
		}
		for _, name := range c.declaredBy(i + 1) {
			if !c.defines(name.Name) {
				c.firstDefinition[name.Name] = i + 1
			}
		}
	}
}

// declaredBy and assignedBy part the names that a statement has left of := or after var.
func (c *composer) declaredBy(statement int) []cell.Ref { return c.namesOf(statement, false) }
func (c *composer) assignedBy(statement int) []cell.Ref { return c.namesOf(statement, true) }

func (c *composer) namesOf(statement int, assigned bool) []cell.Ref {
	if statement == 0 || statement > len(c.code.Statements) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.code.Statements[statement-1].Defines), func(name cell.Ref) bool {
		return c.assigned[site{piece{statement: statement}, name.Offset}] != assigned
	})
}

// defines reports whether one of the cell's statements declares a name.
func (c *composer) defines(name string) bool { return c.firstDefinition[name] > 0 }

func (c *composer) definedBefore(statement int, name string) bool {
	return c.defines(name) && c.firstDefinition[name] < statement
}
