package sandbox

// Landlock keeps signals inside a sandbox only from Linux 6.12, and the library relies on that only where an erratum is mended.
// Signals cannot simply be forbidden, since they are how the kernel ends a cell. So a seccomp filter holds each one
// up and asks the parent process, which lets it go if its target is in the same sandbox (see seccomp_unotify(2)).
//
// Cells have sessions of their own, and lose their parents. What they do inherit is limits, so a sandbox's processes
// are known by one that Linux keeps but does not use: their limit on file locks is the number of the first of them.

import (
	"errors"
	"os"
	"slices"
	"unsafe"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// referSignals has the parent decide on each signal from now on. Where Linux cannot do that, they stay open, as [probe] will find.
func referSignals(parent *os.File) error {
	if err := limit(unix.RLIMIT_LOCKS, uint64(os.Getpid())); err != nil {
		return err
	}
	ask := unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_USER_NOTIF}
	listener, err := install(slices.Concat(
		onArgument(allow, unix.SYS_TGKILL, 2, uint32(unix.SIGURG)), // Go's scheduler sends many, and they end nothing
		on(ask, unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO),
		// These name their targets in ways that the parent cannot see. Go does without them.
		on(refuse, unix.SYS_PIDFD_OPEN, unix.SYS_PIDFD_SEND_SIGNAL),
		onArgument(refuse, unix.SYS_FCNTL, 1, unix.F_SETOWN, unix.F_SETOWN_EX),
	), unix.SECCOMP_FILTER_FLAG_NEW_LISTENER|unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH)
	if err != nil {
		return nil //nolint:nilerr // Linux is older than 5.7, or a container listens already
	}
	return errors.Join(unix.Sendmsg(int(parent.Fd()), []byte{0}, unix.UnixRights(listener), nil, 0), unix.Close(listener))
}

// These are Linux's seccomp_notif and seccomp_notif_resp.
type (
	notification struct {
		id     uint64
		_      [2]uint32
		call   int32
		_      [3]uint32
		target int32 // the first argument
		_      [11]uint32
	}
	decision struct {
		id    uint64
		_     int64
		errno int32
		flags uint32
	}
)

// superviseSignals answers for the sandbox whose first process is child, if that asks for it, until its last process has ended.
func superviseSignals(socket *os.File, child int) {
	rights := make([]byte, unix.CmsgSpace(4))
	_, n, _, _, _ := unix.Recvmsg(int(socket.Fd()), make([]byte, 1), rights, unix.MSG_CMSG_CLOEXEC)
	messages, _ := unix.ParseSocketControlMessage(rights[:n])
	if len(messages) == 0 {
		return
	}
	listeners, err := unix.ParseUnixRights(&messages[0])
	if err != nil {
		return
	}
	listener := listeners[0]
	defer unix.Close(listener) //nolint:errcheck // signals fail from then on
	for {
		ready := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
		if _, err := unix.Poll(ready, -1); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || ready[0].Revents&unix.POLLHUP != 0 {
			return
		}
		var n notification
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(listener), unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&n)))
		if errno != 0 {
			continue // the caller was interrupted
		}
		d := decision{id: n.id, errno: -int32(unix.EPERM)}
		if isInside(int(n.target), child) {
			d = decision{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
		}
		_, _, _ = unix.Syscall(unix.SYS_IOCTL, uintptr(listener), unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&d))) // likewise
	}
}

// isInside reports whether a signal's target, as kill(2) takes it, is in the sandbox whose first process is child.
// A group lies within a session, and a sandbox starts its own, so one member speaks for all.
func isInside(target, child int) bool {
	switch {
	case target > 0:
		var locks unix.Rlimit
		return unix.Prlimit(target, unix.RLIMIT_LOCKS, nil, &locks) == nil && locks.Max == uint64(child)
	case target < -1:
		all, _ := procfs.AllProcs() // without /proc there is still the group's leader
		return isInside(-target, child) || slices.ContainsFunc(all, func(p procfs.Proc) bool {
			group, err := unix.Getpgid(p.PID)
			return err == nil && group == -target && isInside(p.PID, child)
		})
	}
	return target == 0 // the caller's own group, and not every process
}
