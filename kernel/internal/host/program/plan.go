package program

import (
	"cmp"
	"go/token"
	"maps"
	"slices"

	"puzzlebook/internal/cell"
)

// A plan says what goes into the program.
type plan struct {
	firstDefinition map[string]int // the statement that first declares each name
	assigned        map[site]bool  // the names left of := that are not declared there

	used    set     // the variables that the cell's code may come to
	reached *reach  // those, and all that the program runs besides
	anew    set     // the variables that the program declares as they were written
	pieces  []piece // all of users' code in the program
}

// A reach is all that some code may come to use, going by names. It errs only by holding too much.
type reach struct {
	c         *composer
	pieces    map[piece]bool
	variables set
}

func (c *composer) reachFrom(roots ...piece) *reach {
	r := &reach{c, map[piece]bool{}, set{}}
	for _, p := range roots {
		r.visit(p)
	}
	return r
}

func (r *reach) visit(p piece) {
	if r.pieces[p] || r.c.isAside(p) {
		return
	}
	r.pieces[p] = true
	for _, ref := range r.c.refs(p) {
		switch to := r.c.bind(p, ref); {
		case to == outside:
			r.visitDecl(ref.Name)
		case to == latest && r.c.defines(ref.Name):
			r.visitSaved(ref.Name) // the old one is never made anew only to be replaced
		case to.isVariable():
			r.visitVariable(ref.Name)
		}
	}
	for _, name := range r.c.assignedBy(p.statement) {
		if !r.c.definedBefore(p.statement, name.Name) {
			r.visitVariable(name.Name)
		}
	}
}

// visitDecl takes in a type's methods, which an interface may call with no mention of them.
func (r *reach) visitDecl(name string) {
	d := r.c.next.decls[name]
	if d == nil || r.pieces[piece{decl: d}] {
		return
	}
	r.visit(piece{decl: d})
	for _, method := range r.c.next.decls {
		if method.Receiver == name {
			r.visit(piece{decl: method})
		}
	}
}

func (r *reach) visitVariable(name string) {
	if !r.c.startsAnew(name) {
		r.visitSaved(name)
		return
	}
	recipe := r.c.next.variables[name].recipe
	for _, other := range recipe.names() {
		if r.c.next.variables[other].recipe == recipe && r.c.startsAnew(other) {
			r.variables.add(other)
		}
	}
	r.visit(piece{decl: recipe})
}

func (r *reach) visitSaved(name string) {
	v, exists := r.c.next.variables[name]
	if !exists || r.variables[name] || r.c.startsAnew(name) {
		return
	}
	r.variables.add(name)
	for _, q := range qualifiedNames(slices.Concat(v.Types, v.Functions)...) {
		if q.path == mainPath {
			r.visitDecl(q.name)
		}
	}
	for _, function := range v.Functions {
		r.visit(piece{maker: function})
	}
}

// startsAnew reports whether a variable is made by its recipe, if the program needs it.
func (c *composer) startsAnew(name string) bool {
	v := c.next.variables[name]
	return v.recipe != nil && !c.isAside(piece{decl: v.recipe}) && (v.File == "" || v.fresh && c.kind == gonbCell)
}

// whollyGoNB reports whether the program must run every initialiser, used or not, as GoNB does.
func (c *composer) whollyGoNB() bool { return c.kind == gonbCell && !c.next.hasStatements }

func (c *composer) makePlan() {
	c.anew = set{}
	c.sortNames()
	decls := c.next.allDecls()
	r := c.reachFrom(c.body()...)
	r.visitDecl("main")
	r.visitDecl(c.options.Exec)
	for _, d := range decls {
		if c.options.Test && d.Kind == token.FUNC && !d.isInit() {
			r.visit(piece{decl: d})
		}
	}
	c.used = maps.Clone(r.variables)

	for name, v := range c.next.variables {
		if c.startsAnew(name) && (c.whollyGoNB() || v.recipe.SetsUp() || slices.Contains(c.added, v.recipe) || c.mustBeDeclared(name)) {
			r.visitVariable(name)
		}
	}
	c.initialised, c.repeatable, c.repeatsInit = nil, nil, false
	for _, d := range decls {
		if d.isInit() {
			c.planInit(r, d)
		}
	}
	c.reached = r
	for name := range r.variables {
		if c.startsAnew(name) {
			c.anew.add(name)
		}
	}
	c.listPieces(decls)
}

// mustBeDeclared reports whether a function mentions a variable whose type cannot be written, so that only its recipe can declare it.
func (c *composer) mustBeDeclared(name string) bool {
	mentions := func(d *decl) bool {
		return slices.ContainsFunc(c.refs(piece{decl: d}), func(ref cell.Ref) bool { return ref.Name == name })
	}
	if c.canName(c.next.variables[name].typ) || c.defines(name) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(c.next.decls)), mentions)
}

// planInit has an init function run once, with its cell, and again only where what it did is gone:
// when its variables start anew, or when it sets up a package, which each program has afresh.
func (c *composer) planInit(r *reach, d *decl) {
	variables := c.variablesOfInit(d)
	if slices.Contains(c.added, d) && len(variables) == 0 {
		c.repeatable = append(c.repeatable, d)
	}
	c.initialised = append(c.initialised, slices.DeleteFunc(slices.Clone(variables), func(name string) bool {
		return c.next.variables[name].recipe == nil
	}))
	var runs bool
	switch {
	case slices.Contains(c.added, d) || d.SetsUp():
		runs = true
	case len(variables) > 0:
		needed := slices.ContainsFunc(variables, func(name string) bool { return r.variables[name] })
		runs = needed && !slices.ContainsFunc(variables, func(name string) bool { return !c.startsAnew(name) })
	default:
		setsUp := c.next.setsUp[d]
		for p := range c.reachFrom(piece{decl: d}).pieces {
			setsUp = setsUp || p.decl != nil && len(lasting(p.decl.settings)) > 0
		}
		c.repeatsInit = c.repeatsInit || setsUp
		runs = setsUp || c.kind == gonbCell || !c.next.hasStatements
	}
	if runs {
		r.visit(piece{decl: d})
	}
}

// variablesOfInit leaves out flags and embedded files, which every program has.
func (c *composer) variablesOfInit(d *decl) []string {
	return slices.DeleteFunc(c.reachFrom(piece{decl: d}).variables.sorted(), func(name string) bool {
		recipe := c.next.variables[name].recipe
		return recipe != nil && recipe.SetsUp()
	})
}

// listPieces leaves out what would run without being wanted: other recipes, and other init functions.
func (c *composer) listPieces(decls []*decl) {
	if !c.whollyGoNB() {
		rank := func(d *decl) int {
			if d.Kind == token.VAR {
				return d.order
			}
			return 0
		}
		slices.SortStableFunc(decls, func(a, b *decl) int { return cmp.Compare(rank(a), rank(b)) })
	}
	c.pieces = nil
	for _, d := range decls {
		p := piece{decl: d}
		if runs := d.Kind == token.VAR || d.isInit(); c.reached.pieces[p] || !runs && !c.isAside(p) {
			c.pieces = append(c.pieces, p)
		}
	}
	c.pieces = append(c.pieces, c.body()...)
	held := set{}
	for p := range c.reached.pieces {
		if p.maker != "" {
			held.add(p.maker)
		}
	}
	for _, name := range held.sorted() {
		c.pieces = append(c.pieces, piece{maker: name})
	}
}
