// Package globals tells what a library's function does to package-level variables,
// which each cell's process has afresh.
//
// Nothing in a package's types says so, and an unexported variable cannot be watched from a cell.
// So the answer comes from the source: see summary.go. For Go's own packages it comes from
// the lists in standard.go, as reading them would cost every notebook time, and find mostly caches.
package globals

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strings"
)

// An Effect is what a call does.
type Effect struct {
	Sets      bool // it is one of Go's setters, whose last call decides
	Registers bool // or one whose calls add up

	Changes      []*types.Var // the package-level variables that its source may change
	Unrepeatable []string     // the setters that it calls or is, whose calls no later cell can make again
	Undoes       string       // one of those, as "runtime/pprof.StartCPUProfile"

	Gets       bool   // it takes nothing, and returns a pointer that a variable of a package holds
	ReplacedBy string // the variable or the setter that would give it another, if any
}

// NameOf returns a package-level variable's name, with its whole path.
func NameOf(v *types.Var) string { return v.Pkg().Path() + "." + v.Name() }

// IsWatched reports whether a cell that uses a variable should look for changes to it. Some variables
// change by being used, or are used by most cells, and count only where the code is seen to change them.
func IsWatched(v *types.Var, isChanged bool) bool {
	if fields, ok := v.Type().Underlying().(*types.Struct); ok && fields.NumFields() == 0 || NameOf(v) == "flag.CommandLine" {
		return false
	}
	return isChanged || !usedAsIs.MatchString(NameOf(v)) && !types.Implements(v.Type(), errorInterface) && !isCache(v)
}

var (
	usedAsIs  = anyOf(`os\.Std\w+`, `time\.\w+`, `net/http\.DefaultTransport`, `net\.DefaultResolver`, `crypto/rand\.Reader`)
	cacheName = regexp.MustCompile(`(?i)cache|pool`)
)

// isCache reports whether a variable, by its name or its type, is there only for speed.
func isCache(v *types.Var) bool {
	t := v.Type().String()
	return cacheName.MatchString(v.Name()) || strings.HasSuffix(t, "sync.Map") || strings.HasPrefix(t, "map[reflect.Type]")
}

// A Reader reads each package once. It is good until one is edited.
type Reader struct {
	importer  types.Importer
	sources   func(path string) (files []string, standard bool)
	read      map[string]*types.Package
	functions map[string]*function // by FullName, which is the same in source and in compiled packages
}

// NewReader takes the compiled packages, and the way to their source.
func NewReader(importer types.Importer, sources func(path string) (files []string, standard bool)) *Reader {
	return &Reader{importer, sources, map[string]*types.Package{}, map[string]*function{}}
}

// Effect returns the zero Effect for a function with no Go source, and for an interface's method.
func (r *Reader) Effect(f *types.Func) Effect {
	if f.Pkg() == nil || r.isListed(f.Pkg().Path()) {
		return listedEffect(f)
	}
	return r.effectInSource(f)
}

// isListed holds for Puzzlebook's own packages too, which have no settings.
func (r *Reader) isListed(path string) bool {
	_, standard := r.sources(path)
	return standard || strings.HasPrefix(path, "puzzlebook/")
}

func (r *Reader) effectInSource(f *types.Func) Effect {
	s, signature := r.summaryOf(f), f.Signature()
	takesNothing := signature.Recv() == nil && signature.TypeParams() == nil && signature.Params().Len() == 0
	gets := takesNothing && signature.Results().Len() == 1 && s.result.variable != nil && isReference(signature.Results().At(0).Type())
	if gets && len(s.changes) == 0 {
		return Effect{Gets: true, ReplacedBy: NameOf(s.result.variable)}
	}
	return Effect{Changes: s.changes, Unrepeatable: s.setters}
}

// Variable returns a package-level variable of a module, exported or not, or nil.
func (r *Reader) Variable(path, name string) *types.Var {
	if r.isListed(path) {
		return nil
	}
	v, _ := r.readPackage(path).Scope().Lookup(name).(*types.Var)
	return v
}

// summaryOf gives a function that calls itself what is known of it so far.
func (r *Reader) summaryOf(f *types.Func) summary {
	if s, listed := listedSummary(f); listed {
		return s
	}
	r.readPackage(f.Pkg().Path())
	found := r.functions[f.Origin().FullName()]
	if found == nil {
		return summary{}
	}
	if found.aliases == nil {
		found.summarise()
	}
	return found.summary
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
	info := &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	config := types.Config{Importer: r.importer, FakeImportC: true, Error: func(error) {}}
	r.read[path], _ = config.Check(path, positions, files, info)
	for _, file := range files {
		for _, d := range file.Decls {
			declared, ok := d.(*ast.FuncDecl)
			if !ok || declared.Body == nil {
				continue
			}
			if f, ok := info.Defs[declared.Name].(*types.Func); ok {
				r.functions[f.FullName()] = &function{reader: r, info: info, signature: f.Signature(), body: declared.Body}
			}
		}
	}
	return r.read[path]
}
