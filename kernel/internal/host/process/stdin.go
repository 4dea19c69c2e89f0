package process

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"time"

	"puzzlebook/internal/protocol/pipe"
)

// settleTime is how long after an answer the program may still seem to be waiting for it.
const settleTime = 150 * time.Millisecond

const noInputNote = "This cell reads standard input, but nobody can answer here, so it gets end of input. " +
	"Use nb.Input to ask for a line, and run the cell in JupyterLab."

// keyboard turns the user's answers into a program's standard input.
type keyboard struct {
	streams        *streams
	reader, writer *os.File
	// On these, file descriptor 3 of the program, package incell/stdin says that a read is waiting.
	waitReader, waitWriter *os.File

	requests chan pipe.InputRequest
	stop     context.CancelFunc
	workers  sync.WaitGroup
}

func attachKeyboard(cmd *exec.Cmd, streams *streams) (k *keyboard, err error) {
	k = &keyboard{streams: streams, requests: make(chan pipe.InputRequest, 16)}
	if k.reader, k.writer, err = os.Pipe(); err != nil {
		return nil, err
	}
	if k.waitReader, k.waitWriter, err = os.Pipe(); err != nil {
		closeAll(k.reader, k.writer)
		return nil, err
	}
	cmd.Stdin, cmd.ExtraFiles = k.reader, []*os.File{k.waitWriter}
	if !streams.out.CanInput() {
		cmd.Env = append(cmd.Env, pipe.EnvNoInput+"=1")
	}

	ctx, stop := context.WithCancel(context.Background())
	k.stop = stop
	waiting := make(chan time.Time)
	k.workers.Go(func() { k.watchReads(waiting) })
	k.workers.Go(func() { k.serve(ctx, waiting) })
	return k, nil
}

// ask queues a prompt. A program that asks faster than anyone could answer loses the surplus.
func (k *keyboard) ask(request pipe.InputRequest) {
	select {
	case k.requests <- request:
	default:
	}
}

func (k *keyboard) watchReads(waiting chan<- time.Time) {
	buffer := make([]byte, 64)
	for {
		if _, err := k.waitReader.Read(buffer); err != nil {
			return
		}
		select {
		case waiting <- time.Now():
		default: // a prompt is open already
		}
	}
}

func (k *keyboard) serve(ctx context.Context, waiting <-chan time.Time) {
	defer closeAll(k.writer) // the program sees end of input
	var answered time.Time
	for {
		var request pipe.InputRequest
		select {
		case <-ctx.Done():
			return
		case request = <-k.requests:
		case at := <-waiting:
			if at.Sub(answered) < settleTime || len(k.requests) > 0 {
				continue
			}
		}
		if !k.streams.out.CanInput() {
			k.streams.note(noInputNote)
			return
		}
		k.streams.afterPrints(func() {})
		line, err := k.streams.out.Input(ctx, request.Prompt, request.Password)
		if err != nil {
			return
		}
		if _, err := k.writer.WriteString(line + "\n"); err != nil {
			return
		}
		answered = time.Now()
	}
}

func (k *keyboard) finish() {
	k.stop()
	closeAll(k.reader, k.writer, k.waitReader, k.waitWriter)
	k.workers.Wait()
}
