package gotool

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/build"
)

// Build is [build.Builder.Build].
func (f *Folder) Build(ctx context.Context, s build.Settings, source build.Source) (program string, err error) {
	packages, err := f.load(ctx, s, source.Imports)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(f.dir, "main.go"), []byte(source.Text), 0o600); err != nil {
		return "", err
	}
	if f.needsGoCommand(s, source, packages) {
		return f.goBuild(ctx, s, source.Test)
	}
	program, err = f.buildDirectly(ctx, s, source, packages)
	if err == nil || ctx.Err() != nil || isMistakeInCode(err) {
		return program, err
	}
	// The tools have met something that only the go command knows. It has the last word.
	program, err = f.goBuild(ctx, s, false)
	f.tools.indirect = err == nil
	return program, err
}

const noDebugInfo = "-gcflags=all=-dwarf=false"

// buildFlags are the user's own, if there are any. Otherwise packages are compiled without debugging
// information: up to a fifth of the linker's time goes to loading its symbols, even for a program that leaves it out.
func (f *Folder) buildFlags(s build.Settings) []string {
	if f.hasOwnFlags(s) {
		return s.Flags
	}
	return []string{noDebugInfo, "-ldflags=-w"}
}

func (f *Folder) hasOwnFlags(s build.Settings) bool {
	return len(s.Flags) > 0 || slices.ContainsFunc(strings.Fields(f.tools.GOFLAGS), changesBuild)
}

// goBuild has a file of its own for the program, which go build leaves alone while it is up to date.
func (f *Folder) goBuild(ctx context.Context, s build.Settings, test bool) (program string, err error) {
	program = filepath.Join(f.private, "built")
	command := []string{"build"}
	if test {
		command = []string{"test", "-c", "-vet=off"}
		main, tests := filepath.Join(f.dir, "main.go"), filepath.Join(f.dir, "main_test.go")
		if err := os.Rename(main, tests); err != nil {
			return "", err
		}
		defer func() { err = errors.Join(err, os.Rename(tests, main)) }()
	}
	_, err = f.goCommand(ctx, s, command[0], slices.Concat(command[1:], []string{"-o", program}, f.buildFlags(s), []string{"."})...)
	return program, err
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
