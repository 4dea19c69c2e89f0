package persist

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"unsafe"
)

// An openFile is what it takes to open a file again.
type openFile struct {
	name   string // as the program gave it
	path   string // absolute; empty if the file is closed
	flags  int
	offset int64
	inode  uint64
}

// keptFlags leaves out O_CREAT and O_TRUNC, which must never act twice.
const keptFlags = os.O_RDONLY | os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_SYNC

var startDir, _ = os.Getwd() // without it, a file is found in other ways or not at all

func fileOf(handle unsafe.Pointer) *os.File { return (*os.File)(unsafe.Pointer(&handle)) }

// describeFile takes the pointer inside an os.File.
func (c *Catalog) describeFile(handle unsafe.Pointer) (file openFile, obstacle string) {
	f := fileOf(handle)
	file.name = f.Name()
	var descriptor, flags uintptr
	var noFlags syscall.Errno
	raw, _ := f.SyscallConn() // fails only for nil
	closed := raw.Control(func(fd uintptr) {
		descriptor = fd
		flags, _, noFlags = syscall.Syscall(syscall.SYS_FCNTL, fd, syscall.F_GETFL, 0)
	})
	if closed != nil {
		return file, ""
	}
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return file, "an open pipe, device or folder"
	}
	if noFlags != 0 {
		return file, "an open file whose mode this system does not tell"
	}
	file.flags = int(flags) & keptFlags
	file.inode = inodeOf(info)
	file.offset, _ = f.Seek(0, io.SeekCurrent) // a regular file has one

	linked, _ := os.Readlink(fmt.Sprint("/proc/self/fd/", descriptor)) // Linux follows a rename
	absolute, _ := filepath.Abs(file.name)
	for _, path := range []string{linked, c.filesOpened[handle], absolute, filepath.Join(startDir, file.name)} {
		if found, err := os.Stat(path); err == nil && os.SameFile(info, found) {
			file.path = path
			return file, ""
		}
	}
	return file, "an open file that has been removed"
}

func inodeOf(info os.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }

// reopen returns the pointer inside a new os.File. Like the reader, it panics if it cannot.
func (c *Catalog) reopen(file openFile) unsafe.Pointer {
	// This comes first, as opening a pipe in the file's place would block.
	if info, err := os.Stat(file.path); err == nil && (!info.Mode().IsRegular() || inodeOf(info) != file.inode) {
		panic(file.path + " has been replaced by another file")
	}
	fd, err := syscall.Open(cmp.Or(file.path, os.DevNull), file.flags|syscall.O_CLOEXEC, 0)
	if err != nil {
		panic(&os.PathError{Op: "open", Path: file.path, Err: err})
	}
	f := os.NewFile(uintptr(fd), file.name)
	handle := *(*unsafe.Pointer)(unsafe.Pointer(f))
	if file.path == "" {
		_ = f.Close() // nothing was written
		return handle
	}
	if _, err := f.Seek(file.offset, io.SeekStart); err != nil {
		panic(err)
	}
	c.filesOpened[handle] = file.path
	return handle
}
