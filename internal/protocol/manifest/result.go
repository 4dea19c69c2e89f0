package manifest

import (
	"os"
	"path/filepath"
)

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
