// Package jupyter finds or installs Jupyter, registers the kernel with it, and starts JupyterLab.
package jupyter

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/library"
)

// KernelName is the name by which notebooks ask for the kernel.
const KernelName = "puzzlebook"

//go:embed logo.svg
var logo []byte

// A Kernel is what Register tells Jupyter about.
type Kernel struct {
	Binary   string // the puzzlebook command, which may be a temporary file
	Checkout string // where cells find the library while it lasts; optional
	GoNB     string // a gonb command to run cells in place of ours; optional

	modules string // the folder of modules that all users share, if any
}

type kernelspec struct {
	Argv          []string          `json:"argv"`
	DisplayName   string            `json:"display_name"`
	Language      string            `json:"language"`
	InterruptMode string            `json:"interrupt_mode"`
	Env           map[string]string `json:"env"`
}

// DataDir returns the folder in which Jupyter looks for this user's kernels.
func DataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("find Jupyter's data folder: %w", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), nil
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), nil
}

// Register writes the kernelspec under an absolute Jupyter data folder, and returns the kernelspec's
// folder. It holds a copy of the binary, so it outlives `go run` and the checkout.
func (k Kernel) Register(dataDir string) (string, error) {
	dir := filepath.Join(dataDir, "kernels", KernelName)
	if err := k.write(dir); err != nil {
		return "", fmt.Errorf("register the kernel: %w", err)
	}
	return dir, nil
}

func (k Kernel) write(dir string) error {
	stable := filepath.Join(dir, "puzzlebook")
	path, err := searchPath(dir)
	if err != nil {
		return err
	}
	spec := kernelspec{
		Argv:          []string{stable, "kernel", "--connection-file", "{connection_file}"},
		DisplayName:   "Go (Puzzlebook)",
		Language:      "go",
		InterruptMode: "message",
		Env:           map[string]string{"PATH": path},
	}
	if k.Checkout != "" {
		spec.Env[library.EnvCheckout] = literal(k.Checkout)
	}
	if k.modules != "" {
		spec.Env[library.EnvModules] = literal(k.modules)
	}
	if k.GoNB != "" {
		spec.Argv, spec.DisplayName = []string{k.GoNB, "--kernel", "{connection_file}"}, "Go (GoNB)"
	}
	text, err := json.MarshalIndent(spec, "", "  ")
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(k.Binary)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(stable, binary, 0o755); err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(dir, "logo-svg.svg"), logo, 0o644); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, "kernel.json"), append(text, '\n'), 0o644)
}

// searchPath returns the kernel's PATH. A Jupyter started by a desktop or a hub often has no Go on its
// own, or an old one. So today's toolchain goes before Jupyter's PATH, and the folder through
// which we found it, which holds other programs but outlasts an upgrade, goes after.
func searchPath(binaryDir string) (string, error) {
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return "", errors.New("no go command on PATH, and cells need it: install Go from https://go.dev/dl")
	}
	root, err := exec.Command(goCommand, "env", "GOROOT").Output()
	if err != nil {
		return "", fmt.Errorf("%s env GOROOT: %w", goCommand, err)
	}
	toolchain := filepath.Join(strings.TrimSpace(string(root)), "bin")
	folders := []string{literal(binaryDir), literal(toolchain), "${PATH}"}
	if found := literal(filepath.Dir(goCommand)); !slices.Contains(folders, found) {
		folders = append(folders, found)
	}
	return joinPaths(folders...), nil
}

// literal keeps Jupyter from expanding variables in a kernelspec's environment value.
func literal(text string) string { return strings.ReplaceAll(text, "$", "$$") }
