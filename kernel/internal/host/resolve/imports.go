package resolve

import (
	"go/token"
	"maps"
	"slices"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// findImports binds the names of packages. It returns the import lines that are used, and adds those that are lacking.
// A package whose name the notebook has taken for something else gets no line: generated code imports it.
func (r *Resolution) findImports() (imports []cell.Import, err error) {
	free := map[string]map[string]bool{} // the names that nothing in the notebook declares, with their selectors
	for _, use := range UsesIn(r.Units) {
		if use.meaning != state.MeansOther {
			continue
		}
		if free[use.Name] == nil {
			free[use.Name] = map[string]bool{}
		}
		if use.Selector != "" {
			free[use.Name][use.Selector] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(r.Next.Imports)) {
		imp := r.Next.Imports[key]
		used := imp.Alias == "_"
		if imp.Alias == "." {
			pkg, err := r.Packages.Import(imp.Path)
			if err != nil {
				return nil, err
			}
			used = slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool { return token.IsExported(name) && free[name] != nil })
		}
		if used {
			imports = append(imports, imp)
		}
	}
	if slices.ContainsFunc(r.Units, func(u *Unit) bool { return u.Decl != nil && u.Decl.Embeds() }) {
		imports = append(imports, cell.Import{Alias: "_", Path: "embed"})
	}
	paths := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(free)) {
		if len(free[name]) == 0 {
			continue
		}
		imp := r.findImport(name, free)
		paths[name], imp.Alias = imp.Path, name
		if imp.Path != "" && !r.scope.hasName(name) {
			imports = append(imports, imp)
		}
	}
	for _, use := range UsesIn(r.Units) {
		if use.mayBePackage() && paths[use.Name] != "" {
			use.Binding, use.Path = Package, paths[use.Name]
		}
	}
	return imports, r.Packages.Err()
}

// findImport returns an Import with no Path if no package has the name.
func (r *Resolution) findImport(name string, free map[string]map[string]bool) cell.Import {
	if imp, ok := r.Next.Imports[name]; ok {
		return imp
	}
	known, selectors := catalog.Lookup(name), slices.Collect(maps.Keys(free[name]))
	if len(known) == 1 {
		return cell.Import{Path: known[0]}
	}
	// Among namesakes, such as math/rand and math/rand/v2, take the one that the notebook's values come from.
	for _, path := range known {
		lacks := func(selector string) bool { return !r.Exists(typename.Name{Path: path, Name: selector}) }
		if r.isSource(path) && !slices.ContainsFunc(selectors, lacks) {
			return cell.Import{Path: path}
		}
	}
	// A package need not have the name that its path suggests.
	for _, key := range slices.Sorted(maps.Keys(r.Next.Imports)) {
		imp := r.Next.Imports[key]
		if unclaimed := imp.Alias == "" && free[key] == nil && catalog.Lookup(key) == nil; unclaimed && len(known) == 0 {
			if pkg, err := r.Packages.Import(imp.Path); err == nil && pkg.Name() == name {
				return imp
			}
		}
	}
	if slices.ContainsFunc(selectors, func(selector string) bool { return !token.IsExported(selector) }) {
		return cell.Import{}
	}
	path := r.Packages.guess(name, free[name])
	has := func(selector string) bool { return r.Exists(typename.Name{Path: path, Name: selector}) }
	if path != "" && known != nil && !slices.ContainsFunc(selectors, has) { // as for a variable called scanner
		return cell.Import{}
	}
	return cell.Import{Path: path}
}

func (r *Resolution) isSource(path string) bool {
	for _, v := range r.Next.Vars {
		if slices.Contains(v.Sources, path) {
			return true
		}
	}
	return false
}

// Paths returns the packages that users' code imports, in order, but for C.
func (r *Resolution) Paths() []string {
	paths := map[string]bool{}
	for _, imp := range r.Imports {
		paths[imp.Path] = true
	}
	for _, use := range UsesIn(r.Units) {
		if use.Binding == Package {
			paths[use.Path] = true
		}
	}
	delete(paths, "C")
	return slices.Sorted(maps.Keys(paths))
}

// Restorable returns the variables that the program may come to read: the Saved ones, and all others in their files.
func (r *Resolution) Restorable() (vars []state.Var) {
	files := map[string]bool{}
	for name, storage := range r.Vars {
		if storage == Saved {
			files[r.Next.Vars[name].File] = true
		}
	}
	for _, v := range r.Next.Vars {
		if v.File != "" && files[v.File] {
			vars = append(vars, v)
		}
	}
	return vars
}
