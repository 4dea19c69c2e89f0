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

// The parts of ZMTP 3.0 that a link must know to find where frames end.
const (
	greetingSize = 64
	flagMore     = 1
	flagLong     = 2
	flagCommand  = 4
)

// A link stands between the network and zmq4, which allocates whatever size a frame declares.
// It hands a frame on only when all of it has arrived, and refuses a message beyond the limits.
type link struct {
	net.Conn
	in  *bufio.Reader
	out *bufio.Writer

	greeted, open bool
	arrived       bytes.Buffer
	frames, bytes int // of the message so far
}

func (l *link) Write(p []byte) (int, error) {
	if !l.open {
		return l.Conn.Write(p)
	}
	return l.out.Write(p)
}

func (l *link) Read(p []byte) (int, error) {
	for l.arrived.Len() == 0 {
		l.arrived = bytes.Buffer{} // lets go of a large frame
		if err := l.readFrame(); err != nil {
			return 0, err
		}
	}
	return l.arrived.Read(p)
}

func (l *link) readFrame() error {
	if !l.greeted {
		l.greeted = true
		_, err := io.CopyN(&l.arrived, l.in, greetingSize)
		return err
	}
	head, err := l.in.Peek(2)
	if err != nil {
		return err
	}
	flags, size := head[0], uint64(head[1])
	if flags&flagLong != 0 {
		if head, err = l.in.Peek(9); err != nil {
			return err
		}
		size = binary.BigEndian.Uint64(head[1:])
	}
	if size > uint64(maxMessage-l.bytes) || l.frames == maxFrames {
		return errors.New("the message is too large")
	}
	l.frames, l.bytes = l.frames+1, l.bytes+int(size)
	if flags&flagMore == 0 {
		l.frames, l.bytes = 0, 0
	}
	var to io.Writer = &l.arrived
	if l.open && flags&flagCommand != 0 {
		to = io.Discard // ZMTP 3.0 has no command after the handshake, and zmq4's answer would cut into a write
	}
	_, err = io.CopyN(to, l.in, int64(len(head))+int64(size))
	return err
}
