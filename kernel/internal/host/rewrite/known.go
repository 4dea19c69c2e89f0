package rewrite

// This file writes vars.Known: all that saved values may refer to. The linker keeps only what a program mentions.

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// errorPackages hold errors that reach a cell through other packages.
var errorPackages = []string{"context", "io", "io/fs", "strconv"}

type known struct {
	head, tail string
	linked     []string // packages that are imported only to have them in the program
}

func (f file) known(makers []string, watched libraries) (known, error) {
	restorable := f.Restorable()
	var spellings []string
	paths := slices.Concat(errorPackages, f.Paths()) // whose variables values may point to
	for _, v := range restorable {
		spellings = append(append(spellings, v.Type), v.Types...)
		for _, n := range typename.Names(append([]string{v.Type}, v.Shared...)...) {
			if n.Path != typename.Main {
				paths = append(paths, n.Path)
			}
		}
	}
	if err := f.Packages.Load(distinct(paths)...); err != nil {
		return known{}, err
	}
	packages := f.withDependencies(paths)
	k := known{head: f.primers(distinct(spellings)), linked: slices.Clone(f.ModuleRoots)}
	f.watchHeld(&k, &watched, restorable)
	addresses := f.addresses(&k, watched.variables)
	for _, getter := range watched.getters {
		addresses = append(addresses, fmt.Sprintf(`"%s()": new(%s())`, getter.FullName(), f.mention(getter)))
	}
	k.linked = distinct(k.linked)

	vars := f.aliases.Name(varsPackage)
	var fields string
	field := func(name, typ string, entries []string) {
		if len(entries) > 0 {
			fields += name + ": " + typ + "{\n" + strings.Join(entries, ",\n") + ",\n},\n"
		}
	}
	field("Types", "[]any", f.types(distinct(spellings)))
	field("Shared", "[]"+vars+".Named", f.sharedVariables(packages))
	field("Getters", "map[string]any", f.singletons(packages))
	field("Watched", "map[string]any", distinct(addresses))
	field("Unkept", "[]string", distinct(watched.unkept))
	field("Makers", "map[string]any", f.makers(makers))
	field("Anchors", "[]any", f.anchors(restorable))

	const name = generated.Prefix + "Known"
	k.head += fmt.Sprintf("var _ = %s.Register(%s{})\n", vars, name)
	k.tail = fmt.Sprintf("\ntype %[1]s struct{}\n\nfunc (%[1]s) Known() %[2]s.Known {\nreturn %[2]s.Known{\n%s}\n}\n", name, vars, fields)
	return k, f.Packages.Err()
}

func distinct(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

// load passes over a package that cannot be had. The build reports that, or a value does when it is used.
func (f file) load(paths []string) (packages []*types.Package) {
	for _, path := range distinct(paths) {
		if pkg, err := f.Packages.Import(path); err == nil {
			packages = append(packages, pkg)
		}
	}
	return packages
}

// withDependencies adds the packages outside the standard library that some show in their own types,
// and drops those that no cell can import.
func (f file) withDependencies(paths []string) []*types.Package {
	for _, pkg := range f.load(paths) {
		for _, imported := range pkg.Imports() {
			if first, _, _ := strings.Cut(imported.Path(), "/"); isOurs(imported.Path()) || strings.Contains(first, ".") {
				paths = append(paths, imported.Path())
			}
		}
	}
	return f.load(slices.DeleteFunc(paths, func(path string) bool { return !catalog.Importable(path) }))
}

func (f file) types(spellings []string) (entries []string) {
	for _, spelling := range spellings {
		switch model, isLike := typename.Like(spelling); {
		case !f.CanName(spelling):
		case isLike:
			entries = append(entries, "&"+f.qualify(model))
		default:
			entries = append(entries, "(*"+f.qualify(spelling)+")(nil)")
		}
	}
	return entries
}

func exported(pkg *types.Package) (objects []types.Object) {
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			objects = append(objects, pkg.Scope().Lookup(name))
		}
	}
	return objects
}

func (f file) mention(object types.Object) string {
	return f.aliases.Name(object.Pkg().Path()) + "." + object.Name()
}

