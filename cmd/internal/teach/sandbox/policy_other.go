//go:build !linux

package sandbox

// Gaps says what this system cannot prevent, or returns nil.
func Gaps() []string { return []string{"read and change your files", "use the network"} }

// enforce does nothing on this system.
func (policy) enforce() error { return nil }
