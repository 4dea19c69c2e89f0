package library

import (
	"crypto/sha256"
	_ "embed" // the sums
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/atomicfile"
)

// receiptFile lists the hash of each notebook as we copied it, which tells an edited one from an outdated one.
const receiptFile = ".puzzlebook-copies.json"

// shippedSums tells our notebooks from what a user has saved over them in a clone, which is embedded just the same.
//
//go:embed shipped.sha256
var shippedSums string

// IsShipped reports whether a notebook is exactly one of ours.
func IsShipped(content []byte) bool { return strings.Contains(shippedSums, digest(content)) }

// Notebooks returns the shipped notebooks, by their paths within notebooks/.
func Notebooks(source fs.FS) (map[string][]byte, error) {
	folder, err := fs.Sub(source, "notebooks")
	if err != nil {
		return nil, err
	}
	return readAll(folder, ".", func(path string) bool { return strings.HasSuffix(path, ".ipynb") })
}

// CopyNotebooks copies the shipped notebooks into dir, and never over one that the user has changed.
// It returns the names of the changed ones whose shipped version is new since they were copied.
func CopyNotebooks(source fs.FS, dir string) (kept []string, err error) {
	notebooks, err := Notebooks(source)
	if err != nil {
		return nil, err
	}
	receipts := map[string]string{}
	if text, err := os.ReadFile(filepath.Join(dir, receiptFile)); err == nil {
		_ = json.Unmarshal(text, &receipts) // with no receipt, a notebook counts as edited
	}
	copied := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(notebooks)) {
		target := filepath.Join(dir, name)
		copied[name] = digest(notebooks[name])
		present, err := os.ReadFile(target)
		switch {
		case errors.Is(err, fs.ErrNotExist), err == nil && digest(present) == receipts[name]:
			err = atomicfile.Write(target, notebooks[name], 0o644)
		case err == nil && digest(present) != copied[name] && receipts[name] != copied[name]:
			kept = append(kept, name)
		}
		if err != nil {
			return nil, err
		}
	}
	text, err := json.MarshalIndent(copied, "", "  ")
	if err != nil {
		return nil, err
	}
	return kept, atomicfile.Write(filepath.Join(dir, receiptFile), text, 0o644)
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
