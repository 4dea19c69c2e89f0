package program

// A library's variable can be changed through a method, a pointer or another function, which the code does not show.
// So the program watches each one that it mentions or that a restored value points to, and reports to the kernel.

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/internal/protocol/manifest"
)

// lentSuffix marks the name of what a function such as log.Default returns.
const lentSuffix = "()"

// watchLibraries lists the libraries' variables that the program must watch, and has calls report what they lend.
func (c *composer) watchLibraries(p *probe) {
	c.assignedTo = set{}
	for _, s := range slices.Concat(c.settings, c.settingsIn(c.reached)) {
		c.assignedTo.add(s.name, s.mayChange)
	}
	if c.options.Test || c.kind == gonbCell && !slices.ContainsFunc(c.added, (*decl).isInit) {
		return
	}
	ast.PreorderStack(p.file, nil, func(node ast.Node, stack []ast.Node) bool {
		if !c.reached.pieces[p.site(node.Pos()).piece] {
			return true
		}
		switch node := node.(type) {
		case *ast.Ident:
			if v := libraryVariable(p, node); v != nil && mayChange(v) {
				c.watched.add(v.Pkg().Path() + "." + v.Name())
			}
		case *ast.CallExpr:
			if !isDelayed(stack) {
				c.watchLender(p, node)
			}
		}
		return true
	})
}

// mayChange passes over errors, empty structs, the standard streams, and time zones, which fill themselves in.
func mayChange(v *types.Var) bool {
	fields, isStruct := v.Type().Underlying().(*types.Struct)
	fixed := types.Implements(v.Type(), errorType.Underlying().(*types.Interface)) || isStruct && fields.NumFields() == 0
	return !fixed && !strings.HasPrefix(shortName(v), "os.Std") && v.Pkg().Path() != "time"
}

// watchLender passes over a package that the program sets, whose function may then return a value of the notebook's own.
func (c *composer) watchLender(p *probe, call *ast.CallExpr) {
	f := typeutil.StaticCallee(&p.info, call)
	if f == nil || f.Pkg() == p.pkg || len(call.Args) > 0 || !c.options.Globals().Effect(f).Lends {
		return
	}
	for name := range c.assignedTo {
		if strings.HasPrefix(name, f.Pkg().Name()+".") && f.FullName() != "log.Default" { // which nothing replaces
			return
		}
	}
	c.wrap(p, call, varsPackage, fmt.Sprintf("WatchResult(%q, ", f.FullName()+lentSuffix))
	c.borrows = true
}

// writeLibraries writes the fields of vars.Known that serve watching, given the libraries' pointers that restored values hold.
func (c *composer) writeLibraries(w *writer, held set, getters string) {
	for _, name := range held.sorted() {
		names := qualifiedNames(name)
		if len(names) != 1 || strings.Contains(name, " ") || !c.exists(names[0]) {
			continue
		}
		q := names[0]
		pkg, _ := c.load(q.path) // it exists
		if v, ok := pkg.Scope().Lookup(q.name).(*types.Var); ok && (mayChange(v) || strings.HasPrefix(name, "&")) {
			c.watched.add(q.path + "." + q.name)
		} else if strings.HasSuffix(name, lentSuffix) {
			getters += fmt.Sprintf("%[1]q: func() any { return %s.WatchResult(%[1]q, %[3]s()) },\n", name, w.pkg(varsPackage), w.qualify(q))
		}
	}
	if getters != "" {
		w.printf("Getters: map[string]any{\n%s},\n", getters)
	}
	if len(c.watched) > 0 {
		w.printf("Watched: map[string]any{\n")
		for _, name := range c.watched.sorted() {
			w.printf("%q: &%s,\n", name, w.qualify(qualifiedNames(name)[0]))
		}
		w.printf("},\n")
	}
}

// commitLibraries has the cell's init functions run in every cell if they have set a library up, and tells of other changes.
func (p *Program) commitLibraries(next *State, report manifest.Libraries) (notes []string) {
	changed := report.Changed
	switch {
	case len(report.ByInit) == 0:
	case len(p.repeatable) > 0:
		next.setsUp = maps.Collect(maps.All(next.setsUp))
		for _, d := range p.repeatable {
			next.setsUp[d] = true
		}
	case !p.repeatsInit:
		changed = slices.Concat(report.ByInit, changed)
	}
	if p.kind == gonbCell {
		return nil
	}
	for _, name := range changed {
		if name = shortSpelling(name); !p.assignedTo[name] { // or settings.go has told of it
			notes = append(notes, fmt.Sprintf("The change to %s holds only until this cell ends. %s", name, initAdvice))
		}
	}
	return notes
}
