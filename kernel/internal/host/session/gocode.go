package session

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/commit"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/rewrite"
	"puzzlebook/kernel/internal/host/run"
)

// runGo takes a cell through its stages. It remembers what the cell leaves only if all succeed.
func (e *execution) runGo() (err error) {
	args, before := e.args, *e.state.Load()
	e.args = nil

	code, err := e.cell.Parse()
	if err != nil {
		return err
	}
	settings := e.settings(e.out.note)
	settings.Likely = slices.Clone(rewrite.Usual)
	for _, imp := range code.Imports {
		settings.Likely = append(settings.Likely, imp.Path)
	}
	defer func() {
		if missing, ok := errors.AsType[*build.ImportError](err); ok {
			if imp, found := before.ImportOf(code, missing.Path); found {
				err = imp.Cell.Errorf(imp.Offset, "%v", missing)
			}
		}
	}()

	// The stages take a package that cannot be loaded for one that is not there, so any other cause has to fail the cell.
	var unavailable error
	load := func(paths []string) (build.Loaded, error) {
		loaded, err := e.module.Load(e.ctx, settings, paths)
		if _, missing := errors.AsType[*build.ImportError](err); !missing {
			unavailable = cmp.Or(unavailable, err)
		}
		return loaded, err
	}
	resolved, err := resolve.Resolve(e.ctx, before, code, resolve.Options{Exec: e.exec, Test: e.test, Load: load})
	if err := cmp.Or(unavailable, err); err != nil {
		return err
	}

	e.resolved = resolved
	program, err := rewrite.Rewrite(resolved)
	if err := cmp.Or(unavailable, err); err != nil {
		return err
	}

	source := build.Source{Text: program.Source, Imports: program.Imports, Test: e.test}
	binary, err := e.buildMetered(settings, source)
	if err != nil {
		return err
	}

	dir := e.valuesDir()
	defer e.dropUnusedValues()
	if program.UsesValues {
		if err := resolved.Next.Manifest().Write(dir, manifest.Before); err != nil {
			return err
		}
	}
	if e.test {
		args = testArgs(code, args)
	}
	job := run.Job{
		Args: append([]string{binary}, args...), Dir: e.WorkDir(), PipeDir: build.PrivateDir(e.module.Dir()),
		Env: slices.Concat(e.env, e.failedEnv(source), []string{manifest.EnvDir + "=" + dir}),
	}
	if err := e.runTraced(source, job); err != nil {
		e.state.Store(new(commit.Failure(resolved)))
		return err
	}

	values, _ := manifest.Read(dir, manifest.After) // there is none if the program called os.Exit
	outcome := commit.Outcome{Values: values, Leaks: manifest.ReadLeaks(dir), Literals: program.Literals}
	next, notes := commit.Commit(resolved, outcome)
	for name, v := range next.Vars {
		v.Lost = e.sources.rename(v.Lost) // its cell may be forgotten by the time that it is told
		next.Vars[name] = v
		if path, wasRemoved := strings.CutPrefix(name, manifest.RemovedPrefix); wasRemoved {
			if _, err := os.Lstat(path); err == nil {
				delete(next.Vars, name)
			}
		}
	}
	e.state.Store(&next)
	for _, note := range notes {
		e.out.note(e.sources.rename(note))
	}
	e.adopt(manifest.ReadEnvironment(dir))
	return nil
}

// adopt takes over the working folder and the environment that a cell has left, as %cd and %env would set them.
func (e *execution) adopt(changes manifest.Environment) {
	for _, name := range changes.Unset {
		e.unsetEnv(name)
	}
	for _, entry := range changes.Set {
		name, value, _ := strings.Cut(entry, "=")
		e.setEnv(name, value)
	}
	if changes.Dir == manifest.RemovedDir {
		if _, err := os.Stat(e.WorkDir()); err == nil { // later cells must not fall back on it, and use the wrong files
			e.setDir(filepath.Join(e.WorkDir(), fmt.Sprintf("(removed by Cell [%d])", e.cell.Count)))
		}
	} else if changes.Dir != "" {
		e.setDir(changes.Dir)
	}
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

// testArgs returns those that are given. Without any, it runs the cell's own tests and benchmarks, or all tests if it declares none.
func testArgs(code *cell.Code, given []string) []string {
	if len(given) > 0 {
		return slices.DeleteFunc(given, func(arg string) bool { return arg == "" })
	}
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
