// Package atomicfile writes files so that a reader, or an interrupted writer, never sees half of one.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Save replaces a user's file with what write writes. It follows a link, and keeps the file's permissions.
func Save(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := replace(path, write, renameio.WithPermissions(0o666), renameio.WithExistingPermissions()); err != nil {
		return fmt.Errorf("save %s: %w", path, Cause(err))
	}
	return nil
}

// SaveBytes is Save for content that is ready.
func SaveBytes(path string, data []byte) error { return Save(path, bytesOf(data)) }

// Write makes a file of our own hold data, with exactly perm, creating its folder if need be.
// A file that already holds data is left alone.
func Write(path string, data []byte, perm fs.FileMode) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return replace(path, bytesOf(data), renameio.WithStaticPermissions(perm))
}

func bytesOf(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func replace(path string, write func(io.Writer) error, permissions ...renameio.Option) error {
	// A draft in the temporary folder would not get the group of the folder that it ends up in.
	draft, err := renameio.NewPendingFile(path, append(permissions, renameio.WithTempDir(filepath.Dir(path)))...)
	if err != nil {
		return err
	}
	defer func() { _ = draft.Cleanup() }()
	if err := write(draft); err != nil {
		return err
	}
	return draft.CloseAtomicallyReplace()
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
