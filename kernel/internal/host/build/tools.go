package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Settings are what a user may change between builds.
type Settings struct {
	Env     []string
	Flags   []string // for go build
	AutoGet bool
	Note    func(text string) // tells the user of slow work
}

// A Failure is what a Go tool said when it failed.
type Failure struct{ Output string }

func (f *Failure) Error() string { return f.Output }

// toolchain is the part of `go env` that a direct build needs.
type toolchain struct {
	GOTOOLDIR, GOOS, GOFLAGS, GOEXPERIMENT, GOMODCACHE, GOENV, GOWORK string
}

// refresh forgets all that the go command has said, if it might now say something else.
func (f *Folder) refresh(ctx context.Context, s Settings) error {
	if f.packages != nil && f.stamp == f.stampSettings(s) {
		return nil
	}
	if _, err := os.Stat(f.Private); err != nil {
		return errors.New("the kernel's build folder has been removed: restart the kernel")
	}
	if _, err := os.Stat(filepath.Join(f.Dir, "go.mod")); err != nil {
		if err := f.ResetModule(); err != nil {
			return err
		}
	}
	output, err := f.tool(ctx, s.Env, "go", "env", "-json", "GOTOOLDIR", "GOOS", "GOFLAGS", "GOEXPERIMENT", "GOMODCACHE", "GOENV", "GOWORK")
	if err != nil {
		return err
	}
	if err := json.Unmarshal(output, &f.tools); err != nil {
		return fmt.Errorf("read the answer of go env: %w", err)
	}
	f.stamp = f.stampSettings(s)
	f.forgetPackages()
	return nil
}

func (f *Folder) stampSettings(s Settings) string {
	var stamp strings.Builder
	for _, entry := range s.Env {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, "GO") || strings.HasPrefix(name, "CGO_") || name == "CC" || name == "CXX" {
			fmt.Fprintln(&stamp, entry)
		}
	}
	fmt.Fprintln(&stamp, s.Flags)
	stamps, _ := stampFiles(
		filepath.Join(f.Dir, "go.mod"), filepath.Join(f.Dir, "go.sum"), filepath.Join(f.Dir, "go.work"),
		f.tools.GOENV, f.tools.GOWORK, filepath.Join(f.tools.GOTOOLDIR, "compile"),
	)
	return stamp.String() + stamps
}

// stampFiles returns a text that changes when one of the files does, and the time of the last change.
func stampFiles(paths ...string) (stamp string, latest time.Time) {
	var text strings.Builder
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&text, path, info.Size(), info.ModTime().UnixNano())
			if info.ModTime().After(latest) {
				latest = info.ModTime()
			}
		}
	}
	return text.String(), latest
}

// tool runs a Go tool in the folder, and returns its standard output.
func (f *Folder) tool(ctx context.Context, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Env = f.Dir, append(slices.Clip(env), "PWD="+f.Dir)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // go then removes its work files
	cmd.WaitDelay = time.Second
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	said := strings.TrimSpace(stdout.String() + stderr.String())
	switch {
	case err == nil:
		return stdout.Bytes(), nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("the go command is not on the kernel's PATH: install Go from https://go.dev/dl, then run `puzzlebook install` again")
	case said == "":
		return nil, fmt.Errorf("%s: %w", filepath.Base(args[0]), err)
	}
	return nil, &Failure{said}
}
