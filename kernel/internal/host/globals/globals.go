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
	calls    map[node][]node // what each function of a module may call
	used     map[string]bool // the variables that code which runs after initialisation mentions
}

// NewReader takes the compiled packages, and the way to their source.
func NewReader(importer types.Importer, sources func(path string) (files []string, standard bool)) *Reader {
	return &Reader{importer, sources, map[string]*types.Package{}, map[node][]node{}, map[string]bool{}}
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

// A node is a module's function, by its FullName, or a setter of Go's own, with no path.
// The name may also be a dot and a method's, for all the methods of that name, or stored.
type node struct{ path, name string }

// stored stands for the functions that modules put in variables as they are initialised.
var stored = node{name: "."}

func (r *Reader) nodeOf(f *types.Func) (n node, matters bool) {
	if receiver := f.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
		return node{name: "." + f.Name()}, true
	}
	if r.IsModule(f.Pkg().Path()) {
		return node{f.Pkg().Path(), f.Origin().FullName()}, true
	}
	e := listedEffect(f)
	return node{name: f.FullName()}, e.Sets || e.Registers || e.Unrepeatable != nil
}

// Effect gives a module's function, or an interface's method, the setters of Go's own
// that it may come to in some packages of modules, as no cell can record their calls.
func (r *Reader) Effect(f *types.Func, modules []string) (effect Effect) {
	start, _ := r.nodeOf(f)
	if start.path == "" && start.name[0] != '.' {
		return listedEffect(f)
	}
	seen := map[node]bool{start: true}
	for queue := []node{start}; len(queue) > 0; queue = queue[1:] {
		n, callees := queue[0], []node(nil)
		switch {
		case n.path != "":
			r.readPackage(n.path)
			callees = r.calls[n]
		case n.name[0] == '.':
			for _, path := range modules {
				callees = append(callees, r.calls[node{path, n.name}]...)
			}
		default:
			effect.Unrepeatable = append(effect.Unrepeatable, n.name)
		}
		for _, callee := range callees {
			if !seen[callee] {
				seen[callee], queue = true, append(queue, callee)
			}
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
			r.noteMentions(path, d, info)
		}
	}
	return r.read[path]
}

var onlyAsks = anyOf(`runtime\.GOMAXPROCS\((0|-1)\)`, `debug\.SetMemoryLimit\(-1\)`)

func (r *Reader) noteMentions(path string, d ast.Decl, info *types.Info) {
	caller, initialises := node{path, stored.name}, true
	if declared, ok := d.(*ast.FuncDecl); ok && (declared.Recv != nil || declared.Name.Name != "init") {
		if f, ok := info.Defs[declared.Name].(*types.Func); ok {
			caller.name, initialises = f.FullName(), false
			if method := (node{path, "." + f.Name()}); declared.Recv != nil {
				r.calls[method] = append(r.calls[method], caller)
			}
		}
	}
	isLiteral := func(n ast.Node) bool { _, ok := n.(*ast.FuncLit); return ok }
	calls := map[*ast.Ident]*ast.CallExpr{} // by the name that each calls
	ast.PreorderStack(d, nil, func(n ast.Node, stack []ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			name, _ := call.Fun.(*ast.Ident)
			if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
				name = selector.Sel
			}
			calls[name] = call
		}
		name, _ := n.(*ast.Ident)
		runsLater := name != nil && (!initialises || slices.ContainsFunc(stack, isLiteral))
		switch object := info.Uses[name].(type) {
		case *types.Func:
			callee, matters := r.nodeOf(object)
			isQuestion := matters && callee.path == "" && calls[name] != nil && onlyAsks.MatchString(types.ExprString(calls[name]))
			if matters && !isQuestion && (runsLater || calls[name] == nil) {
				r.calls[caller] = append(r.calls[caller], callee)
			}
		case *types.Var:
			if object.Kind() == types.PackageVar && runsLater {
				r.used[NameOf(object)] = true
				r.calls[caller] = append(r.calls[caller], stored)
			}
		}
		return true
	})
}
