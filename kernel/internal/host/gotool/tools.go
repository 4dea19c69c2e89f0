package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlebook/internal/library"

	"golang.org/x/mod/modfile"

	"puzzlebook/kernel/internal/host/build"
)

// A toolchain is the Go that builds cells under one set of settings.
type toolchain struct {
	GOVERSION, GOROOT, GOTOOLDIR, GOOS, GOARCH, GOFLAGS, GOEXPERIMENT, GOFIPS140, GOMODCACHE, GOENV, GOWORK string

	overrides []string // of the user's environment
	language  string   // as go.mod has it, such as go1.26
	indirect  bool     // only go build knows how to make a program
}

var toolchainVariables = strings.Fields("GOVERSION GOROOT GOTOOLDIR GOOS GOARCH GOFLAGS GOEXPERIMENT GOFIPS140 GOMODCACHE GOENV GOWORK")

// refresh forgets all that the go command has said, if it might now say something else.
func (f *Folder) refresh(ctx context.Context, s build.Settings) error {
	if f.stamp == f.stampSettings(s) {
		return nil
	}
	f.stamp = ""
	if _, err := os.Stat(f.private); err != nil {
		return errors.New("the kernel's build folder has been removed: restart the kernel")
	}
	if _, err := os.Stat(filepath.Join(f.dir, "go.mod")); err != nil {
		if err := f.Reset(); err != nil {
			return err
		}
	}
	f.tools = toolchain{overrides: overrides(ctx, s.Env, f.dir)}
	output, err := f.tool(ctx, f.env(s), slices.Concat([]string{"go", "env", "-json"}, toolchainVariables)...)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(output, &f.tools); err != nil {
		return fmt.Errorf("read the answer of go env: %w", err)
	}
	if err := f.adoptLanguage(); err != nil {
		return err
	}
	f.stamp = f.stampSettings(s)
	f.forgetPackages()
	return nil
}

// adoptLanguage raises go.mod to the toolchain's language, as `go mod init` would have set it.
func (f *Folder) adoptLanguage() error {
	path := filepath.Join(f.dir, "go.mod")
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil || file.Go == nil {
		f.tools.indirect = true // the go command may understand it, and says so if not
		return nil
	}
	f.tools.indirect = len(file.Godebug) > 0
	f.tools.language = version.Lang("go" + file.Go.Version)
	newest := library.Language(f.tools.GOVERSION)
	// A workspace states a version too, which none of its modules may exceed.
	if version.Compare(newest, f.tools.language) <= 0 || filepath.IsAbs(f.tools.GOWORK) {
		return nil
	}
	f.tools.language = newest
	if err := file.AddGoStmt(strings.TrimPrefix(newest, "go")); err != nil {
		return err
	}
	return os.WriteFile(path, modfile.Format(file.Syntax), 0o600)
}

func (f *Folder) env(s build.Settings) []string { return slices.Concat(s.Env, f.tools.overrides) }

func (f *Folder) stampSettings(s build.Settings) string {
	stamps, _ := stampFiles(
		filepath.Join(f.dir, "go.mod"), filepath.Join(f.dir, "go.sum"), filepath.Join(f.dir, "go.work"),
		f.tools.GOENV, f.tools.GOWORK, filepath.Join(f.tools.GOTOOLDIR, "compile"),
	)
	return fmt.Sprintln(buildVariables(s.Env), lookup(s.Env, "PATH"), s.Flags, stamps)
}

// buildVariables picks what the Go tools may read from an environment.
func buildVariables(env []string) (picked []string) {
	for _, entry := range env {
		name, _, _ := strings.Cut(entry, "=")
		isGo := strings.HasPrefix(name, "GO") && !strings.HasPrefix(name, "GONB_")
		if isGo || strings.HasPrefix(name, "CGO_") || name == "CC" || name == "CXX" {
			picked = append(picked, entry)
		}
	}
	slices.Sort(picked)
	return picked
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
	cmd.Dir, cmd.Env = f.dir, env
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
		return nil, errors.New("the go command is not on the kernel's PATH: " +
			"install Go from https://go.dev/dl, then run `puzzlebook install` again")
	case said == "":
		return nil, fmt.Errorf("%s: %w", filepath.Base(args[0]), err)
	}
	return nil, &build.Failure{Output: said}
}
