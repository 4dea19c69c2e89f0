// Package work counts what a notebook's own code does, so that "does not finish" means the same on every machine.
//
// The kernel puts calls of Step and Printing into each program that can check an exercise.
// They do nothing until a check calls Count.
package work

import "sync/atomic"

// shownPrints is how many print statements of a case run: enough to fill a card.
const shownPrints = 200

var (
	metered   bool
	exhausted func() // nil unless a check is counting
	steps     atomic.Int64
	prints    atomic.Int64
)

// Announce says that the program counts its steps. Its result lets it be called before any init function.
func Announce() bool {
	metered = true
	return true
}

// Metered reports whether the program counts its steps. On another kernel it does not.
func Metered() bool { return metered }

// Count makes the step that goes beyond what Allow has granted call stop, which must not return.
func Count(stop func()) { exhausted = stop }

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
	if steps.Add(-1) < 0 {
		exhausted()
	}
}

// Printing reports whether a print statement is to run. Those that nobody would see cost nothing.
func Printing() bool { return exhausted == nil || prints.Add(-1) >= 0 }
