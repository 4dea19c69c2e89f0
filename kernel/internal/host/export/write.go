package export

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"
)

// A file is main.go or main_test.go, before it is formatted.
type file struct {
	*book
	name      string
	head      string // all before the body
	body      strings.Builder
	imports   map[packageName]bool // by the names that they have here
	spans     []span
	usesShell bool
}

// A span says which piece a stretch of the body comes from.
type span struct {
	start, end int
	place      place
}

func (f *file) text() string { return f.head + f.body.String() }

func (f *file) paths() (paths []string) {
	for imp := range f.imports {
		paths = append(paths, imp.path)
	}
	return paths
}

func (f *file) placeAt(offset int) (place, bool) {
	for _, s := range f.spans {
		if s.start <= offset-len(f.head) && offset-len(f.head) < s.end {
			return s.place, true
		}
	}
	return place{}, false
}

func (f *file) add(from place, text string) {
	start := f.body.Len()
	f.body.WriteString(text)
	f.spans = append(f.spans, span{start, f.body.Len(), from})
}

func (b *book) write() []*file {
	main := &file{book: b, name: "main.go", imports: map[packageName]bool{}}
	tests := &file{book: b, name: "main_test.go", imports: map[packageName]bool{}}
	main.writeGlobals()
	for _, p := range b.decls {
		f := main
		if p.isTestFunction() {
			f = tests
		}
		f.add(p.place(), p.above+p.keyword+f.copy(p, p.node)+p.beside+"\n\n")
	}
	main.writeMain()
	if main.usesShell {
		main.body.WriteString("\n" + main.shellFunction())
	}
	for _, imp := range b.nameless("_") {
		main.imports[imp] = true
	}
	main.head = b.packageComment() + "package main\n\n" + main.importBlock() + "\n"
	if tests.body.Len() == 0 {
		return []*file{main}
	}
	tests.head = "package main\n\n" + tests.importBlock() + "\n"
	return []*file{main, tests}
}

func (b *book) packageComment() string {
	text := "This program was exported from the notebook " + oneLine(b.notebook.Name) + "."
	if notes := b.sortedNotes(); len(notes) > 0 {
		text += "\nIt differs from it as follows, with cells of code counted from 1.\n\n" + strings.Join(notes, "\n\n")
	}
	return proseComment(text)
}

// use imports a package, and returns its name in the program.
func (f *file) use(imp packageName) string {
	if f.names.packages[imp] == "" {
		f.names.packages[imp] = f.names.claim(imp.name)
	}
	name := f.names.packages[imp]
	f.imports[packageName{name, imp.path}] = true
	return name
}

// pkg is use for code of our own making.
func (f *file) pkg(importPath string) string {
	return f.use(packageName{path.Base(importPath), importPath})
}

// declaration declares a variable that is assigned later.
// A type that its package does not export is taken from a variable that it does, such as binary.BigEndian.
func (f *file) declaration(v *variable) string {
	if named, ok := v.typ.(*types.Named); ok && !named.Obj().Exported() && named.Obj().Pkg() != nil {
		pkg := named.Obj().Pkg()
		for _, name := range pkg.Scope().Names() {
			sample, ok := pkg.Scope().Lookup(name).(*types.Var)
			if ok && pkg.Path() != "main" && sample.Exported() && types.Identical(sample.Type(), named) {
				return "var " + v.name + " = " + f.use(packageName{pkg.Name(), pkg.Path()}) + "." + name + "\n"
			}
		}
	}
	return "var " + v.name + " " + f.typeOf(v) + "\n"
}

func (f *file) typeOf(v *variable) string {
	text := types.TypeString(v.typ, func(pkg *types.Package) string {
		if pkg.Path() == "main" {
			return ""
		}
		return f.use(packageName{pkg.Name(), pkg.Path()})
	})
	if strings.Contains(text, "invalid type") {
		return "any" // its declaration does not compile, and will be left out
	}
	return text
}

// copy returns the text of a node of a piece, with the program's names for variables and packages.
func (f *file) copy(p *piece, node ast.Node) string {
	from, end := max(p.offset(node.Pos()), p.start), min(p.offset(node.End()), p.end)
	if name, ok := node.(*ast.Ident); ok {
		return f.rename(p, name)
	}
	var text strings.Builder
	for _, name := range slices.SortedFunc(p.idents, func(x, y *ast.Ident) int { return int(x.Pos() - y.Pos()) }) {
		if at := p.offset(name.Pos()); from <= at && at < end {
			text.WriteString(p.text[from:at] + f.rename(p, name))
			from = at + len(p.spelled(name))
		}
	}
	return text.String() + p.text[min(from, end):end]
}

func (f *file) rename(p *piece, name *ast.Ident) string {
	if imp, ok := f.packages[name]; ok {
		return f.use(imp)
	}
	if v := f.meaning[name]; v != nil {
		return v.name
	}
	if object := f.info.Uses[name]; object != nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope() {
		if dotted := (packageName{".", object.Pkg().Path()}); slices.Contains(f.nameless("."), dotted) && !isMember(p, name) {
			f.imports[dotted] = true
		}
	}
	if name.Name == "init" && slices.Contains(p.names, name) && p.isInit() {
		return f.names.setUp
	}
	return name.Name
}

func isMember(p *piece, name *ast.Ident) bool {
	return strings.HasSuffix(p.text[:p.offset(name.Pos())], ".")
}

// staysOnTop reports whether a var declaration can be written outside main as it stands.
func (b *book) staysOnTop(p *piece) bool {
	if p.keyword == "" {
		return false
	}
	variables := b.declaredBy(p)
	isLocal := func(v *variable) bool { return !v.global || v.same != nil }
	return strings.Contains(p.above, "//go:embed") || len(variables) > 0 && !slices.ContainsFunc(variables, isLocal) && b.isInert(p)
}

func (f *file) writeGlobals() {
	for _, v := range f.variables {
		if v.global && v.same == nil && !f.staysOnTop(v.by) {
			f.add(place{v.by.number, statementsOffset}, f.declaration(v))
		}
	}
	f.body.WriteString("\n")
	for p := range f.steps {
		if f.staysOnTop(p) {
			f.add(place{p.number, statementsOffset}, p.above+p.keyword+f.copy(p, p.node)+p.beside+"\n\n")
		}
		if strings.Contains(p.above, "//go:embed") {
			f.imports[packageName{"_", "embed"}] = true
			f.note(p.number, "Cell %d embeds files: put them beside main.go.", p.number)
		}
	}
}
