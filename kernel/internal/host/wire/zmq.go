package wire

// This is the only file that uses zmq4. It takes the handshake and the framing from it, but not its
// sockets: they shake hands one client at a time, write to all clients in turn from a queue with no
// bound, and drop that queue when closed. Here each client has its own goroutines and its own queue.

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const (
	handshakeTime = 10 * time.Second
	lingerTime    = time.Second
	acceptRetry   = 50 * time.Millisecond
)

// maxBacklog is how many bytes may wait for one client.
var maxBacklog = 64 << 20

// A socket is a ZeroMQ ROUTER or PUB socket.
type socket struct {
	listener net.Listener
	kind     zmq4.SocketType
	deliver  func(frames [][]byte) // the first frame names the sender

	mu      sync.Mutex
	peers   map[string]*peer // by identity
	closed  bool
	writers sync.WaitGroup
}

func newSocket(listener net.Listener, publisher bool, deliver func([][]byte)) *socket {
	s := &socket{listener: listener, kind: zmq4.Router, deliver: deliver, peers: map[string]*peer{}}
	if publisher {
		s.kind = zmq4.Pub
	}
	return s
}

func (s *socket) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(acceptRetry) // out of file descriptors, most likely
		default:
			go s.serve(conn)
		}
	}
}

func (s *socket) serve(conn net.Conn) {
	p, err := greet(conn, s.kind)
	if err != nil {
		_ = conn.Close()
		return
	}
	identity := p.zmtp.Peer.Meta["Identity"]
	if identity == "" || s.kind == zmq4.Pub {
		identity = rand.Text()
	}
	if !s.add(identity, p) {
		p.disconnect()
		return
	}
	defer s.remove(identity, p)
	for {
		msg, err := p.zmtp.RecvMsg()
		if err != nil {
			return
		}
		s.deliver(append([][]byte{[]byte(identity)}, msg.Frames...))
	}
}

// add lets a client that reconnects take over its identity, and so get the replies still due to it.
func (s *socket) add(identity string, p *peer) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false
	}
	s.peers[identity] = p
	s.writers.Go(p.write)
	return true
}

func (s *socket) remove(identity string, p *peer) {
	p.disconnect()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.peers[identity] == p {
		delete(s.peers, identity)
	}
}

// route sends to the client that the first frame names, and reports whether it is connected.
func (s *socket) route(frames [][]byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.peers[string(frames[0])]
	if p != nil {
		p.enqueue(frames[1:])
	}
	return p != nil
}

func (s *socket) broadcast(frames [][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.peers {
		p.enqueue(frames)
	}
}

func (s *socket) close() {
	_ = s.listener.Close()
	s.mu.Lock()
	s.closed = true
	for _, p := range s.peers {
		_ = p.conn.SetWriteDeadline(time.Now().Add(lingerTime))
		p.finish()
	}
	s.mu.Unlock()
	finished := make(chan struct{})
	go func() { s.writers.Wait(); close(finished) }()
	select {
	case <-finished:
	case <-time.After(lingerTime):
	}
}

// A peer is one connected client, with the messages that wait for it.
type peer struct {
	conn *guardedConn
	zmtp *zmq4.Conn

	mu       sync.Mutex
	changed  *sync.Cond
	queue    [][][]byte
	backlog  int
	finished bool
}

func greet(conn net.Conn, kind zmq4.SocketType) (p *peer, err error) {
	defer func() {
		if cause := recover(); cause != nil { // zmq4 panics on truncated metadata and on unknown socket types
			err = fmt.Errorf("malformed handshake: %v", cause)
		}
	}()
	if err := conn.SetDeadline(time.Now().Add(handshakeTime)); err != nil {
		return nil, err
	}
	p = &peer{conn: &guardedConn{Conn: conn, in: bufio.NewReader(conn), out: bufio.NewWriter(conn)}}
	p.changed = sync.NewCond(&p.mu)
	if p.zmtp, err = zmq4.Open(p.conn, null.Security(), kind, nil, true, nil); err != nil {
		return nil, err
	}
	p.conn.open = true
	return p, conn.SetDeadline(time.Time{})
}

// enqueue disconnects a client that has fallen too far behind. ZeroMQ reconnects it once it reads again.
func (p *peer) enqueue(frames [][]byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.finished:
	case p.backlog > maxBacklog:
		p.queue, p.finished = nil, true
		_ = p.conn.Close()
	default:
		p.queue = append(p.queue, frames)
		p.backlog += sizeOf(frames)
	}
	p.changed.Signal()
}

// next waits for a message to write. It returns false once the peer is finished and its queue is empty.
func (p *peer) next() ([][]byte, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) == 0 {
		if p.finished {
			return nil, false
		}
		p.changed.Wait()
	}
	frames := p.queue[0]
	p.queue[0] = nil
	p.queue = p.queue[1:]
	p.backlog -= sizeOf(frames)
	return frames, true
}

func (p *peer) write() {
	defer p.disconnect()
	for {
		frames, ok := p.next()
		if !ok || p.zmtp.SendMsg(zmq4.NewMsgFrom(frames...)) != nil || p.conn.out.Flush() != nil {
			return
		}
	}
}

func (p *peer) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.finished = true
	p.changed.Signal()
}

func (p *peer) disconnect() {
	p.finish()
	_ = p.conn.Close()
}

// sizeOf counts an overhead for each frame, so that empty ones are not free.
func sizeOf(frames [][]byte) int {
	const overhead = 32
	size := 0
	for _, frame := range frames {
		size += overhead + len(frame)
	}
	return size
}
