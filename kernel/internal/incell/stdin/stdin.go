// Package stdin tells the kernel when a cell is waiting for standard input,
// so that fmt.Scan opens the input box. The kernel links it only into cells
// that may read, since its goroutine hides a deadlock from the runtime.
package stdin

import (
	"os"
	"runtime"
	"syscall"
	"time"
)

const (
	waitingFD = 3 // the kernel reads the other end
	interval  = 25 * time.Millisecond
)

// Watch starts watching for the rest of the program.
func Watch() {
	if runtime.GOOS == "js" {
		return // there the kernel sees each read
	}
	syscall.CloseOnExec(waitingFD)
	go watch(os.Stdin)
}

// watch relies on the reads of one file taking turns: an empty read
// returns at once, unless another read is blocked.
func watch(input *os.File) {
	for {
		time.Sleep(interval)
		returned := make(chan struct{})
		go func() {
			_, _ = input.Read(nil)
			close(returned)
		}()
		for blocked(returned) {
			if _, err := syscall.Write(waitingFD, []byte{1}); err != nil {
				return
			}
		}
	}
}

// blocked waits twice, so that one pause of a busy machine does not pass for a blocked read.
func blocked(returned <-chan struct{}) bool {
	for range 2 {
		select {
		case <-returned:
			return false
		case <-time.After(interval):
		}
	}
	return true
}
