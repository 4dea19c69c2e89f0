//go:build unix

package hooks

import "syscall"

// hasRunningChild first collects the children that have ended, and that nobody waited for.
func hasRunningChild() bool {
	for {
		if pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); pid <= 0 {
			return err == nil
		}
	}
}
