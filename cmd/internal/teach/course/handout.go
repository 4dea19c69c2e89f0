package course

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/protocol/verdict"
)

// secretFields are those of a lesson that students do not get.
var secretFields = []string{"Hidden", "Solution", "Like"}

// Copies returns the notebook that students get, and the same with its solutions left in.
func (w *Worked) Copies(c *Course, recorded verdict.Sheet) (blank, answered *notebook.Notebook, err error) {
	answered = w.handOut(c, recorded)
	if blank, err = answered.ForStudents(); err != nil {
		return nil, nil, err
	}
	answered.Cells = slices.DeleteFunc(answered.Cells, func(cell notebook.Cell) bool { return cell.Tagged("teacher") })
	given := latest(ReadCode(blank))
	for _, e := range c.Exercises {
		d, found := given.find(e.Function)
		if solution, _ := latest(c.worked).find(e.Function); !found || d.same(solution) {
			err = errors.Join(err, fmt.Errorf("%s needs the lines // BEGIN SOLUTION and // END SOLUTION inside its braces, "+
				"in a cell that students get", e.Name))
		}
	}
	return blank, answered, err
}

// handOut returns the notebook with the students' version of the lesson's definition. The solutions are still in it.
func (w *Worked) handOut(c *Course, recorded verdict.Sheet) *notebook.Notebook {
	n := *w.notebook
	n.Cells = slices.Clone(n.Cells)
	n.SetLabel(c.Name)
	if w.Shipped != "" {
		return &n
	}
	key, _ := keyOf(recorded).ForStudents().Text() // the whole key has been written
	all := latest(c.worked)
	whole := all.define([]string{w.draft.root}, w.isSolution, key)
	shown := all.define([]string{w.draft.root}, w.isSolution, key, secretFields...)
	inUse := all.define(w.usedOutside(whole.decls), func(Decl) bool { return false }, key, secretFields...)

	root, _ := all.find(w.draft.root)
	prefix := root.Name() + "_"
	private := map[string]bool{}
	for _, d := range shown.decls {
		private[d.Name()] = d.cell() == root.cell() && d.Name() != root.Name() && !isShared(d) && !inUse.has(d)
	}
	for _, code := range c.worked {
		var dropped declarations
		edits := shown.edits[code.parsed]
		unread := slices.DeleteFunc(slices.Clone(code.Decls), func(d Decl) bool { return !shown.has(d) || isShared(d) || inUse.has(d) })
		packages := shown.packages(unread, recorded[0].Imports)
		delete(packages, "lesson") // which every check names anyway
		for _, d := range unread {
			for name := range packages {
				edits = append(edits, shown.rename(d, prefix, map[string]bool{name: true})...)
			}
		}
		for _, d := range code.Decls {
			if shown.has(d) {
				edits = append(edits, shown.rename(d, prefix, private)...)
			} else if whole.has(d) && !inUse.has(d) {
				dropped = append(dropped, d)
			}
		}
		edits = append(edits, syntaxOf(code.parsed).drop(dropped)...)
		if len(edits) == 0 {
			continue
		}
		cell := &n.Cells[code.Number-1]
		edited := withImports(apply(code.Text, 0, edits), importsUnder(prefix, packages))
		cell.Source = notebook.Text(commandsLeftOut(string(cell.Source), code.Text) + edited)
		if !slices.ContainsFunc(code.Decls, inUse.has) {
			cell.Fold()
		}
	}
	return &n
}

// usedOutside returns the names that the students' cells use outside the lesson's definition, solutions included.
func (w *Worked) usedOutside(definition declarations) (names []string) {
	for _, c := range w.draft.worked {
		if c.teachers {
			continue
		}
		for _, ref := range c.actionRefs() {
			names = append(names, ref.Name)
		}
		for _, d := range c.Decls {
			if !slices.ContainsFunc(definition, d.overlaps) {
				names = append(names, d.Name())
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == w.draft.root })
}

// commandsLeftOut returns the lines that a cell's text has lost, to stand at its top.
func commandsLeftOut(original, text string) (commands string) {
	lines := strings.Split(text, "\n")
	for i, line := range strings.Split(original, "\n") {
		if line != lines[i] {
			commands += line + "\n"
		}
	}
	if commands != "" {
		commands += "\n"
	}
	return commands
}

// withImports adds lines to the top of a cell, but below a first comment, which is all that a folded cell shows.
func withImports(text string, imports []string) string {
	lines := strings.Split(strings.Trim(text, "\n"), "\n")
	if imports == nil {
		return strings.Join(lines, "\n")
	}
	at := max(0, slices.IndexFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "//") }))
	return strings.Join(slices.Insert(lines, at, append(imports, "")...), "\n")
}

// IsHandOut reports whether a file is a students' copy, and so may be replaced by a newer one. A worked copy is not.
func IsHandOut(path string) bool {
	n, err := notebook.Read(path)
	return err == nil && n.Label().Lesson != "" && !n.HasSolutions()
}
