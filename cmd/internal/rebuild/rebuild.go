// Package rebuild compiles the command again when the Go on PATH is newer than the one that built it.
//
// The kernel reads cells with go/parser and go/types, which know only the language of their own release.
// So the command builds its embedded source with the newer Go, once, and that program takes its place.
package rebuild

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"puzzlebook/internal/library"
)

// A Go is an installed toolchain.
type Go struct{ GOVERSION, GOROOT, GOPROXY string }

// NewerGo returns the Go that builds cells against libraryDir, and whether its language is newer than this program's.
func NewerGo(libraryDir string) (g Go, newer bool) {
	ask := exec.Command("go", "env", "-json", "GOVERSION", "GOROOT", "GOPROXY")
	ask.Dir, ask.Env = libraryDir, append(os.Environ(), library.OwnModule...)
	answer, _ := ask.Output() // if go does not work, the first cell says why
	_ = json.Unmarshal(answer, &g)
	return g, version.Compare(library.Language(g.GOVERSION), library.Language(runtime.Version())) > 0
}

// String names the language, as "Go 1.27".
func (g Go) String() string { return "Go " + strings.TrimPrefix(library.Language(g.GOVERSION), "go") }

// Build returns the path of the command in source as g compiles it. It is kept in the user's cache,
// and starting is called only if it is not there yet.
func (g Go) Build(ctx context.Context, source fs.FS, starting func()) (program string, err error) {
	dir, err := library.Unpack(source)
	if err != nil {
		return "", err
	}
	program = filepath.Join(dir+"-"+library.Language(g.GOVERSION), "puzzlebook")
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	starting()
	scratch, err := os.MkdirTemp(filepath.Dir(dir), ".build-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	// With a main.go the unpacked library would pass for a checkout, so only the go command is shown one.
	mainFile, overlayFile := filepath.Join(scratch, "main.go"), filepath.Join(scratch, "overlay.json")
	main, err := fs.ReadFile(source, "main.go")
	overlay, _ := json.Marshal(map[string]any{"Replace": map[string]string{"main.go": mainFile}}) // it holds only strings
	if err := errors.Join(err, os.WriteFile(mainFile, main, 0o600), os.WriteFile(overlayFile, overlay, 0o600)); err != nil {
		return "", err
	}

	// Naming the toolchain by its path makes sure that the result is of that release, and does not rebuild itself in turn.
	draft := filepath.Join(scratch, "puzzlebook")
	cmd := exec.CommandContext(ctx, filepath.Join(g.GOROOT, "bin", "go"),
		"build", "-overlay", overlayFile, "-ldflags", library.VersionFlag(), "-o", draft, ".")
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), library.OwnModule...)
	cmd.Env = append(cmd.Env, "GOTOOLCHAIN=local", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "CGO_ENABLED=0")
	if shared := os.Getenv(library.EnvModules); shared != "" {
		cmd.Env = append(cmd.Env, "GOPROXY="+library.FileProxy(shared)+","+g.GOPROXY)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of a cell's interrupt
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGINT) }
	cmd.WaitDelay = time.Second
	said, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		lines := strings.Split(strings.TrimSpace(string(said)), "\n") // a list of downloads comes first
		return "", fmt.Errorf("go build: %w\n%s", err, strings.Join(lines[max(len(lines)-3, 0):], "\n"))
	}
	if err := os.MkdirAll(filepath.Dir(program), 0o755); err != nil {
		return "", err
	}
	return program, os.Rename(draft, program)
}

// Exec replaces this process with program, which gets the same arguments and environment. It returns only if it cannot.
func Exec(program string) error {
	return fmt.Errorf("run %s: %w", program, syscall.Exec(program, os.Args, os.Environ()))
}

// Failure is what to tell a user who has to do without g's language.
func (g Go) Failure(err error) string {
	const text = "Puzzlebook was built with %s, and could not be compiled for %s. Cells cannot use what is new in the language.\n%v"
	return fmt.Sprintf(text, runtime.Version(), g, err)
}
