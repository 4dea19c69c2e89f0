// Package wiretest is a Jupyter client for tests. It shares no code with the kernel's end.
package wiretest

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"puzzlebook/kernel/internal/host/wire"
)

// Patience is how long a test waits for what must happen. It allows for a first build on a busy machine.
const Patience = 5 * time.Minute

// An Object is a JSON object.
type Object = map[string]any

// A Message is one that the kernel sent.
type Message struct {
	Channel            string
	ID, Type, ParentID string
	Content, Metadata  Object
	Size               int
}

// A Client is connected to a kernel's shell, control, stdin and iopub channels.
type Client struct {
	t       testing.TB
	key     string
	sockets map[string]zmq4.Socket
	arrived chan Message
	unread  []Message

	// Close disconnects. The end of the test does so too.
	Close func()
}

// Dial connects to a kernel, waiting for it to listen.
func Dial(t testing.TB, config wire.Config) *Client {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	c := &Client{t: t, key: config.Key, sockets: map[string]zmq4.Socket{}, arrived: make(chan Message, 1<<14)}
	var readers sync.WaitGroup
	c.Close = sync.OnceFunc(func() {
		cancel()
		for _, socket := range c.sockets {
			_ = socket.Close() // the kernel may have closed it first
		}
		readers.Wait()
	})
	t.Cleanup(c.Close)

	const retry = 20 * time.Millisecond
	options := []zmq4.Option{
		zmq4.WithID(zmq4.SocketIdentity(rand.Text())), zmq4.WithDialerRetry(retry), zmq4.WithDialerMaxRetries(int(Patience / retry)),
	}
	ports := map[string]int{"shell": config.Shell, "control": config.Control, "stdin": config.Stdin, "iopub": config.IOPub}
	for channel, port := range ports {
		open := zmq4.NewDealer
		if channel == "iopub" {
			open = zmq4.NewSub
		}
		socket := open(ctx, options...)
		c.sockets[channel] = socket
		err := socket.Dial(Endpoint(config, port))
		if err == nil && channel == "iopub" {
			err = socket.SetOption(zmq4.OptionSubscribe, "")
		}
		if err != nil {
			t.Fatalf("connect to %s: %v", channel, err)
		}
		readers.Go(func() { c.read(ctx, channel, socket) })
	}
	return c
}

// Endpoint is ZeroMQ's name for one of a kernel's ports.
func Endpoint(config wire.Config, port int) string {
	if config.Transport == "ipc" {
		return fmt.Sprintf("ipc://%s-%d", config.IP, port)
	}
	return fmt.Sprintf("tcp://%s:%d", config.IP, port)
}

func (c *Client) read(ctx context.Context, channel string, socket zmq4.Socket) {
	for {
		received, err := socket.Recv()
		if err != nil {
			return
		}
		m, err := c.decode(received.Frames)
		if err != nil {
			c.t.Errorf("bad message on %s: %v", channel, err)
			return
		}
		m.Channel = channel
		select {
		case c.arrived <- m:
		case <-ctx.Done():
			return
		}
	}
}

func (c *Client) decode(frames [][]byte) (m Message, err error) {
	if len(frames) < 6 {
		return m, fmt.Errorf("only %d frames", len(frames))
	}
	frames = frames[len(frames)-6:]
	if signed := Sign(c.key, frames[2:]...); !slices.EqualFunc(frames, signed, slices.Equal) {
		return m, fmt.Errorf("it starts %q, want %q", frames[:2], signed[:2])
	}
	var header, parent struct {
		ID   string `json:"msg_id"`
		Type string `json:"msg_type"`
	}
	for i, into := range []any{&header, &parent, &m.Metadata, &m.Content} {
		err = cmp.Or(err, json.Unmarshal(frames[2+i], into))
		m.Size += len(frames[2+i])
	}
	m.ID, m.Type, m.ParentID = header.ID, header.Type, parent.ID
	return m, err
}

// Sign returns the frames of a message that has these parts.
func Sign(key string, parts ...[]byte) [][]byte {
	var signature []byte
	if key != "" {
		mac := hmac.New(sha256.New, []byte(key))
		mac.Write(slices.Concat(parts...))
		signature = hex.AppendEncode(nil, mac.Sum(nil))
	}
	return append([][]byte{[]byte("<IDS|MSG>"), signature}, parts...)
}

// Parts returns a new message's ID and its four parts. parentID may be empty.
func Parts(msgType, parentID string, content Object) (string, [][]byte) {
	id, parent := rand.Text(), Object{}
	if parentID != "" {
		parent["msg_id"] = parentID
	}
	if content == nil {
		content = Object{}
	}
	var parts [][]byte
	for _, value := range []Object{{"msg_id": id, "msg_type": msgType, "version": "5.4"}, parent, {}, content} {
		part, _ := json.Marshal(value) // if this fails, the kernel drops the message
		parts = append(parts, part)
	}
	return id, parts
}

// Send sends a message, and returns its ID.
func (c *Client) Send(channel, msgType string, content Object) string {
	c.t.Helper()
	id, parts := Parts(msgType, "", content)
	c.SendFrames(channel, Sign(c.key, parts...))
	return id
}

// Answer replies to the input_request with the given ID.
func (c *Client) Answer(promptID, line string) {
	c.t.Helper()
	_, parts := Parts("input_reply", promptID, Object{"value": line})
	c.SendFrames("stdin", Sign(c.key, parts...))
}

// SendFrames sends frames as they are.
func (c *Client) SendFrames(channel string, frames [][]byte) {
	c.t.Helper()
	if err := c.sockets[channel].SendMulti(zmq4.NewMsgFrom(frames...)); err != nil {
		c.t.Fatalf("send on %s: %v", channel, err)
	}
}

// Await takes the first message that is wanted, and leaves the others for later.
func (c *Client) Await(what string, wanted func(Message) bool) Message {
	c.t.Helper()
	m, ok := c.Poll(Patience, wanted)
	if !ok {
		c.t.Fatalf("no %s; the last messages were %.2000s", what, fmt.Sprint(c.unread[max(len(c.unread)-5, 0):]))
	}
	return m
}

// Poll is Await for a message that may not come.
func (c *Client) Poll(wait time.Duration, wanted func(Message) bool) (Message, bool) {
	if i := slices.IndexFunc(c.unread, wanted); i >= 0 {
		m := c.unread[i]
		c.unread = slices.Delete(c.unread, i, i+1)
		return m, true
	}
	for timeout := time.After(wait); ; {
		select {
		case m := <-c.arrived:
			if wanted(m) {
				return m, true
			}
			c.unread = append(c.unread, m)
		case <-timeout:
			return Message{}, false
		}
	}
}

// Next takes the first message of a type.
func (c *Client) Next(msgType string) Message {
	c.t.Helper()
	return c.Await(msgType, func(m Message) bool { return m.Type == msgType })
}
