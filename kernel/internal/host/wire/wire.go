// Package wire carries signed Jupyter messages over ZeroMQ. It knows nothing of what they mean.
package wire

import (
	"errors"
	"fmt"
	"log"
	"net"
	"slices"
	"sync"
)

// A Channel is one of a kernel's five sockets.
type Channel int

// Clients send messages on Shell, Control and Stdin.
const (
	Shell Channel = iota
	Control
	Stdin
	iopub
	heartbeat
	channelCount
)

func (c Channel) String() string {
	return [...]string{"shell", "control", "stdin", "iopub", "heartbeat"}[c]
}

// ErrNoClient means that the client to which a message is addressed is not connected.
var ErrNoClient = errors.New("the client is not connected")

// A Conn is the kernel's end of its five channels. It is safe for concurrent use, and sending never blocks.
type Conn struct {
	config  Config
	codec   *codec
	log     *log.Logger
	sockets [channelCount]*socket
	inboxes [iopub]chan *Message
	closed  chan struct{}
	closing sync.Once
}

// Listen opens the channels. A TCP port of 0 takes any that is free.
// Messages that are badly signed, replayed or malformed are reported to logger and dropped.
func Listen(config Config, logger *log.Logger) (*Conn, error) {
	c := &Conn{config: config, codec: newCodec(config.Key), log: logger, closed: make(chan struct{})}
	for i := range c.inboxes {
		c.inboxes[i] = make(chan *Message)
	}
	for i, port := range c.config.ports() {
		channel := Channel(i)
		listener, err := config.listen(*port)
		if err != nil {
			c.Close()
			return nil, fmt.Errorf("open the %s channel: %w", channel, err)
		}
		if address, ok := listener.Addr().(*net.TCPAddr); ok {
			*port = address.Port
		}
		c.sockets[i] = newSocket(listener, channel == iopub, func(frames [][]byte) { c.receive(channel, frames) })
	}
	for _, s := range c.sockets {
		go s.accept()
	}
	return c, nil
}

// Config returns what a client needs to connect.
func (c *Conn) Config() Config { return c.config }

// Messages gives what clients send on a channel.
func (c *Conn) Messages(channel Channel) <-chan *Message { return c.inboxes[channel] }

func (c *Conn) receive(channel Channel, frames [][]byte) {
	switch channel {
	case iopub: // a subscription: all get everything, and ZeroMQ filters at their end
	case heartbeat:
		c.sockets[heartbeat].route(frames)
	default:
		m, err := c.codec.decode(frames)
		if err != nil {
			c.log.Printf("dropped a message on %s: %v", channel, err)
			return
		}
		m.channel = channel
		select {
		case c.inboxes[channel] <- m:
		case <-c.closed:
		}
	}
}

// Reply answers a request, on the channel by which it came.
func (c *Conn) Reply(request *Message, msgType string, content any) error {
	_, err := c.send(request.channel, request, msgType, content)
	return err
}

// Ask sends a message on Stdin to the client that made a request, and returns the message's ID.
func (c *Conn) Ask(request *Message, msgType string, content any) (string, error) {
	return c.send(Stdin, request, msgType, content)
}

func (c *Conn) send(channel Channel, request *Message, msgType string, content any) (string, error) {
	id, frames, err := c.codec.encode(request, msgType, content, nil)
	if err != nil {
		return "", err
	}
	if !c.sockets[channel].route(slices.Concat(request.route, frames)) {
		return "", ErrNoClient
	}
	return id, nil
}

// Publish sends a message to all clients on IOPub, and returns its size in bytes. parent and metadata may be nil.
func (c *Conn) Publish(parent *Message, msgType string, content any, metadata map[string]any) (int, error) {
	_, frames, err := c.codec.encode(parent, msgType, content, metadata)
	if err != nil {
		return 0, err
	}
	c.sockets[iopub].broadcast(append([][]byte{[]byte(msgType)}, frames...))
	return sizeOf(frames), nil
}

// Close gives clients a moment to take what was sent to them, and closes the channels.
func (c *Conn) Close() {
	c.closing.Do(func() {
		close(c.closed)
		var sockets sync.WaitGroup
		for _, s := range c.sockets {
			if s != nil {
				sockets.Go(s.close)
			}
		}
		sockets.Wait()
	})
}
