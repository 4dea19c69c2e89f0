package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/module"

	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/globals"
)

const listFields = "ImportPath,Dir,Module,EmbedFiles,Export,Standard,Imports,Deps,GoFiles,CgoFiles,Error"

// listed is a compiled package.
type listed struct {
	build.Package
	Export   string
	Standard bool
	Imports  []string
	Deps     []string // has what Imports would lack, such as runtime/cgo
	GoFiles  []string
	CgoFiles []string
	Error    *struct{ Err string }

	editable bool
	stamp    string
}

func (f *Folder) forgetPackages() {
	packages := map[string]*listed{}
	f.packages = packages
	f.importer = build.NewImporter(func(path string) (io.ReadCloser, error) {
		if packages[path] == nil {
			return nil, fmt.Errorf("package %s is not loaded", path)
		}
		return os.Open(packages[path].Export)
	})
	f.globals = globals.NewReader(f.importer, f.sources)
}

func (f *Folder) sources(path string) (files []string, standard bool) {
	p := f.packages[path]
	if p == nil {
		return nil, false
	}
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		files = append(files, filepath.Join(p.Dir, name))
	}
	return files, p.Standard
}

// Load is [build.Builder.Load]. It runs no command if the packages are all as they were.
func (f *Folder) Load(ctx context.Context, s build.Settings, paths []string) (build.Loaded, error) {
	all, err := f.load(ctx, s, paths)
	loaded := build.Loaded{Importer: f.importer, Globals: f.globals}
	for _, p := range all {
		loaded.Packages = append(loaded.Packages, p.Package)
	}
	return loaded, err
}

// expect notes packages to list along with the next one that is needed, as go list takes nearly as long for one as for many.
func (f *Folder) expect(paths []string) {
	notPackages := []string{"C", "all", "std", "cmd", "tool", "work"}
	for _, path := range paths {
		isLocal := module.CheckImportPath(path) == nil && !slices.Contains(notPackages, path) && !isRemote(path)
		if isLocal && f.packages[path] == nil && !slices.Contains(f.expected, path) {
			f.expected = append(f.expected, path)
		}
	}
}

// load returns the packages and all that they import.
func (f *Folder) load(ctx context.Context, s build.Settings, paths []string) ([]*listed, error) {
	paths = append(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "C" }), "runtime")
	f.expect(s.Likely)
	isStale := func(p *listed) bool {
		stale := !s.Unedited[p.ImportPath] && p.stale()
		if s.Unedited != nil {
			s.Unedited[p.ImportPath] = !stale
		}
		return stale
	}
	for fetched := false; ; {
		if err := f.refresh(ctx, s); err != nil {
			return nil, err
		}
		all, complete := f.closure(paths)
		if slices.ContainsFunc(all, isStale) {
			f.forgetPackages()
			complete = false
		}
		if complete {
			return all, nil
		}
		if err := f.list(ctx, s, slices.Concat(paths, f.expected)); err != nil {
			return nil, err
		}
		f.expected = nil
		if f.dropBrokenCgo() {
			continue
		}
		broken := f.firstBroken(paths)
		if broken == nil {
			// An expected package that is broken is listed again, and reported, when a cell uses it.
			maps.DeleteFunc(f.packages, func(_ string, p *listed) bool { return p.Error != nil })
			all, _ = f.closure(paths)
			return all, nil
		}
		f.forgetPackages()
		if fetched {
			return nil, broken
		}
		if err := f.fetch(ctx, s, broken, paths); err != nil {
			return nil, err
		}
		fetched = true
	}
}

// closure returns the listed packages that paths need, in order of path, and whether that is all of them.
func (f *Folder) closure(paths []string) (all []*listed, complete bool) {
	needed := slices.Clone(paths)
	for _, path := range paths {
		if p := f.packages[path]; p != nil {
			needed = append(needed, p.Deps...)
		}
	}
	slices.Sort(needed)
	needed = slices.Compact(needed)
	for _, path := range needed {
		if p := f.packages[path]; p != nil {
			all = append(all, p)
		}
	}
	return all, len(all) == len(needed)
}

// dropBrokenCgo turns cgo off if the C compiler is named but does not work, as on a Mac
// with no developer tools. It reports whether it did. The standard library does without.
func (f *Folder) dropBrokenCgo() bool {
	const off = "CGO_ENABLED=0"
	cgo := f.packages["runtime/cgo"]
	if cgo == nil || cgo.Error == nil || slices.Contains(f.tools.overrides, off) {
		return false
	}
	f.tools.overrides = append(f.tools.overrides, off)
	f.forgetPackages()
	return true
}

func (f *Folder) firstBroken(paths []string) *build.ImportError {
	for _, path := range paths {
		all, complete := f.closure([]string{path})
		for _, p := range all {
			if p.Error != nil {
				return &build.ImportError{Path: path, Reason: strings.TrimSpace(p.Error.Err)}
			}
		}
		if !complete {
			return &build.ImportError{Path: path, Reason: "this is not the path of one package"}
		}
	}
	return nil
}

func (f *Folder) list(ctx context.Context, s build.Settings, paths []string) error {
	if err := f.restoreLibrary(); err != nil {
		return err
	}
	started := time.Now()
	// Coverage changes no types, and go list would apply it to all the standard packages too.
	isCoverage := func(flag string) bool { return strings.HasPrefix(flag, "-cover") || strings.HasPrefix(flag, "--cover") }
	flags := slices.DeleteFunc(slices.Clone(f.buildFlags(s)), isCoverage)
	args := slices.Concat([]string{"-e", "-export", "-deps", "-json=" + listFields}, flags, []string{"--"}, paths)
	output, err := f.goCommand(ctx, s, "list", args...)
	if err != nil {
		return err
	}
	var answer []*listed
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		p := &listed{}
		if err := decoder.Decode(p); err != nil {
			return fmt.Errorf("read the answer of go list: %w", err)
		}
		p.editable = !p.Standard && !strings.HasPrefix(p.Dir, f.tools.GOMODCACHE+string(filepath.Separator))
		if stamp, latest := p.stampSources(); latest.Before(started) { // else it may have changed while it compiled
			p.stamp = stamp
		}
		answer = append(answer, p)
	}
	for _, p := range answer {
		if known := f.packages[p.ImportPath]; known != nil && known.Export != p.Export {
			f.forgetPackages() // others were compiled against the old one
		}
	}
	for _, p := range answer {
		f.packages[p.ImportPath] = p
	}
	return nil
}

func (p *listed) stampSources() (string, time.Time) {
	if !p.editable {
		return "", time.Time{}
	}
	paths := []string{p.Dir}
	entries, _ := os.ReadDir(p.Dir) // a folder that is gone changes the stamp
	for _, entry := range entries {
		paths = append(paths, filepath.Join(p.Dir, entry.Name()))
	}
	for _, name := range p.EmbedFiles {
		paths = append(paths, filepath.Join(p.Dir, name))
	}
	return stampFiles(paths...)
}

// stale reports whether the package was edited, or has left Go's build cache.
func (p *listed) stale() bool {
	if p.Export != "" {
		if _, err := os.Stat(p.Export); err != nil {
			return true
		}
	}
	stamp, _ := p.stampSources()
	return stamp != p.stamp
}
