// Package yield lets goroutines take turns in a browser, where Go has one thread and cannot preempt it.
// Without that, no timer fires and no message arrives while a loop runs.
package yield

import (
	"runtime"
	"time"
)

const (
	// stepsPerTurn also bounds the browser's own stack, which holds some thousands of calls, and which each turn empties.
	stepsPerTurn = 1000
	// The browser delivers messages only while every goroutine waits, so all of them pause together now and then.
	pause, betweenPauses = time.Millisecond, 50 * time.Millisecond
)

var (
	steps     int
	pauseEnds time.Time
)

// Step is what a site's kernel puts in a cell's loops and functions.
func Step() {
	if steps++; steps >= stepsPerTurn {
		turn()
	}
}

// Err is ctx.Err for long work in the library, which has to give the context's timer a turn.
func Err(ctx interface{ Err() error }) error {
	if runtime.GOOS == "js" {
		turn()
	}
	return ctx.Err()
}

func turn() {
	steps = 0
	switch since := time.Since(pauseEnds); {
	case since > betweenPauses:
		pauseEnds = time.Now().Add(pause)
		time.Sleep(pause)
	case since < 0:
		time.Sleep(-since)
	default:
		runtime.Gosched()
	}
}
