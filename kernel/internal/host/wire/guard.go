package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
)

// What a message from a client may hold.
const (
	maxMessage = 64 << 20
	maxFrames  = 1024
)

// The parts of ZMTP 3.0 that a guardedConn must know to find where frames end.
const (
	greetingSize = 64
	flagMore     = 1
	flagLong     = 2
	flagCommand  = 4
)

// A guardedConn stands between the network and zmq4, which allocates whatever size a frame declares.
// It hands a frame on only when all of it has arrived, and refuses a message beyond the limits.
type guardedConn struct {
	net.Conn
	in  *bufio.Reader
	out *bufio.Writer

	greeted, open bool
	arrived       bytes.Buffer
	frames, bytes int // of the message so far
}

func (g *guardedConn) Write(p []byte) (int, error) {
	if !g.open {
		return g.Conn.Write(p)
	}
	return g.out.Write(p)
}

func (g *guardedConn) Read(p []byte) (int, error) {
	for g.arrived.Len() == 0 {
		g.arrived = bytes.Buffer{} // lets go of a large frame
		if err := g.readFrame(); err != nil {
			return 0, err
		}
	}
	return g.arrived.Read(p)
}

func (g *guardedConn) readFrame() error {
	if !g.greeted {
		g.greeted = true
		_, err := io.CopyN(&g.arrived, g.in, greetingSize)
		return err
	}
	head, err := g.in.Peek(2)
	if err != nil {
		return err
	}
	flags, size := head[0], uint64(head[1])
	if flags&flagLong != 0 {
		if head, err = g.in.Peek(9); err != nil {
			return err
		}
		size = binary.BigEndian.Uint64(head[1:])
	}
	if size > uint64(maxMessage-g.bytes) || g.frames == maxFrames {
		return errors.New("the message is too large")
	}
	g.frames, g.bytes = g.frames+1, g.bytes+int(size)
	if flags&flagMore == 0 {
		g.frames, g.bytes = 0, 0
	}
	var to io.Writer = &g.arrived
	if g.open && flags&flagCommand != 0 {
		to = io.Discard // ZMTP 3.0 has no command after the handshake, and zmq4's answer would cut into a write
	}
	_, err = io.CopyN(to, g.in, int64(len(head))+int64(size))
	return err
}
