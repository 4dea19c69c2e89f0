package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"puzzlebook/kernel/internal/host/session"
	"puzzlebook/kernel/internal/host/widget"
	"puzzlebook/kernel/internal/host/wire"
)

const (
	maxUnreadAnswers = 16
	// promptDelay lets output reach the client before the prompt, which travels on another channel.
	promptDelay = 20 * time.Millisecond
	// promptTries allows for a client whose stdin channel is still connecting.
	promptTries = 150
	endOfInput  = "\x04" // what a console sends for Ctrl-D
)

// A frontend is the [session.Frontend] of one cell.
type frontend struct {
	*output
	server     *Server
	request    *wire.Message
	allowStdin bool
	prompting  chan struct{} // holds a token while a prompt is open

	views              *widget.Cell
	ended, interrupted atomic.Bool
}

func (s *Server) newFrontend(m *wire.Message, request executeRequest) *frontend {
	publish := func(msgType string, content, metadata object) int { return s.publish(m, msgType, content, metadata) }
	out := newOutput(publish, s.displayIDs, s.count)
	out.muted = request.Silent
	f := &frontend{output: out, server: s, request: m, allowStdin: request.AllowStdin, prompting: make(chan struct{}, 1)}
	f.views = &widget.Cell{Source: request.Code, Publish: f.publishView}
	_ = json.Unmarshal(m.Metadata, f.views) // only notebooks name their cells
	return f
}

func (f *frontend) CanInput() bool { return f.allowStdin }

func (f *frontend) Input(ctx context.Context, prompt string, password bool) (string, error) {
	if !f.allowStdin {
		return "", errors.New("nobody can answer a prompt here")
	}
	select {
	case f.prompting <- struct{}{}:
		defer func() { <-f.prompting }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	f.catchUp()
	id, err := f.ask(ctx, prompt, password)
	if err != nil {
		return "", err
	}
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case m := <-f.server.answers:
			var answer struct{ Value string }
			// JupyterLab names the prompt that it answers; a console does not.
			toThisPrompt := m.ParentID == "" || m.ParentID == id || m.ParentID == f.request.ID
			if !toThisPrompt || parse(m, &answer) != nil {
				continue
			}
			if answer.Value == endOfInput {
				return "", session.ErrInputEnded
			}
			f.renewLimits()
			return answer.Value, nil
		}
	}
}

// ask opens the client's input box, and returns the ID of the message that did so.
func (f *frontend) ask(ctx context.Context, prompt string, password bool) (id string, err error) {
	for range promptTries {
		select {
		case <-time.After(promptDelay):
		case <-ctx.Done():
			return "", ctx.Err()
		}
		for len(f.server.answers) > 0 { // late answers to earlier prompts
			<-f.server.answers
		}
		id, err = f.server.conn.Ask(f.request, "input_request", object{"prompt": prompt, "password": password})
		if err == nil {
			return id, nil
		}
	}
	return "", fmt.Errorf("ask for input: %w", err)
}

func (s *Server) takeAnswer(m *wire.Message) {
	if m.Type != "input_reply" {
		return
	}
	select {
	case s.answers <- m:
	default: // nobody has asked
	}
}
