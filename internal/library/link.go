package library

import (
	"bytes"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"puzzlebook/internal/atomicfile"
)

// Link makes the library in libraryDir importable in the Go module that holds the folder dir,
// and reports whether that changed its go.mod. It uses no network, and lowers no version.
func Link(libraryDir, dir string) (changed bool, err error) {
	root, ok := enclosing(dir, func(dir string) bool { return exists(filepath.Join(dir, "go.mod")) })
	if !ok {
		return false, errors.New("no go.mod in this folder or above it: run `go mod init NAME` first")
	}
	if isCheckout(root) {
		return false, nil
	}
	theirs, before, err := readGoMod(root)
	if err != nil {
		return false, err
	}
	if theirs.Module.Mod.Path == modulePath {
		return false, fmt.Errorf("this module is itself named %s: rename it with `go mod edit -module NAME`", modulePath)
	}
	ours, _, err := readGoMod(libraryDir)
	if err != nil {
		return false, err
	}
	if err := errors.Join(replace(theirs, root, libraryDir), require(theirs, ours)); err != nil {
		return false, err
	}
	theirs.Cleanup()
	after := modfile.Format(theirs.Syntax)
	// Spare sums are harmless, so they go first: an interrupt leaves a module that builds.
	if err := addSums(root, libraryDir); err != nil || bytes.Equal(before, after) {
		return false, err
	}
	return true, atomicfile.SaveBytes(filepath.Join(root, "go.mod"), after)
}

// readGoMod returns the go.mod in dir, and its text as the go command would format it.
func readGoMod(dir string) (*modfile.File, []byte, error) {
	path := filepath.Join(dir, "go.mod")
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return nil, nil, err
	}
	if file.Module == nil {
		return nil, nil, fmt.Errorf("%s has no module line", path)
	}
	return file, modfile.Format(file.Syntax), nil
}

// replace points the module at libraryDir, unless the user has pointed it at a fork or a checkout.
func replace(theirs *modfile.File, root, libraryDir string) error {
	for _, r := range theirs.Replace {
		target := r.New.Path
		if !filepath.IsAbs(target) {
			target = filepath.Join(root, target)
		}
		if r.Old.Path == modulePath && (r.New.Version != "" || isCheckout(target)) {
			return nil
		}
	}
	return theirs.AddReplace(modulePath, "", libraryDir, "")
}

// require adds the library and all that it needs, as `go get` would.
func require(theirs, ours *modfile.File) error {
	if theirs.Go == nil || version.Compare("go"+theirs.Go.Version, "go"+ours.Go.Version) < 0 {
		if err := theirs.AddGoStmt(ours.Go.Version); err != nil {
			return err
		}
		if t := theirs.Toolchain; t != nil && version.IsValid(t.Name) && version.Compare(t.Name, "go"+ours.Go.Version) <= 0 {
			theirs.DropToolchainStmt()
		}
	}
	required := map[string]string{}
	for _, r := range theirs.Require {
		required[r.Mod.Path] = r.Mod.Version
	}
	if required[modulePath] == "" {
		theirs.AddNewRequire(modulePath, "v0.0.0", false)
	}
	for _, r := range ours.Require {
		if have := required[r.Mod.Path]; have == "" {
			theirs.AddNewRequire(r.Mod.Path, r.Mod.Version, true)
		} else if semver.Compare(have, r.Mod.Version) < 0 {
			if err := theirs.AddRequire(r.Mod.Path, r.Mod.Version); err != nil {
				return err
			}
		}
	}
	if len(required) < len(theirs.Require) {
		theirs.SetRequireSeparateIndirect(theirs.Require)
	}
	return nil
}

// addSums adds the library's checksums to the module's, and keeps every line that is there.
func addSums(root, libraryDir string) error {
	ours, err := os.ReadFile(filepath.Join(libraryDir, "go.sum"))
	if err != nil {
		return err
	}
	path := filepath.Join(root, "go.sum")
	theirs, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	had, all := sortedLines(string(theirs)), sortedLines(string(theirs)+"\n"+string(ours))
	if len(all) == len(had) {
		return nil
	}
	return atomicfile.SaveBytes(path, []byte(strings.Join(all, "\n")+"\n"))
}

func sortedLines(text string) []string {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(lines)
	return slices.Compact(lines)
}
