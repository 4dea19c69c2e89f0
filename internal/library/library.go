// Package library puts Puzzlebook's own source where the go command and the user can reach it.
package library

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"puzzlebook/internal/atomicfile"
)

const modulePath = "puzzlebook"

// EnvCheckout names the checkout to use when the working folder is not inside one.
const EnvCheckout = "PUZZLEBOOK_CHECKOUT"

// EnvModules names a folder, laid out as a module proxy, that holds the modules which the library needs.
const EnvModules = "PUZZLEBOOK_MODULES"

// OwnModule overrides what a user has set for their own projects, when the go command works on ours.
var OwnModule = []string{"GO111MODULE=on", "GOWORK=off", "GOFLAGS=-buildvcs=false"}

// FileProxy returns the GOPROXY entry for a folder.
func FileProxy(dir string) string {
	address := url.URL{Scheme: "file", Path: dir}
	return strings.ReplaceAll(address.String(), ",", "%2C") // a comma parts two proxies
}

// CacheDir returns our folder in the user's cache, and creates it if need be.
func CacheDir() (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("find the cache folder: %w", err)
	}
	dir := filepath.Join(base, "puzzlebook")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("make the cache folder: %w", err)
	}
	return dir, nil
}

// Locate returns the module's folder on disk: the checkout if there is one, so
// that cells see edits, or else source unpacked in the user's cache.
func Locate(source fs.FS) (dir string, err error) {
	if dir, ok := Checkout(); ok {
		return dir, nil
	}
	if dir, err = Unpack(source); err != nil {
		return "", fmt.Errorf("unpack the library: %w", err)
	}
	return dir, nil
}

// Checkout returns the checkout that holds the working folder, or else the one that EnvCheckout names.
func Checkout() (dir string, ok bool) {
	// A `!*` command runs in the build folder, and GONB_DIR is then the notebook's.
	for _, start := range []string{".", os.Getenv("GONB_DIR"), os.Getenv(EnvCheckout)} {
		if dir, ok := enclosing(start, isCheckout); ok {
			return dir, true
		}
	}
	return "", false
}

// enclosing returns the nearest folder, from start upwards, that is wanted.
func enclosing(start string, wanted func(dir string) bool) (string, bool) {
	dir, err := filepath.Abs(start)
	if start == "" || err != nil {
		return "", false
	}
	for !wanted(dir) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
	return dir, true
}

// isCheckout is false for an unpacked library, which has no main.go, and for a user's module of the same name.
func isCheckout(dir string) bool {
	goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && modfile.ModulePath(goMod) == modulePath &&
		exists(filepath.Join(dir, "main.go")) && exists(filepath.Join(dir, "puzzles"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Unpack writes source to a folder named after its content. Every call checks every
// file, which mends a cache that was half cleaned and lets callers race without a lock.
func Unpack(source fs.FS) (string, error) {
	files, err := readAll(source, ".", func(path string) bool {
		return path != "main.go" && !strings.HasSuffix(path, "_test.go") && !strings.Contains(path, "/testdata/")
	})
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintln(hash, path, digest(files[path]))
	}
	cache, err := CacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "library", fmt.Sprintf("%.8x", hash.Sum(nil)))
	for path, data := range files {
		if err := atomicfile.Write(filepath.Join(dir, path), data, 0o644); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// readAll returns the wanted files under root, by path. It passes over hidden folders.
func readAll(source fs.FS, root string, wanted func(path string) bool) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(source, root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && wanted(path):
			files[path], err = fs.ReadFile(source, path)
		}
		return err
	})
	return files, err
}
