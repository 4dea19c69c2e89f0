//go:build unix

package process

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"puzzlebook/internal/protocol/pipe"
)

func newFIFO(dir, name string) (*fifo, error) {
	path := filepath.Join(dir, name+"-"+pipe.NewID()) // an earlier program may still have its own
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, fmt.Errorf("make the pipe %s: %w", path, err)
	}
	// Opening must not block, as there is no writer yet. Reading must, as macOS cannot poll a named pipe.
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("open the pipe %s: %w", path, err)
	}
	err = syscall.SetNonblock(fd, false)
	f := &fifo{path: path, reader: os.NewFile(uintptr(fd), path)}
	if err == nil {
		f.writer, err = os.OpenFile(path, os.O_WRONLY, 0)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}
