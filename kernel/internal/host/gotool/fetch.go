package gotool

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/library"
	"puzzlebook/kernel/internal/host/build"
)

// isRemote reports whether a path starts with a host's name.
func isRemote(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return strings.Index(first, ".") > 0
}

// fetch tries to make a broken import work, and returns the error to show if it cannot.
func (f *Folder) fetch(ctx context.Context, s build.Settings, broken *build.ImportError, paths []string) error {
	if strings.HasPrefix(broken.Path, "puzzlebook/") {
		return f.Link() // go mod tidy drops what the last cell did not use
	}
	lacksModule := strings.Contains(broken.Reason, "go get") || strings.Contains(broken.Reason, "go mod download")
	if !isRemote(broken.Path) || !lacksModule {
		return broken
	}
	if !s.AutoGet {
		broken.Reason = "its module is missing, and %noautoget is on: run %autoget, or !*go get " + broken.Path
		return broken
	}
	missing, err := f.missing(ctx, s, paths)
	if err != nil {
		return err
	}
	s.Note("Fetching " + strings.Join(missing, ", "))
	get := append([]string{"go", "get", "--"}, missing...)
	if _, err = f.tool(ctx, f.env(s), get...); err == nil || ctx.Err() != nil {
		return err
	}
	// The module cache is laid out as a proxy, and what it holds was verified when it was fetched.
	cache := library.FileProxy(filepath.Join(f.tools.GOMODCACHE, "cache", "download"))
	offline := append(f.env(s), "GOPROXY="+cache, "GONOPROXY=none", "GOSUMDB=off")
	if _, failed := f.tool(ctx, offline, get...); failed == nil {
		return nil
	}
	return &build.ImportError{Path: broken.Path, Reason: err.Error()}
}

// goCommand runs go. A module that another's go.mod names needs no go get, only a line in ours, so it lets go add that.
func (f *Folder) goCommand(ctx context.Context, s build.Settings, verb string, args ...string) ([]byte, error) {
	output, err := f.tool(ctx, f.env(s), append([]string{"go", verb}, args...)...)
	if err != nil && s.AutoGet && strings.Contains(err.Error(), "updates to go.mod needed") {
		return f.tool(ctx, f.env(s), append([]string{"go", verb, "-mod=mod"}, args...)...)
	}
	return output, err
}

// Warm compiles packages. It also fetches the go.mod files that go get reads, so that it can work offline.
func (f *Folder) Warm(ctx context.Context, s build.Settings, paths []string) error {
	if _, err := f.load(ctx, s, paths); err != nil {
		return err
	}
	_, _ = f.tool(ctx, f.env(s), "go", "mod", "graph") // no shipped notebook needs them
	return ctx.Err()
}

// missing leaves out what is there already, which go get would upgrade.
func (f *Folder) missing(ctx context.Context, s build.Settings, paths []string) ([]string, error) {
	remote := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isRemote(path) })
	const format = "{{if or .Error .DepsErrors}}{{.ImportPath}}{{end}}"
	output, err := f.goCommand(ctx, s, "list", append([]string{"-e", "-f", format, "--"}, remote...)...)
	return strings.Fields(string(output)), err
}
