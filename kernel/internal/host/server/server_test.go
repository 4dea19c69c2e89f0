package server

import (
	"context"
	"io"
	"log"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/editor"
	"puzzlebook/kernel/internal/host/session"
	"puzzlebook/kernel/internal/host/widget"
	"puzzlebook/kernel/internal/host/wire"
	"puzzlebook/kernel/internal/host/wire/wiretest"
)

// fakeCells runs a language whose lines are a verb and a text.
type fakeCells struct{}

func (fakeCells) Execute(ctx context.Context, _ int, code string, out session.Frontend) error {
	for line := range strings.SplitSeq(code, "\n") {
		verb, text, _ := strings.Cut(line, " ")
		switch verb {
		case "print":
			out.Stream("stdout", text)
		case "show":
			out.Display(plain(text, text))
		case "value":
			out.Result(plain("", text))
		case "ask", "password":
			answer, err := out.Input(ctx, text, verb == "password")
			if err != nil {
				return err
			}
			out.Stream("stdout", "<"+answer+">")
		case "click":
			clicks := make(chan pipe.CommValue, 1)
			out.Comm(pipe.CommValue{Address: text}, func(v pipe.CommValue) { clicks <- v })
			out.Stream("stdout", (<-clicks).Address)
		case "hang":
			<-ctx.Done()
			return &session.Error{Name: "Interrupted", Value: "interrupted"}
		case "panic":
			panic(text)
		default:
			return &session.Error{Name: "CompileError", Value: line, Traceback: []string{"first", "second"}}
		}
	}
	return nil
}

func plain(id, text string) pipe.Display {
	return pipe.Display{DisplayID: id, Data: map[string]any{plainText: text}}
}

// fakeEditor completes the word before the cursor to capitals, and documents it as itself.
type fakeEditor struct{ prepared chan struct{} }

func (e fakeEditor) Prepare(context.Context) { close(e.prepared) }

func (e fakeEditor) Complete(ctx context.Context, code string, cursor int) editor.Completion {
	word := e.Inspect(ctx, code, cursor)
	matches := []editor.Match{{Text: strings.ToUpper(word), Kind: "function"}}
	return editor.Completion{Start: cursor - len(word), End: cursor, Matches: matches}
}

func (fakeEditor) Inspect(ctx context.Context, code string, cursor int) string {
	if code == "hang" {
		<-ctx.Done()
	}
	return code[strings.LastIndexByte(code[:cursor], ' ')+1 : cursor]
}

// fakeWidgets holds one widget, to whose cell it passes the type of each message from the browser.
type fakeWidgets struct {
	mu    sync.Mutex
	id    string
	reply func(pipe.CommValue)
}

func (*fakeWidgets) CellStarted(*widget.Cell) {}

func (w *fakeWidgets) FromCell(cell *widget.Cell, v pipe.CommValue, reply func(pipe.CommValue)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.id, w.reply = v.Address, reply
	cell.Publish("comm_open", object{"comm_id": w.id}, object{"version": "2.1.0"})
}

func (w *fakeWidgets) FromBrowser(msgType string, _ []byte, _ widget.Publish) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.reply(pipe.CommValue{Address: msgType})
}

func (w *fakeWidgets) Comms() map[string]string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return map[string]string{w.id: "jupyter.widget"}
}

func (w *fakeWidgets) CellEnded(cell *widget.Cell, _ bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.id != "" {
		cell.Publish("comm_close", object{"comm_id": w.id}, nil)
		w.id = ""
	}
}

type kernel struct {
	*wiretest.Client
	config   wire.Config
	prepared chan struct{}
	stopped  chan struct{}
}

func start(t *testing.T) kernel {
	t.Helper()
	t.Parallel()
	quiet := log.New(io.Discard, "", 0)
	conn, err := wire.Listen(wire.Config{Transport: "tcp", IP: "127.0.0.1", Key: "key"}, quiet)
	if err != nil {
		t.Fatal(err)
	}
	k := kernel{config: conn.Config(), prepared: make(chan struct{}), stopped: make(chan struct{})}
	server := New(conn, Parts{
		Cells: fakeCells{}, Editor: fakeEditor{k.prepared}, Widgets: &fakeWidgets{}, Log: quiet,
		IsComplete: func(code string) bool { return !strings.Contains(code, "{") },
	})
	go func() {
		defer close(k.stopped)
		defer conn.Close()
		server.Run(t.Context())
	}()
	t.Cleanup(func() { <-k.stopped })
	k.Client = wiretest.Dial(t, k.config).Greet()
	return k
}

// hang starts a cell that runs until it is interrupted.
func (k kernel) hang() string {
	id := k.Start("print running\nhang")
	k.Await("the start of the cell", func(m wiretest.Message) bool { return m.Type == "stream" && m.ParentID == id })
	return id
}

func (k kernel) runWith(request object) wiretest.Exchange {
	return k.Finish(k.Send("shell", "execute_request", request))
}

func check[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%.3000s", what, diff)
	}
}
