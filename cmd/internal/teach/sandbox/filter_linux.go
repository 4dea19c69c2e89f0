package sandbox

import (
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A filter is a part of a seccomp program. It either decides on a system call, or goes on to the next part.
type filter = []unix.SockFilter

const (
	load      = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
	ifEqual   = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
	ifAtLeast = unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K

	// The offsets of what a filter reads. An argument takes 8 bytes, with its low half first.
	callNumber, architecture, arguments = 0, 4, 16
)

var (
	architectures = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

	allow  = unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}
	refuse = unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)}
)

func canFilter() bool {
	action := uint32(unix.SECCOMP_RET_ERRNO)
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&action)))
	return errno == 0 && architectures[runtime.GOARCH] != 0
}

// forbidden refuses what Landlock does not guard, and every call of another architecture.
func forbidden() filter {
	const x32Calls = 1 << 30
	calls := []uint32{
		unix.SYS_SOCKET, unix.SYS_SOCKETPAIR, unix.SYS_IO_URING_SETUP, // which can make sockets too
		unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
		unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT, unix.SYS_FILE_SETATTR,
		unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT,
		unix.SYS_PTRACE, unix.SYS_PROCESS_VM_WRITEV,
		unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET,
		unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETATTR, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETSCHEDULER,
	}
	if runtime.GOARCH == "amd64" { // older calls, which have no name elsewhere
		const chmod, chown, lchown, utime, utimes, futimesat = 90, 92, 94, 132, 235, 261
		calls = append(calls, chmod, chown, lchown, utime, utimes, futimesat)
	}
	return slices.Concat(
		filter{
			{Code: load, K: architecture}, {Code: ifEqual, K: architectures[runtime.GOARCH], Jt: 1}, refuse,
			{Code: load, K: callNumber}, {Code: ifAtLeast, K: x32Calls, Jf: 1}, refuse,
		},
		on(refuse, calls...),
		// A limit on another process would end it.
		onArgument(allow, unix.SYS_PRLIMIT64, 0, 0), on(refuse, unix.SYS_PRLIMIT64),
		// Each file system has requests of its own that set a file's flags, so only those of pipes and terminals are left.
		onArgument(allow, unix.SYS_IOCTL, 1, unix.TCGETS, unix.TIOCGWINSZ, unix.TIOCINQ), on(refuse, unix.SYS_IOCTL),
	)
}

// on decides on some calls.
func on(decision unix.SockFilter, calls ...uint32) filter {
	return append(filter{{Code: load, K: callNumber}}, ifAny(decision, calls)...)
}

// onArgument decides on a call whose nth argument, of 32 bits, has one of some values.
func onArgument(decision unix.SockFilter, call, n uint32, values ...uint32) filter {
	tests := ifAny(decision, values)
	return append(filter{
		{Code: load, K: callNumber}, {Code: ifEqual, K: call, Jf: uint8(1 + len(tests))}, {Code: load, K: arguments + 8*n},
	}, tests...)
}

func ifAny(decision unix.SockFilter, values []uint32) (f filter) {
	for _, value := range values {
		f = append(f, unix.SockFilter{Code: ifEqual, K: value, Jf: 1}, decision)
	}
	return f
}

// install puts a filter on every thread, for good, and allows what it does not decide. It returns a listener if flags ask for one.
func install(f filter, flags uintptr) (listener int, err error) {
	runtime.LockOSThread() // both calls have to come from one thread
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return 0, fmt.Errorf("give up new privileges: %w", err)
	}
	f = append(f, allow)
	header := unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
	result, _, errno := unix.Syscall(unix.SYS_SECCOMP,
		unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC|flags, uintptr(unsafe.Pointer(&header)))
	if errno != 0 {
		return 0, errno
	}
	if flags == 0 && result != 0 {
		return 0, fmt.Errorf("thread %d has a filter of its own", result)
	}
	return int(result), nil
}
