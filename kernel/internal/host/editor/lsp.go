package editor

import (
	"context"
	"errors"
	"io"
	"log"
	"strings"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
)

type object = map[string]any

var errStopped = errors.New("gopls has stopped")

// A connection speaks the Language Server Protocol.
type connection struct{ *jsonrpc2.Conn }

func connect(server io.ReadWriteCloser) *connection {
	stream := jsonrpc2.NewBufferedStream(server, jsonrpc2.VSCodeObjectCodec{})
	offerNothing := jsonrpc2.HandlerWithError(func(context.Context, *jsonrpc2.Conn, *jsonrpc2.Request) (any, error) { return nil, nil })
	quiet := jsonrpc2.SetLogger(log.New(io.Discard, "", 0)) // it would log each late answer
	return &connection{jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.AsyncHandler(offerNothing), quiet)}
}

// send closes the connection if ctx ends during the write, which a server that no longer reads would block for ever.
func (c *connection) send(ctx context.Context, write func() error) error {
	defer context.AfterFunc(ctx, func() { _ = c.Close() })()
	if write() != nil {
		return errStopped
	}
	return nil
}

func (c *connection) notify(ctx context.Context, method string, params object) error {
	return c.send(ctx, func() error { return c.Notify(ctx, method, params) })
}

func (c *connection) call(ctx context.Context, method string, params object, result any) error {
	var answer jsonrpc2.Waiter
	err := c.send(ctx, func() (err error) {
		answer, err = c.DispatchCall(ctx, method, params)
		return err
	})
	if err != nil {
		return err
	}
	err = answer.Wait(ctx, result)
	if _, refused := errors.AsType[*jsonrpc2.Error](err); refused {
		return nil // gopls's way to say that it knows nothing of this place
	}
	if errors.Is(err, jsonrpc2.ErrClosed) {
		return errStopped
	}
	return err
}

// A position is a place in a file as the protocol counts it: from 0, in lines and UTF-16 units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

func positionOf(source string, offset int) position {
	before := source[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return position{Line: strings.Count(before, "\n"), Character: len(utf16.Encode([]rune(line)))}
}
