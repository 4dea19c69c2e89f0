// Package guard calls a notebook's own functions for a live view, which has to outlast their panics.
package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/pipe"
)

// Call calls f, and returns its panic as an error that says where in the notebook it happened.
func Call(f func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v%s", cause, place())
		}
	}()
	f()
	return nil
}

// place is for a live view, in which the kernel turns a file's name into the cell's number.
func place() string {
	file, line := CellLine()
	switch {
	case file == "":
		return ""
	case os.Getenv(pipe.EnvNoInput) == "1":
		return fmt.Sprintf(" (line %d)", line)
	}
	return fmt.Sprintf(" (%s:%d)", file, line)
}

// CellLine returns the place of the innermost caller that is in a cell. The file is "" if none is.
func CellLine() (file string, line int) {
	for depth := 1; ; depth++ {
		_, path, line, ok := runtime.Caller(depth)
		if !ok {
			return "", 0
		}
		if file := filepath.Base(path); generated.IsFile(file) {
			return file, line
		}
	}
}
