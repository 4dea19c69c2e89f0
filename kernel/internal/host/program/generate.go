package program

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
)

// The packages that generated code calls.
const (
	hooksPackage   = "puzzlebook/kernel/internal/incell/hooks"
	persistPackage = "puzzlebook/kernel/internal/incell/persist"
	varsPackage    = "puzzlebook/kernel/internal/incell/vars"
	resultPackage  = "puzzlebook/kernel/internal/incell/result"
	stdinPackage   = "puzzlebook/kernel/internal/incell/stdin"
)

// Support lists the packages that generated code may import.
var Support = []string{"flag", hooksPackage, varsPackage, resultPackage, plainPackage, stdinPackage, timeitPackage}

// likelyImports are the light ones among those.
func (c *composer) likelyImports() []string {
	return append([]string{"flag", hooksPackage, varsPackage}, errorPackages...)
}

func (c *composer) generate() error {
	w := c.write(false)
	c.touchesValues = c.kind == statementCell && len(c.definitions) > 0 || len(w.saved[earlier]) > 0
	c.UsesValues = len(c.definitions) > 0 || c.reachesSaved() || len(c.watched) > 0 || c.borrows
	if c.UsesValues {
		if err := c.writeKnown(w); err != nil {
			return err
		}
	}
	c.writeMain(w)
	c.Source, c.Imports = w.source(), w.paths()
	return nil
}

// isWatched reports whether the program looks at what becomes of a variable that starts anew by GoNB's meaning:
// to tell, once, of a change that is lost, and to save the variable after all if a saved one comes to point into it.
func (c *composer) isWatched(name string) bool {
	v := c.next.variables[name]
	if !c.anew[name] || !c.used[name] || c.isOffered(name) || v.recipe.SetsUp() || c.options.Test {
		return false
	}
	return !v.toldAnew || c.reachesSaved()
}

func (c *composer) reachesSaved() bool {
	return slices.ContainsFunc(c.reached.variables.sorted(), func(name string) bool { return !c.anew[name] })
}

// write writes all but main and what is known.
func (c *composer) write(probing bool) *writer {
	w := newWriter(c.imports, probing)
	for _, p := range c.pieces {
		if p.decl != nil {
			c.writeDecl(w, p.decl)
		}
	}
	if c.next.decls["main"] == nil {
		c.writeBody(w)
	}
	c.writeMakers(w)
	for _, to := range []binding{earlier, latest} {
		for _, name := range w.saved[to].sorted() {
			c.writeSaved(w, to, name)
		}
	}
	if probing {
		w.printf("func %s(...any) {}\n", probeShow)
	}
	return w
}

// writeSaved declares the way to a saved variable. A probe has a plain variable there.
// It has none if the type cannot be written, which sets aside the code that uses it.
func (c *composer) writeSaved(w *writer, to binding, name string) {
	typ, constructor := c.next.variables[name].typ, "Earlier"
	if to == latest {
		constructor = "Latest"
	}
	defined := to == latest && c.defines(name)
	if defined {
		typ = c.latestTypes[name]
	}
	switch {
	case w.probing && defined && typ == "":
		fmt.Fprintf(&w.head, "var %s _pbNotYetKnown\n", savedName(to, name))
	case !c.canName(typ):
	case w.probing:
		w.head.WriteString(w.declaration(savedName(to, name), typ))
	case strings.HasPrefix(typ, likePrefix):
		model := respell(typ[len(likePrefix):], w.qualify)
		fmt.Fprintf(&w.head, "var %s = %s.Like(&%s, %q, %t)\n", savedName(to, name), w.pkg(varsPackage), model, name, to == latest)
	default:
		constructor = w.pkg(varsPackage) + "." + constructor
		fmt.Fprintf(&w.head, "var %s = %s[%s](%q)\n", savedName(to, name), constructor, respell(typ, w.qualify), name)
	}
}

func savedName(to binding, name string) string {
	if to == latest {
		return latestPrefix + name
	}
	return earlierPrefix + name
}

// anewName is a variable's own name, unless it may hide a declaration, as one among statements can.
func (c *composer) anewName(name string) string {
	if c.next.variables[name].recipe.InPlace {
		return anewPrefix + name
	}
	return name
}

// variableText is how code with a binding writes a variable.
func (c *composer) variableText(w *writer, to binding, name string, inConstant bool) string {
	switch to {
	case anew:
		return c.anewName(name)
	case earlier, latest:
		w.saved[to].add(name)
		if w.probing {
			return savedName(to, name)
		}
		if inConstant {
			return "(*" + savedName(to, name) + ".Nil)"
		}
		return "(*" + savedName(to, name) + ".Get())"
	}
	return name
}

// editsOf returns all the changes to a piece: to the names of its variables, and what the probe has found to add.
func (c *composer) editsOf(p piece) []edit {
	edits := slices.Clone(c.edits[p])
	for _, ref := range c.refs(p) {
		to := c.bind(p, ref)
		if imp, found := c.packages[ref.Name]; found && to == hiddenPackage {
			edits = append(edits, edit{ref.Offset, len(ref.Name), func(w *writer) string { return w.pkg(imp.Path) }})
		} else if to.isVariable() && (to != anew || c.anewName(ref.Name) != ref.Name) {
			text := func(w *writer) string { return c.variableText(w, to, ref.Name, c.inConstant[site{p, ref.Offset}]) }
			edits = append(edits, edit{ref.Offset, len(ref.Name), text})
		}
	}
	return edits
}

