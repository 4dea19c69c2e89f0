package export

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/kernel/internal/host/program"
)

// A packageName is a package under the name that a cell calls it by.
type packageName struct{ name, path string }

// probeName cannot be hidden by anything.
func (n packageName) probeName() string {
	if n.path == "C" {
		return "C"
	}
	return n.name + "#" + n.path
}

func importOf(spec *ast.ImportSpec) packageName {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	if spec.Name != nil {
		return packageName{spec.Name.Name, path}
	}
	return packageName{"", path}
}

// importsBy returns the imports of the cells up to one, the latest first.
func (b *book) importsBy(cell int) (specs []*ast.ImportSpec) {
	for _, u := range b.cells {
		if u.number <= cell {
			specs = append(specs, u.imports...)
		}
	}
	slices.Reverse(specs)
	return specs
}

// nameless returns the imports under "_" or ".".
func (b *book) nameless(name string) (found []packageName) {
	for _, spec := range b.importsBy(len(b.cells)) {
		if imp := importOf(spec); imp.name == name && !slices.Contains(found, imp) {
			found = append(found, imp)
		}
	}
	return found
}

func (b *book) probeImports() (decl *ast.GenDecl, paths []string) {
	decl = &ast.GenDecl{Tok: token.IMPORT}
	add := func(name, path string) {
		spec := &ast.ImportSpec{Path: &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(path)}}
		if path != "C" {
			spec.Name = ast.NewIdent(name)
		}
		decl.Specs, paths = append(decl.Specs, spec), append(paths, path)
	}
	added := map[packageName]bool{}
	for _, imp := range b.packages {
		if !added[imp] {
			added[imp] = true
			add(imp.probeName(), imp.path)
		}
	}
	for _, imp := range b.nameless(".") {
		add(imp.name, imp.path)
	}
	return decl, paths
}

// A qualifierTest says whether the name before a dot can only be a package.
type qualifierTest func(p *piece, name *ast.Ident, member string) bool

func (b *book) isUndefined(p *piece, name *ast.Ident, _ string) bool {
	if !slices.Contains(b.decls, p) {
		return b.isUndefinedName(name)
	}
	return b.outer[name] && b.info.Uses[name] == nil && b.outerVariable(p, name) == nil
}

// lacksMember lets board.Letters mean the package after board := []string{}, or func board.
func (b *book) lacksMember(p *piece, name *ast.Ident, member string) bool {
	v := b.meaning[name]
	if slices.Contains(b.decls, p) {
		v = b.outerVariable(p, name)
	}
	var typ types.Type
	if v != nil {
		typ = v.typ
	} else if declared := b.info.Uses[name]; declared != nil && declared.Pkg() != nil && declared.Parent() == declared.Pkg().Scope() {
		typ = declared.Type()
	}
	if typ == nil || typ == types.Typ[types.Invalid] {
		return false
	}
	found, _, _ := types.LookupFieldOrMethod(typ, true, nil, member)
	return found == nil && token.IsExported(member)
}

// findPackages respells the names that pass a test and that a package has, and reports whether there were any.
func (b *book) findPackages(test qualifierTest) (found bool) {
	for _, p := range b.pieces() {
		uses, members := map[string][]*ast.Ident{}, map[string]map[string]bool{}
		for node := range ast.Preorder(p.node) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			name, ok := selector.X.(*ast.Ident)
			if _, known := b.packages[name]; !ok || known || !test(p, name, selector.Sel.Name) {
				continue
			}
			spelling := p.spelled(name)
			if members[spelling] == nil {
				members[spelling] = map[string]bool{}
			}
			uses[spelling], members[spelling][selector.Sel.Name] = append(uses[spelling], name), true
		}
		for _, spelling := range slices.Sorted(maps.Keys(uses)) {
			imp := packageName{spelling, b.findPath(spelling, members[spelling], p.number)}
			if imp.path == "" {
				continue
			}
			for _, name := range uses[spelling] {
				b.packages[name], name.Name, found = imp, imp.probeName(), true
			}
		}
	}
	return found
}

// findPath returns the package that a name means in a cell, as the kernel would find it, or "".
func (b *book) findPath(name string, members map[string]bool, cell int) string {
	var imports []program.Imported
	for _, spec := range b.importsBy(cell) {
		imp := importOf(spec)
		imports = append(imports, program.Imported{Alias: imp.name, Path: imp.path})
	}
	if earlier := b.pathOf[name]; earlier != "" && b.hasAll(earlier, members) { // rand stays the same rand while it can
		imports = append(imports, program.Imported{Alias: name, Path: earlier})
	}
	b.pathOf[name] = program.FindPackage(b.ctx, name, members, imports, b.ownName)
	return b.pathOf[name]
}

func (b *book) hasAll(path string, members map[string]bool) bool {
	pkg := b.load(path)
	for member := range members {
		if pkg.Scope().Lookup(member) == nil {
			return false
		}
	}
	return true
}

func (b *book) ownName(path string) string { return b.load(path).Name() }

// load returns an empty package with no name for one that cannot be loaded. Checking the code then says why.
func (b *book) load(path string) *types.Package {
	if importer, err := b.folder.Load(b.ctx, b.settings, []string{path}); err == nil {
		if pkg, err := importer.Import(path); err == nil {
			return pkg
		}
	}
	return types.NewPackage(path, "")
}

// importBlock writes a file's imports: the standard library's, then the others.
func (f *file) importBlock() string {
	var preamble string
	var groups [2]string
	byPath := func(x, y packageName) int { return strings.Compare(x.path+" "+x.name, y.path+" "+y.name) }
	for _, imp := range slices.SortedFunc(maps.Keys(f.imports), byPath) {
		if imp.path == "C" {
			preamble = f.cgoImport()
			continue
		}
		if imp.name == path.Base(imp.path) || strings.HasPrefix(path.Base(imp.path), "v") && imp.name == f.ownName(imp.path) {
			imp.name = ""
		}
		first, _, _ := strings.Cut(imp.path, "/")
		group := 0
		if strings.Contains(first, ".") || first == libraryModule {
			group = 1
		}
		groups[group] += fmt.Sprintf("%s %q\n", imp.name, imp.path)
	}
	switch lines := strings.TrimSpace(groups[0] + "\n" + groups[1]); {
	case lines == "":
		return preamble
	case strings.Contains(lines, "\n"):
		return preamble + "import (\n" + lines + "\n)\n"
	default:
		return preamble + "import " + lines + "\n"
	}
}

func (b *book) cgoImport() string {
	var text strings.Builder
	specs := b.importsBy(len(b.cells))
	last := specs[slices.IndexFunc(specs, func(spec *ast.ImportSpec) bool { return importOf(spec).path == "C" })]
	if last.Doc != nil {
		for _, comment := range last.Doc.List {
			text.WriteString(comment.Text + "\n")
		}
	}
	return text.String() + "import \"C\"\n\n"
}
