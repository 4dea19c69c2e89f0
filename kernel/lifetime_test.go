package kernel_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"puzzlebook/internal/library"
	"puzzlebook/internal/testenv"
)

const hello = "%%\nfmt.Print(\"hello\")"

func (p *process) buildFolder() string {
	p.t.Helper()
	dir := strings.TrimSpace(p.output("!*pwd"))
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	testenv.OK(p.t, err)
	return dir
}

func wantRemoved(t *testing.T, dir string) {
	t.Helper()
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%s is still there (%v)", dir, err)
	}
}

func TestInterruptByMessageOrSignalEndsTheProcessGroup(t *testing.T) {
	k := start(t)
	k.output("const kept = 7")
	for _, interrupt := range []func(){
		func() { k.Send("control", "interrupt_request", nil) },
		func() { testenv.OK(t, k.cmd.Process.Signal(os.Interrupt)) },
	} {
		id, pids := k.startEndless()
		waiting := k.Start(hello)
		k.Ask("kernel_info_request", nil) // so the waiting cell has arrived
		interrupt()
		want(t, "the cell", k.Finish(id).Reply["status"], "error")
		want(t, "the waiting cell", k.Finish(waiting).Reply["status"], "aborted")
		wantEnded(t, pids...)
	}
	want(t, "the next cell", k.output("%%\nfmt.Print(kept)"), "7")
}

func TestEveryWayToShutDownLeavesNothing(t *testing.T) {
	for name, end := range map[string]func(k *process, jupyter *exec.Cmd){
		"request": func(k *process, _ *exec.Cmd) {
			want(k.t, "the reply", k.Finish(k.Send("control", "shutdown_request", nil)).Reply["status"], "ok")
		},
		"SIGTERM": func(k *process, _ *exec.Cmd) { testenv.OK(k.t, k.cmd.Process.Signal(syscall.SIGTERM)) },
		"Jupyter is gone": func(k *process, jupyter *exec.Cmd) {
			testenv.OK(k.t, jupyter.Process.Kill())
			_ = jupyter.Wait() // it reports the kill
		},
	} {
		t.Run(name, func(t *testing.T) {
			jupyter := exec.CommandContext(t.Context(), "sleep", "1000")
			testenv.OK(t, jupyter.Start())
			m := newMachine(t, fmt.Sprint("JPY_PARENT_PID=", jupyter.Process.Pid))
			k := m.launch(t, "kernel").connect()
			folder := k.buildFolder()
			_, pids := k.startEndless()
			end(k, jupyter)
			want(t, "exit code", k.exitCode(), 0)
			wantEnded(t, pids...)
			wantRemoved(t, folder)
			written, err := os.ReadDir(m.dir)
			testenv.OK(t, err)
			want(t, "files in the working folder", len(written), 0)
		})
	}
}

func TestAKilledKernelLeavesNoProgramAndTheNextStartsClean(t *testing.T) {
	m := newMachine(t)
	killed, bystander := m.launch(t, "kernel").connect(), m.launch(t, "other").connect()
	folder := killed.buildFolder()
	info, err := os.Stat(folder)
	testenv.OK(t, err)
	want(t, "the build folder's mode", info.Mode().Perm(), 0o700)
	killed.output("const before = 1")
	_, pids := killed.startEndless()
	testenv.OK(t, killed.cmd.Process.Kill())
	killed.exitCode()
	wantEnded(t, pids...)

	restarted := m.launch(t, "kernel").connect()
	reply := restarted.Run("%%\nfmt.Print(before)").Reply
	want(t, "count", reply["execution_count"], 1.0)
	wantIn(t, fmt.Sprint(reply["evalue"]), "undefined: before")
	wantRemoved(t, folder)
	want(t, "another kernel", bystander.output(hello), "hello")
}

func TestKernelsStartAtOnceOnAnEmptyCache(t *testing.T) {
	t.Run("Puzzlebook's", func(t *testing.T) { startAtOnce(t, goEnv(t, "GOCACHE")) })
	t.Run("Go's too", func(t *testing.T) {
		testenv.Long(t)
		startAtOnce(t, t.TempDir())
	})
}

func TestCellsRunWithAnotherGosRootAndAfterTheCacheIsDeleted(t *testing.T) {
	testenv.Long(t)
	cache := t.TempDir()
	m := newMachine(t, library.EnvCheckout+"=", "GOROOT="+t.TempDir(), "XDG_CACHE_HOME="+cache, "GOCACHE="+goEnv(t, "GOCACHE"))
	p := m.launch(t, "kernel").connect()
	want(t, "the first cell", p.output("n := 1\nfmt.Print(n)"), "1")
	testenv.OK(t, os.RemoveAll(filepath.Join(cache, "puzzlebook")))
	const cell = "import \"go/build\"\n_, err := build.Import(`fmt`, ``, build.FindOnly)\nfmt.Print(n+1, err)"
	want(t, "the next", p.output(cell), "2 <nil>")
}

func goEnv(t *testing.T, name string) string {
	t.Helper()
	value, err := exec.Command("go", "env", name).Output()
	testenv.OK(t, err)
	return strings.TrimSpace(string(value))
}

func startAtOnce(t *testing.T, goCache string) {
	home := t.TempDir()
	env := []string{library.EnvCheckout + "=", "GOCACHE=" + goCache, "XDG_CACHE_HOME=" + home}
	if runtime.GOOS == "darwin" { // where the cache is always in the home folder
		env = append(env, "HOME="+home, "GOMODCACHE="+goEnv(t, "GOMODCACHE"), "GOENV="+goEnv(t, "GOENV"))
	}
	m := newMachine(t, env...)
	kernels := []*process{m.launch(t, "a"), m.launch(t, "b"), m.launch(t, "c")}
	var cells []string
	for i, k := range kernels {
		cells = append(cells, k.connect().Start(fmt.Sprintf("%%%%\nfmt.Print(%d, pousse.X)", i)))
	}
	for i, k := range kernels {
		want(t, "output", k.succeed(cells[i]), fmt.Sprint(i, " X"))
	}
}
