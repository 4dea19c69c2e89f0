package resolve

import (
	"context"
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/typename"
)

// Packages loads packages for one cell, and remembers them until it has been built.
type Packages struct {
	ctx     context.Context
	load    func(paths []string) (build.Loaded, error)
	last    build.Loaded
	loaded  map[string]*types.Package
	guessed map[string]string
}

func newPackages(ctx context.Context, load func([]string) (build.Loaded, error)) *Packages {
	return &Packages{ctx: ctx, load: load, loaded: map[string]*types.Package{}, guessed: map[string]string{}}
}

// Load compiles packages in one go, which is quicker than one by one.
func (p *Packages) Load(paths ...string) error {
	loaded, err := p.load(paths)
	if err == nil {
		p.last = loaded
	}
	return err
}

// Import compiles a package, and returns its types.
func (p *Packages) Import(path string) (pkg *types.Package, err error) {
	if p.loaded[path] == nil {
		if err = p.Load(path); err == nil {
			p.loaded[path], err = p.last.Import(path)
		}
	}
	return p.loaded[path], err
}

// Err returns the error of the cell's context, which would explain a package that could not be had.
func (p *Packages) Err() error { return p.ctx.Err() }

// Globals returns the reader of the packages that are loaded.
func (p *Packages) Globals() *globals.Reader { return p.last.Globals }

// guess is catalog.Guess, which is slow to find nothing, and which each draft would ask again.
func (p *Packages) guess(name string, selectors map[string]bool) string {
	key := fmt.Sprint(name, selectors)
	if _, tried := p.guessed[key]; !tried {
		p.guessed[key] = catalog.Guess(p.ctx, name, selectors)
	}
	return p.guessed[key]
}

// CanName reports whether the program can write a type.
func (r *Resolution) CanName(spelling string) bool {
	return spelling != "" && !slices.ContainsFunc(typename.Names(spelling), func(n typename.Name) bool { return !r.Exists(n) })
}

// Exists reports whether a name is a type of the notebook's, or anything that a package exports.
func (r *Resolution) Exists(n typename.Name) bool {
	switch {
	case n.Path == typename.Main:
		d := r.Next.Decls[n.Name]
		return d != nil && d.Kind == token.TYPE && !r.scope.isBroken(d)
	case !n.Visible():
		return false
	case n.Path == "unsafe":
		return true
	}
	pkg, err := r.Packages.Import(n.Path)
	return err == nil && pkg.Scope().Lookup(n.Name) != nil
}
