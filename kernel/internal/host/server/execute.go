package server

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"puzzlebook/kernel/internal/host/wire"
)

type executeRequest struct {
	Code         string
	Silent       bool
	StoreHistory bool   `json:"store_history"`
	AllowStdin   bool   `json:"allow_stdin"`
	StopOnError  bool   `json:"stop_on_error"`
	Expressions  object `json:"user_expressions"`
}

func (s *Server) runCells(ctx context.Context) {
	for {
		m, ok := s.queue.pop(ctx)
		if !ok {
			return
		}
		for _, skipped := range s.execute(ctx, m) {
			s.busy(skipped)
			s.reply(skipped, object{"status": "aborted"}) // with a count, it would look as if it had run
			s.idle(skipped)
		}
	}
}

// execute runs a cell and replies. It returns the waiting cells that must not run because this one failed.
func (s *Server) execute(ctx context.Context, m *wire.Message) (skipped []*wire.Message) {
	cellCtx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	s.setRunning(m, interrupt)
	s.busy(m)
	defer func() {
		s.setRunning(nil, nil)
		s.idle(m)
	}()

	request := executeRequest{StoreHistory: true, AllowStdin: true, StopOnError: true}
	err := parse(m, &request)
	if err == nil {
		err = s.runCell(cellCtx, m, request)
	}
	content := object{"payload": []object{}, "user_expressions": refuseExpressions(request.Expressions)}
	if err != nil {
		content = failure(err)
		if !request.Silent {
			// Before the client hears of the error, so that a cell sent in answer to it does run.
			if request.StopOnError {
				skipped = s.queue.drain(ctx)
			}
			s.publish(m, "error", describe(err), nil)
		}
	}
	content["execution_count"] = s.count
	s.reply(m, content)
	return skipped
}

func (s *Server) setRunning(m *wire.Message, interrupt context.CancelFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running, s.interrupt = m, interrupt
}

func (s *Server) runCell(ctx context.Context, m *wire.Message, request executeRequest) error {
	stored := request.StoreHistory && !request.Silent
	if stored {
		s.count++
		s.history.add(s.count, request.Code)
	}
	if !request.Silent {
		s.publish(m, "execute_input", object{"code": request.Code, "execution_count": s.count}, nil)
	}
	cell := s.newFrontend(m, request)
	s.logPanic(func() { s.parts.Widgets.CellStarted(cell.views) })
	if strings.TrimSpace(request.Code) == "" {
		return nil
	}
	if s.parts.Notice != "" && !request.Silent {
		cell.Stream("stderr", s.parts.Notice+"\n")
		s.parts.Notice = ""
	}
	err := s.protect(func() error { return s.parts.Cells.Execute(ctx, s.count, request.Code, cell) })
	if ctx.Err() != nil {
		cell.cutFlood()
	}
	err = cell.endViews(err)
	if result := cell.close(); stored {
		s.history.setResult(result)
	}
	return err
}

// refuseExpressions answers user_expressions. Each would cost a build, and could change kept values.
func refuseExpressions(expressions object) object {
	answers := object{}
	for name := range expressions {
		answers[name] = failure(errors.New("this kernel does not evaluate user_expressions: run the expression as a cell"))
	}
	return answers
}

// burstGap is the longest pause between the cells of one Run All.
const burstGap = 50 * time.Millisecond

// A queue holds the cells that wait to run.
type queue struct {
	mu       sync.Mutex
	waiting  []*wire.Message
	lastPush time.Time
	pushed   chan struct{}
}

func newQueue() *queue { return &queue{pushed: make(chan struct{}, 1)} }

func (q *queue) push(m *wire.Message) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting, q.lastPush = append(q.waiting, m), time.Now()
	select {
	case q.pushed <- struct{}{}:
	default:
	}
}

// pop waits for the next cell. It returns false once ctx has ended.
func (q *queue) pop(ctx context.Context) (*wire.Message, bool) {
	for ctx.Err() == nil {
		q.mu.Lock()
		if len(q.waiting) > 0 {
			m := q.waiting[0]
			q.waiting = q.waiting[1:]
			q.mu.Unlock()
			return m, true
		}
		q.mu.Unlock()
		select {
		case <-q.pushed:
		case <-ctx.Done():
		}
	}
	return nil, false
}

// drain empties the queue once cells have stopped arriving: a cell can fail before the rest of a Run All is here.
func (q *queue) drain(ctx context.Context) []*wire.Message {
	for {
		q.mu.Lock()
		wait := burstGap - time.Since(q.lastPush)
		if wait <= 0 || ctx.Err() != nil {
			drained := q.waiting
			q.waiting = nil
			q.mu.Unlock()
			return drained
		}
		q.mu.Unlock()
		time.Sleep(wait)
	}
}
