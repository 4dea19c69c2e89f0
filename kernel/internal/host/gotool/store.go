package gotool

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"puzzlebook/internal/library"
)

const (
	// storeName holds the version of the store's layout: a program for each key, under that name.
	storeName  = "programs-1"
	storeBytes = 512 << 20
)

// A store keeps programs for cells that are run again, by this kernel or another.
//
// Kernels share it with no lock. A file appears whole, by a rename, and never changes. A kernel
// runs its own link to it, or copy of it, so any kernel may remove any file at any time.
// Nothing that goes wrong here is an error: the program is built again.
type store struct {
	dir     string
	limit   int64
	saving  sync.WaitGroup
	lastKey string // of the program that may still be on its way to the disk
}

// openStore uses the user's cache folder, or else the fallback.
func openStore(fallback string) *store {
	if cache, err := library.CacheDir(); err == nil && claimFolder(filepath.Join(cache, storeName)) {
		return &store{dir: filepath.Join(cache, storeName), limit: storeBytes}
	}
	dir := filepath.Join(fallback, storeName)
	claimFolder(dir)
	return &store{dir: dir, limit: storeBytes / 8}
}

// claimFolder makes a folder if need be, and reports whether it is this user's alone.
func claimFolder(dir string) bool {
	_ = os.Mkdir(dir, 0o700) // it may be there already
	info, err := os.Lstat(dir)
	if err != nil || !info.IsDir() {
		return false
	}
	owner, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(owner.Uid) == os.Geteuid() && os.Chmod(dir, 0o700) == nil
}

// get puts the program with a key at a path that is free, and reports whether there is one.
func (s *store) get(key, path string) bool {
	stored := filepath.Join(s.dir, key)
	if key == s.lastKey {
		s.saving.Wait()
	}
	if linkOrCopy(stored, path) != nil {
		return false
	}
	_ = os.Chtimes(stored, time.Time{}, time.Now()) // marks it as used
	return true
}

// put stores a program. The caller may remove it as soon as put returns.
func (s *store) put(key, path string) {
	draft := filepath.Join(s.dir, fmt.Sprintf("draft-%016x", rand.Uint64()))
	if !claimFolder(s.dir) || linkOrCopy(path, draft) != nil {
		return
	}
	s.lastKey = key
	s.saving.Go(func() {
		// After a power cut, a key must not name half a program.
		if flush(draft) != nil || os.Rename(draft, filepath.Join(s.dir, key)) != nil {
			_ = os.Remove(draft)
		}
		s.trim()
	})
}

// trim removes the programs that were used longest ago, and drafts that a killed kernel left, until the rest fit.
func (s *store) trim() {
	entries, _ := os.ReadDir(s.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		total += file.Size()
		if total > s.limit {
			_ = os.Remove(filepath.Join(s.dir, file.Name()))
		}
	}
}

func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func linkOrCopy(from, to string) error {
	if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return copyProgram(from, to)
}

func copyProgram(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	// A child forked meanwhile would hold the copy open for writing, and it could not run: "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	if err = errors.Join(err, out.Close()); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}
