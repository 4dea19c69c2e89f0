// Package kernel is Puzzlebook's Jupyter kernel for Go. [Serve] runs it for Jupyter, and [Open] runs cells without Jupyter.
package kernel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/gotool"
	"puzzlebook/kernel/internal/host/process"
	"puzzlebook/kernel/internal/host/session"
)

// A Session runs cells one after another, as a notebook does when nobody can answer a prompt.
type Session struct {
	cells *session.Session
	count int
}

// Open starts a Session that works in dir, and whose cells can import the library in libraryDir.
func Open(libraryDir, dir string) (*Session, error) {
	cells, err := openSession(libraryDir, dir, nil)
	if err != nil {
		return nil, err
	}
	return &Session{cells: cells}, nil
}

// openSession gives a session this machine's Go and processes.
func openSession(libraryDir, dir string, restoreLibrary func() error) (*session.Session, error) {
	folder, err := gotool.NewFolder(libraryDir)
	if err != nil {
		return nil, err
	}
	folder.RestoreLibrary = restoreLibrary
	runner, err := process.New()
	if err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return session.New(folder, runner, dir)
}

// Run runs a cell, and writes what it prints and the plain text of what it shows to out.
// The end of ctx interrupts it. An error names the cause, the cell and the line.
func (s *Session) Run(ctx context.Context, code string, out io.Writer) error {
	s.count++
	return s.cells.Execute(ctx, s.count, code, textFrontend{out})
}

// Close removes the session's build folder.
func (s *Session) Close() error { return s.cells.Close() }

// Warm fills Go's build cache with the library, so that no cell has to wait for it.
func Warm(ctx context.Context, libraryDir string) error {
	folder, err := gotool.NewFolder(libraryDir)
	if err != nil {
		return err
	}
	settings := build.Settings{Env: os.Environ(), AutoGet: true, Note: func(string) {}}
	return errors.Join(folder.Warm(ctx, settings, session.Preloaded()), folder.Close())
}

type textFrontend struct{ out io.Writer }

func (f textFrontend) Stream(_, text string) { fmt.Fprint(f.out, text) }

func (f textFrontend) Display(d pipe.Display) {
	if text, _ := d.Data["text/plain"].(string); text != "" {
		fmt.Fprintln(f.out, strings.TrimSuffix(text, "\n"))
	}
}

func (f textFrontend) Result(d pipe.Display) { f.Display(d) }

func (textFrontend) CanInput() bool { return false }

func (textFrontend) Input(context.Context, string, bool) (string, error) {
	return "", session.ErrInputEnded
}

func (textFrontend) Comm(pipe.CommValue, func(pipe.CommValue)) {}
