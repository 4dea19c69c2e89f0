package manifest

// What a cell leaves beside its values. Each report is a file of its own, which most cells do not write.

import (
	"os"
	"path/filepath"
)

// Leaks tells of the goroutines and timers that a cell has left running.
type Leaks struct {
	Places  []string   // each is a line of a cell, or StartedBy and a library's function
	Sharing [][]string // the variables that the cell has used, in groups that share memory
}

// StartedBy starts the place of a goroutine that runs no code of a cell's.
const StartedBy = "started by "

const leaksFile = "leaks"

// Write puts the report in a folder.
func (l Leaks) Write(dir string) error {
	return writeLines(filepath.Join(dir, leaksFile), append([][]string{l.Places}, l.Sharing...))
}

// ReadLeaks returns an empty report if none was written.
func ReadLeaks(dir string) Leaks {
	lines, err := readLines(filepath.Join(dir, leaksFile))
	if err != nil || len(lines) == 0 {
		return Leaks{}
	}
	return Leaks{Places: lines[0], Sharing: lines[1:]}
}

// An Environment holds the changes that a cell has made to its process.
type Environment struct {
	Dir   string   // the new working folder, RemovedDir, or empty
	Set   []string // NAME=value
	Unset []string
}

// RemovedDir stands for a working folder that is gone, and so has no path.
const RemovedDir = "removed"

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
