// Package export writes a notebook as a Go module that a person might have written. It runs nothing.
//
// Imports, constants, types and functions go at the top, and variables and statements go in main, in order:
//
//	rate := 2                                   var rate int
//	---
//	func scale(x int) int { return x * rate }   func scale(x int) int { return x * rate }
//	---
//	y := scale(10)                              func main() {
//	---                                             rate = 2
//	y := "declared again"                           y := scale(10)
//	y                                               _ = y
//	                                                y2 := "declared again"
//	                                                fmt.Println(y2)
//	                                            }
//
// Reading takes each cell through the kernel's own stages, as if it had run and kept all its values: package resolve
// says what each name means. Planning decides where each variable lives, and under what name. Writing copies the
// cells' own text with those names. Only the last declaration of a name is written, so code that came before it
// may no longer compile: the result is type-checked, such code is left out with a note, and the rest is planned again.
package export

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/build"
)

// A Cell is one cell of a notebook.
type Cell struct {
	Text     string
	Markdown bool
	LeftOut  string // why its code is not to run, as words to follow "is left out:"
}

// A Notebook is what is exported.
type Notebook struct {
	Name  string // of its file
	Cells []Cell
}

// A Module is the result.
type Module struct {
	Files map[string][]byte // by path, with slashes
	Notes []string          // where the program differs from the notebook
}

type loader func(paths []string) (build.Loaded, error)

// Export makes a notebook's module. It compiles the imports with builder, which fetches those that are missing.
func Export(ctx context.Context, builder build.Builder, settings build.Settings, notebook Notebook) (Module, error) {
	load := func(paths []string) (build.Loaded, error) { return builder.Load(ctx, settings, paths) }
	b, err := read(ctx, load, notebook)
	if err != nil {
		return Module{}, err
	}
	for {
		p := newPlan(b, load)
		files := p.write()
		broken, err := findErrors(files, load)
		if err != nil {
			return Module{}, err
		}
		for at, reason := range broken {
			at.leaveOut(reason)
		}
		if len(broken) > 0 {
			continue
		}
		m := Module{Files: map[string][]byte{}, Notes: p.notes.sorted()}
		switch {
		case !p.isEmpty():
		case len(m.Notes) > 0:
			return Module{}, errors.New("none of its code can be exported. " + m.Notes[0])
		default:
			return Module{}, errors.New("it has no Go code")
		}
		var paths []string
		for _, f := range files {
			if m.Files[f.name], err = format.Source([]byte(f.text())); err != nil {
				return Module{}, err
			}
			paths = append(paths, f.paths()...)
		}
		loaded, err := load(paths)
		if err != nil {
			return Module{}, err
		}
		return m, addModuleFiles(m.Files, notebook.Name, builder.Dir(), paths, loaded.Packages)
	}
}

// findErrors returns the code that does not compile, with the first error of each.
func findErrors(files []*file, load loader) (map[origin]string, error) {
	fileSet := token.NewFileSet()
	var parsed []*ast.File
	var paths []string
	for _, f := range files {
		tree, err := parser.ParseFile(fileSet, f.name, f.text(), parser.SkipObjectResolution)
		if err != nil {
			return nil, fmt.Errorf("internal error, please report it: %w", err)
		}
		parsed, paths = append(parsed, tree), append(paths, f.paths()...)
	}
	importer, err := load(paths)
	if err != nil {
		return nil, err
	}
	broken := map[origin]string{}
	config := types.Config{Importer: importer, FakeImportC: true, Error: func(err error) {
		failure, _ := errors.AsType[types.Error](err)
		position := fileSet.PositionFor(failure.Pos, false)
		i := slices.IndexFunc(files, func(f *file) bool { return f.name == position.Filename })
		if at := files[max(i, 0)].originAt(position.Offset); at != nil && broken[*at] == "" && !strings.HasPrefix(failure.Msg, "\t") {
			broken[*at] = oneLine(failure.Msg)
		}
	}}
	if _, err := config.Check("main", fileSet, parsed, nil); err != nil && len(broken) == 0 {
		return nil, fmt.Errorf("the program would not compile: %w", err)
	}
	return broken, nil
}

// An origin is what can be left out: a declaration, or else all the steps of a cell.
type origin struct {
	cell *section
	decl *piece
}

func (o origin) leaveOut(reason string) {
	if o.decl != nil {
		o.decl.leftOut = fmt.Sprintf("%s of cell %d is left out, as it does not compile: %s.", o.decl.decl.Name(), o.cell.number, reason)
		return
	}
	o.cell.steps = nil
	o.cell.leftOut = fmt.Sprintf("The statements of cell %d are left out, as they do not compile: %s.", o.cell.number, reason)
}

type notes []note

type note struct {
	cell int
	text string
}

func (n *notes) add(cell int, format string, args ...any) {
	if added := (note{cell, fmt.Sprintf(format, args...)}); !slices.Contains(*n, added) {
		*n = append(*n, added)
	}
}

func (n notes) sorted() (texts []string) {
	for _, each := range slices.SortedStableFunc(slices.Values(n), func(x, y note) int { return x.cell - y.cell }) {
		texts = append(texts, each.text)
	}
	return texts
}