func (c *composer) writeDecl(w *writer, d *decl) {
	edits := c.editsOf(piece{decl: d})
	for _, name := range d.Names {
		switch {
		case d.is("main"):
			edits = append(edits, replace(name, BodyFunction))
		case d.Kind == token.FUNC && d.isInit():
			edits = append(edits, replace(name, "init"))
		case d.Kind == token.CONST && c.next.decls[name.Name] != d:
			edits = append(edits, replace(name, "_")) // redefined since, but iota still counts it
		case d.Kind == token.VAR && (c.next.variables[name.Name].recipe != d || !c.anew[name.Name]):
			edits = append(edits, replace(name, "_"))
		case d.Kind == token.VAR && d.InPlace:
			edits = append(edits, replace(name, c.anewName(name.Name)))
		}
	}
	w.printf("\n")
	for _, part := range d.Parts {
		w.printf("%s", part.Before)
		w.copy(piece{decl: d}, part.Fragment, edits)
	}
	w.printf("%s", w.ownLines())
}

// writeBody opens a block for each statement that declares, so that it may declare a name again.
func (c *composer) writeBody(w *writer) {
	w.printf("\nfunc %s() {\n", BodyFunction)
	blocks := 0
	definitions := len(slices.DeleteFunc(c.anew.sorted(), func(name string) bool { return !c.isOffered(name) && !c.isWatched(name) }))
	for i, s := range c.code.Statements {
		if len(s.Defines) > 0 {
			w.printf("{ ")
			blocks++
		}
		c.writeStatement(w, piece{statement: i + 1}, s)
		for _, name := range c.declaredBy(i + 1) {
			definitions++
			if w.probing {
				w.printf("_ = &%s\n", name.Name)
			} else {
				w.printf("%s.Define(%q, %d, &%s)\n", w.pkg(varsPackage), name.Name, definitions, name.Name)
			}
		}
	}
	if c.code.Main != nil {
		p := piece{statement: len(c.code.Statements) + 1}
		w.printf("{\n")
		w.copy(p, *c.code.Main, c.editsOf(p))
		w.printf("%s}\n", w.ownLines())
	}
	if c.options.Exec != "" {
		exec := c.options.Exec
		if _, isVariable := c.next.variables[exec]; isVariable {
			exec = c.variableText(w, c.bindVariable(piece{}, exec), exec, false)
		}
		w.printf("%s()\n", exec)
	}
	w.printf("%s}\n", strings.Repeat("}", blocks))
}

// writeStatement gives a := a stand-in for each name that it only assigns to, so that Go's own rule applies:
//
//	_pbAssigned_err := err; n, _pbAssigned_err := f(); err = _pbAssigned_err
func (c *composer) writeStatement(w *writer, p piece, s cell.Statement) {
	edits, before, after := c.editsOf(p), "", ""
	switch {
	case s.Var:
		before = "var "
	case s.Hushed:
		before = "_ = "
	case s.Shown && w.probing:
		before, after = probeShow+"(", ")"
	case s.Shown && !c.last.IsVoid():
		before, after = lineDirective(c.cell, s.Start)+w.pkg(showPackage(c.last.Type))+".Show(", ")"
	}
	after += w.ownLines()
	for _, name := range c.assignedBy(p.statement) {
		standIn, variable := assignedPrefix+name.Name, c.variableText(w, c.bindVariable(p, name.Name), name.Name, false)
		edits = append(edits, replace(name, standIn))
		before += standIn + " := " + variable + "; "
		after += variable + " = " + standIn + "\n"
	}
	w.printf("%s", before)
	w.copy(p, s.Fragment, edits)
	w.printf("%s", after)
}

func (c *composer) writeMain(w *writer) {
	if c.readsStdin() {
		fmt.Fprintf(&w.head, "func init() { %s.Watch() }\n", w.pkg(stdinPackage))
	}
	w.printf("\nfunc main() {\n")
	if c.next.decls["main"] == nil {
		w.printf("%s.Parse()\n", w.pkg("flag"))
	}
	if len(c.watched) > 0 || c.borrows {
		w.printf("%s.EndInit()\n", w.pkg(varsPackage))
	}
	for i, d := range c.definitions {
		if d.again || slices.Contains(c.added, d.recipe) {
			call := "Define"
			if c.isWatched(d.name) {
				call = "Watch"
			}
			w.printf("%s.%s(%q, %d, &%s)\n", w.pkg(varsPackage), call, d.name, i+1, c.anewName(d.name))
		}
	}
	w.printf("%s()\n%s.ReportLeaks()\n", BodyFunction, w.pkg(hooksPackage))
	hold := "nil"
	if c.UsesValues {
		w.printf("%s.Save()\n", w.pkg(varsPackage))
		hold = w.pkg(varsPackage) + ".Pin"
	}
	if c.kind != gonbCell {
		w.printf("%s.SaveEnvironment()\n", w.pkg(hooksPackage))
	}
	w.printf("%s.ServeViews(%s)\n}\n", w.pkg(hooksPackage), hold)
}

// readsStdin is not simply always true, because watching would hide a deadlock from the runtime.
func (c *composer) readsStdin() (reads bool) {
	c.eachRef(func(_ piece, ref cell.Ref, to binding) {
		reads = reads || to == outside && (ref.Selector == "Stdin" || ref.Name == "fmt" && strings.HasPrefix(ref.Selector, "Scan"))
	})
	for name := range c.reached.variables {
		reads = reads || slices.Contains(c.next.variables[name].Shared, "stdin")
	}
	return reads
}
