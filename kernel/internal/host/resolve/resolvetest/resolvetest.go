// Package resolvetest takes cells through the kernel's stages without building or running them.
package resolvetest

import (
	"fmt"
	"go/importer"
	"go/token"
	"testing"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/commit"
	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
)

// Importer has the standard library. Tests that use it cannot run in parallel.
var Importer = importer.ForCompiler(token.NewFileSet(), "gc", nil)

// Try resolves a cell, whose text must parse.
func Try(t testing.TB, before state.State, text string) (*resolve.Resolution, error) {
	t.Helper()
	code, err := cell.New(1, text).Parse()
	testenv.OK(t, err)
	loaded := build.Loaded{Importer: Importer, Globals: globals.NewReader(Importer, func(string) ([]string, bool) { return nil, true })}
	return resolve.Resolve(t.Context(), before, code, resolve.Options{Load: func([]string) (build.Loaded, error) { return loaded, nil }})
}

// Resolve resolves a cell that must not be refused.
func Resolve(t testing.TB, before state.State, text string) *resolve.Resolution {
	t.Helper()
	r, err := Try(t, before, text)
	testenv.OK(t, err)
	return r
}

// Values is what a program reports if it uses all that it can reach, and saves each variable in a file of its own.
func Values(r *resolve.Resolution) manifest.Manifest {
	values := manifest.Manifest{}
	for name, storage := range r.Vars {
		if storage == resolve.Saved {
			values[name] = manifest.Entry{File: r.Next.Vars[name].File, Used: true}
		}
	}
	for i, d := range r.Definitions {
		if d.Storage == resolve.Initialised {
			values[d.Name] = manifest.Entry{File: fmt.Sprint(r.Code.Cell.File, d.Name), Definition: i + 1, Intact: d.Guarded}
		}
	}
	return values
}

// After returns the state that cells leave, if each reports its Values.
func After(t testing.TB, cells ...string) (s state.State) {
	t.Helper()
	for _, text := range cells {
		r := Resolve(t, s, text)
		s, _ = commit.Commit(r, commit.Outcome{Values: Values(r)})
	}
	return s
}
