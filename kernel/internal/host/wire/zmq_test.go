package wire_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/wire"
	"puzzlebook/kernel/internal/host/wire/wiretest"
)

// connect opens a bare TCP connection to one of a test's own ports, and sends data.
func connect(t *testing.T, port int, data ...[]byte) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", net.JoinHostPort(loopback.IP, strconv.Itoa(port)))
	testenv.OK(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	testenv.OK(t, conn.SetDeadline(time.Now().Add(wiretest.Patience)))
	_, err = conn.Write(slices.Concat(data...))
	testenv.OK(t, err)
	return conn
}

// readUntilHungUp returns how many bytes came before the kernel closed the connection.
func readUntilHungUp(t *testing.T, conn net.Conn) int64 {
	t.Helper()
	n, err := io.Copy(io.Discard, conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the kernel kept the connection open")
	}
	return n
}

func longFrameHead(size uint64) []byte { return binary.BigEndian.AppendUint64([]byte{2}, size) }

func TestCloseDeliversQueuedOutput(t *testing.T) {
	conn := listen(t, loopback)
	client := subscribed(t, conn)
	const count = 200
	for i := range count {
		publish(t, conn, "stream", i)
	}
	conn.Close()
	for i := range count {
		if got := client.Next("stream").Content["value"]; got != float64(i) {
			t.Fatalf("message %d holds %v", i, got)
		}
	}
}

func TestASubscriberThatStopsReadingStallsNobodyAndIsCutOff(t *testing.T) {
	const backlog, size, count = 1 << 20, 256 << 10, 80
	wire.SetMaxBacklog(t, backlog)
	conn := listen(t, loopback)
	stalled := connect(t, conn.Config().IOPub, wire.Handshake("SUB"))
	testenv.OK(t, stalled.(*net.TCPConn).SetReadBuffer(64<<10))
	reader := subscribed(t, conn)
	for range count {
		publish(t, conn, "stream", strings.Repeat("x", size))
		reader.Next("stream")
	}
	if got := readUntilHungUp(t, stalled); got > size*count/2 {
		t.Errorf("%d bytes were kept for the stalled subscriber", got)
	}
}

func TestSilentConnectionsBlockNobody(t *testing.T) {
	conn := listen(t, loopback)
	config := conn.Config()
	for _, port := range []int{config.Shell, config.Control, config.Stdin, config.IOPub} {
		connect(t, port)
		connect(t, port, wire.Handshake("DEALER")[:70])
	}
	roundTrip(t, conn)
	subscribed(t, conn)
}

func TestMalformedTrafficEndsOnlyItsConnection(t *testing.T) {
	conn := listen(t, loopback)
	handshake := wire.Handshake("DEALER")
	for name, data := range map[string][]byte{
		"not ZeroMQ":             bytes.Repeat([]byte("GET / HTTP/1.1\r\n"), 8),
		"an unknown socket type": wire.Handshake("TEAPOT"),
		"the wrong socket type":  wire.Handshake("PUB"),
		"truncated metadata":     slices.Concat(handshake[:64], []byte("\x04\x08\x05READY\x0bS")),
		"a huge handshake":       slices.Concat(handshake[:64], longFrameHead(1<<40)),
		"a frame of a terabyte":  slices.Concat(handshake, longFrameHead(1<<40)),
		"a negative frame size":  slices.Concat(handshake, longFrameHead(1<<63)),
		"frames without end":     slices.Concat(handshake, bytes.Repeat([]byte{1, 0}, 2000)),
	} {
		t.Run(name, func(t *testing.T) {
			readUntilHungUp(t, connect(t, conn.Config().Shell, data))
			roundTrip(t, conn)
		})
	}
}

func TestADeclaredSizeIsNotAllocated(t *testing.T) {
	const declared = 60 << 20
	conn := listen(t, loopback)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	liar := connect(t, conn.Config().Shell, wire.Handshake("DEALER"), longFrameHead(declared), []byte("a few bytes"))
	testenv.OK(t, liar.(*net.TCPConn).CloseWrite())
	readUntilHungUp(t, liar)
	runtime.ReadMemStats(&after)
	if got := after.TotalAlloc - before.TotalAlloc; got > declared/10 {
		t.Errorf("%d bytes were allocated", got)
	}
}

func TestALargeMessageArrivesWhole(t *testing.T) {
	conn := listen(t, loopback)
	code := strings.Repeat("é", 1<<20)
	wiretest.Dial(t, conn.Config()).Send("shell", "execute_request", wiretest.Object{"code": code})
	if got := receive(t, conn).Content; string(got) != `{"code":"`+code+`"}` {
		t.Errorf("%d bytes arrived, of %d", len(got), len(code))
	}
}
