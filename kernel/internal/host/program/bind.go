package program

import (
	"go/token"
	"slices"
	"strings"

	"puzzlebook/internal/base/cell"
)

// A binding says what a name in a cell's code stands for.
type binding int

const (
	unbound binding = iota // a declaration, a package or a builtin
	local                  // a := earlier in this cell, or a struct's field
	earlier                // a value kept by an earlier cell
	latest                 // in a declaration: the kept value of that name when it runs
)

// A binder gives the binding of each name in one fragment.
type binder func(cell.Ref) binding

// isKept reports whether a name in the cell means a value kept by an earlier cell.
func (c *composer) isKept(name string) bool {
	_, kept := c.next.values[name]
	return kept && !slices.ContainsFunc(c.code.Imports, func(imp cell.Import) bool { return importKey(imp) == name })
}

// definedBefore reports whether one of the cell's first statements defines a name.
func (c *composer) definedBefore(statement int, name string) bool {
	first, defined := c.firstDefinition[name]
	return defined && first < statement
}

// mayBeKept reports whether a name in one of the cell's declarations means a kept value.
func (c *composer) mayBeKept(name string) bool {
	d := c.next.decls[name]
	return c.isKept(name) || c.definedBefore(len(c.code.Statements), name) && !slices.Contains(c.added, d)
}

// bindDecls settles for good which names in the cell's declarations are kept values.
// So a later board := … does not take the package board from under a function.
func (c *composer) bindDecls() {
	for _, d := range c.added {
		for _, part := range d.Parts {
			for _, ref := range part.Refs {
				d.kept[ref.Offset] = d.Kind != token.TYPE && c.mayBeKept(ref.Name) && !c.isField(ref)
			}
		}
	}
}

// isField takes every doubtful key for a field until the types are known.
func (c *composer) isField(ref cell.Ref) bool {
	return ref.MaybeField && (c.fields == nil || c.fields[ref.Offset])
}

func (c *composer) declBinder(d *decl) binder {
	return func(ref cell.Ref) binding {
		_, kept := c.next.values[ref.Name]
		if d.kept[ref.Offset] && (kept || c.definedBefore(len(c.code.Statements), ref.Name)) {
			return latest
		}
		return unbound
	}
}

// statementBinder serves the statement with an index, or the body of %% with the index past the last.
func (c *composer) statementBinder(statement int) binder {
	return func(ref cell.Ref) binding {
		switch {
		case c.definedBefore(statement, ref.Name) || c.isField(ref):
			return local
		case c.isKept(ref.Name):
			return earlier
		}
		return unbound
	}
}

// eachRef visits every outer name in the program.
func (c *composer) eachRef(visit func(in cell.Fragment, ref cell.Ref, to binding)) {
	visitAll := func(in cell.Fragment, bind binder) {
		for _, ref := range in.Refs {
			visit(in, ref, bind(ref))
		}
	}
	for _, d := range c.next.sortedDecls() {
		for _, part := range d.Parts {
			visitAll(part.Fragment, c.declBinder(d))
		}
	}
	for i, statement := range c.code.Statements {
		visitAll(statement.Fragment, c.statementBinder(i))
	}
	if c.code.Main != nil {
		visitAll(*c.code.Main, c.statementBinder(len(c.code.Statements)))
	}
}

// hasDoubtfulKeys reports whether the cell has a T{key: value} whose key is also a kept value's name.
func (c *composer) hasDoubtfulKeys() (found bool) {
	c.eachRef(func(in cell.Fragment, ref cell.Ref, _ binding) {
		found = found || in.Cell == c.cell && ref.MaybeField && c.mayBeKept(ref.Name)
	})
	return found
}

// refuseLost finds the first use of a value that was not kept. An earlier
// cell's function may go on using one, and fails only if it is called.
func (c *composer) refuseLost() (err error) {
	c.eachRef(func(in cell.Fragment, ref cell.Ref, to binding) {
		v := c.next.values[ref.Name]
		redefined := to == latest && c.definedBefore(len(c.code.Statements), ref.Name)
		if err != nil || to < earlier || v.Lost == "" || redefined {
			return
		}
		if in.Cell == c.cell || !c.canName(v.typ) {
			err = in.Cell.Errorf(ref.Offset, "%s was not kept: %s", ref.Name, v.Lost)
		}
	})
	return err
}

func (c *composer) isReference(defined cell.Ref) bool {
	d, _ := c.lastDefinition(defined.Name)
	return strings.HasPrefix(d.typ, "*") || strings.HasPrefix(d.typ, "[]") || strings.HasPrefix(d.typ, "map[")
}

// noteResetVariables warns where a statement seems to expect a var to last: it assigns to
// one, keeps a reference into one, or uses an earlier cell's that has no initial value.
func (c *composer) noteResetVariables() {
	noted := set{}
	for i, statement := range c.code.Statements {
		for _, ref := range statement.Refs {
			d := c.next.decls[ref.Name]
			if d == nil || d.Kind != token.VAR || ref.MaybeField || c.statementBinder(i)(ref) != unbound || c.mayBeKept(ref.Name) {
				continue
			}
			refersInto := slices.Contains(statement.Aliases, ref.Name) && slices.ContainsFunc(statement.Defines, c.isReference)
			if refersInto || slices.Contains(statement.Assigns, ref.Name) || d.Zero && !slices.Contains(c.added, d) {
				noted.add(ref.Name)
			}
		}
	}
	for _, name := range noted.sorted() {
		c.notes = append(c.notes, name+" is declared with var, so each cell starts it anew. To keep its changes, declare it with :=.")
	}
}
