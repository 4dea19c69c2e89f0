package jupyter

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"puzzlebook/internal/library"
)

// A tool is a Go command that a kernel calls.
type tool struct {
	pkg, version string
	background   bool // nobody waits for it, so it must not slow a cell down
}

var (
	gopls     = tool{"golang.org/x/tools/gopls", "v0.23.0", true}
	goimports = tool{"golang.org/x/tools/cmd/goimports", "v0.54.0", false}
)

func (t tool) name() string { return path.Base(t.pkg) }

func (t tool) present(bin string) bool {
	own := filepath.Join(bin, t.name())
	if onPath(t.name()) {
		return true
	}
	// An outdated one still works for most code, so it is replaced only where nobody waits for that.
	return onPath(own) && (!t.background || !outdated(own))
}

// outdated reports whether a program was built for an older language than that of the Go on PATH.
func outdated(program string) bool {
	built, err := buildinfo.ReadFile(program)
	if err != nil {
		return false
	}
	current, _ := goOutput(context.Background(), filepath.Dir(program), "env", "GOVERSION") // with no Go, nothing is newer
	return version.Compare(library.Language(built.GoVersion), library.Language(current)) < 0
}

// fetch builds the tool into the folder bin, where it appears whole or not at all.
func (t tool) fetch(ctx context.Context, bin string) error {
	drafts := filepath.Join(bin, "."+t.name())
	held, err := lock(ctx, drafts+".lock", func() {})
	if err != nil {
		return err
	}
	defer unlock(held)
	if t.present(bin) {
		return nil
	}
	if err := errors.Join(os.RemoveAll(drafts), os.Mkdir(drafts, 0o755)); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(drafts) }() // or else the next fetch does

	var output transcript
	cmd := task(ctx, "go", "install", t.pkg+"@"+t.version)
	cmd.Dir = drafts
	cmd.Env = slices.Concat(cmd.Environ(), library.OwnModule, []string{"GOBIN=" + drafts, "GOTMPDIR=" + drafts, "CGO_ENABLED=0"})
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = &output, &output, []*os.File{held}
	if err := cmd.Start(); err != nil {
		return err
	}
	if t.background {
		const lowest = 19
		_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, lowest) // failing that, it is only ruder
	}
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("%w: %s", err, output.lastLine())
	}
	return os.Rename(filepath.Join(drafts, t.name()), filepath.Join(bin, t.name()))
}
