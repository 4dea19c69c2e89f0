package program

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// errorPackages hold errors that reach a cell through other packages.
var errorPackages = []string{"context", "io", "io/fs", "strconv"}

type set map[string]bool

func (s set) add(members ...string) {
	for _, member := range members {
		s[member] = true
	}
}

func (s set) sorted() []string { return slices.Sorted(maps.Keys(s)) }

// writeKnown puts in the program what it takes to restore the values that it may use:
// the linker keeps only the types that a program mentions.
func (c *composer) writeKnown(w *writer) error {
	spellings, held, origins, packages := set{}, set{}, set{}, set{}
	files := set{}
	for _, names := range w.used {
		for name := range names {
			files.add(c.next.values[name].File)
		}
	}
	for _, v := range c.next.values {
		if v.Lost == "" && files[v.File] {
			spellings.add(v.typ)
			spellings.add(v.Types...)
			held.add(v.Holds...)
			origins.add(v.origins...)
			for _, q := range qualifiedNames(append([]string{v.typ}, v.Shared...)...) {
				packages.add(q.path)
			}
		}
	}
	packages.add(errorPackages...)
	packages.add(c.importPaths()...)
	delete(packages, mainPath)
	if _, err := c.options.Load(c.ctx, packages.sorted()); err != nil { // in one go, which is quicker
		return err
	}

	var known strings.Builder
	known.WriteString("Types: []any{")
	for _, spelling := range spellings.sorted() {
		if c.canName(spelling) {
			fmt.Fprintf(&known, "(*%s)(nil), ", respell(spelling, w.qualify))
		}
	}
	known.WriteString("},\nShared: map[string]any{")
	for _, q := range c.sentinels(packages) {
		fmt.Fprintf(&known, "%q: %s, ", q.path+"."+q.name, w.qualify(q))
	}
	known.WriteString("},\nAnchors: []any{")
	for _, path := range c.makers(held, origins) {
		if pkg, err := c.load(path); err == nil {
			writeAnchors(&known, w, pkg)
		}
	}
	fmt.Fprintf(&w.head, "var _ = %[1]s.Learn(%[1]s.Known{\n%s}})\n", w.pkg(keptPackage), &known)

	origins.add(c.importPaths()...)
	c.origins = origins.sorted()
	return c.ctx.Err()
}

// canName reports whether the program can write a type.
func (c *composer) canName(spelling string) bool {
	return spelling != "" && !slices.ContainsFunc(qualifiedNames(spelling), func(q qualified) bool { return !c.exists(q) })
}

func (c *composer) exists(q qualified) bool {
	if q.path == mainPath {
		return c.next.decls[q.name] != nil && c.next.decls[q.name].Kind == token.TYPE
	}
	if !q.visible() {
		return false
	}
	pkg, err := c.load(q.path)
	return err == nil && pkg.Scope().Lookup(q.name) != nil
}

// sentinels returns the errors, such as io.EOF, that must still be themselves in the next cell.
func (c *composer) sentinels(packages set) (found []qualified) {
	for _, path := range packages.sorted() {
		if pkg, err := c.load(path); err == nil {
			for _, imported := range pkg.Imports() {
				if strings.HasPrefix(imported.Path(), "puzzlebook/") && importable(imported.Path()) {
					packages.add(imported.Path())
				}
			}
		}
	}
	errorType := types.Universe.Lookup("error").Type()
	for _, path := range packages.sorted() {
		pkg, err := c.load(path)
		if err != nil {
			continue // the build reports it
		}
		for _, name := range pkg.Scope().Names() {
			if v, ok := pkg.Scope().Lookup(name).(*types.Var); ok && v.Exported() && types.AssignableTo(v.Type(), errorType) {
				found = append(found, qualified{path, name})
			}
		}
	}
	return found
}

// writeOwnErrors does the same for the notebook's var ErrSomething.
func (c *composer) writeOwnErrors(w *writer) {
	var shared strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c.next.decls)) {
		if c.next.decls[name].Kind == token.VAR && strings.HasPrefix(strings.ToLower(name), "err") {
			fmt.Fprintf(&shared, "%q: %s, ", mainPath+"."+name, name)
		}
	}
	if shared.Len() > 0 {
		w.printf("%[1]s.Learn(%[1]s.Known{Shared: map[string]any{%s}})\n", w.pkg(keptPackage), &shared)
	}
}

// makers returns the packages whose code makes those of the held types that a cell cannot name.
func (c *composer) makers(held, origins set) []string {
	makers := set{}
	for _, q := range qualifiedNames(held.sorted()...) {
		switch {
		case q.path == mainPath || c.exists(q):
		case importable(q.path):
			makers.add(q.path)
		default:
			maps.Copy(makers, origins)
		}
	}
	return makers.sorted()
}

// writeAnchors mentions every function, method and variable that a package exports.
func writeAnchors(out *strings.Builder, w *writer, pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		q := qualified{pkg.Path(), name}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Var:
			fmt.Fprintf(out, "&%s, ", w.qualify(q))
		case *types.Func:
			if object.Signature().TypeParams() == nil {
				fmt.Fprintf(out, "%s, ", w.qualify(q))
			}
		case *types.TypeName:
			if named, ok := object.Type().(*types.Named); ok && named.TypeParams() == nil {
				for method := range named.Methods() {
					if method.Exported() {
						fmt.Fprintf(out, "(*%s).%s, ", w.qualify(q), method.Name())
					}
				}
			}
		}
	}
}
