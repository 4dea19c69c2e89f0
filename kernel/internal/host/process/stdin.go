package process

import (
	"context"
	"fmt"
	"sync"
	"time"

	"puzzlebook/internal/protocol/pipe"
)

// settleTime is how long after an answer the program may still seem to be waiting for it.
const settleTime = 150 * time.Millisecond

const noInputNote = "This cell reads standard input, but nobody can answer here, so it gets end of input. " +
	"Use nb.Input to ask for a line, and run the cell in JupyterLab."

// stdin turns the user's answers into a program's standard input.
type stdin struct {
	streams *streams
	reader  pipeReader
	writer  pipeWriter
	// On these, file descriptor 3 of the program, package incell/stdin says that a read is waiting.
	waitReader pipeReader
	waitWriter pipeWriter

	requests chan pipe.InputRequest
	stop     context.CancelFunc
	workers  sync.WaitGroup
}

func newStdin(streams *streams) (in *stdin, err error) {
	in = &stdin{streams: streams, requests: make(chan pipe.InputRequest, 16)}
	if in.reader, in.writer, err = newPipe(); err != nil {
		return nil, err
	}
	if in.waitReader, in.waitWriter, err = newPipe(); err != nil {
		closeAll(in.reader, in.writer)
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	in.stop = stop
	waiting := make(chan time.Time)
	in.workers.Go(func() { in.watchReads(waiting) })
	in.workers.Go(func() { in.serve(ctx, waiting) })
	return in, nil
}

// ask queues a prompt. A program that asks faster than anyone could answer loses the surplus.
func (in *stdin) ask(request pipe.InputRequest) {
	select {
	case in.requests <- request:
	default:
	}
}

func (in *stdin) watchReads(waiting chan<- time.Time) {
	buffer := make([]byte, 64)
	for {
		if _, err := in.waitReader.Read(buffer); err != nil {
			return
		}
		select {
		case waiting <- time.Now():
		default: // a prompt is open already
		}
	}
}

func (in *stdin) serve(ctx context.Context, waiting <-chan time.Time) {
	defer closeAll(in.writer) // the program sees end of input
	var answered time.Time
	for {
		var request pipe.InputRequest
		select {
		case <-ctx.Done():
			return
		case request = <-in.requests:
		case at := <-waiting:
			if at.Sub(answered) < settleTime || len(in.requests) > 0 {
				continue
			}
		}
		if !in.streams.out.CanInput() {
			in.streams.note(noInputNote)
			return
		}
		in.streams.afterPrints(func() {})
		line, err := in.streams.out.Input(ctx, request.Prompt, request.Password)
		if err != nil {
			return
		}
		if _, err := fmt.Fprintln(in.writer, line); err != nil {
			return
		}
		answered = time.Now()
	}
}

func (in *stdin) finish() {
	in.stop()
	closeAll(in.reader, in.writer, in.waitReader, in.waitWriter)
	in.workers.Wait()
}
