package vars

import (
	"io"
	"math"
	"os"
	"path/filepath"
)

// pinned are open files of values, by name. They stay readable after the kernel removes them.
var pinned = map[string]*os.File{}

// Pin lets a process that outlives its cell go on reading the values that the cell had.
func Pin() {
	mu.Lock()
	defer mu.Unlock()
	entries, _ := before() // an error is reported when a value is used
	for _, entry := range entries {
		if entry.File == "" || pinned[entry.File] != nil {
			continue
		}
		if file, err := os.Open(filepath.Join(dir, entry.File)); err == nil {
			pinned[entry.File] = file
		}
	}
}

func readSaved(name string) ([]byte, error) {
	if file := pinned[name]; file != nil {
		return io.ReadAll(io.NewSectionReader(file, 0, math.MaxInt64))
	}
	return os.ReadFile(filepath.Join(dir, name))
}
