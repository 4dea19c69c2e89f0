package e2e

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"puzzlebook/cmd/internal/jupyter"
	"puzzlebook/internal/library"
	"puzzlebook/internal/testenv"
)

// patience bounds a wait for a server or a page. It is generous, because only a failing test waits it out.
const patience = 3 * time.Minute

var (
	checkout string // the module's folder
	scratch  string // lasts as long as the tests
)

func TestMain(m *testing.M) {
	var err error
	checkout, _ = library.Checkout()
	if scratch, err = os.MkdirTemp("", "puzzlebook-e2e-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// A machine is a user's environment, with the built command and Jupyter on its PATH.
type machine struct {
	binary  string // the puzzlebook command
	bin     string // the folder of jupyter and python
	dataDir string // JUPYTER_DATA_DIR
	env     []string
}

// installed returns a machine with the kernel registered. Tests share it.
func installed(t testing.TB) machine {
	t.Helper()
	if testing.Short() {
		t.Skip("needs Jupyter, and -short is set")
	}
	if _, err := ensureJupyter(); err != nil {
		testenv.Missing(t, "Jupyter: "+err.Error())
	}
	m, err := install()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

var ensureJupyter = sync.OnceValues(func() (string, error) {
	cache, err := library.CacheDir()
	if err != nil {
		return "", err
	}
	env := jupyter.LabEnvironment(filepath.Join(cache, "jupyter-for-tests"), "nbconvert", "jupyter_console", "jupyter_kernel_test")
	return env.Bin(), env.Ensure(context.Background(), os.Stderr)
})

var install = sync.OnceValues(func() (machine, error) {
	// go test reuses a cached result unless a file that the test itself looked at has changed.
	err := filepath.WalkDir(checkout, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != checkout && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		return machine{}, err
	}
	bin, _ := ensureJupyter()
	m := machine{binary: filepath.Join(scratch, "bin", "puzzlebook"), bin: bin, env: os.Environ()}
	m = m.with("PATH=" + bin + ":" + os.Getenv("PATH")).withJupyterFolders(scratch)
	for _, argv := range [][]string{{"go", "build", "-o", m.binary, "."}, {m.binary, "install"}} {
		if output, err := m.command(context.Background(), checkout, argv...).CombinedOutput(); err != nil {
			return machine{}, fmt.Errorf("%q: %w\n%s", argv, err, output)
		}
	}
	return m, nil
})

// with returns the machine with more variables, each NAME=value.
func (m machine) with(variables ...string) machine {
	m.env = slices.Concat(m.env, variables)
	return m
}

// withJupyterFolders returns the machine with all that Jupyter reads and writes moved into dir.
func (m machine) withJupyterFolders(dir string) machine {
	m.dataDir = filepath.Join(dir, "data")
	return m.with(
		"JUPYTER_DATA_DIR="+m.dataDir,
		"JUPYTER_PATH="+m.dataDir,
		"JUPYTER_CONFIG_PATH=",
		"JUPYTER_CONFIG_DIR="+filepath.Join(dir, "config"),
		"JUPYTER_RUNTIME_DIR="+filepath.Join(dir, "runtime"),
		"JUPYTERLAB_SETTINGS_DIR="+filepath.Join(dir, "settings"),
		"JUPYTERLAB_WORKSPACES_DIR="+filepath.Join(dir, "workspaces"),
		"IPYTHONDIR="+filepath.Join(dir, "ipython"),
	)
}

// asNewUser returns the machine with an empty home folder, and that folder. Only Go's caches and settings stay.
func (m machine) asNewUser(t *testing.T) (machine, string) {
	t.Helper()
	for _, name := range []string{"GOCACHE", "GOENV", "GOMODCACHE", "GOPATH"} {
		value, err := exec.Command("go", "env", name).Output()
		if err != nil {
			t.Fatal(err)
		}
		m = m.with(name + "=" + strings.TrimSpace(string(value)))
	}
	home, err := os.MkdirTemp(scratch, "home") //nolint:usetesting // Go's telemetry may still write here as the test ends
	if err != nil {
		t.Fatal(err)
	}
	return m.with("HOME="+home, "XDG_CACHE_HOME=", library.EnvCheckout+"=").withJupyterFolders(home), home
}

// command prepares a program to run in dir. "puzzlebook", "python" and "jupyter…" are the machine's own.
func (m machine) command(ctx context.Context, dir string, argv ...string) *exec.Cmd {
	program := argv[0]
	if program == "puzzlebook" {
		program = m.binary
	} else if program == "python" || strings.HasPrefix(program, "jupyter") {
		program = filepath.Join(m.bin, program)
	}
	cmd := exec.CommandContext(ctx, program, argv[1:]...)
	cmd.Dir, cmd.Env = dir, m.with("PWD="+dir).env
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 30 * time.Second
	return cmd
}

// run runs a program that must succeed, and returns all that it printed.
func (m machine) run(t *testing.T, dir string, argv ...string) string {
	t.Helper()
	ctx := t.Context()
	if deadline, ok := t.Deadline(); ok { // in time to show what a program that hangs has printed
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-15*time.Second))
		defer cancel()
	}
	output, err := m.command(ctx, dir, argv...).CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", argv, err, output)
	}
	return string(output)
}

// eventually reports whether done became true in time.
func eventually(done func() bool) bool {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// wantAll checks that text holds each of the parts.
func wantAll(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.4000s", part, text)
		}
	}
}
