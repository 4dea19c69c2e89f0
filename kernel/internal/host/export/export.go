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
// There are four steps. Reading cuts the cells into pieces. Binding type-checks them, to learn which
// variable or package each name means. Planning decides where each variable lives, and under what name.
// Writing copies the pieces' own text with those names. The result is type-checked too: if a piece
// does not compile, it is left out with a note, and the steps are taken again.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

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

// A job is one export. Its fields last from one attempt to the next.
type job struct {
	ctx      context.Context
	folder   build.Builder
	settings build.Settings
	notebook Notebook

	broken map[place]string // the pieces that do not compile, and why
}

// A place is a declaration, by its cell and offset, or all the statements of a cell.
type place struct{ cell, offset int }

const statementsOffset = -1

// Export makes a notebook's module. It compiles the imports in folder, and fetches those that are missing.
func Export(ctx context.Context, folder build.Builder, settings build.Settings, notebook Notebook) (Module, error) {
	j := &job{ctx: ctx, folder: folder, settings: settings, notebook: notebook, broken: map[place]string{}}
	for {
		b := j.read()
		if err := b.bind(); err != nil {
			return Module{}, err
		}
		b.plan()
		files := b.write()
		compiles, err := b.verify(files)
		switch {
		case err != nil:
			return Module{}, err
		case compiles && b.isEmpty():
			return Module{}, errors.New(cmp.Or(b.firstNote(), "it has no Go code"))
		case compiles:
			return b.module(files)
		}
	}
}

// A book is the notebook as one attempt sees it.
type book struct {
	*job
	files *token.FileSet
	cells []*unit
	decls []*piece // those that count
	outer map[*ast.Ident]bool
	notes []note
	args  []string // for the next program, while reading

	binding
	names naming
}

type note struct {
	cell int
	text string
}

func (b *book) note(cell int, format string, args ...any) {
	if n := (note{cell, fmt.Sprintf(format, args...)}); !slices.Contains(b.notes, n) {
		b.notes = append(b.notes, n)
	}
}

func (b *book) sortedNotes() (texts []string) {
	slices.SortStableFunc(b.notes, func(x, y note) int { return x.cell - y.cell })
	for _, n := range b.notes {
		texts = append(texts, n.text)
	}
	return texts
}

func (b *book) firstNote() string {
	if notes := b.sortedNotes(); len(notes) > 0 {
		return "none of its code can be exported. " + notes[0]
	}
	return ""
}

func (b *book) isEmpty() bool {
	return len(b.decls) == 0 && !slices.ContainsFunc(b.cells, func(u *unit) bool { return len(u.steps)+len(u.commands) > 0 })
}

// check type-checks files, and returns the errors.
func (b *book) check(fileSet *token.FileSet, files []*ast.File, paths []string, info *types.Info) (found []types.Error, err error) {
	importer, err := b.folder.Load(b.ctx, b.settings, paths)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: importer, FakeImportC: true, Error: func(err error) {
		if typeError, ok := errors.AsType[types.Error](err); ok {
			found = append(found, typeError)
		}
	}}
	_, _ = config.Check("main", fileSet, files, info) // Error has collected them
	return found, b.ctx.Err()
}

// verify reports whether the files compile. If not, it marks the earliest piece that does not as broken.
func (b *book) verify(files []*file) (bool, error) {
	fileSet := token.NewFileSet()
	var parsed []*ast.File
	var paths []string
	for _, f := range files {
		tree, err := parser.ParseFile(fileSet, f.name, f.text(), parser.SkipObjectResolution)
		if err != nil {
			return false, fmt.Errorf("internal error, please report it: %w", err)
		}
		parsed, paths = append(parsed, tree), append(paths, f.paths()...)
	}
	failures, err := b.check(fileSet, parsed, paths, nil)
	if err != nil || len(failures) == 0 {
		return err == nil, err
	}
	var first place
	var reason string
	for _, failure := range failures {
		position := fileSet.PositionFor(failure.Pos, false)
		i := slices.IndexFunc(files, func(f *file) bool { return f.name == position.Filename })
		at, ok := files[max(i, 0)].placeAt(position.Offset)
		if ok && b.broken[at] == "" && (reason == "" || at.cell < first.cell) {
			first, reason = at, failure.Msg
		}
	}
	if reason == "" {
		return false, fmt.Errorf("the program would not compile: %s", failures[0].Msg)
	}
	b.broken[first] = reason
	return false, nil
}

func (b *book) module(files []*file) (m Module, err error) {
	m = Module{Files: map[string][]byte{}, Notes: b.sortedNotes()}
	var paths []string
	for _, f := range files {
		if m.Files[f.name], err = format.Source([]byte(f.text())); err != nil {
			return Module{}, err
		}
		paths = append(paths, f.paths()...)
	}
	return m, b.addModuleFiles(m.Files, paths)
}
