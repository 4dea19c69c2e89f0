package interact

// How moves become pictures. One call runs at a time, so a function may keep things in a map with no lock.
// Moves that come meanwhile only change the settings, and the next call takes up the latest. Go cannot stop a
// goroutine, so a call that ignores its context is overtaken instead: once the controls have rested for
// a moment, the next call starts beside it, and its result is dropped. When all that still runs is past the
// time limit, the process says that it is idle, and the kernel suspends it until the next move.

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/hooks"
)

const (
	tick = 100 * time.Millisecond

	cellWait      = 2 * time.Second        // how long the cell waits for its first pictures
	ownViewWait   = 500 * time.Millisecond // how long a move waits for an earlier call of its own view
	otherViewWait = 5 * time.Second        // and for a call of another view of the same cell
	timeLimit     = 30 * time.Second       // of one call
	maxGrowth     = 2 << 30                // of the heap, in bytes
)

var errTooSlow = fmt.Errorf("the function has not returned within the limit of %v. Is there an endless loop?", timeLimit)

// opened are the views of this process.
var opened []*View

// Open puts the view in the cell's output, to be drawn and to come alive when the cell ends.
func (v *View) Open(kernel *pipe.Client) error {
	if len(opened) == pipe.MaxViews {
		return fmt.Errorf("only %d views can be live at a time", pipe.MaxViews)
	}
	opened = append(opened, v)
	hooks.ViewServer = func() { serveViews(kernel, opened) }
	screen := v.screen("")
	screen.Picture = v.encode(pipe.Bundle{"text/plain": ""})
	return errors.Join(kernel.SendScreen(pipe.AddressOpen, screen), kernel.Sync()) // or later prints would come first
}

// A server answers the moves of one process's views.
type server struct {
	kernel   *pipe.Client
	views    []*View
	finished chan *call
	err      error // of the pipe

	current   *call
	overtaken []*call // that still run
	moves     int     // received so far
	started   time.Time
	left      bool // the cell has been let go
	heapLimit uint64
}

// serveViews answers moves for as long as the kernel listens.
func serveViews(kernel *pipe.Client, views []*View) {
	s := &server{kernel: kernel, views: views, finished: make(chan *call), started: time.Now(), heapLimit: heap() + maxGrowth}
	for _, v := range views {
		v.wanted = s.started
	}
	s.send(pipe.AddressSaved, "")
	events := receive(kernel)
	ticks := time.NewTicker(tick)
	defer ticks.Stop()
	for s.err == nil {
		s.startNext()
		s.releaseCell()
		wake := ticks.C
		if s.idle() {
			s.send(pipe.AddressIdle, strconv.Itoa(s.moves))
			wake = nil
		}
		select {
		case event, open := <-events:
			if !open {
				return
			}
			s.take(event)
		case c := <-s.finished:
			s.finish(c)
		case <-wake:
			s.watch()
		}
	}
}

func receive(kernel *pipe.Client) <-chan string {
	events := make(chan string)
	go func() {
		defer close(events)
		for {
			value, err := kernel.Receive(pipe.AddressMove)
			if err != nil {
				return
			}
			events <- fmt.Sprint(value)
		}
	}()
	return events
}

func (s *server) take(event string) {
	s.moves++
	id, event, _ := strings.Cut(event, " ")
	i := slices.IndexFunc(s.views, func(v *View) bool { return v.id == id })
	if i < 0 {
		return
	}
	v := s.views[i]
	switch action, isAction := strings.CutPrefix(event, pipe.EventAction); {
	case !isAction:
		v.closed, v.wanted = true, time.Time{}
	case v.move(action):
		v.wanted = time.Now()
	default:
		s.update(v)
		return
	}
	if v.latest != nil {
		v.latest.cancel()
	}
}

