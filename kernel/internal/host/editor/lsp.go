package editor

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf16"

	"puzzlebook/kernel/internal/host/gotool"
)

const (
	maxAnswer = 64 << 20
	// niceness lets a cell go first while gopls loads packages.
	niceness = 5
)

type object = map[string]any

var errStopped = errors.New("gopls has stopped")

// A connection is a running language server. Its methods are for one goroutine at a time.
type connection struct {
	cmd      *exec.Cmd
	input    *os.File
	incoming chan rpcMessage // closed when the server's output ends
	lastID   int
}

type rpcMessage struct {
	ID     json.RawMessage
	Method string
	Result json.RawMessage
	Error  *struct{ Message string }
}

// connect starts a language server, which ends by itself if the kernel is killed, as its input then closes.
func connect(program, dir string) (*connection, error) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close() //nolint:errcheck // only the child reads it
	cmd := exec.Command(program)
	cmd.Dir, cmd.Env, cmd.Stdin = dir, offline(dir), theirs
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of an interrupt
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, niceness) // only a courtesy
	c := &connection{cmd: cmd, input: ours, incoming: make(chan rpcMessage, 16)}
	go c.read(bufio.NewReader(output))
	return c, nil
}

// offline is the environment of the editor's tools: a key press must not download anything.
func offline(dir string) []string {
	return append(gotool.Environ(context.Background(), os.Environ(), dir), "GOPROXY=off", "GOWORK=off")
}

func (c *connection) read(from *bufio.Reader) {
	defer close(c.incoming)
	for {
		m, err := readMessage(from)
		if err != nil {
			return
		}
		if m.ID != nil {
			c.incoming <- m
		}
	}
}

func readMessage(from *bufio.Reader) (m rpcMessage, err error) {
	header, err := textproto.NewReader(from).ReadMIMEHeader()
	if err != nil {
		return m, err
	}
	size, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil || size > maxAnswer {
		return m, errors.New("bad Content-Length")
	}
	body, err := io.ReadAll(io.LimitReader(from, int64(size)))
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(body, &m)
	return m, err
}

func (c *connection) write(ctx context.Context, message object) error {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	deadline, _ := ctx.Deadline()
	if err = c.input.SetWriteDeadline(deadline); err == nil {
		_, err = fmt.Fprintf(c.input, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	if err != nil {
		return errStopped // after half a message, the stream is of no more use
	}
	return nil
}

func (c *connection) notify(ctx context.Context, method string, params object) error {
	return c.write(ctx, object{"method": method, "params": params})
}

func (c *connection) call(ctx context.Context, method string, params object, result any) error {
	c.lastID++
	if err := c.write(ctx, object{"id": c.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case m, ok := <-c.incoming:
			switch {
			case !ok:
				return errStopped
			case m.Method != "": // the server asks us something, and we offer nothing
				if err := c.write(ctx, object{"id": m.ID, "result": nil}); err != nil {
					return err
				}
			case string(m.ID) != strconv.Itoa(c.lastID): // a late answer
			case m.Error != nil || m.Result == nil: // gopls's way to say that it knows nothing of this place
				return nil
			default:
				return json.Unmarshal(m.Result, result)
			}
		}
	}
}

func (c *connection) close() {
	_ = c.input.Close()
	_ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGKILL)
	_ = c.cmd.Wait()
	for range c.incoming { //nolint:revive // lets the reader finish
	}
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
