package process

import (
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/run"
)

// An afterlife stands between a program and its Output, for the case that the program outlives
// its cell to serve live views. It then runs only while it has a move to answer: the rest of the
// time it is suspended, so that not even an endless loop takes anything from the other cells.
type afterlife struct {
	run.Output

	saved atomic.Bool   // the cell has succeeded, whatever becomes of the program
	left  chan struct{} // closed when the cell may end
	leave func()

	mu    sync.Mutex
	group int // 0 unless it is running
	moves int // sent so far
}

func newAfterlife(out run.Output) *afterlife {
	a := &afterlife{Output: out, left: make(chan struct{})}
	a.leave = sync.OnceFunc(func() { close(a.left) })
	return a
}

func (a *afterlife) Stream(name, text string) {
	if a.saved.Load() {
		a.tell(pipe.AddressPrinted, text)
	} else {
		a.Output.Stream(name, text)
	}
}

// Display drops what has no cell to go to, such as a progress bar.
func (a *afterlife) Display(d pipe.Display) {
	if !a.saved.Load() {
		a.Output.Display(d)
	}
}

func (a *afterlife) CanInput() bool { return !a.saved.Load() && a.Output.CanInput() }

func (a *afterlife) Comm(v pipe.CommValue, reply func(pipe.CommValue)) {
	switch v.Address {
	case pipe.AddressLeave:
		a.leave()
		return
	case pipe.AddressIdle:
		a.suspend(v.Value)
		return
	case pipe.AddressSaved:
		a.saved.Store(true)
	case pipe.AddressUpdate, pipe.AddressDrawing:
	default:
		if a.saved.Load() {
			return
		}
	}
	a.Output.Comm(v, func(answer pipe.CommValue) { a.answer(answer, reply) })
}

func (a *afterlife) answer(v pipe.CommValue, reply func(pipe.CommValue)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch v.Address {
	case pipe.AddressEnd:
		signalGroup(a.group, syscall.SIGKILL)
		return
	case pipe.AddressMove:
		a.moves++
		signalGroup(a.group, syscall.SIGCONT)
	}
	reply(v)
}

// suspend stops the program, unless a move is on its way to it.
func (a *afterlife) suspend(movesDone any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if movesDone == strconv.Itoa(a.moves) {
		signalGroup(a.group, syscall.SIGSTOP)
	}
}

// start starts the program, whose first message may come before its group is known.
func (a *afterlife) start(start func() (group int, err error)) (err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.group, err = start()
	return err
}

// kill ends the group. No signal follows, as another process may get its number.
func (a *afterlife) kill() {
	a.mu.Lock()
	defer a.mu.Unlock()
	signalGroup(a.group, syscall.SIGKILL)
	a.group = 0
}

func (a *afterlife) tell(address, text string) {
	a.Output.Comm(pipe.CommValue{Address: address, Value: text}, func(pipe.CommValue) {})
}
