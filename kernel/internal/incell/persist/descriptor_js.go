package persist

import (
	"strconv"
	"syscall"
	"unsafe"
)

// openFlags reads what the site's descriptors.js puts in the place of a device's number.
func openFlags(fd int) (int, error) {
	var status syscall.Stat_t
	err := syscall.Fstat(fd, &status)
	return int(status.Rdev), err
}

// openFiles holds each descriptor's offset, which under GOOS=js is Go's business and not the system's.
//
//go:linkname openFiles syscall.files
var openFiles map[int]unsafe.Pointer

func dup(fd int) (int, error) {
	duplicate, err := syscall.Open("/proc/self/fd/"+strconv.Itoa(fd), 0, 0)
	if err == nil {
		openFiles[duplicate] = openFiles[fd]
	}
	return duplicate, err
}
