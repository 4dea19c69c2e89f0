package testenv

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// The releases, as commits. Both have stored data that later ones open, and programs for the last keep working.
const (
	Version1 = "bd54380"
	Version2 = "eaeac9a"
)

// Release returns a folder that holds a release's source, from git's history. Do not write in it.
func Release(t testing.TB, commit string) string {
	t.Helper()
	dir, err := cached(commit, "source", func(dir string) error { return unpack(commit, dir) })
	if err != nil {
		Missing(t, "the release "+commit+" in git's history: "+err.Error())
	}
	return dir
}

// ReleaseBinary returns a release's command, built with the Go that runs the test.
func ReleaseBinary(t testing.TB, commit string) string {
	t.Helper()
	source := Release(t, commit)
	dir, err := cached(commit, runtime.Version(), func(dir string) error {
		_, err := output(source, "go", "build", "-o", filepath.Join(dir, "puzzlebook"), ".")
		return err
	})
	OK(t, err)
	return filepath.Join(dir, "puzzlebook")
}

func unpack(commit, dir string) error {
	_, file, _, _ := runtime.Caller(0) // a test may have changed its working folder
	archive, err := output(filepath.Join(filepath.Dir(file), "../.."), "git", "archive", "--format=zip", commit)
	if err != nil {
		return err
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}

// cached returns a folder that fill has filled once. Its path is fixed, so that Go's build cache serves it.
func cached(commit, name string, fill func(dir string) error) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "puzzlebook", "release-"+commit, name)
	if exists(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), ".draft-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := fill(draft); err != nil {
		return "", err
	}
	// Another package's tests may have filled it meanwhile.
	if err := os.Rename(draft, dir); err != nil && !exists(dir) {
		return "", err
	}
	return dir, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func output(dir, program string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &complaint
	printed, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w: %s", program, args[0], err, bytes.TrimSpace(complaint.Bytes()))
	}
	return printed, nil
}
