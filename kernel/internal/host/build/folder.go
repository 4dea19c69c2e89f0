// Package build turns a cell's source into a program, in a private Go module.
package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"puzzlebook/internal/library"
	"puzzlebook/kernel/internal/host/globals"
)

const (
	// ModulePath lies under kernel so that generated code may import kernel/internal.
	ModulePath = "puzzlebook/kernel/cell"

	folderPattern = "puzzlebook-kernel-*"
	privateName   = ".puzzlebook"
	lockName      = "lock"
)

// A Folder is one kernel's build folder. It does one thing at a time.
type Folder struct {
	Dir     string // holds main.go and go.mod
	Private string // holds what users need not see

	library  string
	lock     *flock.Flock
	programs *store

	stamp    string // of the settings that the fields below depend on
	tools    toolchain
	packages map[string]*listed
	importer *importer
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
	f := &Folder{Dir: dir, Private: filepath.Join(dir, privateName), library: libraryDir, programs: &store{}}
	if err = f.claim(); err == nil {
		f.programs = openStore(f.Private)
		err = f.ResetModule()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("make a build folder: %w", err), f.Close())
	}
	return f, nil
}

// claim locks a file before giving it its name, so that no other kernel finds it unlocked.
func (f *Folder) claim() error {
	f.lock = flock.New(filepath.Join(f.Private, "claim"))
	if err := os.Mkdir(f.Private, 0o700); err != nil {
		return err
	}
	if err := f.lock.Lock(); err != nil {
		return err
	}
	return os.Rename(f.lock.Path(), filepath.Join(f.Private, lockName))
}

func removeAbandoned() {
	dirs, _ := fs.Glob(os.DirFS(os.TempDir()), folderPattern) // the pattern is well formed
	for _, name := range dirs {
		dir := filepath.Join(os.TempDir(), name)
		lock := flock.New(filepath.Join(dir, privateName, lockName), flock.SetFlag(os.O_RDONLY))
		if locked, _ := lock.TryLock(); locked { // another user's cannot be opened
			_ = os.RemoveAll(dir) // the next start tries again
			_ = lock.Close()
		}
	}
}

// ResetModule forgets every module but the library.
func (f *Folder) ResetModule() error {
	if err := removeIfThere(filepath.Join(f.Dir, "go.sum")); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(f.Dir, "go.mod"), []byte("module "+ModulePath+"\n"), 0o600); err != nil {
		return err
	}
	return f.Link()
}

// Link makes the library importable again, whatever the user has done to go.mod.
func (f *Folder) Link() error {
	_, err := library.Link(f.library, f.Dir)
	return err
}

// Close removes the folder.
func (f *Folder) Close() error {
	f.programs.saving.Wait()
	return errors.Join(os.RemoveAll(f.Dir), f.lock.Close())
}
