package relay

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"sync"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/export"
	"puzzlebook/kernel/internal/host/session"
)

// A message is a call or its answer. Each verb uses a few of the fields.
type message struct {
	Verb string
	ID   int // of the call; 0 if it wants no answer
	Run  int // which Execute it belongs to

	Name, Text string
	Number     int
	Flag       bool
	Words      []string
	Display    pipe.Display
	Value      pipe.CommValue
	Draft      session.Draft
	Notebook   export.Notebook
	Module     export.Module
	Failure    *session.Error
	Err        string
}

// The verbs that a peer handles itself.
const (
	verbAnswer = "answer"
	verbCancel = "cancel"
)

var errHungUp = errors.New("the other process has ended")

// A peer is one end of a stream over which both ends make calls. A call waits for its answer,
// which keeps a cell's output in order, and slows the cell to its reader's pace.
type peer struct {
	handle func(ctx context.Context, call message) (answer message)
	gone   chan struct{} // closed when the other end has hung up

	writing sync.Mutex
	out     *gob.Encoder

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan message       // our calls
	running map[int]context.CancelFunc // theirs
}

func newPeer(out io.Writer, handle func(context.Context, message) message) *peer {
	return &peer{
		handle: handle, gone: make(chan struct{}), out: gob.NewEncoder(out),
		waiting: map[int]chan message{}, running: map[int]context.CancelFunc{},
	}
}

// serve reads until the other end hangs up. It then cancels that end's calls, and waits for them.
func (p *peer) serve(in io.Reader) {
	life, end := context.WithCancel(context.Background())
	var calls sync.WaitGroup
	defer calls.Wait()
	defer end()
	defer close(p.gone)
	for decoder := gob.NewDecoder(in); ; {
		var m message
		if decoder.Decode(&m) != nil {
			return
		}
		if m.ID == 0 {
			p.handle(life, m) // in order, so it must not block
			continue
		}
		p.mu.Lock()
		switch m.Verb {
		case verbAnswer:
			if waiter := p.waiting[m.ID]; waiter != nil {
				waiter <- m
			}
		case verbCancel:
			if cancel := p.running[m.ID]; cancel != nil {
				cancel()
			}
		default:
			ctx, cancel := context.WithCancel(life)
			p.running[m.ID] = cancel
			calls.Go(func() { p.answer(ctx, m) })
		}
		p.mu.Unlock()
	}
}

func (p *peer) answer(ctx context.Context, call message) {
	answer := p.handle(ctx, call)
	p.mu.Lock()
	p.running[call.ID]()
	delete(p.running, call.ID)
	p.mu.Unlock()
	answer.Verb, answer.ID = verbAnswer, call.ID
	_ = p.send(answer) // serve learns of a broken stream too
}

func (p *peer) send(m message) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	return p.out.Encode(m)
}

// call passes the end of ctx on to the handler, and still waits for its answer.
func (p *peer) call(ctx context.Context, m message) (message, error) {
	answered := make(chan message, 1)
	p.mu.Lock()
	p.lastID++
	m.ID, p.waiting[p.lastID] = p.lastID, answered
	p.mu.Unlock()
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.waiting, m.ID)
	}()
	if err := p.send(m); err != nil {
		return message{}, errors.Join(errHungUp, err)
	}
	defer context.AfterFunc(ctx, func() { _ = p.send(message{Verb: verbCancel, ID: m.ID}) })()
	select {
	case answer := <-answered:
		return answer, answer.err()
	case <-p.gone:
		return message{}, errHungUp
	}
}

// sentinels are the errors that callers look for, and that must still be themselves at the other end.
var sentinels = []error{session.ErrInputEnded, context.Canceled}

// failing returns the answer with err in it.
func (m message) failing(err error) message {
	if failure, ok := errors.AsType[*session.Error](err); ok {
		m.Failure = failure
	} else if err != nil {
		m.Err = err.Error()
	}
	return m
}

func (m message) err() error {
	switch {
	case m.Failure != nil:
		return m.Failure
	case m.Err == "":
		return nil
	}
	for _, sentinel := range sentinels {
		if m.Err == sentinel.Error() {
			return sentinel
		}
	}
	return errors.New(m.Err)
}
