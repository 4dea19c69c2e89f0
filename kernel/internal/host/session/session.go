// Package session runs the cells of one notebook, and remembers what they leave. It knows nothing of Jupyter.
package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/export"
	"puzzlebook/kernel/internal/host/instrument"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/rewrite"
	"puzzlebook/kernel/internal/host/run"
	"puzzlebook/kernel/internal/host/state"
)

// A Session runs one cell at a time. Draft, Names and WorkDir may be called while it does.
type Session struct {
	module  build.Module
	runner  timedRunner
	state   atomic.Pointer[state.State]
	workDir atomic.Pointer[string]

	env     []string
	args    []string // for the next program
	flags   []string // for go build
	autoGet bool
	failed  []string // the names whose last cell failed
}

// New starts a session that works in dir. It takes over the module and the runner, and closes them even if it fails.
func New(module build.Module, runner run.Runner, dir string) (*Session, error) {
	go catalog.Names() // the first cell would wait for it
	s := &Session{module: module, runner: timedRunner{Runner: runner}, env: os.Environ(), autoGet: true}
	s.state.Store(&state.State{})
	dir, err := filepath.Abs(dir)
	if err := errors.Join(err, os.Mkdir(s.valuesDir(), 0o700), os.Mkdir(s.draftDir(), 0o700)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.setDir(dir)
	s.unsetEnv("GOROOT") // it may be another Go's
	s.setEnv("GONB_TMP_DIR", module.Dir())
	return s, nil
}

// Close ends the session and removes its build folder.
func (s *Session) Close() error { return errors.Join(s.runner.Close(), s.module.Close()) }

// Execute runs a cell: its commands, then its Go code. It returns nil or an *Error.
// The end of ctx interrupts the cell.
func (s *Session) Execute(ctx context.Context, count int, code string, out Frontend) (err error) {
	e := &execution{Session: s, ctx: ctx, cell: newCell(count, code)}
	e.sources = s.state.Load().Cells()
	e.sources[e.cell.File] = e.cell
	e.out = &output{Frontend: out}
	defer func() {
		if cause := recover(); cause != nil {
			err = newError("KernelError", fmt.Sprint("internal error, please report it: ", cause))
		}
		e.out.markUnfinished()
		e.reportTime()
		if failed := e.out.close(); err == nil {
			err = failed
		}
		if err != nil {
			err = e.explain(err)
		}
	}()
	for _, command := range e.cell.Commands {
		if err := e.command(command); err != nil {
			return err
		}
	}
	if !e.cell.HasGo() && e.exec == "" && !e.test {
		return nil
	}
	return e.runScoring()
}

// An execution is one run of one cell.
type execution struct {
	*Session
	ctx     context.Context
	cell    *cell.Cell
	sources sources
	out     *output

	exec    string
	test    bool
	started time.Time // when %time was met

	traceSteps int // to record, or 0
	resolved   *resolve.Resolution
}

// Preloaded returns the packages that a cell can use with no import line, but for the standard ones.
func Preloaded() []string {
	return slices.Concat(rewrite.Support, catalog.Library, []string{instrument.Recorder})
}

// Export writes a notebook as a Go module. It neither uses nor changes what the session remembers.
func (s *Session) Export(ctx context.Context, notebook export.Notebook) (export.Module, error) {
	return export.Export(ctx, s.module, s.settings(func(string) {}), notebook)
}

// settings are good for making one program.
func (s *Session) settings(note func(string)) build.Settings {
	return build.Settings{Env: s.env, Flags: s.flags, AutoGet: s.autoGet, Note: note, Unedited: map[string]bool{}}
}

func (s *Session) setDir(dir string) {
	s.workDir.Store(&dir)
	s.setEnv("GONB_DIR", dir)
	s.setEnv("PWD", dir)
}

func (s *Session) unsetEnv(name string) {
	s.env = slices.DeleteFunc(s.env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
}

func (s *Session) setEnv(name, value string) {
	s.unsetEnv(name)
	s.env = append(s.env, name+"="+value)
}

func (s *Session) getEnv(name string) string {
	for _, entry := range s.env {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// path finds a file that a user names, expanding ~ and $VARIABLES.
func (s *Session) path(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		name = "${HOME}" + name[1:]
	}
	if name = os.Expand(name, s.getEnv); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(s.WorkDir(), name)
}
