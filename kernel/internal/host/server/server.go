// Package server answers Jupyter's requests, by version 5.4 of the messaging specification.
//
// Cells run one at a time. All other requests are answered at once, also while a cell runs,
// so that clicks, completion and a reloaded page never wait for it.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"runtime/debug"
	"strings"
	"sync"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/editor"
	"puzzlebook/kernel/internal/host/session"
	"puzzlebook/kernel/internal/host/widget"
	"puzzlebook/kernel/internal/host/wire"
)

// A Conn carries messages, as [wire.Conn] describes.
type Conn interface {
	Messages(channel wire.Channel) <-chan *wire.Message
	Reply(request *wire.Message, msgType string, content any) error
	Ask(request *wire.Message, msgType string, content any) (id string, err error)
	Publish(parent *wire.Message, msgType string, content any, metadata map[string]any) (size int, err error)
}

// Cells runs cells. Cancelling ctx interrupts one.
type Cells interface {
	Execute(ctx context.Context, count int, code string, out session.Frontend) error
}

// An Editor helps with the code at a cursor. Offsets are in bytes.
type Editor interface {
	// Prepare does slow work ahead of the first request.
	Prepare(ctx context.Context)
	Complete(ctx context.Context, code string, cursor int) editor.Completion
	// Inspect returns plain text, which is empty when there is nothing to say.
	Inspect(ctx context.Context, code string, cursor int) string
}

// Widgets carries comm messages between a cell and the browser. See [widget.Hub].
type Widgets interface {
	CellStarted(cell *widget.Cell)
	FromCell(cell *widget.Cell, v pipe.CommValue, reply func(pipe.CommValue))
	CellEnded(cell *widget.Cell, failed bool)
	FromBrowser(msgType string, content []byte, publish widget.Publish)
	Comms() map[string]string
}

// Parts are what a Server hands its requests to.
type Parts struct {
	Cells      Cells
	IsComplete func(code string) bool
	Editor     Editor
	Widgets    Widgets
	Notice     string // for the user, under the first cell
	Log        *log.Logger
}

type object = map[string]any

// A Server is one kernel.
type Server struct {
	conn  Conn
	parts Parts
	stop  context.CancelFunc

	queue      *queue
	history    history
	answers    chan *wire.Message
	count      int // of cells so far; only the goroutine that runs cells uses it
	displayIDs displayIDs

	mu        sync.Mutex
	running   *wire.Message
	interrupt context.CancelFunc
}

// New returns a Server that will answer the requests on conn.
func New(conn Conn, parts Parts) *Server {
	return &Server{
		conn: conn, parts: parts, queue: newQueue(),
		answers: make(chan *wire.Message, maxUnreadAnswers), displayIDs: newDisplayIDs(),
	}
}

// Run serves until a client asks for a shutdown or ctx ends. No cell is running when it returns.
func (s *Server) Run(ctx context.Context) {
	ctx, s.stop = context.WithCancel(ctx)
	defer s.stop()
	s.publish(nil, "status", object{"execution_state": "starting"}, nil)

	var tasks sync.WaitGroup
	each := func(channel wire.Channel, handle func(*wire.Message)) {
		for {
			select {
			case m := <-s.conn.Messages(channel):
				handle(m)
			case <-ctx.Done():
				return
			}
		}
	}
	var prepare sync.Once
	dispatch := func(m *wire.Message) {
		switch m.Type {
		case "history_request", "comm_info_request":
			// JupyterLab and consoles send these on connecting. nbconvert, where nobody presses Tab, does not.
			prepare.Do(func() { tasks.Go(func() { s.logPanic(func() { s.parts.Editor.Prepare(ctx) }) }) })
			s.handle(ctx, m)
		case "execute_request":
			s.queue.push(m)
		case "complete_request", "inspect_request":
			tasks.Go(func() { s.handle(ctx, m) })
		default:
			s.handle(ctx, m)
		}
	}
	tasks.Go(func() { each(wire.Shell, dispatch) })
	tasks.Go(func() { each(wire.Control, dispatch) })
	tasks.Go(func() { each(wire.Stdin, s.takeAnswer) })
	tasks.Go(func() { s.runCells(ctx) })
	tasks.Wait()
}

// Interrupt ends the running cell, if there is one.
func (s *Server) Interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running != nil {
		s.interrupt()
	}
}

// handle deals with any message but a cell.
func (s *Server) handle(ctx context.Context, m *wire.Message) {
	s.busy(m)
	defer s.idle(m)
	var content object
	if err := s.protect(func() (err error) { content, err = s.answer(ctx, m); return err }); err != nil {
		s.parts.Log.Printf("%s: %v", m.Type, err)
		content = failure(err)
	}
	if strings.HasSuffix(m.Type, "_request") {
		s.reply(m, content)
	}
}

// protect turns a panic into an error, so that it ends one request and not the kernel.
func (s *Server) protect(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.parts.Log.Printf("panic: %v\n%s", cause, debug.Stack())
			err = fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	return f()
}

// logPanic is protect for work that has nobody to report to but the log.
func (s *Server) logPanic(f func()) {
	_ = s.protect(func() error { f(); return nil })
}

func (s *Server) busy(m *wire.Message) {
	s.publish(m, "status", object{"execution_state": "busy"}, nil)
}

// idle ends a request. Clients show the last status that they saw, so a cell that still runs says so again.
func (s *Server) idle(m *wire.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.publish(m, "status", object{"execution_state": "idle"}, nil)
	if s.running != nil {
		s.busy(s.running)
	}
}

// reply sends content, whose status is "ok" unless it has another.
func (s *Server) reply(request *wire.Message, content object) {
	if content["status"] == nil {
		content["status"] = "ok"
	}
	err := s.conn.Reply(request, strings.TrimSuffix(request.Type, "_request")+"_reply", content)
	if err != nil && !errors.Is(err, wire.ErrNoClient) {
		s.parts.Log.Print(err)
	}
}

// publish returns the size of the message in bytes.
func (s *Server) publish(parent *wire.Message, msgType string, content, metadata object) int {
	size, err := s.conn.Publish(parent, msgType, content, metadata)
	if err != nil {
		s.parts.Log.Print(err)
	}
	return size
}

// failure is the content of a reply that reports err.
func failure(err error) object {
	content := describe(err)
	content["status"] = "error"
	return content
}

func describe(err error) object {
	cause, ok := errors.AsType[*session.Error](err)
	if !ok {
		cause = &session.Error{Name: "KernelError", Value: err.Error()}
	}
	traceback := cause.Traceback
	if len(traceback) == 0 { // clients show only the traceback
		traceback = []string{cause.Error()}
	}
	return object{"ename": cause.Name, "evalue": cause.Value, "traceback": traceback}
}

func parse(m *wire.Message, request any) error {
	if err := json.Unmarshal(m.Content, request); err != nil {
		return fmt.Errorf("malformed %s: %w", m.Type, err)
	}
	return nil
}
