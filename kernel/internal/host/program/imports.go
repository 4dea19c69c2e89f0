package program

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/base/cell"
)

// importKey is the name by which an import replaces an earlier one.
func importKey(imp cell.Import) string {
	switch imp.Alias {
	case "":
		return assumedName(imp.Path)
	case "_", ".":
		return imp.Alias + " " + imp.Path
	}
	return imp.Alias
}

// freeNames returns the names that nothing in the notebook declares, each with its selectors.
func (c *composer) freeNames() map[string]map[string]bool {
	free := map[string]map[string]bool{}
	c.eachRef(func(_ cell.Fragment, ref cell.Ref, to binding) {
		if to != unbound || c.next.decls[ref.Name] != nil {
			return
		}
		if free[ref.Name] == nil {
			free[ref.Name] = map[string]bool{}
		}
		if ref.Selector != "" {
			free[ref.Name][ref.Selector] = true
		}
	})
	return free
}

// resolveImports picks the imports that the program uses, and adds those that it lacks.
func (c *composer) resolveImports() error {
	c.imports = nil
	free := c.freeNames()
	for _, key := range slices.Sorted(maps.Keys(c.next.imports)) {
		imp := c.next.imports[key]
		used := imp.Alias == "_"
		if imp.Alias == "." {
			pkg, err := c.load(imp.Path)
			if err != nil {
				return err
			}
			used = slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool { return token.IsExported(name) && free[name] != nil })
		}
		if used {
			c.imports = append(c.imports, imp)
		}
	}
	if slices.ContainsFunc(c.next.sortedDecls(), func(d *decl) bool { return strings.Contains(d.Parts[0].Before, "//go:embed") }) {
		c.imports = append(c.imports, cell.Import{Alias: "_", Path: "embed"})
	}
	for _, name := range slices.Sorted(maps.Keys(free)) {
		if len(free[name]) == 0 {
			continue
		}
		if imp, ok := c.findImport(name, free); ok {
			imp.Alias = name
			c.imports = append(c.imports, imp)
		}
	}
	return c.ctx.Err()
}

func (c *composer) findImport(name string, free map[string]map[string]bool) (cell.Import, bool) {
	if imp, ok := c.next.imports[name]; ok {
		return imp, true
	}
	known := knownPackages()[name]
	if len(known) == 1 {
		return cell.Import{Path: known[0]}, true
	}
	if len(known) == 0 {
		// A package need not have the name that its path suggests.
		for _, key := range slices.Sorted(maps.Keys(c.next.imports)) {
			if imp := c.next.imports[key]; imp.Alias == "" && free[key] == nil && knownPackages()[key] == nil {
				if pkg, err := c.load(imp.Path); err == nil && pkg.Name() == name {
					return imp, true
				}
			}
		}
	}
	for selector := range free[name] {
		if !token.IsExported(selector) {
			return cell.Import{}, false
		}
	}
	path := guess(c.ctx, name, free[name])
	return cell.Import{Path: path}, path != ""
}

func (c *composer) importPaths() (paths []string) {
	for _, imp := range c.imports {
		if imp.Path != "C" {
			paths = append(paths, imp.Path)
		}
	}
	return paths
}

func (c *composer) load(path string) (*types.Package, error) {
	if pkg := c.loaded[path]; pkg != nil {
		return pkg, nil
	}
	importer, err := c.options.Load(c.ctx, []string{path})
	if err != nil {
		return nil, err
	}
	c.loaded[path], err = importer.Import(path)
	return c.loaded[path], err
}
