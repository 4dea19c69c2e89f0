// Package work counts what a notebook's own code does, so that "does not finish" means the same on every machine.
//
// The kernel puts calls of Step and Printing into each program that can check an exercise.
// They do nothing until a check calls Count.
package work

import (
	"io"
	"log"
	"os"
	"sync/atomic"
)

const (
	// shownPrints is how many print statements of a case run: enough to fill a card.
	shownPrints  = 200
	stepsPerPoll = 1024
)

var (
	metered   bool
	exhausted func() // nil unless a check is counting
	poll      func()
	steps     atomic.Int64
	prints    atomic.Int64

	stdout, stderr os.File // as they were when the count began
)

// Announce says that the program counts its steps. Its result lets it be called before any init function.
func Announce() bool {
	metered = true
	return true
}

// Metered reports whether the program counts its steps. On another kernel it does not.
func Metered() bool { return metered }

// Count makes the step that goes beyond what Allow has granted call stop, which must not return.
func Count(stop func()) { exhausted, stdout, stderr = stop, *os.Stdout, *os.Stderr }

// Poll has a function called every so many steps.
func Poll(look func()) { poll = look }

// Allow starts a case, which may take so many steps.
func Allow(count int) {
	steps.Store(int64(count))
	prints.Store(shownPrints)
}

// Step is called at the start of each function, and of each turn of a loop.
func Step() {
	if exhausted != nil {
		take()
	}
}

func take() {
	if left := steps.Add(-1); left < 0 {
		exhausted()
	} else if left%stepsPerPoll == 0 && poll != nil {
		poll()
	}
}

// A Stream returns where a kind of print statement writes.
type Stream func() io.Writer

// The streams.
var (
	Stdout Stream = func() io.Writer { return os.Stdout }
	Stderr Stream = func() io.Writer { return os.Stderr }
	Log    Stream = log.Writer
)

// Printing reports whether a print statement is to run. Those that nobody would see cost nothing.
// But a case that has sent a stream elsewhere wants all of it.
func Printing(to Stream) bool {
	if exhausted == nil {
		return true
	}
	file, _ := to().(*os.File)
	isCaptured := file == nil || *file != stdout && *file != stderr
	return isCaptured || prints.Add(-1) >= 0
}
