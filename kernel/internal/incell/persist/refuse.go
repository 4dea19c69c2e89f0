package persist

import (
	"os"
	"runtime/debug"
	"sync/atomic"
)

// CellEnded says that the cell's own code has run. What runs after it, such as a slider's function, reports its own panics.
var CellEnded atomic.Bool

var stderr = os.Stderr

// Refuse fails the cell with the report of a panic, but with no panic that the cell could recover.
func Refuse(reason string) {
	if CellEnded.Load() || IsInspector() {
		panic(reason)
	}
	_, _ = stderr.WriteString("panic: " + reason + "\n\n" + string(debug.Stack())) // the status fails the cell anyway
	os.Exit(2)
}
