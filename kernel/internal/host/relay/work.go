package relay

// This file is the worker's end.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/session"
)

// Work runs a session for the kernel at the other end of in and out, until that kernel hangs up.
func Work(libraryDir string, in io.Reader, out io.Writer) error {
	w := &worker{library: libraryDir}
	w.peer = newPeer(out, w.handle)
	w.peer.serve(in)
	if w.cells == nil {
		return nil
	}
	return w.cells.Close()
}

type worker struct {
	library string
	peer    *peer
	cells   *session.Session
	replies sync.Map // by run: what sends a value to that cell's program
}

func (w *worker) handle(ctx context.Context, m message) (answer message) {
	defer func() {
		if cause := recover(); cause != nil {
			answer = message{}.failing(fmt.Errorf("internal error, please report it: %v", cause))
		}
	}()
	switch m.Verb {
	case "open":
		return answer.failing(w.open(m.Text, m.Words))
	case "execute":
		err := w.cells.Execute(ctx, m.Number, m.Text, relayedFrontend{w, m.Run, m.Flag})
		_, mayGoOn := w.replies.Load(m.Run) // a live view speaks after its cell has ended
		return message{Flag: mayGoOn}.failing(err)
	case "reply":
		if reply, ok := w.replies.Load(m.Run); ok {
			reply.(func(pipe.CommValue))(m.Value)
		}
		return answer
	case "export":
		module, err := w.cells.Export(ctx, m.Notebook)
		return message{Module: module}.failing(err)
	}
	return answerEditor(w.cells, m)
}

// open takes on the kernel's folder and environment, in place of those that `go run` needed.
func (w *worker) open(dir string, env []string) (err error) {
	os.Clearenv()
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		_ = os.Setenv(name, value) // fails only for an entry with no name
	}
	if err := os.Chdir(dir); err != nil {
		return err
	}
	w.cells, err = openLocal(w.library, dir)
	return err
}

func answerEditor(cells *session.Session, question message) (answer message) {
	switch question.Verb {
	case "draft":
		answer.Draft, answer.Flag = cells.Draft(question.Text, question.Number)
	case "names":
		answer.Words = cells.Names()
	case "workdir":
		answer.Text = cells.WorkDir()
	default:
		return answer.failing(errors.New("the kernel is newer than its library: install it again"))
	}
	return answer
}

// A relayedFrontend hands a cell's output to the kernel.
type relayedFrontend struct {
	*worker
	run      int
	canInput bool
}

func (f relayedFrontend) tell(m message) {
	m.Run = f.run
	_, _ = f.peer.call(context.Background(), m) // if the kernel has gone, the cell is being interrupted
}

func (f relayedFrontend) Stream(name, text string) {
	f.tell(message{Verb: "stream", Name: name, Text: text})
}

func (f relayedFrontend) Display(d pipe.Display) { f.tell(message{Verb: "display", Display: d}) }

func (f relayedFrontend) Result(d pipe.Display) { f.tell(message{Verb: "result", Display: d}) }

func (f relayedFrontend) CanInput() bool { return f.canInput }

func (f relayedFrontend) Input(ctx context.Context, prompt string, password bool) (string, error) {
	answer, err := f.peer.call(ctx, message{Verb: "input", Run: f.run, Text: prompt, Flag: password})
	return answer.Text, err
}

func (f relayedFrontend) Comm(v pipe.CommValue, reply func(pipe.CommValue)) {
	f.replies.Store(f.run, reply)
	f.tell(message{Verb: "comm", Value: v})
}
