package manifest

// What a cell leaves beside its values. Each report is a file of its own, which most cells do not write.

import (
	"os"
	"path/filepath"
)

// Libraries names, with their whole paths, the libraries' variables that a cell has changed.
type Libraries struct {
	ByInit  []string // by its initialisers
	Changed []string // after those
}

const librariesFile = "libraries"

// Write puts the report in a folder.
func (l Libraries) Write(dir string) error {
	return writeLines(filepath.Join(dir, librariesFile), [][]string{l.ByInit, l.Changed})
}

// ReadLibraries returns an empty report if none was written.
func ReadLibraries(dir string) Libraries {
	lines, err := readLines(filepath.Join(dir, librariesFile))
	if err != nil || len(lines) != 2 {
		return Libraries{}
	}
	return Libraries{ByInit: lines[0], Changed: lines[1]}
}

// An Environment holds the changes that a cell has made to its process.
type Environment struct {
	Dir   string   // the new working folder, or empty
	Set   []string // NAME=value
	Unset []string
}

const environmentFile = "environment"

// Write puts the changes in a folder.
func (s Environment) Write(dir string) error {
	return writeLines(filepath.Join(dir, environmentFile), [][]string{{s.Dir}, s.Set, s.Unset})
}

// ReadEnvironment returns no changes if none were written.
func ReadEnvironment(dir string) Environment {
	lines, err := readLines(filepath.Join(dir, environmentFile))
	if err != nil || len(lines) != 3 || len(lines[0]) != 1 {
		return Environment{}
	}
	return Environment{Dir: lines[0][0], Set: lines[1], Unset: lines[2]}
}

const resultFile = "result"

// WriteResult leaves the text of a cell's last expression.
func WriteResult(dir, text string) error {
	return writeLines(filepath.Join(dir, resultFile), [][]string{{text}})
}

// TakeResult returns and removes what WriteResult has left, if that is whole.
func TakeResult(dir string) (text string, ok bool) {
	path := filepath.Join(dir, resultFile)
	lines, err := readLines(path)
	_ = os.Remove(path) // most cells leave none
	if err != nil || len(lines) != 1 || len(lines[0]) != 1 {
		return "", false
	}
	return lines[0][0], true
}
