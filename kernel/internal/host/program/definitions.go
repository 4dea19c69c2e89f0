package program

import (
	"errors"
	"fmt"
	"go/types"
	"slices"

	"puzzlebook/internal/cell"
)

// findDefinitions lists the variables that the program offers for saving: first those that start anew, then the statements'.
func (c *composer) findDefinitions(p *probe) error {
	for _, name := range c.anew.sorted() {
		v := c.next.variables[name]
		d := newDefinition(name, v, p.pkg.Scope().Lookup(c.anewName(name)))
		d.again = !slices.Contains(c.added, v.recipe)
		if v.File == "" {
			c.next.variables[name] = d.variable // with its type, which the editor and later functions need
		}
		if c.isOffered(name) || c.isWatched(name) {
			c.definitions = append(c.definitions, d)
		}
	}
	for _, in := range c.body() {
		for _, name := range c.declaredBy(in.statement) {
			object := p.objectAt(site{in, name.Offset})
			if !isValid(object) && c.next.imports["C"].Path == "" {
				return c.complaints(p, name)
			}
			s := c.code.Statements[in.statement-1]
			d := newDefinition(name.Name, variable{origin: originOf(s.Fragment), recipe: c.recipeOf(in, name)}, object)
			if err := c.refuseUnnameable(d, in); err != nil {
				return err
			}
			c.definitions = append(c.definitions, d)
		}
	}
	return nil
}

// isOffered reports whether a variable that starts anew is saved, if it can be.
func (c *composer) isOffered(name string) bool {
	v := c.next.variables[name]
	return !v.recipe.SetsUp() && !c.options.Test && (c.kind != gonbCell || !v.fresh)
}

func newDefinition(name string, v variable, object types.Object) definition {
	d := definition{name: name, variable: v}
	d.typ = spellVariable(object)
	switch {
	case d.typ != "":
	case !isValid(object):
		d.unusable = "its type comes from C or from another file, so no later cell can name it"
	default:
		d.unusable = fmt.Sprintf("its type %s is not exported, so no later cell can name it", shortSpelling(spell(object.Type())))
	}
	return d
}

// recipeOf returns the declaration of a var among statements. It returns nil for :=, and for var x = f(x), which cannot run again.
func (c *composer) recipeOf(in piece, name cell.Ref) *decl {
	for _, d := range c.definitions {
		if d.recipe != nil && !d.again && slices.Contains(d.recipe.Names, name) {
			return d.recipe
		}
	}
	i := slices.IndexFunc(c.code.Decls, func(d *cell.Decl) bool { return d.InPlace && slices.Contains(d.Names, name) })
	if i < 0 {
		return nil
	}
	recipe := &decl{Decl: c.code.Decls[i], meanings: c.meanings(in)}
	for _, ref := range c.refs(in) {
		if recipe.meanings[ref.Offset] == meansVariable && slices.Contains(recipe.names(), ref.Name) {
			return nil
		}
	}
	c.next.declared++
	recipe.order = c.next.declared
	return recipe
}

// refuseUnnameable refuses a function's use of a variable whose type cannot be written, unless hoisting helps.
func (c *composer) refuseUnnameable(d definition, in piece) (err error) {
	c.eachRef(func(_ piece, ref cell.Ref, to binding) {
		switch {
		case d.unusable == "" || to != latest || ref.Name != d.name:
		case in.statement <= len(leadingVariables(c.code)):
			err = errNeedsHoisting
		default:
			err = c.cell.Errorf(c.fragments(in)[0].Start, "a function uses %s, but %s. %s", d.name, d.unusable, advice(d.unusable))
		}
	})
	return err
}

// complaints explains why a name has no type, by the errors that the real program would have too.
func (c *composer) complaints(p *probe, name cell.Ref) error {
	var genuine []error
	for _, f := range p.faults {
		if c.isOwn(f.piece) {
			genuine = append(genuine, c.cell.Errorf(f.offset, "%s", f.message))
		}
	}
	if len(genuine) == 0 {
		return c.cell.Errorf(name.Offset,
			"the type of %s depends on a var that uses this cell's own values: split the cell in two", name.Name)
	}
	return errors.Join(genuine...)
}
