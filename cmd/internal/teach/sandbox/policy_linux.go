package sandbox

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"github.com/landlock-lsm/go-landlock/landlock"
	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// The versions of Landlock that first guard something.
const (
	guardsFiles      = 2 // the first one forbids moving a file between two folders, which the kernel does
	guardsTruncation = 3
	guardsSignals    = 6
)

const (
	mostMemory   = 4 << 30 // for each process
	largestFile  = 1 << 30
	architecture = 4 // the offset of that field in what a seccomp filter reads
)

func landlockVersion() int {
	version, err := llsyscall.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	return version
}

// Gaps says what this system cannot prevent, or returns nil.
func Gaps() (gaps []string) {
	switch version := landlockVersion(); {
	case version < guardsFiles:
		gaps = []string{"read and change your files"}
	case version < guardsTruncation:
		gaps = []string{"empty your files", "end your processes"}
	case version < guardsSignals:
		gaps = []string{"end your processes"}
	}
	if !canFilter() {
		gaps = append(gaps, "use the network")
	}
	return gaps
}

// enforce confines the process, as far as the system can.
func (p policy) enforce() error {
	rules := []landlock.Rule{landlock.RWDirs(p.Write).WithRefer(), landlock.RWFiles(os.DevNull)}
	for _, path := range p.Read {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	if err := landlock.V6.BestEffort().Restrict(rules...); err != nil {
		return fmt.Errorf("limit the files: %w", err)
	}
	return errors.Join(limit(unix.RLIMIT_DATA, mostMemory), limit(unix.RLIMIT_FSIZE, largestFile), filter())
}

func limit(resource int, most uint64) error {
	var current unix.Rlimit
	if err := unix.Getrlimit(resource, &current); err != nil {
		return err
	}
	return unix.Setrlimit(resource, &unix.Rlimit{Cur: min(current.Cur, most), Max: min(current.Max, most)})
}

var architectures = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

func canFilter() bool {
	action := uint32(unix.SECCOMP_RET_ERRNO)
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&action)))
	return errno == 0 && architectures[runtime.GOARCH] != 0
}

// forbiddenCalls are by number, since not every architecture has a name for each.
// fchmod stays, for the kernel's own files: it takes a file that could be opened.
func forbiddenCalls() []uint32 {
	const ioUringSetup, fchmodat2 = 425, 452 // io_uring can make sockets too
	if runtime.GOARCH == "arm64" {
		// socket; fchmodat, fchownat, fchown; utimensat
		return []uint32{198, 53, 54, 55, 88, ioUringSetup, fchmodat2}
	}
	// socket; chmod, chown, fchown, lchown, fchownat, fchmodat; utime, utimes, futimesat, utimensat
	return []uint32{41, 90, 92, 93, 94, 260, 268, 132, 235, 261, 280, ioUringSetup, fchmodat2}
}

// filter makes the forbidden calls fail with "permission denied", as it does all those of another architecture.
func filter() error {
	if !canFilter() {
		return nil
	}
	const (
		load      = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		ifEqual   = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		ifAtLeast = unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K
		x32Calls  = 1 << 30
	)
	refuse := unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)}
	program := []unix.SockFilter{
		{Code: load, K: architecture}, {Code: ifEqual, K: architectures[runtime.GOARCH], Jt: 1}, refuse,
		{Code: load}, {Code: ifAtLeast, K: x32Calls, Jf: 1}, refuse,
	}
	for _, call := range forbiddenCalls() {
		program = append(program, unix.SockFilter{Code: ifEqual, K: call, Jf: 1}, refuse)
	}
	program = append(program, unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW})

	runtime.LockOSThread() // both calls have to come from one thread
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("give up new privileges: %w", err)
	}
	header := unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
	thread, _, errno := unix.Syscall(unix.SYS_SECCOMP,
		unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&header)))
	if errno != 0 {
		return fmt.Errorf("forbid the network: %w", errno)
	}
	if thread != 0 {
		return fmt.Errorf("forbid the network: thread %d has a filter of its own", thread)
	}
	return nil
}
