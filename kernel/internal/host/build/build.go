// Package build says what the kernel asks of a compiler. Package gotool answers with the Go on PATH.
package build

import (
	"context"
	"fmt"
	"go/types"
	"path/filepath"

	"puzzlebook/kernel/internal/host/globals"
)

// ModulePath names the module that cells are built in. It lies under kernel so that generated code may import kernel/internal.
const ModulePath = "puzzlebook/kernel/cell"

// A Builder compiles in a module of its own. It does one thing at a time.
type Builder interface {
	// Dir returns the module's folder, which holds go.mod and the last main.go.
	Dir() string
	// Load compiles packages and all that they import. One that cannot be had gives an *ImportError.
	Load(ctx context.Context, s Settings, paths []string) (Loaded, error)
	// Build leaves the source in main.go, and returns the path of its program, which lasts until the next build.
	// The compiler's complaints come as a *Failure.
	Build(ctx context.Context, s Settings, source Source) (program string, err error)
}

// A Module is a Builder whose go.mod the user may edit.
type Module interface {
	Builder
	// Link makes the library importable again, whatever has been done to go.mod.
	Link() error
	// Reset forgets every module but the library.
	Reset() error
	// ShellEnv returns the environment for a user's own command in Dir.
	ShellEnv(ctx context.Context, s Settings) []string
	// Close removes Dir.
	Close() error
}

// PrivateDir returns the folder, within a Builder's, for files that users need not see. The Builder makes it.
func PrivateDir(dir string) string { return filepath.Join(dir, ".puzzlebook") }

// Settings are what may change between builds.
type Settings struct {
	Env     []string
	Flags   []string          // for go build
	AutoGet bool              // fetch missing modules
	Note    func(text string) // tells the user of slow work
	Likely  []string          // packages that later cells may use, which a Builder may load early

	// Unedited holds the packages that need not be checked for edits again, unless it is nil.
	// Making one program loads the same packages many times, so each program starts with an empty map.
	Unedited map[string]bool
}

// Source is the one file of a cell's program.
type Source struct {
	Text    string
	Imports []string
	Test    bool // build its tests and not its main
}

// Loaded is a set of compiled packages. It imports their types.
type Loaded struct {
	types.Importer
	Packages []Package // in order of path
	Globals  *globals.Reader
}

// A Package is where a package's source is, in the words of `go list`.
type Package struct {
	ImportPath, Dir string
	Module          *Origin // nil in the standard library
	EmbedFiles      []string
}

// An Origin is the module that a package is in.
type Origin struct{ Path, Version, Dir string }

// A Failure is what a Go tool said when it failed.
type Failure struct{ Output string }

func (f *Failure) Error() string { return f.Output }

// An ImportError is a package that cannot be found or compiled.
type ImportError struct {
	Path   string // what the cell imports
	Reason string
}

func (e *ImportError) Error() string { return fmt.Sprintf("cannot import %q: %s", e.Path, e.Reason) }
