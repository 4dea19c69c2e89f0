package process

import (
	"strconv"
	"sync"
	"sync/atomic"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/run"
)

// A supervisor stands between a program and its Output, for the case that the program outlives
// its cell to serve live views. It then runs only while it has a move to answer: the rest of the
// time it is suspended, so that not even an endless loop takes anything from the other cells.
type supervisor struct {
	run.Output

	saved    atomic.Bool   // the cell has succeeded, whatever becomes of the program
	detached chan struct{} // closed when the cell may end
	detach   func()

	mu     sync.Mutex
	signal func(signal) // nil unless it is running
	moves  int          // sent so far
}

func newSupervisor(out run.Output) *supervisor {
	s := &supervisor{Output: out, detached: make(chan struct{})}
	s.detach = sync.OnceFunc(func() { close(s.detached) })
	return s
}

func (s *supervisor) Stream(name, text string) {
	if s.saved.Load() {
		s.report(pipe.AddressPrinted, text)
	} else {
		s.Output.Stream(name, text)
	}
}

// Display drops what has no cell to go to, such as a progress bar.
func (s *supervisor) Display(d pipe.Display) {
	if !s.saved.Load() {
		s.Output.Display(d)
	}
}

func (s *supervisor) CanInput() bool { return !s.saved.Load() && s.Output.CanInput() }

func (s *supervisor) Comm(v pipe.CommValue, reply func(pipe.CommValue)) {
	switch v.Address {
	case pipe.AddressLeave:
		s.detach()
		return
	case pipe.AddressIdle:
		s.suspend(v.Value)
		return
	case pipe.AddressSaved:
		s.saved.Store(true)
	case pipe.AddressUpdate, pipe.AddressDrawing:
	default:
		if s.saved.Load() {
			return
		}
	}
	s.Output.Comm(v, func(answer pipe.CommValue) { s.answer(answer, reply) })
}

func (s *supervisor) answer(v pipe.CommValue, reply func(pipe.CommValue)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch v.Address {
	case pipe.AddressEnd:
		s.sendLocked(kill)
		return
	case pipe.AddressMove:
		s.moves++
		s.sendLocked(resume)
	}
	reply(v)
}

// suspend stops the program, unless a move is on its way to it.
func (s *supervisor) suspend(movesDone any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if movesDone == strconv.Itoa(s.moves) {
		s.sendLocked(suspend)
	}
}

// start starts the program, whose first message may come before its group is known.
func (s *supervisor) start(start func() error, signal func(signal)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := start()
	if err == nil {
		s.signal = signal
	}
	return err
}

func (s *supervisor) send(which signal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sendLocked(which)
}

func (s *supervisor) sendLocked(which signal) {
	if s.signal != nil {
		s.signal(which)
	}
}

// kill ends the group. No signal follows, as another process may get its number.
func (s *supervisor) kill() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sendLocked(kill)
	s.signal = nil
}

func (s *supervisor) report(address, text string) {
	s.Output.Comm(pipe.CommValue{Address: address, Value: text}, func(pipe.CommValue) {})
}
