// Package globals tells where libraries keep state, which each cell's process has afresh.
//
// A module keeps it in package-level variables, so a cell compares them all before and after it runs. Only the source
// lists the unexported ones. The linker denies a cell those of Go's own packages, and the runtime keeps more
// elsewhere, so there a cell records the calls of the setters that standard.go lists.
package globals

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// NameOf returns a package-level variable's name, with its whole path.
func NameOf(v *types.Var) string { return v.Pkg().Path() + "." + v.Name() }

// A Reader reads each package once. It is good until one is edited.
type Reader struct {
	importer types.Importer
	sources  func(path string) (files []string, standard bool)
	read     map[string]*types.Package
	calls    map[string][]*types.Func // the functions that each one mentions, by its FullName
	used     map[string]bool          // the variables that code which runs after initialisation mentions
}

// NewReader takes the compiled packages, and the way to their source.
func NewReader(importer types.Importer, sources func(path string) (files []string, standard bool)) *Reader {
	return &Reader{importer, sources, map[string]*types.Package{}, map[string][]*types.Func{}, map[string]bool{}}
}

// IsModule does not hold for Puzzlebook's own packages, which have no settings.
func (r *Reader) IsModule(path string) bool {
	files, standard := r.sources(path)
	return len(files) > 0 && !standard && !strings.HasPrefix(path, "puzzlebook/")
}

// Modules returns the modules' packages among some that are loaded, and among all that those import.
func (r *Reader) Modules(paths ...string) []string {
	found := map[string]bool{}
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		if path := queue[0]; !found[path] && r.IsModule(path) {
			found[path] = true
			for _, imported := range r.readPackage(path).Imports() {
				queue = append(queue, imported.Path())
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// Variables returns those of a module's package, exported or not, that the functions of the packages read so far use.
// It leaves out what a package learns of types, which is for speed, and which it can learn again.
func (r *Reader) Variables(path string) (variables []*types.Var) {
	if !r.IsModule(path) {
		return nil
	}
	scope := r.readPackage(path).Scope()
	for _, name := range scope.Names() {
		if v, ok := scope.Lookup(name).(*types.Var); ok && r.used[NameOf(v)] && !describesTypes(v) {
			variables = append(variables, v)
		}
	}
	return variables
}

func describesTypes(v *types.Var) bool {
	spelling := types.ObjectString(v, nil) + v.Type().Underlying().String()
	return strings.Contains(spelling, "map[reflect.Type]") || strings.Contains(spelling, "google.golang.org/protobuf/")
}

var cacheName = regexp.MustCompile(`(?i)(cache|pool)[^/]*$`)

// IsCache reports whether a module's variable or its type is called a cache or a pool.
func (r *Reader) IsCache(path, name string) bool {
	return slices.ContainsFunc(r.Variables(path), func(v *types.Var) bool {
		return v.Name() == name && (cacheName.MatchString(name) || cacheName.MatchString(v.Type().String()))
	})
}

// Effect gives a module's function the setters of Go's own that it may come to, as no cell can record its calls of them.
func (r *Reader) Effect(f *types.Func) (effect Effect) {
	if f.Pkg() == nil || !r.IsModule(f.Pkg().Path()) {
		return listedEffect(f)
	}
	seen := map[string]bool{}
	for queue := []*types.Func{f}; len(queue) > 0; queue = queue[1:] {
		f, name := queue[0], queue[0].Origin().FullName()
		if seen[name] || f.Pkg() == nil {
			continue
		}
		seen[name] = true
		if r.IsModule(f.Pkg().Path()) {
			r.readPackage(f.Pkg().Path())
			queue = append(queue, r.calls[name]...)
		} else if e := listedEffect(f); e.Sets || e.Registers || e.Unrepeatable != nil {
			effect.Unrepeatable = append(effect.Unrepeatable, name)
		}
	}
	return effect
}

// readPackage passes over errors: the package has compiled, so they come from cgo or from a later Go.
func (r *Reader) readPackage(path string) *types.Package {
	if pkg := r.read[path]; pkg != nil {
		return pkg
	}
	names, _ := r.sources(path)
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		if file, _ := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution); file != nil {
			files = append(files, file)
		}
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: r.importer, FakeImportC: true, Error: func(error) {}}
	r.read[path], _ = config.Check(path, positions, files, info)
	for _, file := range files {
		for _, d := range file.Decls {
			r.noteMentions(d, info)
		}
	}
	return r.read[path]
}

func (r *Reader) noteMentions(d ast.Decl, info *types.Info) {
	var function string
	if declared, ok := d.(*ast.FuncDecl); ok && (declared.Recv != nil || declared.Name.Name != "init") {
		if f, ok := info.Defs[declared.Name].(*types.Func); ok {
			function = f.FullName()
		}
	}
	isLiteral := func(node ast.Node) bool { _, ok := node.(*ast.FuncLit); return ok }
	ast.PreorderStack(d, nil, func(node ast.Node, stack []ast.Node) bool {
		name, _ := node.(*ast.Ident)
		switch object := info.Uses[name].(type) {
		case *types.Func:
			r.calls[function] = append(r.calls[function], object)
		case *types.Var:
			if object.Kind() == types.PackageVar && (function != "" || slices.ContainsFunc(stack, isLiteral)) {
				r.used[NameOf(object)] = true
			}
		}
		return true
	})
}
