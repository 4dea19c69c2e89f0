package kernel

import (
	"context"
	"errors"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/gotool"
	"puzzlebook/kernel/internal/host/instrument"
	"puzzlebook/kernel/internal/host/pack"
	"puzzlebook/kernel/internal/host/session"
)

// MaxSiteFile is the most bytes in a file of a site.
const MaxSiteFile = pack.MaxFile

// WriteExtension writes the kernel in dir as an extension of JupyterLite, whose entry is extension.js. With it go Go's compiler,
// its standard library, the library in libraryDir, and the packages that the cells import. note is told of each step.
func WriteExtension(ctx context.Context, libraryDir, dir string, cells []string, note func(string)) (err error) {
	paths := append(session.Preloaded(), instrument.Counter, instrument.Yielder)
	for _, text := range cells {
		code, _ := cell.New(0, text).Parse() // a cell may be meant to fail
		for _, imp := range code.Imports {
			if host, _, _ := strings.Cut(imp.Path, "/"); strings.Contains(host, ".") {
				paths = append(paths, imp.Path)
			}
		}
	}
	folder, err := gotool.NewFolder(libraryDir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	kit, err := folder.ForBrowser(ctx, pack.Programs, paths, note)
	if err != nil {
		return err
	}

	note("compressing")
	return pack.Write(ctx, kit, dir)
}
