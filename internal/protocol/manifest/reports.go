package manifest

import "path/filepath"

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
