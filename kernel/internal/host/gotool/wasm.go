package gotool

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/build"
)

// A Toolkit is what a browser needs to build cells, as files on this machine.
type Toolkit struct {
	Language string
	Runtime  string            // Go's wasm_exec.js
	Programs map[string]string // by import path
	Packages []Compiled
}

// Compiled is a package of a Toolkit.
type Compiled struct {
	build.Package
	Archive string
	Imports []string
	Sources []string
}

// ForBrowser compiles programs and packages as WebAssembly, and with them all of Go's own packages that build for it.
// It fetches missing modules, and says what it is at to note. The files last until the Folder is closed.
func (f *Folder) ForBrowser(ctx context.Context, programs, paths []string, note func(string)) (*Toolkit, error) {
	// Without -trimpath a site would publish the names of this machine's folders.
	flags := []string{noDebugInfo, "-trimpath", "-ldflags=-s -w"}
	env := append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOEXPERIMENT=", "GOFIPS140=off", "GOFLAGS=-buildvcs=false")
	s := build.Settings{Env: env, Flags: flags, AutoGet: true, Note: note}

	note("compiling Puzzlebook, and what the notebooks import")
	if _, err := f.load(ctx, s, paths); err != nil {
		return nil, err
	}
	note("compiling Go's standard library")
	if err := f.list(ctx, s, []string{"std"}); err != nil {
		return nil, err
	}
	kit := &Toolkit{
		Language: f.tools.language, Runtime: filepath.Join(f.tools.GOROOT, "lib", "wasm", "wasm_exec.js"), Programs: map[string]string{},
	}
	for _, p := range f.packages {
		if p.Export != "" {
			sources, _ := f.sources(p.ImportPath)
			kit.Packages = append(kit.Packages, Compiled{p.Package, p.Export, p.Imports, sources})
		}
	}
	slices.SortFunc(kit.Packages, func(a, b Compiled) int { return strings.Compare(a.ImportPath, b.ImportPath) })
	for i, program := range programs {
		note("compiling " + program)
		kit.Programs[program] = filepath.Join(f.private, fmt.Sprint("program", i))
		if _, err := f.goCommand(ctx, s, "build", slices.Concat(flags, []string{"-o", kit.Programs[program], program})...); err != nil {
			return nil, err
		}
	}
	return kit, nil
}