// startNext starts a call for the view that has waited longest, if its turn has come.
func (s *server) startNext() {
	var next *View
	for _, v := range s.views {
		if !v.wanted.IsZero() && (next == nil || v.wanted.Before(next.wanted)) {
			next = v
		}
	}
	if next == nil {
		return
	}
	if c := s.current; c != nil {
		turn := c.started.Add(otherViewWait)
		if c.view == next {
			turn = next.wanted.Add(ownViewWait)
		}
		if time.Now().Before(turn) {
			return
		}
		s.overtaken = append(s.overtaken, c)
	}
	next.wanted = time.Time{}
	s.send(pipe.AddressDrawing, next.id)
	s.err = errors.Join(s.err, s.kernel.Sync()) // so that what the call prints comes after
	next.latest = next.start(s.finished)
	s.current = next.latest
}

func (s *server) finish(c *call) {
	c.cancel()
	s.overtaken = slices.DeleteFunc(s.overtaken, func(other *call) bool { return other == c })
	if c == s.current {
		s.current = nil
	}
	// While a slider is dragged, an outdated picture is better than none. But a cancelled call may have given up half way.
	switch v := c.view; {
	case c != v.latest:
	case v.wanted.IsZero() || !v.takesContext:
		s.show(c, c.picture)
	default:
		v.latest = nil
	}
}

func (s *server) show(c *call, picture pipe.Bundle) {
	v := c.view
	v.drawn, v.warning, v.latest = c.settings, "", nil
	if i := slices.IndexFunc(s.overtaken, func(other *call) bool { return other != c }); i >= 0 {
		other := s.overtaken[i]
		v.warning = fmt.Sprintf("Drawn while an earlier call (%s) had not returned.", other.view.describe(other.settings))
	}
	screen := v.screen(s.status(v))
	screen.Picture = v.encode(picture)
	s.sendScreen(v, screen)
}

// watch runs at each tick, unless the process is idle.
func (s *server) watch() {
	if heap() > s.heapLimit {
		fmt.Fprintf(os.Stderr, "The function has taken more than %d GB of memory. Is there an endless loop?\n", maxGrowth>>30)
		os.Exit(1)
	}
	for _, v := range s.views {
		if c := v.latest; c != nil && time.Since(c.started) >= timeLimit {
			c.cancel()
			if c == s.current {
				s.current, s.overtaken = nil, append(s.overtaken, c)
			}
			s.show(c, v.failure(errTooSlow))
		}
		s.update(v)
	}
}

func heap() uint64 {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

// status says that the picture is out of date, if it has been so for long enough to notice.
func (s *server) status(v *View) string {
	since := v.wanted
	if v.latest != nil {
		since = v.latest.started
	}
	switch waited := time.Since(since); {
	case since.IsZero() || waited < 2*tick:
		return ""
	case waited < 2*time.Second:
		return "Working…"
	default:
		return fmt.Sprintf("Still working after %d s. Move a control to go on without it.", int(waited.Seconds()))
	}
}

// update sends the controls if they have changed.
func (s *server) update(v *View) {
	if screen := v.screen(s.status(v)); screen.Live != v.sent {
		s.sendScreen(v, screen)
	}
}

func (s *server) allDrawn() bool {
	return !slices.ContainsFunc(s.views, func(v *View) bool { return v.latest != nil || !v.wanted.IsZero() })
}

// releaseCell lets the cell end, once its first pictures are there or it has waited long enough.
func (s *server) releaseCell() {
	if !s.left && (s.allDrawn() || time.Since(s.started) >= cellWait) {
		s.left = true
		s.send(pipe.AddressLeave, "")
	}
}

// idle reports whether nothing is left that is worth running.
func (s *server) idle() bool {
	return s.allDrawn() && !slices.ContainsFunc(s.overtaken, func(c *call) bool { return time.Since(c.started) < timeLimit })
}

func (s *server) send(address, text string) { s.err = errors.Join(s.err, s.kernel.Send(address, text)) }

func (s *server) sendScreen(v *View, screen pipe.Screen) {
	if !v.closed {
		v.sent = screen.Live
		s.err = errors.Join(s.err, s.kernel.SendScreen(pipe.AddressUpdate, screen))
	}
}
