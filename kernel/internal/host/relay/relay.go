// Package relay lets a kernel serve a Go that is newer than the one that built it.
//
// A session parses and type-checks cells with go/parser and go/types, which know only the language
// of their own release. So when the Go on PATH is newer, the session runs in a worker: a child process
// that this Go builds from the library's source. The kernel answers Jupyter meanwhile, and then relays
// each cell to the worker and its output back. `go run` builds the worker, so Go's cache keeps it.
package relay

import (
	"context"
	"errors"
	"go/version"
	"os"
	"os/exec"
	"runtime"

	"puzzlebook/internal/library"
	"puzzlebook/kernel/internal/host/export"
	"puzzlebook/kernel/internal/host/gotool"
	"puzzlebook/kernel/internal/host/process"
	"puzzlebook/kernel/internal/host/session"
)

// Cells is a [session.Session], in this process or in a worker.
type Cells interface {
	Execute(ctx context.Context, count int, code string, out session.Frontend) error
	Draft(code string, cursor int) (session.Draft, bool)
	Names() []string
	WorkDir() string
	Export(ctx context.Context, notebook export.Notebook) (export.Module, error)
	Close() error
}

// Open starts a session that works in dir, and whose cells can import the library in libraryDir.
func Open(libraryDir, dir string) (Cells, error) {
	if language := languageOnPath(libraryDir); version.Compare(language, library.Language(runtime.Version())) > 0 {
		return startRemote(libraryDir, dir, language)
	}
	cells, err := openLocal(libraryDir, dir)
	if err != nil {
		return nil, err
	}
	return cells, nil
}

func openLocal(libraryDir, dir string) (*session.Session, error) {
	folder, err := gotool.NewFolder(libraryDir)
	if err != nil {
		return nil, err
	}
	runner, err := process.New()
	if err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return session.New(folder, runner, dir)
}

// languageOnPath returns "" if the go command does not work. The first cell then says why.
func languageOnPath(libraryDir string) string {
	ask := exec.Command("go", "env", "GOVERSION")
	ask.Dir, ask.Env = libraryDir, append(os.Environ(), "GOWORK=off", "GOFLAGS= ")
	answer, _ := ask.Output()
	return library.Language(string(answer))
}
