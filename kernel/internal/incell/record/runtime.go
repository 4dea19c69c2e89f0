package record

// This file holds what the recorder reads from stacks, whose form Go does not promise, and checks it.

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"puzzlebook/internal/protocol/steps"
)

func goroutineID() string {
	var buffer [40]byte // holds "goroutine 17 [running]"
	rest, _ := strings.CutPrefix(string(buffer[:runtime.Stack(buffer[:], false)]), "goroutine ")
	id, _, _ := strings.Cut(rest, " ")
	return id
}

// whyDeferredRuns is called by a deferred function, and goes by what called that. To ask recover would stop a panic.
func whyDeferredRuns() steps.EventKind {
	var callers [4]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	frame, more := frames.Next()
	for more && strings.Contains(frame.Function, ".deferwrap") {
		frame, more = frames.Next()
	}
	switch frame.Function {
	case "runtime.gopanic":
		return steps.Panic
	case "runtime.Goexit":
		return steps.Goexit
	}
	return steps.Return
}

// checkRuntime takes the result of goroutineID, and whyDeferredRuns.
func checkRuntime(id string, why func() steps.EventKind) error {
	var afterReturn, afterPanic steps.EventKind
	func() {
		defer func() { afterReturn = why() }()
	}()
	func() {
		defer func() { afterPanic, _ = why(), recover() }()
		panic("sample")
	}()
	if _, err := strconv.Atoi(id); err != nil || afterReturn != steps.Return || afterPanic != steps.Panic {
		return fmt.Errorf("this Puzzlebook cannot read the stacks of %s, and so cannot trace: update it, or use an older Go",
			runtime.Version())
	}
	return nil
}