// sharedVariables lists the packages' variables, such as io.EOF, whose pointers must still be themselves in the next cell.
func (f file) sharedVariables(packages []*types.Package) (entries []string) {
	for _, pkg := range packages {
		for _, object := range exported(pkg) {
			_, isVar := object.(*types.Var)
			_, isPointer := object.Type().Underlying().(*types.Pointer)
			if isVar && (isPointer || types.IsInterface(object.Type())) {
				entries = append(entries, fmt.Sprintf("{Name: %q, Address: &%s}", pkg.Path()+"."+object.Name(), f.mention(object)))
			}
		}
	}
	return entries
}

// singletons lists our own functions whose result is named singleton.
// Each always returns one pointer, which values refer to and never copy.
func (f file) singletons(packages []*types.Package) (entries []string) {
	for _, pkg := range packages {
		if !isOurs(pkg.Path()) {
			continue
		}
		for _, object := range exported(pkg) {
			if function, ok := object.(*types.Func); ok {
				if results := function.Signature().Results(); results.Len() == 1 && results.At(0).Name() == "singleton" {
					entries = append(entries, fmt.Sprintf("%q: %s", function.FullName(), f.mention(function)))
				}
			}
		}
	}
	return entries
}

// watchHeld adds the libraries' variables and getters whose pointers restored values hold.
func (f file) watchHeld(k *known, watched *libraries, restorable []state.Var) {
	for _, held := range restorable {
		for _, name := range held.Shared {
			names := typename.Names(name)
			if len(names) != 1 || strings.Contains(name, " ") {
				continue
			}
			pkg, err := f.Packages.Import(names[0].Path)
			if err != nil { // the value reports that when it is used
				continue
			}
			object := pkg.Scope().Lookup(names[0].Name)
			if v, ok := object.(*types.Var); ok && names[0].Visible() {
				if globals.IsWatched(v, strings.HasPrefix(name, "&")) {
					watched.variables = append(watched.variables, v)
				}
			} else if getter, ok := object.(*types.Func); ok && strings.HasSuffix(name, "()") {
				watched.getters = append(watched.getters, getter)
			} else if all := f.Packages.Globals().Variables(pkg.Path()); all != nil {
				watched.variables, k.linked = append(watched.variables, all...), append(k.linked, held.Sources...) // one links its package
			}
		}
	}
}

// primers fills the tables that restored values of Go's own read.
func (f file) primers(spellings []string) (head string) {
	for _, spelling := range spellings {
		if primer := globals.Primers[spelling]; primer != "" {
			head += "var " + f.qualify(primer) + "\n"
		}
	}
	return head
}

// makers lists those of the functions that saved values hold, which the draft has, and of those that they may come to.
func (f file) makers(others []string) (entries []string) {
	for _, name := range distinct(slices.AppendSeq(others, maps.Keys(f.Draft.Makers))) {
		if function, drafted := f.Draft.Makers[name]; drafted {
			entries = append(entries, fmt.Sprintf("%q: %s()", name, function))
		} else {
			entries = append(entries, fmt.Sprintf("%q: %s", name, resolve.Maker(name, f.aliases)))
		}
	}
	return entries
}

// anchors mentions all that a package exports, if values hold a type or a function of its that no cell can name.
// The linker then keeps the code that makes it. For an internal package, those that may have made the value stand in.
func (f file) anchors(restorable []state.Var) (entries []string) {
	var paths []string
	anchor := func(path string, v state.Var) {
		if catalog.Importable(path) {
			paths = append(paths, path)
		} else {
			paths = append(paths, v.Sources...)
		}
	}
	for _, v := range restorable {
		for _, function := range v.Functions {
			if path, unnameable := resolve.UnnameableFunc(function); unnameable {
				anchor(path, v)
			}
		}
		for _, n := range typename.Names(v.DynamicTypes...) {
			if n.Path != typename.Main && !f.Exists(n) {
				anchor(n.Path, v)
			}
		}
	}
	for _, pkg := range f.load(paths) {
		for _, object := range exported(pkg) {
			switch object := object.(type) {
			case *types.Var:
				entries = append(entries, "&"+f.mention(object))
			case *types.Func:
				if object.Signature().TypeParams() == nil {
					entries = append(entries, f.mention(object))
				}
			case *types.TypeName:
				entries = append(entries, f.methods(object)...)
			}
		}
	}
	return entries
}

func (f file) methods(object *types.TypeName) (entries []string) {
	if named, ok := object.Type().(*types.Named); ok && named.TypeParams() == nil {
		for method := range named.Methods() {
			if method.Exported() {
				entries = append(entries, "(*"+f.mention(object)+")."+method.Name())
			}
		}
	}
	return entries
}
