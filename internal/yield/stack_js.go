package yield

import "runtime/debug"

// An endless recursion would take 1.5 GB on its way to Go's own limit, which may be more than the tab has.
func init() { debug.SetMaxStack(256 << 20) }
