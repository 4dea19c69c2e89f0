//go:build !linux

package confine

// Gaps says what this system cannot prevent, or returns nil.
func Gaps() []string { return []string{"read and change your files", "use the network"} }

// Enter does nothing on this system.
func (Cage) Enter() error { return nil }
