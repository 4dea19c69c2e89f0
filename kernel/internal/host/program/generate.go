package program

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/base/cell"
)

// The packages that generated code calls.
const (
	keptPackage   = "puzzlebook/kernel/internal/incell/kept"
	lingerPackage = "puzzlebook/kernel/internal/incell/linger"
	resultPackage = "puzzlebook/kernel/internal/incell/result"
	stdinPackage  = "puzzlebook/kernel/internal/incell/stdin"
)

// Support lists the packages that generated code may import.
var Support = []string{"flag", keptPackage, lingerPackage, resultPackage, plainPackage, stdinPackage, timeitPackage}

func (c *composer) generate() error {
	w := c.write(false)
	for name := range w.used[latest] {
		if d, ok := c.lastDefinition(name); ok && d.unusable != "" {
			return c.cell.Errorf(c.code.Statements[c.firstDefinition[name]].Start, "a function uses %s, but %s", name, d.unusable)
		}
	}
	c.touchesValues = len(c.definitions) > 0 || len(w.used[earlier]) > 0
	c.UsesValues = c.touchesValues || len(w.used[latest]) > 0
	if c.UsesValues {
		if err := c.writeKnown(w); err != nil {
			return err
		}
	}
	c.writeMain(w)
	c.Source, c.Imports = w.source(), w.paths()
	return nil
}

// write writes all but main. A probe cannot yet know the types of the cell's own values.
func (c *composer) write(probing bool) *writer {
	w := newWriter(c.imports)
	for _, d := range c.next.sortedDecls() {
		c.writeDecl(w, d)
	}
	if c.next.decls["main"] == nil {
		c.writeBody(w, probing)
	}
	for _, to := range []binding{earlier, latest} {
		for _, name := range slices.Sorted(maps.Keys(w.used[to])) {
			typ, constructor := c.next.values[name].typ, "Earlier"
			if to == latest {
				constructor = "Latest"
				if d, defined := c.lastDefinition(name); defined || c.definedBefore(len(c.code.Statements), name) {
					typ = d.typ
				}
			}
			if typ != "" {
				fmt.Fprintf(&w.head, "var %s = %s.%s[%s](%q)\n", variableName(to, name), w.pkg(keptPackage), constructor, respell(typ, w.qualify), name)
			}
		}
	}
	if probing {
		w.printf("func %s(...any) {}\n", probeShow)
	}
	return w
}

func (c *composer) lastDefinition(name string) (definition, bool) {
	for _, d := range slices.Backward(c.definitions) {
		if d.name == name {
			return d, true
		}
	}
	return definition{}, false
}

func (c *composer) writeDecl(w *writer, d *decl) {
	var edits []edit
	for _, name := range d.Names {
		switch {
		case d.is("main"):
			edits = append(edits, edit{name, BodyFunction})
		case d.Kind == token.FUNC && d.Receiver == "" && strings.HasPrefix(name.Name, "init_"):
			edits = append(edits, edit{name, "init"})
		case d.Kind == token.CONST && c.next.decls[name.Name] != d:
			edits = append(edits, edit{name, "_"}) // redefined since, but iota still counts it
		}
	}
	w.printf("\n")
	for _, part := range d.Parts {
		w.printf("%s", part.Before)
		w.fragment(part.Fragment, c.declBinder(d), edits...)
	}
	w.printf(ownLines)
}

// writeBody opens a block for each :=, so that it may declare a name again.
func (c *composer) writeBody(w *writer, probing bool) {
	w.printf("\nfunc %s() {\n", BodyFunction)
	blocks, definitions := 0, 0
	for i, statement := range c.code.Statements {
		before, after := "", ""
		switch {
		case len(statement.Defines) > 0:
			before = "{ "
			blocks++
		case statement.Hushed:
			before = "_ = "
		case statement.Shown && probing:
			before, after = probeShow+"(", ")"
		case statement.Shown && !c.lastIsVoid:
			before, after = lineDirective(c.cell, statement.Start)+w.pkg(showPackage(c.lastType))+".Show(", ")"
		}
		w.printf("%s", before)
		w.fragment(statement.Fragment, c.statementBinder(i))
		w.printf("%s", after+ownLines)
		for _, name := range statement.Defines {
			if definitions++; !probing {
				w.printf("%s.Define(%q, %d, &%s)\n", w.pkg(keptPackage), name.Name, definitions, name.Name)
			}
		}
	}
	if c.code.Main != nil {
		w.printf("{\n")
		w.fragment(*c.code.Main, c.statementBinder(len(c.code.Statements)))
		w.printf(ownLines + "}\n")
	}
	if c.options.Exec != "" {
		w.printf("%s()\n", c.options.Exec)
	}
	w.printf("%s}\n", strings.Repeat("}", blocks))
}

func (c *composer) writeMain(w *writer) {
	if c.readsStdin() {
		fmt.Fprintf(&w.head, "func init() { %s.Watch() }\n", w.pkg(stdinPackage))
	}
	w.printf("\nfunc main() {\n")
	if c.next.decls["main"] == nil {
		w.printf("%s.Parse()\n", w.pkg("flag"))
	}
	if c.UsesValues {
		c.writeOwnErrors(w)
	}
	w.printf("%s()\n", BodyFunction)
	hold := "nil"
	if c.UsesValues {
		w.printf("%s.Save()\n", w.pkg(keptPackage))
		hold = w.pkg(keptPackage) + ".Hold"
	}
	w.printf("%s.Run(%s)\n}\n", w.pkg(lingerPackage), hold)
}

// readsStdin is not simply always true, because watching would hide a deadlock from the runtime.
func (c *composer) readsStdin() (reads bool) {
	c.eachRef(func(_ cell.Fragment, ref cell.Ref, to binding) {
		reads = reads || to == unbound && (ref.Selector == "Stdin" || ref.Name == "fmt" && strings.HasPrefix(ref.Selector, "Scan"))
	})
	return reads
}
