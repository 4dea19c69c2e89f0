package process

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"puzzlebook/internal/protocol/pipe"
)

const (
	maxDisplayBytes = 64 << 20
	// drainTimeout bounds the wait for a process that left the group but holds the pipe.
	drainTimeout = 5 * time.Second
)

// A fifo is a named pipe with both ends held open, so that the program never waits to open either.
type fifo struct {
	path   string
	reader pipeReader
	writer pipeWriter
}

func (f *fifo) close() {
	_ = os.Remove(f.path) // it is gone after an earlier close
	closeAll(f.reader, f.writer)
}

// display is the kernel's end of GoNB's display pipe.
type display struct {
	streams   *streams
	stdin     *stdin
	out, back *fifo
	replies   chan pipe.CommValue
	drained   chan struct{}
	abandoned atomic.Bool
}

func newDisplay(dir string, streams *streams, stdin *stdin) (d *display, err error) {
	pipe.RegisterTypes()
	d = &display{streams: streams, stdin: stdin, replies: make(chan pipe.CommValue, 1024), drained: make(chan struct{})}
	if d.out, err = newFIFO(dir, "display"); err != nil {
		return nil, err
	}
	if d.back, err = newFIFO(dir, "display-back"); err != nil {
		d.out.close()
		return nil, err
	}
	go d.receive()
	go d.sendReplies()
	return d, nil
}

func (d *display) receive() {
	defer close(d.drained)
	limited := &io.LimitedReader{R: d.out.reader}
	decoder := gob.NewDecoder(limited)
	for {
		limited.N = maxDisplayBytes
		var message pipe.Display
		err := decoder.Decode(&message)
		switch {
		case errors.Is(err, io.EOF) || d.abandoned.Load():
			return
		case err != nil:
			if limited.N == 0 {
				err = fmt.Errorf("one display is larger than %d MB", maxDisplayBytes>>20)
			}
			d.streams.note(fmt.Sprintf("The display pipe is unreadable (%v), so this cell's further displays are lost.", err))
			d.back.close() // a sync now fails instead of hanging
			_, _ = io.Copy(io.Discard, d.out.reader)
			return
		}
		d.streams.afterPrints(func() { d.handle(message) })
	}
}

func (d *display) handle(message pipe.Display) {
	if request, ok := message.Data[pipe.KeyInput].(pipe.InputRequest); ok {
		d.stdin.ask(request)
		return
	}
	value, isValue := message.Data[pipe.KeyValue].(pipe.CommValue)
	switch {
	case isValue && value.Address == pipe.AddressSync:
		d.reply(pipe.CommValue{Address: pipe.AddressSyncAck, Value: value.Value})
	case isValue:
		d.streams.out.Comm(value, d.reply)
	case len(message.Data) > 0 && message.Data[pipe.KeySubscribe] == nil:
		d.streams.out.Display(message)
	}
}

// reply drops the value if the program has left a thousand others unread.
func (d *display) reply(value pipe.CommValue) {
	select {
	case d.replies <- value:
	default:
	}
}

func (d *display) sendReplies() {
	encoder := gob.NewEncoder(d.back.writer)
	for {
		select {
		case value := <-d.replies:
			_ = encoder.Encode(value) // fails once the program no longer listens
		case <-d.drained:
			return
		}
	}
}

// finish delivers the displays that the program sent just before it ended.
func (d *display) finish() {
	closeAll(d.out.writer)
	select {
	case <-d.drained:
	case <-time.After(drainTimeout):
		d.abandoned.Store(true)
	}
	d.back.close()
	d.out.close()
}
