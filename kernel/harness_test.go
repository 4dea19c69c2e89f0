package kernel_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"puzzlebook/internal/library"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel"
	"puzzlebook/kernel/internal/host/wire"
	"puzzlebook/kernel/internal/host/wire/wiretest"
)

// These make the test binary a kernel, which finds the library as an installed command would.
const (
	envConnectionFile = "KERNEL_TEST_CONNECTION_FILE"
	envSource         = "KERNEL_TEST_SOURCE"
)

type object = wiretest.Object

func TestMain(m *testing.M) {
	connectionFile := os.Getenv(envConnectionFile)
	if connectionFile == "" {
		m.Run()
		return
	}
	locate := func() (string, error) { return library.Locate(os.DirFS(os.Getenv(envSource))) }
	if err := kernel.Serve(context.Background(), connectionFile, locate, ""); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// A machine is where kernels run: an empty working folder, and a temporary folder of their own.
type machine struct {
	dir, temp string
	env       []string
}

func newMachine(t *testing.T, env ...string) machine {
	t.Helper()
	t.Parallel()
	return machineFor(t, env...)
}

func machineFor(t testing.TB, env ...string) machine {
	t.Helper()
	checkout, _ := library.Checkout()
	temp, err := os.MkdirTemp("", "k") //nolint:usetesting // t.TempDir is too long for a socket's path
	testenv.OK(t, err)
	t.Cleanup(func() { testenv.OK(t, os.RemoveAll(temp)) })
	own := []string{"TMPDIR=" + temp, envSource + "=" + checkout, library.EnvCheckout + "=" + checkout, "JPY_PARENT_PID=", "GOPROXY=off"}
	return machine{dir: t.TempDir(), temp: temp, env: append(append(os.Environ(), own...), env...)}
}

// A process is a running kernel, with a client.
type process struct {
	*wiretest.Client
	t      testing.TB
	cmd    *exec.Cmd
	config wire.Config
	exited chan struct{}
}

// launch starts a kernel on Unix sockets, which no other test can take as it could a port.
// A later kernel of the same name takes over its sockets, as after a restart.
func (m machine) launch(t testing.TB, name string) *process {
	t.Helper()
	p := &process{t: t, exited: make(chan struct{}), config: wire.Config{
		Transport: "ipc", IP: filepath.Join(m.temp, name), Key: "key", Scheme: "hmac-sha256",
		Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5,
	}}
	text, err := json.Marshal(p.config)
	testenv.OK(t, err)
	file := filepath.Join(t.TempDir(), "connection.json")
	testenv.OK(t, os.WriteFile(file, text, 0o600))
	self, err := os.Executable()
	testenv.OK(t, err)

	var log bytes.Buffer
	p.cmd = exec.Command(self)
	p.cmd.Dir, p.cmd.Stderr, p.cmd.WaitDelay = m.dir, &log, time.Second
	p.cmd.Env = append([]string{envConnectionFile + "=" + file}, m.env...)
	testenv.OK(t, p.cmd.Start())
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // tests read ProcessState
	}()
	t.Cleanup(func() {
		_ = p.cmd.Process.Signal(syscall.SIGTERM) // it may have ended
		p.exitCode()
		if t.Failed() || strings.Contains(log.String(), "goroutine") { // a panic that it survived, or a data race
			t.Errorf("the kernel's log:\n%s", &log)
		}
	})
	return p
}

func (p *process) connect() *process {
	p.t.Helper()
	p.Client = wiretest.Dial(p.t, p.config).Greet()
	return p
}

func start(t *testing.T) *process {
	t.Helper()
	return newMachine(t).launch(t, "kernel").connect()
}

func (p *process) exitCode() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(wiretest.Patience):
		p.t.Fatalf("the kernel did not end (killing it gave %v)", p.cmd.Process.Kill())
	}
	return p.cmd.ProcessState.ExitCode()
}

// succeed waits for a cell that must not fail, and returns what it printed.
func (p *process) succeed(id string) string {
	p.t.Helper()
	got := p.Finish(id)
	if got.Reply["status"] != "ok" {
		p.t.Fatalf("the cell failed: %.2000q, %v", got.Summary(), got.Reply)
	}
	return got.Stream("stdout")
}

func (p *process) output(code string) string {
	p.t.Helper()
	return p.succeed(p.Start(code))
}

// endless is a cell that starts a child which holds its output, prints both process IDs, and never ends.
const endless = `%%
child := exec.Command("sleep", "1000")
child.Stdout = os.Stdout
child.Start()
fmt.Println(os.Getpid(), child.Process.Pid)
for {
	time.Sleep(time.Second)
}`

func (p *process) startEndless() (id string, pids []string) {
	p.t.Helper()
	id = p.Start(endless)
	m := p.Await("process IDs", func(m wiretest.Message) bool { return m.ParentID == id && (m.Type == "stream" || m.Type == "error") })
	if pids = strings.Fields(fmt.Sprint(m.Content["text"])); len(pids) != 2 || !running(pids[0]) || !running(pids[1]) {
		p.t.Fatalf("the cell did not start: %v", m.Content)
	}
	return id, pids
}

// ps returns one column of a process's line, or nothing if the process is gone.
func ps(column, pid string) string {
	text, _ := exec.Command("ps", "-o", column+"=", "-p", pid).Output()
	return strings.TrimSpace(string(text))
}

func running(pid string) bool {
	state := ps("stat", pid)
	return state != "" && state[0] != 'Z'
}

func wantEnded(t *testing.T, pids ...string) {
	t.Helper()
	for _, pid := range pids {
		for deadline := time.Now().Add(time.Minute); running(pid); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("process %s still runs: %s", pid, ps("args", pid))
			}
		}
	}
}

// memory is the kernel's resident memory in MB.
func (p *process) memory() float64 {
	p.t.Helper()
	kilobytes, err := strconv.Atoi(ps("rss", strconv.Itoa(p.cmd.Process.Pid)))
	testenv.OK(p.t, err)
	return float64(kilobytes) / 1024
}

func want[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %.2000q", part, text)
		}
	}
}
