package cmd

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"puzzlebook/internal/atomicfile"
)

const receiptFile = ".puzzlebook-export.json"

// A receipt tells a file as an export left it from one that the user has made or changed since.
type receipt struct {
	Version int               `json:"version"`
	Hashes  map[string]string `json:"sha256"`
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// saveModule writes files in dir, in place of an earlier export. It writes nothing if that would lose
// the user's work, but passes over data that has changed, as the program may have written it.
func saveModule(dir string, files map[string][]byte, data []string) error {
	var last receipt
	if text, err := os.ReadFile(filepath.Join(dir, receiptFile)); err == nil {
		_ = json.Unmarshal(text, &last) // with no receipt, every file is the user's
	}
	next := receipt{Version: 1, Hashes: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		next.Hashes[name] = digest(files[name])
		present, err := os.ReadFile(filepath.Join(dir, name))
		switch hash := digest(present); {
		case errors.Is(err, fs.ErrNotExist), err == nil && (hash == last.Hashes[name] || hash == next.Hashes[name]):
		case err != nil:
			return err
		case slices.Contains(data, name):
			delete(files, name)
		default:
			return fmt.Errorf("%s is not as an export left it: move it, or give another folder with --out", filepath.Join(dir, name))
		}
	}
	for name, hash := range last.Hashes {
		present, err := os.ReadFile(filepath.Join(dir, name))
		unedited := err == nil && digest(present) == hash
		if obsolete := next.Hashes[name] == "" && filepath.IsLocal(name); obsolete && unedited {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	var err error
	if files[receiptFile], err = json.MarshalIndent(next, "", "  "); err != nil {
		return err
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := atomicfile.SaveBytes(path, content); err != nil {
			return err
		}
	}
	return nil
}
