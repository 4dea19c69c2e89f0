// Package gotool builds cells with the Go on PATH, in a private module.
package gotool

import (
	"errors"
	"fmt"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"puzzlebook/internal/library"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/globals"
)

const (
	folderPattern = "puzzlebook-kernel-*"
	lockName      = "lock"
)

// A Folder is one kernel's [build.Module].
type Folder struct {
	// RestoreLibrary, unless nil, puts back any of the library's files that are gone.
	RestoreLibrary func() error

	dir      string
	private  string
	library  string
	lock     *flock.Flock
	programs *store

	stamp    string // of the settings that the fields below depend on
	tools    toolchain
	packages map[string]*listed
	importer types.Importer
	globals  *globals.Reader
	expected []string // packages to list at the next chance
}

// NewFolder makes a folder whose module can import the library in libraryDir.
// It also removes the folders of kernels that were killed.
func NewFolder(libraryDir string) (*Folder, error) {
	removeAbandoned()
	dir, err := os.MkdirTemp("", folderPattern)
	if err != nil {
		return nil, fmt.Errorf("make a build folder: %w", err)
	}
	f := &Folder{dir: dir, private: build.PrivateDir(dir), library: libraryDir, programs: &store{}}
	if err = f.claim(); err == nil {
		f.programs = openStore(f.private)
		err = f.Reset()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("make a build folder: %w", err), f.Close())
	}
	return f, nil
}

// claim locks a file before giving it its name, so that no other kernel finds it unlocked.
func (f *Folder) claim() error {
	f.lock = flock.New(filepath.Join(f.private, "claim"))
	if err := os.Mkdir(f.private, 0o700); err != nil {
		return err
	}
	if err := f.lock.Lock(); err != nil {
		return err
	}
	return os.Rename(f.lock.Path(), filepath.Join(f.private, lockName))
}

func removeAbandoned() {
	dirs, _ := fs.Glob(os.DirFS(os.TempDir()), folderPattern) // the pattern is well formed
	for _, name := range dirs {
		dir := filepath.Join(os.TempDir(), name)
		lock := flock.New(filepath.Join(build.PrivateDir(dir), lockName), flock.SetFlag(os.O_RDONLY))
		if locked, _ := lock.TryLock(); locked { // another user's cannot be opened
			_ = os.RemoveAll(dir) // the next start tries again
			_ = lock.Close()
		}
	}
}

// Dir returns the folder's path.
func (f *Folder) Dir() string { return f.dir }

// Reset forgets every module but the library.
func (f *Folder) Reset() error {
	if err := removeIfThere(filepath.Join(f.dir, "go.sum")); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(f.dir, "go.mod"), []byte("module "+build.ModulePath+"\n"), 0o600); err != nil {
		return err
	}
	return f.Link()
}

// Link makes the library importable again, whatever the user has done to go.mod.
func (f *Folder) Link() error {
	if err := f.restoreLibrary(); err != nil {
		return err
	}
	_, err := library.Link(f.library, f.dir)
	return err
}

func (f *Folder) restoreLibrary() error {
	if f.RestoreLibrary == nil {
		return nil
	}
	return f.RestoreLibrary()
}

// Close removes the folder.
func (f *Folder) Close() error {
	f.programs.saving.Wait()
	return errors.Join(os.RemoveAll(f.dir), f.lock.Close())
}
