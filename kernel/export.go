package kernel

import (
	"context"
	"errors"

	"puzzlebook/kernel/internal/host/export"
)

// A Cell is one cell of a notebook that is exported.
type Cell struct {
	Text     string
	Markdown bool   // it is prose, and becomes a comment
	LeftOut  string // if not empty, why its code becomes a comment too, as in "it waits for a person"
}

// Export returns the files of a Go module that does what a notebook's cells do, by their paths, and
// notes on where it differs. name is the notebook's file name. No cell is run, but missing modules are
// fetched. What the cells use of the library in libraryDir is copied into the module.
func Export(ctx context.Context, libraryDir, name string, cells []Cell) (files map[string][]byte, notes []string, err error) {
	session, err := openSession(libraryDir, ".", nil)
	if err != nil {
		return nil, nil, err
	}
	notebook := export.Notebook{Name: name}
	for _, c := range cells {
		notebook.Cells = append(notebook.Cells, export.Cell(c))
	}
	module, err := session.Export(ctx, notebook)
	return module.Files, module.Notes, errors.Join(err, session.Close())
}
