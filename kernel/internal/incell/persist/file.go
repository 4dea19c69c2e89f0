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

	size, modified int64
}

// keptFlags leaves out O_CREAT and O_TRUNC, which must never act twice.
const keptFlags = os.O_RDONLY | os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_SYNC

var startDir, _ = os.Getwd() // without it, a file is found in other ways or not at all

func fileOf(handle unsafe.Pointer) *os.File { return (*os.File)(unsafe.Pointer(&handle)) }

func newFile(fd int, name string) (handle unsafe.Pointer) {
	f := os.NewFile(uintptr(fd), name)
	return *(*unsafe.Pointer)(unsafe.Pointer(f))
}

// describeFile takes the pointer inside an os.File.
func (c *Catalog) describeFile(handle unsafe.Pointer) (file openFile, obstacle string) {
	f := fileOf(cmp.Or(c.duplicates[handle], handle))
	file.name = f.Name()
	var descriptor uintptr
	var flags int
	var noFlags error
	raw, _ := f.SyscallConn() // fails only for nil
	closed := raw.Control(func(fd uintptr) {
		descriptor = fd
		flags, noFlags = openFlags(int(fd))
	})
	if closed != nil {
		return file, ""
	}
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return file, "an open pipe, device or folder"
	}
	if noFlags != nil {
		return file, "an open file whose mode this system does not tell"
	}
	file.flags = flags & keptFlags
	file.inode, file.size, file.modified = inodeOf(info), info.Size(), info.ModTime().UnixNano()
	file.offset, _ = f.Seek(0, io.SeekCurrent) // a regular file has one

	linked, _ := os.Readlink(fmt.Sprint("/proc/self/fd/", descriptor)) // Linux follows a rename
	absolute, _ := filepath.Abs(file.name)
	for _, path := range []string{linked, c.filesOpened[handle], absolute, filepath.Join(startDir, file.name)} {
		if found, err := os.Stat(path); err == nil && os.SameFile(info, found) {
			file.path = path
			return file, ""
		}
	}
	return file, cmp.Or(c.ended.ofPath(absolute), "an open file that has been removed")
}

func inodeOf(info os.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }

// reopen returns the pointer inside a new os.File. Like the reader, it panics if it cannot.
// If isWrapped, a writer with a state of its own may stand before it.
func (c *Catalog) reopen(file openFile, isWrapped bool) unsafe.Pointer {
	// This comes first, as opening a pipe in the file's place would block.
	info, err := os.Stat(file.path)
	if err == nil && (!info.Mode().IsRegular() || inodeOf(info) != file.inode) {
		panic(file.path + " has been replaced by another file")
	}
	isWritable := file.flags&(os.O_WRONLY|os.O_RDWR) != 0
	if err == nil && c.AfterFailure && isWritable && (info.Size() != file.size || info.ModTime().UnixNano() != file.modified) {
		if wasAtEnd := file.offset == file.size || file.flags&os.O_APPEND != 0; !wasAtEnd || isWrapped {
			panic(file.path + " was written to by a cell that then failed")
		}
		file.offset = info.Size()
	}
	fd, err := syscall.Open(cmp.Or(file.path, os.DevNull), file.flags|syscall.O_CLOEXEC, 0)
	if err != nil {
		panic(&os.PathError{Op: "open", Path: file.path, Err: err})
	}
	handle := newFile(fd, file.name)
	f := fileOf(handle)
	if file.path == "" {
		_ = f.Close() // nothing was written
		return handle
	}
	if _, err := f.Seek(file.offset, io.SeekStart); err != nil {
		panic(err)
	}
	c.filesOpened[handle] = file.path
	c.hold(handle)
	return handle
}
