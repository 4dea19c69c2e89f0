package hooks

// A program in a browser cannot start a process.
func hasRunningChild() bool { return false }
