package browser

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/instrument"
)

// moduleDir is the same in every kernel, as each has files of its own.
const moduleDir = "/tmp/cell"

// A Module is a [build.Module] with the packages of a site, which nobody can edit.
type Module struct {
	index    *Index
	importer types.Importer
	globals  *globals.Reader
	sources  map[string][]string // the files of each package whose source has been unpacked
}

// NewModule returns the Module of this kernel.
func NewModule(index *Index) (*Module, error) {
	m := &Module{index: index, importer: index.Importer(context.Background(), ""), sources: map[string][]string{}}
	m.globals = globals.NewReader(m.importer, m.source)
	return m, os.MkdirAll(build.PrivateDir(moduleDir), 0o700)
}

// source returns the files of a package that is loaded, and unpacks them the first time.
func (m *Module) source(path string) (files []string, standard bool) {
	p, found := m.index.Packages[path]
	if p.Source != "" && m.sources[path] == nil {
		var err error
		if m.sources[path], err = unpack(p.Source, filepath.Join(build.PrivateDir(moduleDir), "source", path)); err != nil {
			panic(err) // Load has fetched it
		}
	}
	return m.sources[path], found && p.Module == nil
}

// Dir is [build.Builder.Dir].
func (*Module) Dir() string { return moduleDir }

// Link has nothing to do.
func (*Module) Link() error { return nil }

// Reset has nothing to do.
func (*Module) Reset() error { return nil }

// ShellEnv changes nothing.
func (*Module) ShellEnv(_ context.Context, s build.Settings) []string { return s.Env }

// Close leaves the files to end with the worker.
func (*Module) Close() error { return nil }

// Load is [build.Builder.Load]. Once it has succeeded, nothing about those packages needs the network.
func (m *Module) Load(ctx context.Context, _ build.Settings, paths []string) (build.Loaded, error) {
	packages, err := m.index.closure(paths)
	if err != nil {
		return build.Loaded{}, err
	}
	files := m.index.archives(packages)
	for _, p := range packages {
		if source := m.index.Packages[p.ImportPath].Source; source != "" {
			files = append(files, source)
		}
	}
	if _, err := await(ctx, host, "fetch", array(files)); err != nil {
		return build.Loaded{}, err
	}
	return build.Loaded{Importer: m.importer, Packages: packages, Globals: m.globals}, nil
}

// Build is [build.Builder.Build].
func (m *Module) Build(ctx context.Context, s build.Settings, source build.Source) (program string, err error) {
	if source.Test || len(s.Flags) > 0 || strings.Contains(source.Text, "\n//go:embed") || strings.Contains(source.Text, "\n//go:debug") {
		const needs = "%test, %goflags, //go:embed and //go:debug need the go command, which a browser lacks"
		return "", &build.Failure{Output: needs + ": run this notebook with puzzlebook lab"}
	}
	packages, err := m.index.closure(append(slices.Clip(source.Imports), instrument.Yielder))
	if err != nil {
		return "", err
	}
	archives := m.index.archives(packages)
	config := ""
	for i, p := range packages {
		config += fmt.Sprintf("packagefile %s=/packages/%s\n", p.ImportPath, archives[i])
	}
	private := build.PrivateDir(moduleDir)
	main, configFile, object := filepath.Join(moduleDir, "main.go"), filepath.Join(private, "importcfg"), filepath.Join(private, "main.a")
	program = filepath.Join(private, "cell")

	text, info := instrument.Yield(source.Text), build.ModInfo(packages)
	key := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", []string{m.index.Kernel, m.index.Compile, config, info, text})))
	defer func() { err = errors.Join(err, os.WriteFile(main, []byte(source.Text), 0o600)) }()
	if found, err := await(ctx, host, "recall", key, program); err != nil || found.Bool() {
		return program, err
	}

	tool := func(file string, args []string, input, config, output string) error {
		if err := os.WriteFile(configFile, []byte(config), 0o600); err != nil {
			return err
		}
		// Both tools end before a collection would pay off.
		env := []string{"GOGC=off", "GOMEMLIMIT=512MiB", "GOOS=js", "GOARCH=wasm"}
		result, err := await(ctx, host, "tool", map[string]any{
			"file": file, "args": array(append(args, input)), "env": array(env), "dir": moduleDir,
			"inputs": array([]string{input, configFile}), "archives": array(archives), "output": output,
		})
		if err != nil {
			return err
		}
		if result.Get("code").Int() != 0 {
			return &build.Failure{Output: strings.TrimSpace(result.Get("said").String())}
		}
		return nil
	}
	compile := slices.Concat([]string{"compile"}, build.CompileFlags(m.index.Language, configFile, object))
	compile = append(compile, "-trimpath", moduleDir+"=>"+build.ModulePath)
	// Package persist reaches into syscall's table of open files.
	link := slices.Concat([]string{"link", "-checklinkname=0"}, build.LinkFlags(key, configFile, program))
	if err := os.WriteFile(main, []byte(text), 0o600); err != nil {
		return "", err
	}
	if err := tool(m.index.Compile, compile, main, config, object); err != nil {
		return "", err
	}
	if err := tool(m.index.Link, link, object, config+info, program); err != nil {
		return "", err
	}
	host.Call("remember", key, program)
	return program, nil
}
