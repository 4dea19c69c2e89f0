// Package atomicfile writes files so that a reader, or an interrupted writer, never sees half of one.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Save replaces a user's file with what write writes. It follows a link, and keeps the file's permissions.
func Save(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	perm := byUmask
	if old, err := os.Stat(path); err == nil {
		perm = old.Mode().Perm()
	}
	if err := replace(path, perm, write); err != nil {
		return fmt.Errorf("save %s: %w", path, Cause(err))
	}
	return nil
}

// Write makes a file of our own hold data, with exactly perm, creating its folder if need be.
// A file that already holds data is left alone.
func Write(path string, data []byte, perm fs.FileMode) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return replace(path, perm, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// byUmask stands for the permissions that any new file gets.
const byUmask = fs.ModeIrregular | 0o666

// replace writes a draft beside path, and moves it into place once it is complete.
func replace(path string, perm fs.FileMode, write func(io.Writer) error) error {
	// The dot hides the draft from the go command and from Jupyter.
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".draft-%016x", rand.Uint64()))
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm.Perm())
	if err != nil {
		return err
	}
	err = write(draft)
	if err == nil && perm != byUmask {
		err = draft.Chmod(perm)
	}
	err = errors.Join(err, draft.Close())
	if err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}

// Cause strips an error of its paths, which would name a draft that the user never asked for.
func Cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
