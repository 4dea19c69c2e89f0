package program

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// errorPackages hold errors that reach a cell through other packages.
var errorPackages = []string{"context", "io", "io/fs", "strconv"}

// builtInDictionary returns a pointer that an unexported variable holds, which must stay itself as io.EOF does.
var builtInDictionary = qualified{"puzzlebook/puzzles/wordsearch", "English"}

type set map[string]bool

func (s set) add(members ...string) {
	for _, member := range members {
		s[member] = true
	}
}

func (s set) sorted() []string { return slices.Sorted(maps.Keys(s)) }

// needs is what restoring some values takes.
type needs struct {
	types    set // spelled
	held     set // the types that they hold in interfaces
	shared   set // the libraries' pointers that they hold
	packages set // whose variables they may point to
	sources  set // the packages that may have made them
	anchored set // the packages that have functions they hold, which no cell can name
}

func (c *composer) findNeeds() needs {
	n := needs{set{}, set{}, set{}, set{}, set{}, set{}}
	files := set{}
	for name := range c.reached.variables {
		files[c.next.variables[name].File] = files[c.next.variables[name].File] || !c.anew[name]
	}
	for _, v := range c.next.variables {
		if v.File == "" || !files[v.File] {
			continue
		}
		n.types.add(v.typ)
		n.types.add(v.Types...)
		n.held.add(v.DynamicTypes...)
		n.shared.add(v.Shared...)
		n.sources.add(v.sources...)
		for _, q := range qualifiedNames(append([]string{v.typ}, v.Shared...)...) {
			n.packages.add(q.path)
		}
		for _, function := range v.Functions {
			switch path, runtimes := packageOfCode(function); {
			case runtimes && importable(path):
				n.anchored.add(path)
			case runtimes:
				n.anchored.add(v.sources...)
			}
		}
	}
	n.packages.add(errorPackages...)
	n.packages.add(c.importPaths()...)
	delete(n.packages, mainPath)
	return n
}

// writeKnown puts in the program what it takes to restore the values that it may use:
// the linker keeps only the types and functions that a program mentions.
func (c *composer) writeKnown(w *writer) error {
	n := c.findNeeds()
	if _, err := c.options.Load(c.ctx, n.packages.sorted()); err != nil { // in one go, which is quicker
		return err
	}
	kept := w.pkg(varsPackage)
	fmt.Fprintf(&w.head, "var _ = %s.Register(_pbKnown{})\n", kept)
	w.printf("\ntype _pbKnown struct{}\n\nfunc (_pbKnown) Known() %[1]s.Known {\nreturn %[1]s.Known{\nTypes: []any{", kept)
	for _, spelling := range n.types.sorted() {
		switch model, isLike := strings.CutPrefix(spelling, likePrefix); {
		case !c.canName(spelling):
		case isLike:
			w.printf("&%s, ", respell(model, w.qualify))
		default:
			w.printf("(*%s)(nil), ", respell(spelling, w.qualify))
		}
	}
	w.printf("},\nShared: []%s.Named{\n", kept)
	for _, q := range c.sharedVariables(n.packages) {
		w.printf("{Name: %q, Address: &%s},\n", q.path+"."+q.name, w.qualify(q))
	}
	c.writeSentinels(w, n.shared)
	w.printf("},\n")
	var getters string
	if n.packages[builtInDictionary.path] {
		getters = fmt.Sprintf("%q: %s,\n", builtInDictionary.path+"."+builtInDictionary.name, w.qualify(builtInDictionary))
	}
	c.writeLibraries(w, n.shared, getters)
	if w.hasMakers {
		w.printf("Makers: _pbMakers(),\n")
	}
	w.printf("Anchors: []any{")
	n.anchored.add(c.anchoredFor(n.held, n.sources)...)
	for _, path := range n.anchored.sorted() {
		if pkg, err := c.load(path); err == nil {
			writeAnchors(&w.body, w, pkg)
		}
	}
	w.printf("},\n}\n}\n")

	n.sources.add(c.importPaths()...)
	c.sources = n.sources.sorted()
	return c.ctx.Err()
}

// canName reports whether the program can write a type.
func (c *composer) canName(spelling string) bool {
	return spelling != "" && !slices.ContainsFunc(qualifiedNames(spelling), func(q qualified) bool { return !c.exists(q) })
}

func (c *composer) exists(q qualified) bool {
	if q.path == mainPath {
		d := c.next.decls[q.name]
		return d != nil && d.Kind == token.TYPE && !c.isAside(piece{decl: d})
	}
	if !q.visible() {
		return false
	}
	if q.path == "unsafe" {
		return true
	}
	pkg, err := c.load(q.path)
	return err == nil && pkg.Scope().Lookup(q.name) != nil
}

// sharedVariables returns the libraries' variables, such as io.EOF, whose pointers must still be themselves in the next cell.
// They are those of the packages, and of the packages outside the standard library that these show in their own types.
func (c *composer) sharedVariables(packages set) (found []qualified) {
	for _, path := range packages.sorted() {
		if pkg, err := c.load(path); err == nil {
			for _, imported := range pkg.Imports() {
				if first, _, _ := strings.Cut(imported.Path(), "/"); first == "puzzlebook" || strings.Contains(first, ".") {
					packages.add(imported.Path())
				}
			}
		}
	}
	for _, path := range packages.sorted() {
		pkg, err := c.load(path)
		if err != nil || !importable(path) {
			continue // the build reports an error
		}
		for _, name := range pkg.Scope().Names() {
			if v, ok := pkg.Scope().Lookup(name).(*types.Var); ok && v.Exported() && mayHoldPointer(v.Type()) {
				found = append(found, qualified{path, name})
			}
		}
	}
	return found
}

// writeSentinels shares the errors that modules keep to themselves, which it reaches by the linker's names.
// Each goes by the package that the notebook imports, since a program must import that one to have it.
func (c *composer) writeSentinels(w *writer, held set) {
	paths := set{}
	paths.add(c.importPaths()...)
	for name := range held {
		if path, _, hidden := strings.Cut(name, hidesInfix); hidden {
			paths.add(strings.TrimSuffix(path, "._"))
		}
	}
	declared := set{}
	for _, path := range paths.sorted() {
		if _, err := c.load(path); err != nil {
			continue // the build reports it, or the value does when it is used
		}
		for _, s := range c.options.Globals().Sentinels(path) {
			local, typ := fmt.Sprintf("_pbSentinel%x", s.Symbol()), "*byte"
			if s.InInterface {
				typ = "error"
			}
			if !declared[local] {
				declared.add(local)
				fmt.Fprintf(&w.head, "//go:linkname %s %s\nvar %[1]s %[3]s\n", local, s.Symbol(), typ)
			}
			w.link(path)
			w.link("unsafe")
			w.printf("{Name: %q, Address: &%s},\n", path+"._"+hidesInfix+strconv.Quote(s.Symbol()), local)
		}
	}
}

const hidesInfix = " hides "

func mayHoldPointer(t types.Type) bool {
	_, isPointer := t.Underlying().(*types.Pointer)
	return isPointer || types.IsInterface(t)
}

// anchoredFor returns the packages whose code makes those of the held types that a cell cannot name.
func (c *composer) anchoredFor(held, sources set) []string {
	packages := set{}
	for _, q := range qualifiedNames(held.sorted()...) {
		switch {
		case q.path == mainPath || c.exists(q):
		case importable(q.path):
			packages.add(q.path)
		default:
			maps.Copy(packages, sources)
		}
	}
	return packages.sorted()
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
