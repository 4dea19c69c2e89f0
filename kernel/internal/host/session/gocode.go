package session

import (
	"context"
	"errors"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/program"
	"puzzlebook/kernel/internal/host/run"
)

// runGo builds and runs the cell's program, and remembers what it leaves only if it succeeds.
func (e *execution) runGo() error {
	args := e.args
	e.args = nil
	code, err := e.cell.Parse()
	if err != nil {
		return err
	}
	if e.test && len(args) == 0 {
		args = defaultTestArgs(code)
	}
	if e.test {
		args = slices.DeleteFunc(args, func(arg string) bool { return arg == "" })
	}
	p, binary, err := e.build(code)
	if missing, ok := errors.AsType[*build.ImportError](err); ok {
		if imp, found := e.state.Load().ImportOf(code, missing.Path); found {
			return imp.Cell.Errorf(imp.Offset, "%v", missing)
		}
	}
	if err != nil {
		return err
	}

	defer e.dropUnusedValues()
	if p.UsesValues {
		if err := p.Manifest().Write(e.valuesDir(), manifest.Before); err != nil {
			return err
		}
	}
	job := run.Job{
		Args: append([]string{binary}, args...), Dir: e.WorkDir(), PipeDir: build.PrivateDir(e.module.Dir()),
		Env: append(slices.Clip(e.env), manifest.EnvDir+"="+e.valuesDir()),
	}
	if err := e.runTraced(p, job); err != nil {
		return err
	}
	after, _ := manifest.Read(e.valuesDir(), manifest.After) // there is none if the program called os.Exit
	next, notes := p.Commit(after, manifest.ReadLibraries(e.valuesDir()))
	e.state.Store(&next)
	for _, note := range notes {
		e.out.note(e.sources.rename(note))
	}
	e.adopt(manifest.ReadEnvironment(e.valuesDir()))
	return nil
}

// adopt takes over the working folder and the environment that a cell has left, as %cd and %env would set them.
func (s *Session) adopt(changes manifest.Environment) {
	for _, name := range changes.Unset {
		s.env = slices.DeleteFunc(s.env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
	}
	for _, entry := range changes.Set {
		name, value, _ := strings.Cut(entry, "=")
		s.setEnv(name, value)
	}
	if changes.Dir != "" {
		s.setDir(changes.Dir)
	}
}

func (e *execution) build(code *cell.Code) (p *program.Program, binary string, err error) {
	settings := e.settings(e.out.note)
	for _, imp := range code.Imports {
		settings.Likely = append(settings.Likely, imp.Path)
	}
	var loaded build.Loaded
	load := func(ctx context.Context, paths []string) (_ types.Importer, err error) {
		loaded, err = e.module.Load(ctx, settings, paths)
		return loaded, err
	}
	options := program.Options{Exec: e.exec, Test: e.test, Load: load, Globals: func() *globals.Reader { return loaded.Globals }}
	if p, err = e.state.Load().Compose(e.ctx, e.cell, code, options); err != nil {
		return nil, "", err
	}
	binary, err = e.buildMetered(settings, build.Source{Text: p.Source, Imports: p.Imports, Test: e.test})
	return p, binary, err
}

func (e *execution) runProgram(job run.Job) error {
	watched := &crashWatch{output: e.out, sources: e.sources}
	err := e.runner.Run(e.ctx, job, watched)
	defer e.out.showTextResult(e.valuesDir())
	if report, crashed := watched.report(); crashed && err != nil {
		return e.sources.crash(report, e.cell)
	}
	watched.release()
	switch {
	case err != nil && e.ctx.Err() != nil:
		return e.ctx.Err()
	case err != nil:
		return e.exitError(err, watched.last)
	case len(e.out.errors) > 0:
		return e.shownErrors()
	}
	return nil
}

// defaultTestArgs runs the cell's own tests and benchmarks, or all of them if it declares none.
func defaultTestArgs(code *cell.Code) []string {
	var tests, benchmarks []string
	for _, d := range code.Decls {
		if d.Kind != token.FUNC || d.Receiver != "" {
			continue
		}
		switch name := d.Names[0].Name; {
		case strings.HasPrefix(name, "Benchmark"):
			benchmarks = append(benchmarks, name)
		case name == "TestMain":
		case strings.HasPrefix(name, "Test") || strings.HasPrefix(name, "Example") || strings.HasPrefix(name, "Fuzz"):
			tests = append(tests, name)
		}
	}
	if len(tests)+len(benchmarks) == 0 {
		return []string{"-test.v"}
	}
	exactly := func(names []string) string { return "^(" + strings.Join(names, "|") + ")$" }
	return []string{"-test.v", "-test.run=" + exactly(tests), "-test.bench=" + exactly(benchmarks)}
}

func (s *Session) valuesDir() string {
	return filepath.Join(build.PrivateDir(s.module.Dir()), "values")
}

// dropUnusedValues removes the files of values that were replaced, or saved by a cell that then failed.
func (s *Session) dropUnusedValues() {
	used := map[string]bool{}
	for _, entry := range s.state.Load().Manifest() {
		used[entry.File] = true
	}
	files, _ := os.ReadDir(s.valuesDir()) // at worst they stay until shutdown
	for _, file := range files {
		if !used[file.Name()] {
			_ = os.Remove(filepath.Join(s.valuesDir(), file.Name()))
		}
	}
}
