package program

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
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

// freeNames returns the names that nothing in the notebook declares, each with its selectors,
// and which of them are also the names of variables or declarations.
func (c *composer) freeNames() (free map[string]map[string]bool, hidden set) {
	free, hidden = map[string]map[string]bool{}, set{}
	c.eachRef(func(p piece, ref cell.Ref, to binding) {
		if to == hiddenPackage {
			hidden.add(ref.Name)
		} else if to != outside || c.meaning(p, ref) != meansOther {
			return
		}
		if free[ref.Name] == nil {
			free[ref.Name] = map[string]bool{}
		}
		if ref.Selector != "" {
			free[ref.Name][ref.Selector] = true
		}
	})
	return free, hidden
}

// resolveImports picks the imports that the program uses, and adds those that it lacks.
func (c *composer) resolveImports() error {
	c.imports, c.packages = nil, map[string]cell.Import{}
	free, hidden := c.freeNames()
	for _, key := range slices.Sorted(maps.Keys(c.next.imports)) {
		imp := c.next.imports[key]
		used := imp.Alias == "_"
		if imp.Alias == "." {
			pkg, err := c.load(imp.Path)
			if err != nil {
				return err
			}
			isUsed := func(name string) bool { return token.IsExported(name) && free[name] != nil }
			used = slices.ContainsFunc(pkg.Scope().Names(), isUsed)
		}
		if used {
			c.imports = append(c.imports, imp)
		}
	}
	embeds := func(p piece) bool { return p.decl != nil && strings.Contains(p.decl.Parts[0].Before, "//go:embed") }
	if slices.ContainsFunc(c.pieces, embeds) {
		c.imports = append(c.imports, cell.Import{Alias: "_", Path: "embed"})
	}
	for _, name := range slices.Sorted(maps.Keys(free)) {
		if len(free[name]) == 0 {
			continue
		}
		switch imp, found := c.findImport(name, free); {
		case found && hidden[name]:
			c.packages[name] = imp
		case found:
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
	if path := c.usedBefore(known, free[name]); path != "" {
		return cell.Import{Path: path}, true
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
	key := fmt.Sprint(name, free[name])
	if _, tried := c.guessed[key]; !tried { // finding nothing is slow, and each probe would ask again
		c.guessed[key] = guess(c.ctx, name, free[name])
	}
	return cell.Import{Path: c.guessed[key]}, c.guessed[key] != ""
}

// usedBefore picks among packages of one name, such as math/rand and math/rand/v2,
// the one that the notebook's values come from, if it has all the selectors. Otherwise it returns "".
func (c *composer) usedBefore(paths []string, selectors set) string {
	sources := set{}
	for _, v := range c.next.variables {
		sources.add(v.sources...)
	}
	for _, path := range paths {
		lacks := func(selector string) bool { return !c.exists(qualified{path, selector}) }
		if sources[path] && !slices.ContainsFunc(selectors.sorted(), lacks) {
			return path
		}
	}
	return ""
}

func (c *composer) importPaths() (paths []string) {
	for _, imp := range slices.AppendSeq(slices.Clone(c.imports), maps.Values(c.packages)) {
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
