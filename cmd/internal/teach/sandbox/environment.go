// Package sandbox runs a stranger's cells on our kernel, in a confined process with a scratch folder of its own.
//
// The whole kernel is confined, with Go's tools, since a cell can steer those. So they can read Go's build
// cache but never add to it, and one student cannot change what another's program is linked with.
// What a notebook imports is therefore compiled beforehand, outside: see [Environment.Compile].
package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"puzzlebook/kernel"
)

// goSettings are all that a sandbox inherits of the environment. They have to match, or the cache would not.
var goSettings = strings.Fields(`GOROOT GOCACHE GOMODCACHE GOFLAGS GOEXPERIMENT GOAMD64 GOARM64 GOFIPS140
	CGO_ENABLED CC CXX CGO_CFLAGS CGO_CPPFLAGS CGO_CXXFLAGS CGO_FFLAGS CGO_LDFLAGS`)

// libraryParts leave out the notebooks, and whatever else a teacher keeps in a checkout.
var libraryParts = []string{"go.mod", "go.sum", "analysis", "internal", "kernel", "puzzles", "notebooks/check"}

// An Environment is what all sandboxes share.
type Environment struct {
	library string
	cache   string
	env     []string
	read    []string
	older   int               // see policy
	names   map[string]string // of the packages that a cell can import, by path; "" for those that are always compiled

	mu       sync.Mutex
	compiled map[string]bool
}

// NewEnvironment compiles what every lesson needs. That is on no student's time, and a failure is no student's fault.
func NewEnvironment(ctx context.Context, library string) (*Environment, error) {
	e := &Environment{library: library, names: map[string]string{}, compiled: map[string]bool{}}
	answer, err := e.goCommand(ctx, append([]string{"env", "-json"}, goSettings...)...)
	var settings map[string]string
	if err == nil {
		err = json.Unmarshal(answer, &settings)
	}
	if err != nil {
		return nil, err
	}
	e.cache = settings["GOCACHE"]
	e.env = []string{
		"PATH=" + filepath.Join(settings["GOROOT"], "bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
		"GOENV=off", "GOTOOLCHAIN=local", "GOPROXY=off", "GOSUMDB=off", "GOWORK=off",
	}
	for _, name := range goSettings {
		e.env = append(e.env, name+"="+settings[name])
	}
	e.read = append(slices.Clone(systemPaths), settings["GOROOT"], e.cache, settings["GOMODCACHE"])
	e.read = append(e.read, linkedFrom(settings["GOROOT"])...)
	for _, part := range libraryParts {
		e.read = append(e.read, filepath.Join(library, part))
	}
	always, err := e.listPackages(ctx)
	if err != nil {
		return nil, err
	}
	return e, e.compile(ctx, always)
}

// linkedFrom returns a folder's entries, since Debian's GOROOT is only links to other places.
func linkedFrom(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // the go command has just run from there
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return paths
}

func (e *Environment) goCommand(ctx context.Context, args ...string) ([]byte, error) {
	var said bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = e.library, append(os.Environ(), "GOWORK=off"), &said
	answer, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("the go command is not on PATH: install Go from https://go.dev/dl")
	}
	if err != nil {
		return nil, fmt.Errorf("go %s: %w: %s", args[0], err, bytes.TrimSpace(said.Bytes()))
	}
	return answer, nil
}

// listPackages fills names, and returns the packages that a cell may need without naming them.
func (e *Environment) listPackages(ctx context.Context) (always []string, err error) {
	list, err := e.goCommand(ctx, "list", "-e", "-deps", "-f", "{{.ImportPath}} {{.Name}}",
		"std", "./analysis/...", "./puzzles/...", "./kernel/internal/incell/...", "./notebooks/check/...")
	for line := range strings.Lines(string(list)) {
		path, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case name == "main" || name == "":
		case path == "flag" || path == "puzzlebook/notebooks/check" || strings.HasPrefix(path, "puzzlebook/kernel/internal/incell/"):
			always, e.names[path] = append(always, path), ""
		case !strings.Contains("/"+path+"/", "/internal/") && !strings.HasPrefix(path, "vendor/"):
			e.names[path] = name
		}
	}
	return always, err
}

// Readable reports whether a sandbox could read a file.
func (e *Environment) Readable(file string) bool {
	file = resolved(file)
	return slices.ContainsFunc(e.read, func(dir string) bool {
		relative, err := filepath.Rel(resolved(dir), file)
		return err == nil && filepath.IsLocal(relative)
	})
}

func resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Compile makes ready the packages that have one of the given paths or names. It fetches nothing for a notebook:
// it knows only the standard library, Puzzlebook, and what Puzzlebook uses. One that fails is left for the cell to report.
func (e *Environment) Compile(ctx context.Context, pathsOrNames []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	var paths []string
	for _, path := range slices.Sorted(maps.Keys(e.names)) {
		if !e.compiled[path] && (slices.Contains(pathsOrNames, path) || slices.Contains(pathsOrNames, e.names[path])) {
			paths, e.compiled[path] = append(paths, path), true
		}
	}
	if paths == nil || e.compile(ctx, paths) == nil {
		return
	}
	for _, path := range paths {
		_ = e.compile(ctx, []string{path})
	}
}

var failedImport = regexp.MustCompile(`cannot import "([^"]+)": (?s:(.*))`)

// uncompiled returns the package that a cell could not import because the cache lacks it, or "".
func (e *Environment) uncompiled(failure string) string {
	match := failedImport.FindStringSubmatch(failure)
	if match == nil || !strings.Contains(match[2], e.cache) {
		return ""
	}
	if _, known := e.names[match[1]]; !known {
		return ""
	}
	return match[1]
}

// compile has a kernel do the work, so that it is done with the kernel's own flags.
func (e *Environment) compile(ctx context.Context, paths []string) error {
	session, err := kernel.Open(e.library, os.TempDir())
	if err != nil {
		return err
	}
	code := "%noautoget\n"
	for _, path := range paths {
		code += fmt.Sprintf("import _ %q\n", path)
	}
	return errors.Join(session.Run(ctx, code+"%%", io.Discard), session.Close())
}
