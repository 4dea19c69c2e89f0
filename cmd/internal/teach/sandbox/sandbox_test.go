package sandbox

import (
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
)

// What a sandbox forbids is also tested in package grade, as a student's notebook meets it.

func TestOnlyKnownPackagesThatTheCacheLacksAreCompiled(t *testing.T) {
	s := &Environment{cache: "/cache", names: map[string]string{"container/heap": "heap"}}
	for failure, want := range map[string]string{
		`CompileError: cannot import "container/heap": open /cache/4a/4a14-d: permission denied`: "container/heap",
		`CompileError: cannot import "container/heap": something else`:                           "",
		`Panic: cannot import "example.com/mine": open /cache/4a/4a14-d: permission denied`:      "",
	} {
		if got := s.uncompiled(failure); got != want {
			t.Errorf("%s: got %q", failure, got)
		}
	}
}

func TestTheClockCountsWorkAndSleep(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere it is the wall's")
	}
	for _, script := range []string{"sleep 600; true", "(while :; do :; done); true"} {
		cmd := exec.Command("sh", "-c", script)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		testenv.OK(t, cmd.Start())
		c := newClock(cmd.Process.Pid)
		for c.read() < 100*time.Millisecond {
			time.Sleep(20 * time.Millisecond)
		}
		processor, busy := usage(cmd.Process.Pid)
		testenv.OK(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
		_ = cmd.Wait() // it was killed
		// While a child wants a processor, only the time that it gets one counts.
		if works := script[0] == '('; works && (!busy || processor < 50*time.Millisecond) || !works && processor > 50*time.Millisecond {
			t.Errorf("%s: %v were spent with %v of processor time, and busy is %v", script, c.spent, processor, busy)
		}
	}
}
