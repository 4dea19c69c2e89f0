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
	"strings"
)

// An Effect is what a call does.
type Effect struct {
	Sets      bool   // it is known to change the state of its package
	Undoes    string // the setter that it undoes, as "pprof.StartCPUProfile"
	MayChange string // a variable that its source assigns to, as "counter.total"
	Gets      bool   // it takes nothing, and returns a pointer that a variable of a package holds
	Fixed     bool   // and no setter of that package replaces the pointer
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
	gets := takesNothing && signature.Results().Len() == 1 && s.result.variable != "" && isReference(signature.Results().At(0).Type())
	return Effect{MayChange: s.changes, Gets: gets && s.changes == ""}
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
