package lesson

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
)

// EnvResults names a file to which each check appends its Result as a line of JSON.
// The grader reads that file, so nothing that a notebook prints counts.
const EnvResults = "PUZZLEBOOK_CHECK_RESULTS"

// A Result is how one exercise fared.
type Result struct {
	Exercise string
	Status   Status
}

// A Status is the outcome of a check, in the words that a score table uses.
type Status string

// Only Passed earns points. Only the grader finds a function Missing or Broken.
const (
	Passed     Status = "passed"
	NotWritten Status = "not written"
	Waiting    Status = "needs an unwritten function"
	Wrong      Status = "wrong answer"
	Crashed    Status = "crashes"
	Endless    Status = "does not finish"
	Borrowed   Status = "reference or shortcut"
	Mistyped   Status = "wrong signature"
	Unchecked  Status = "not checked"
	Missing    Status = "not found"
	Broken     Status = "does not compile or start"
)

// Record tells the grader, if one is listening.
func (r Result) Record() error {
	path := os.Getenv(EnvResults)
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(r), file.Close())
}

// TakeResults returns what has been recorded in a file, and removes the file.
func TakeResults(path string) ([]Result, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var results []Result
	for line := range bytes.Lines(data) {
		var r Result
		if json.Unmarshal(line, &r) == nil { // the time limit may have cut a line short
			results = append(results, r)
		}
	}
	return results, os.Remove(path)
}
