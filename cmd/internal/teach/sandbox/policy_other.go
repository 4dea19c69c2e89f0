//go:build !linux

package sandbox

import "os"

// enforce does nothing on this system.
func (policy) enforce(*os.File) error { return nil }

// superviseSignals has nothing to do on this system.
func superviseSignals(*os.File, int) {}
