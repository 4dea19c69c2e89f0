package program

import (
	"context"
	"go/types"
	"maps"
	"slices"

	"puzzlebook/internal/base/cell"
)

// Options say how to make a cell's program.
type Options struct {
	Exec string // the function to call as the program, for %exec
	Test bool   // the program is built for its tests
	// Load compiles packages, and gives their types.
	Load func(ctx context.Context, paths []string) (types.Importer, error)
}

// A Program is one Go file. Line directives in it name the cells by their File.
type Program struct {
	Source  string
	Imports []string
	// UsesValues says that it needs the manifest of kept values, and may leave one.
	UsesValues bool

	next          State
	notes         []string
	definitions   []definition
	origins       []string
	touchesValues bool // the cell's own statements do
}

type composer struct {
	Program
	ctx     context.Context
	options Options
	cell    *cell.Cell
	code    *cell.Code

	added           []*decl
	firstDefinition map[string]int // the index of the statement
	fields          map[int]bool   // the offsets of the keys that name a struct's field
	imports         []cell.Import
	loaded          map[string]*types.Package
	lastIsVoid      bool
	lastType        types.Type
}

// Compose makes the program of a cell. Errors in the code are in the compiler's form.
func (s State) Compose(ctx context.Context, from *cell.Cell, code *cell.Code, options Options) (*Program, error) {
	c := &composer{ctx: ctx, options: options, cell: from, code: code, firstDefinition: map[string]int{}, loaded: map[string]*types.Package{}}
	c.next, c.added = s.with(code)
	c.notes = c.next.loseRedefined()
	for i, statement := range slices.Backward(code.Statements) {
		for _, name := range statement.Defines {
			c.firstDefinition[name.Name] = i
		}
	}
	steps := []func() error{c.refuseTwoPrograms, c.bind, c.findFields, c.findTypes, c.generate}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	c.noteResetVariables()
	return &c.Program, nil
}

func (c *composer) refuseTwoPrograms() error {
	main, body := c.next.decls["main"], c.code.Main
	if len(c.code.Statements) > 0 {
		body = &c.code.Statements[0].Fragment
		if c.options.Test {
			return c.cell.Errorf(body.Start, "a %%test cell cannot have statements outside functions")
		}
	}
	switch {
	case main != nil && (body != nil || c.options.Exec != ""):
		return c.cell.Errorf(main.Names[0].Offset, "a cell with func main cannot also have %%%%, %%exec or statements outside functions")
	case body != nil && c.options.Exec != "":
		return c.cell.Errorf(body.Start, "a cell with %%exec cannot also have %%%% or statements outside functions")
	}
	return nil
}

func (c *composer) bind() error {
	c.bindDecls()
	if err := c.refuseLost(); err != nil {
		return err
	}
	return c.resolveImports()
}

// Cells returns the cells whose code is remembered, by File.
func (s State) Cells() map[string]*cell.Cell {
	cells := map[string]*cell.Cell{}
	for _, imp := range s.imports {
		cells[imp.Cell.File] = imp.Cell
	}
	for _, d := range s.decls {
		cells[d.Parts[0].Cell.File] = d.Parts[0].Cell
	}
	return cells
}

// ImportOf finds the import line of a path, in a cell's code or else in an earlier cell.
func (s State) ImportOf(code *cell.Code, path string) (cell.Import, bool) {
	all := slices.Concat(code.Imports, slices.Collect(maps.Values(s.imports)))
	i := slices.IndexFunc(all, func(imp cell.Import) bool { return imp.Path == path })
	if i < 0 {
		return cell.Import{}, false
	}
	return all[i], true
}
