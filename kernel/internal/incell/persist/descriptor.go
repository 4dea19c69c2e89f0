//go:build unix

package persist

import "syscall"

func openFlags(fd int) (int, error) {
	flags, _, errno := syscall.Syscall(syscall.SYS_FCNTL, uintptr(fd), syscall.F_GETFL, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(flags), nil
}

func dup(fd int) (int, error) { return syscall.Dup(fd) }
