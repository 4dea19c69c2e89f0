// Package progress shows how far long work has come: in a notebook's output,
// or on standard error when that is a terminal. Elsewhere it shows nothing.
package progress

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// delay is how long work may last before a bar appears.
	delay = 700 * time.Millisecond
	// Interval is the least time between two drawings.
	Interval = 200 * time.Millisecond
)

// taken is set while a bar is on show, so that nested work does not add another.
var taken atomic.Bool

// A screen is where a bar is drawn.
type screen interface {
	draw(s status)
	erase()
}

// A Bar follows one piece of work. It is safe for concurrent use, and a nil Bar does nothing.
// It starts no goroutine, which would hide a deadlock from the runtime: it is drawn when it is moved.
type Bar struct {
	label   string
	total   int
	screen  screen
	started time.Time

	mu      sync.Mutex
	done    int
	due     time.Duration
	visible bool
	stopped bool
}

// Start begins a bar for total steps, or for an unknown number if total is 0.
// It returns nil if there is nowhere to draw.
func Start(label string, total int) *Bar {
	return start(findScreen(), label, total)
}

func start(on screen, label string, total int) *Bar {
	if on == nil {
		return nil
	}
	return &Bar{label: label, total: total, screen: on, started: time.Now(), due: delay}
}

// Add records that more steps are done.
func (b *Bar) Add(steps int) { b.move(func(done int) int { return done + steps }) }

// Set records how many steps are done in all.
func (b *Bar) Set(steps int) { b.move(func(int) int { return steps }) }

func (b *Bar) move(next func(done int) int) {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done = next(b.done)
	elapsed := time.Since(b.started)
	if b.stopped || elapsed < b.due {
		return
	}
	b.due = elapsed + Interval
	b.visible = b.visible || taken.CompareAndSwap(false, true)
	if b.visible {
		b.screen.draw(describe(b.label, b.done, b.total, elapsed))
	}
}

// Stop removes the bar, leaving nothing behind.
func (b *Bar) Stop() {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.visible {
		b.screen.erase()
		taken.Store(false)
	}
	b.visible, b.stopped = false, true
}

// status is what a bar says at one moment.
type status struct {
	label    string
	fraction float64 // negative if the total is unknown
	detail   string
}

func describe(label string, done, total int, elapsed time.Duration) status {
	if total <= 0 {
		return status{label, -1, fmt.Sprintf("%d done in %s", done, roughly(elapsed.Seconds()))}
	}
	fraction := min(max(float64(done)/float64(total), 0), 1)
	detail := fmt.Sprintf("%d%%", int(100*fraction))
	if fraction > 0 {
		detail += ", " + roughly(elapsed.Seconds()*(1-fraction)/fraction) + " left"
	}
	return status{label, fraction, detail}
}

func roughly(seconds float64) string {
	switch s := int(min(seconds, 1e15) + 0.999); {
	case s < 60:
		return fmt.Sprintf("%d s", s)
	case s < 3600:
		return fmt.Sprintf("%d min %02d s", s/60, s%60)
	case s < 48*3600:
		return fmt.Sprintf("%d h %02d min", s/3600, s/60%60)
	default:
		return fmt.Sprintf("%d days", s/(24*3600))
	}
}
