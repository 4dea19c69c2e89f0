package export

import (
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/edit"
	"puzzlebook/kernel/internal/host/typename"
)

// A file is main.go or main_test.go, before it is formatted.
type file struct {
	*plan
	name      string
	head      string // all before the body
	body      strings.Builder
	imports   map[packageName]bool // by the names that they have here
	spans     []span
	usesShell bool
}

// A span says where a stretch of the body comes from.
type span struct {
	start, end int
	origin     origin
}

func (f *file) text() string { return f.head + f.body.String() }

func (f *file) paths() (paths []string) {
	for imp := range f.imports {
		paths = append(paths, imp.path)
	}
	return paths
}

// originAt returns nil in what cannot be left out.
func (f *file) originAt(offset int) *origin {
	for _, s := range f.spans {
		if at := offset - len(f.head); s.start <= at && at < s.end && (s.origin.decl != nil || s.origin.cell.leftOut == "") {
			return &s.origin
		}
	}
	return nil
}

func (f *file) add(from origin, text string) {
	start := f.body.Len()
	f.body.WriteString(text)
	f.spans = append(f.spans, span{start, f.body.Len(), from})
}

func (p *plan) write() []*file {
	main := &file{plan: p, name: "main.go", imports: map[packageName]bool{}}
	tests := &file{plan: p, name: "main_test.go", imports: map[packageName]bool{}}
	main.writeGlobals()
	for _, d := range p.decls {
		f := main
		if d.isTestFunction() {
			f = tests
		}
		f.add(origin{d.cell, d}, d.above+f.copy(d)+d.beside+"\n\n")
	}
	main.writeMain()
	if main.usesShell {
		main.body.WriteString("\n" + main.shellFunction())
	}
	for _, imp := range p.imports {
		if imp.Alias == "_" {
			main.imports[packageName{"_", imp.Path}] = true
		}
	}
	main.head = p.packageComment() + "package main\n\n" + main.importBlock() + "\n"
	if tests.body.Len() == 0 {
		return []*file{main}
	}
	tests.head = "package main\n\n" + tests.importBlock() + "\n"
	return []*file{main, tests}
}

func (p *piece) isTestFunction() bool {
	isNamedSo := func(prefix string) bool { return strings.HasPrefix(p.decl.Name(), prefix) }
	isFunction := p.decl.Kind == token.FUNC && p.decl.Receiver == ""
	return p.cell.isTest && isFunction && slices.ContainsFunc([]string{"Test", "Benchmark", "Example", "Fuzz"}, isNamedSo)
}

func (p *plan) packageComment() string {
	text := "This program was exported from the notebook " + oneLine(p.name) + "."
	if len(p.notes) > 0 {
		text += "\nIt differs from it as follows, with cells of code counted from 1.\n\n" + strings.Join(p.notes.sorted(), "\n\n")
	}
	return proseComment(text)
}

// declaration declares a variable that is assigned later.
func (f *file) declaration(v *variable) string {
	return typename.Declare(f.homes[v].name, v.typ, f.pkg)
}

// copy returns the text of a piece, with the program's names for variables and packages.
func (f *file) copy(p *piece) (text string) {
	for _, part := range p.parts {
		text += part.Before + f.copyBetween(p, part.Start, part.End)
	}
	return text
}

func (f *file) copyBetween(p *piece, start, end int) string {
	var edits []edit.Edit
	for _, offset := range slices.Sorted(maps.Keys(p.names)) { // in order, since a package claims its name when it is first used
		switch n := p.names[offset]; {
		case offset < start || offset >= end:
		case n.variable != nil:
			edits = append(edits, edit.Replace(offset, n.Name, f.homes[n.variable].name))
		case n.pkg.name == ".":
			f.imports[n.pkg] = true
		case n.pkg.name != "":
			edits = append(edits, edit.Replace(offset, n.Name, f.use(n.pkg)))
		}
	}
	if p.kind == declaration {
		for _, n := range p.decl.Names {
			if n.Name == "init" {
				edits = append(edits, edit.Replace(n.Offset, n.Name, f.names.setUp))
			} else if p.decl.Kind == token.CONST && f.declared[n.Name] != p {
				edits = append(edits, edit.Replace(n.Offset, n.Name, "_")) // declared again since, but iota still counts it
			}
		}
	}
	return edit.Apply(p.parts[0].Cell.Go(), start, end, edits)
}

// staysOnTop reports whether a var can be written outside main as it stands.
func (p *plan) staysOnTop(d *piece) bool {
	isLocal := func(v *variable) bool { return !p.homes[v].global || p.homes[v].same != nil }
	return d.embeds() || d.inert && len(d.declares) > 0 && !slices.ContainsFunc(d.declares, isLocal)
}

func (p *piece) embeds() bool { return p.kind == varDecl && p.decl.Embeds() }

func (f *file) writeGlobals() {
	for _, v := range f.variables {
		if h := f.homes[v]; h.global && h.same == nil && !f.staysOnTop(v.by) {
			f.add(origin{cell: v.by.cell}, f.declaration(v))
		}
	}
	f.body.WriteString("\n")
	for _, p := range f.pieces {
		if f.staysOnTop(p) {
			f.add(origin{cell: p.cell}, p.above+f.copy(p)+p.beside+"\n\n")
		}
		if p.embeds() {
			f.imports[packageName{"_", "embed"}] = true
			f.notes.add(p.cell.number, "Cell %d embeds files: put them beside main.go.", p.cell.number)
		}
	}
}
