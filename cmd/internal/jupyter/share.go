package jupyter

// This file registers the kernel for every user of a machine, who may have an empty home and no network.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/library"
)

// Share is Register for all users, whatever the umask. Beside the kernel it puts the Go modules that the
// library in libraryDir needs. What would keep a user from running cells is told to notes.
func (k Kernel) Share(ctx context.Context, dataDir, libraryDir string, notes io.Writer) (string, error) {
	dir := filepath.Join(dataDir, "kernels", KernelName)
	k.Checkout = "" // other users must not depend on one user's checkout
	k.modules = filepath.Join(dir, "modules")
	if err := makePublic(dir); err != nil {
		return "", fmt.Errorf("register the kernel: %w", err)
	}
	failed := copyModules(ctx, libraryDir, k.modules)
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if failed != nil {
		fmt.Fprintf(notes, "Each user's first cells will need the network, as the library's modules could not be copied: %v\n", failed)
	}
	if _, err := k.Register(dataDir); err != nil {
		return "", err
	}
	if err := openFolders(dir); err != nil {
		return "", fmt.Errorf("register the kernel: %w", err)
	}
	if closed, found := closedAbove(dir); found {
		fmt.Fprintf(notes, "Other users cannot reach the kernel until they may enter %s.\n", closed)
	}
	root, _ := goOutput(ctx, libraryDir, "env", "GOROOT") // Register has just asked for it
	if closed, found := closedAbove(strings.TrimSpace(root)); found {
		fmt.Fprintf(notes, "Other users cannot run this Go until they may enter %s. Or install again with another Go on PATH.\n", closed)
	}
	return dir, nil
}

// makePublic makes a folder, and lets everyone into those that it had to make.
func makePublic(dir string) error {
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return nil
	}
	if parent := filepath.Dir(dir); !exists(parent) {
		if err := makePublic(parent); err != nil {
			return err
		}
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	return os.Chmod(dir, 0o755)
}

// openFolders lets everyone into a folder of ours and those in it. The files have their own permissions.
func openFolders(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return os.Chmod(path, 0o755)
	})
}

// closedAbove finds a folder on the way to dir that only its owner may enter.
func closedAbove(dir string) (closed string, found bool) {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.Mode().Perm()&0o011 == 0 {
			closed, found = dir, true
		}
	}
	return closed, found
}

// copyModules fills a folder that serves as a module proxy. Go's module cache is laid out as one,
// so it copies from there. It lists no versions, so a request for the latest goes on to the next proxy.
func copyModules(ctx context.Context, libraryDir, proxy string) error {
	// To list a package, go fetches its module. Tests are left out, and with them their modules.
	used, err := goOutput(ctx, libraryDir, "list", "-deps", "-f", "{{with .Module}}{{.Path}}@{{.Version}}{{end}}", "./...")
	if err != nil {
		return err
	}
	_, _ = goOutput(ctx, libraryDir, "mod", "graph") // fetches the go.mod files that only go get reads
	cache, err := goOutput(ctx, libraryDir, "env", "GOMODCACHE")
	if err != nil {
		return err
	}
	sums, err := os.ReadFile(filepath.Join(libraryDir, "go.sum"))
	if err != nil {
		return err
	}
	from, needed := filepath.Join(strings.TrimSpace(cache), "cache", "download"), strings.Fields(used)
	for line := range strings.Lines(string(sums)) {
		path, rest, _ := strings.Cut(line, " ")
		version, _, isGoMod := strings.Cut(rest, "/go.mod ")
		if !isGoMod {
			continue
		}
		if err := copyModule(from, proxy, module.Version{Path: path, Version: version}, needed); err != nil {
			return err
		}
	}
	return nil
}

func copyModule(from, to string, m module.Version, needed []string) error {
	path, badPath := module.EscapePath(m.Path)
	version, badVersion := module.EscapeVersion(m.Version)
	if err := errors.Join(badPath, badVersion); err != nil {
		return err
	}
	extensions := []string{".info", ".mod"}
	if slices.Contains(needed, m.String()) {
		extensions = append(extensions, ".zip")
	}
	for _, extension := range extensions {
		name := filepath.Join(path, "@v", version+extension)
		data, err := os.ReadFile(filepath.Join(from, name))
		if errors.Is(err, fs.ErrNotExist) && extension != ".zip" {
			continue // go has not needed it either
		}
		if err == nil {
			err = atomicfile.Write(filepath.Join(to, name), data, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func goOutput(ctx context.Context, dir string, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &complaint
	cmd.Env = append(cmd.Environ(), library.OwnModule...)
	output, err := cmd.Output()
	if err != nil {
		lines := strings.Split(strings.TrimSpace(complaint.String()), "\n")
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, lines[len(lines)-1])
	}
	return string(output), nil
}
