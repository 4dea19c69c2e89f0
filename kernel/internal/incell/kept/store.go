package kept

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
)

// EnvDir names the folder through which the kernel and a cell hand each other values.
const EnvDir = "PUZZLEBOOK_KEPT"

// The two manifests in that folder.
const (
	Before = "before" // written by the kernel: every value
	After  = "after"  // written by a cell that ran to its end: the values that it used or defined
)

// A Manifest says, by name, where values are.
type Manifest map[string]Entry

// An Entry is one value: either in a file, which it may share with others, or lost.
type Entry struct {
	Definition int // which := of the cell made it, counted from 1, or 0 for none
	File       string
	Lost       string // why, as words to follow "it was not kept:"

	// As in keep.Group.
	Holds, Types, Shared []string
}

// Write puts the manifest in a folder.
func (m Manifest) Write(dir, name string) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(m); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), data.Bytes(), 0o600)
}

// ReadManifest reads what Write wrote.
func ReadManifest(dir, name string) (m Manifest, err error) {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&m)
	}
	return m, err
}
