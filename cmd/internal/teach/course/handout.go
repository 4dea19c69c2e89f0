package course

import (
	"cmp"
	"slices"
	"strings"

	"puzzlebook/internal/edit"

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
	return blank, answered, w.unmarkedError(c)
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
	whole := all.define([]string{w.draft.root}, w.isSolution, w.added(key))
	shown := all.define([]string{w.draft.root}, w.isSolution, w.added(key), secretFields...)
	inUse := all.define(w.usedOutside(whole.decls), func(Decl) bool { return false }, "", secretFields...)

	// What only the lesson's cell knows is renamed where it stands. What students know too is copied into that cell.
	root, _ := all.find(w.draft.root)
	prefix, embedded := root.Name()+"_", typesOf(all).embedded()
	moved, private := map[string]bool{}, map[string]bool{}
	var renamed, copied declarations
	for _, d := range shown.decls {
		owner, _ := all.find(cmp.Or(d.Receiver, d.Name()))
		isPrivate := owner.cell() == root.cell() && !inUse.has(owner) && !isError(d) && !slices.Contains(embedded, owner.Name())
		switch {
		case d.overlaps(root):
			renamed = append(renamed, d)
			continue
		case isPrivate && d.cell() == root.cell():
			renamed = append(renamed, d)
		case isShared(d) || w.isTeachers(d):
			continue
		default:
			copied = append(copied, d)
		}
		for _, name := range d.Names {
			private[name.Name] = d.Receiver == "" && name.Name != "_"
			moved[name.Name] = private[name.Name] && isPrivate
		}
	}
	methods := shown.methodsToCopy(slices.Concat(renamed, copied), func(d Decl) bool {
		return !slices.ContainsFunc(renamed, d.overlaps) && !w.isTeachers(d)
	})
	copied = append(copied, methods...)
	rename := func(d Decl) []edit.Edit {
		return append(shown.rename(d, prefix, private), shown.renameMethods(d, prefix, methods)...)
	}
	packages := shown.packages(slices.Concat(renamed, copied), c.imports)
	delete(packages, "lesson") // which every check names anyway
	for name := range packages {
		private[name] = true
	}

	for _, code := range c.worked {
		var dropped declarations
		edits := slices.Clone(shown.edits[code.parsed])
		for _, d := range code.Decls {
			switch {
			case slices.ContainsFunc(renamed, d.overlaps):
				edits = append(edits, rename(d)...)
			case shown.has(d):
				edits = append(edits, shown.rename(d, prefix, moved)...)
			case whole.has(d) && !inUse.has(d):
				dropped = append(dropped, d)
			}
		}
		edits = append(edits, syntaxOf(code.parsed).drop(dropped)...)
		var head []string
		if code.parsed == root.cell() {
			patterns := []string{root.Name(), prefix + "*"}
			for _, d := range methods {
				patterns = append(patterns, d.Receiver+"."+prefix+ownName(d))
			}
			head = append(importsUnder(prefix, packages), directive(patterns...))
			var tail string
			for _, d := range copied {
				source := sourceOf(d.Decl, slices.Concat(shown.edits[d.cell()], rename(d)))
				tail += "\n\n" + strings.TrimSpace(source)
			}
			for _, name := range w.namedErrors() { // the lesson lists them, and its cell has to run first
				if d, found := all.find(name); found && d.CellNumber() > code.Number {
					tail += "\n\n" + strings.TrimSpace(d.Source)
				}
			}
			end := len(code.Text)
			if code.code.Main != nil {
				end = strings.LastIndex("\n"+code.Text[:code.code.Main.Start], "\n%")
			}
			if tail != "" {
				edits = append(edits, edit.Insert(end, tail+"\n\n"))
			}
		} else if len(edits) == 0 {
			continue
		}
		cell := &n.Cells[code.Number-1]
		cell.Source = notebook.Text(commandsLeftOut(string(cell.Source), code.Text) + withHead(apply(code.Text, 0, edits), head))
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

// withHead adds lines to the top of a cell, but below a first comment, which is all that a folded cell shows.
func withHead(text string, head []string) string {
	lines := strings.Split(strings.Trim(text, "\n"), "\n")
	if head == nil {
		return strings.Join(lines, "\n")
	}
	at := max(0, slices.IndexFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "//") }))
	return strings.Join(slices.Insert(lines, at, append(head, "")...), "\n")
}

// IsHandOut reports whether a file is a students' copy, and so may be replaced by a newer one. A worked copy is not.
func IsHandOut(path string) bool {
	n, err := notebook.Read(path)
	return err == nil && n.Label().Lesson != "" && !n.HasSolutions()
}
