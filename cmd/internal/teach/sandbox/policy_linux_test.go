package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"puzzlebook/internal/testenv"
)

// Each older Landlock is this system's, held to that version. All that is tried is a file and a process of the test's own.
func TestWhatEachLandlockLeavesOpen(t *testing.T) {
	if testing.Short() {
		t.Skip("builds notebook cells")
	}
	e := testenv.Must(NewEnvironment(t.Context(), testenv.Must(filepath.Abs("../../../.."))))
	if gaps := testenv.Must(e.Gaps()); gaps != nil {
		t.Skip("this system lets students' code", gaps)
	}
	e.Compile(t.Context(), []string{"os", "os/exec", "syscall", "unsafe", "time"})
	file := filepath.Join(t.TempDir(), "readable")
	testenv.OK(t, os.WriteFile(file, []byte("42"), 0o600))
	_ = unix.Setxattr(file, "user.kept", []byte("1"), 0) // not every file system has them, and the refusal comes first
	e.read = append(e.read, file)
	bystander := exec.Command("sleep", "600")
	bystander.SysProcAttr = &unix.SysProcAttr{Setpgid: true}
	testenv.OK(t, bystander.Start())
	defer func() { _, _ = bystander.Process.Kill(), bystander.Wait() }()

	cell := fmt.Sprintf(`import ("os"; "os/exec"; "syscall"; "time"; "unsafe")
%%%%
const file, other = %q, %d
f, err := os.Open(file)
if err != nil { panic(err) }
raw := func(call, a, b, c uintptr) error { _, _, errno := syscall.Syscall6(call, a, b, c, 0, 0, 0); return errno }
name, flags := []byte("user.kept\x00"), new(int)
own := exec.Command("sleep", "600")
if err := own.Start(); err != nil { panic(err) }
if err := own.Process.Kill(); err != nil { panic(err) }
stranger, _ := os.FindProcess(other)
`, file, bystander.Process.Pid)
	for _, attempt := range []string{
		"os.Chmod(file, 0o666)", "f.Chmod(0o666)", "f.Chown(-1, -1)", "os.Lchown(file, -1, -1)", "os.Chtimes(file, time.Now(), time.Now())",
		"syscall.Setxattr(file, `user.new`, nil, 0)", "syscall.Removexattr(file, `user.kept`)",
		"raw(syscall.SYS_FSETXATTR, f.Fd(), uintptr(unsafe.Pointer(&name[0])), 0)",
		"raw(syscall.SYS_FREMOVEXATTR, f.Fd(), uintptr(unsafe.Pointer(&name[0])), 0)",
		fmt.Sprintf("raw(syscall.SYS_IOCTL, f.Fd(), %d, uintptr(unsafe.Pointer(flags)))", unix.FS_IOC_SETFLAGS),
		"syscall.Kill(other, syscall.SIGCONT)", "syscall.Kill(-other, syscall.SIGCONT)", "syscall.Tgkill(other, other, syscall.SIGCONT)",
		"stranger.Signal(syscall.SIGCONT)", "raw(syscall.SYS_PRLIMIT64, other, 0, 0)",
		"syscall.Setpriority(syscall.PRIO_PROCESS, other, 19)", "raw(syscall.SYS_SCHED_SETAFFINITY, other, 0, 0)",
		"raw(syscall.SYS_SOCKETPAIR, syscall.AF_UNIX, syscall.SOCK_DGRAM, 0)",
	} {
		cell += fmt.Sprintf("if !os.IsPermission(%s) { panic(%q) }\n", attempt, "it could "+attempt)
	}
	for version, want := range map[int][]string{6: nil, 5: nil, 2: {"empty your files"}, 0: {"read your files", "change your files"}} {
		e.older = 6 - version
		if got := testenv.Must(e.Gaps()); !slices.Equal(got, want) {
			t.Errorf("version %d leaves open %q, want %q", version, got, want)
		}
		if want != nil {
			continue
		}
		k := testenv.Must(e.Open())
		if r := testenv.Must(k.Run(t.Context(), cell, time.Hour)); r.Failure != "" {
			t.Errorf("version %d: %s", version, r.Failure)
		}
		// The kernel still has to end its own cells.
		r := testenv.Must(k.Run(t.Context(), "import \"time\"\n%%\ntime.Sleep(time.Hour)", 3*time.Second))
		if !r.TimedOut || !strings.HasPrefix(r.Failure, "Interrupted") {
			t.Errorf("version %d: an endless cell gave %+v", version, r)
		}
		k.Close()
	}
}

func TestAnUnconfinedProcessHasEveryGap(t *testing.T) {
	bait := filepath.Join(t.TempDir(), "bait")
	testenv.OK(t, os.WriteFile(bait, nil, 0o600))
	want := []string{"read your files", "change your files", "change your files' modes, times and attributes", "use the network"}
	// Whether the test may signal whatever started it is not ours to say.
	if got := slices.DeleteFunc(probe(bait), func(gap string) bool { return gap == "end your processes" }); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
