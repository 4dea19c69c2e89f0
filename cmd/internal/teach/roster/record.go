package roster

// Two files lie beside a gradebook that has been filled: a copy of it as it was, and a record of the marks that we wrote.
// A mark that is not in the record is a person's.

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"puzzlebook/internal/atomicfile"
)

const (
	recordSuffix  = ".puzzlebook.json"
	recordVersion = 1
)

type record struct {
	Version int              `json:"version"`
	Saved   string           `json:"saved"` // the digest of the gradebook as we left it
	Marks   map[string]entry `json:"marks"` // by place
}

type entry struct {
	Lesson string  `json:"lesson"`
	File   string  `json:"file"`
	Points float64 `json:"points"`
	ByHand bool    `json:"by_hand,omitempty"`
}

// isFor allows for the notebook's folder or zip having been named in another way.
func (e entry) isFor(m Mark) bool { return filepath.Base(e.File) == filepath.Base(m.File) }

// place names a student's cell in a way that survives sorting the rows, and a new download.
func (r *Roster) place(s student) string {
	if s.id != "" {
		return r.heading + " | " + s.id
	}
	return strings.Join(append([]string{r.heading, s.label}, s.logins...), " | ")
}

func readRecord(gradebook string) (rec record, err error) {
	path := gradebook + recordSuffix
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return record{Version: recordVersion, Marks: map[string]entry{}}, nil
	case err != nil:
		return rec, err
	case json.Unmarshal(data, &rec) != nil || rec.Version != recordVersion || rec.Marks == nil:
		return rec, fmt.Errorf("%s is damaged, or from a newer Puzzlebook: without it, marks that are there count as typed", path)
	}
	return rec, nil
}

// save writes the record, and the gradebook if it has changed. It returns the name of the copy, if it made one.
func (r *Roster) save(changed bool) (kept string, err error) {
	if !changed && r.record.Saved == "" {
		return "", nil
	}
	info, err := os.Stat(r.path)
	if err != nil {
		return "", err
	}
	private := info.Mode().Perm() // both files hold marks too
	if changed {
		if digest(r.original) != r.record.Saved {
			kept = copyName(r.path)
			if err := atomicfile.Write(kept, r.original, private); err != nil {
				return "", fmt.Errorf("save %s: %w", kept, atomicfile.Cause(err))
			}
		}
		var filled bytes.Buffer
		if err := r.write(&filled); err != nil {
			return kept, err
		}
		if err := atomicfile.SaveBytes(r.path, filled.Bytes()); err != nil {
			return kept, err
		}
		r.record.Saved = digest(filled.Bytes())
	}
	data, err := json.MarshalIndent(r.record, "", "\t")
	if err != nil {
		return kept, err
	}
	return kept, atomicfile.Write(r.path+recordSuffix, data, private)
}

// copyName returns the first of grades.before.csv, grades.before-2.csv… that is free.
func copyName(path string) string {
	stem, ext := strings.TrimSuffix(path, filepath.Ext(path))+".before", filepath.Ext(path)
	name := stem + ext
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
