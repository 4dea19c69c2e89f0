package wire_test

import (
	"errors"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/wire"
	"puzzlebook/kernel/internal/host/wire/wiretest"
)

const key = "a key for tests"

var (
	loopback = wire.Config{Transport: "tcp", IP: "127.0.0.1", Key: key}
	quiet    = log.New(io.Discard, "", 0)
)

func listen(t *testing.T, config wire.Config) *wire.Conn {
	t.Helper()
	conn, err := wire.Listen(config, quiet)
	testenv.OK(t, err)
	t.Cleanup(conn.Close)
	return conn
}

func receive(t *testing.T, conn *wire.Conn) *wire.Message {
	t.Helper()
	select {
	case m := <-conn.Messages(wire.Shell):
		return m
	case <-time.After(wiretest.Patience):
		t.Fatal("no message arrived")
		return nil
	}
}

// roundTrip connects a new client, and checks that a request and its reply get through.
func roundTrip(t *testing.T, conn *wire.Conn) *wiretest.Client {
	t.Helper()
	client := wiretest.Dial(t, conn.Config())
	id := client.Send("shell", "echo_request", wiretest.Object{"text": "été <b>"})
	request := receive(t, conn)
	testenv.OK(t, conn.Reply(request, "echo_reply", request.Content))
	if got := client.Next("echo_reply"); got.Channel != "shell" || got.ParentID != id || got.Content["text"] != "été <b>" {
		t.Fatalf("the reply to %s is %+v", id, got)
	}
	return client
}

// subscribed returns a client that has begun to get what is published.
func subscribed(t *testing.T, conn *wire.Conn) *wiretest.Client {
	t.Helper()
	client := wiretest.Dial(t, conn.Config())
	for deadline := time.Now().Add(wiretest.Patience); time.Now().Before(deadline); {
		publish(t, conn, "nudge", nil)
		if _, ok := client.Poll(10*time.Millisecond, func(wiretest.Message) bool { return true }); ok {
			return client
		}
	}
	t.Fatal("nothing arrives on iopub")
	return nil
}

func publish(t *testing.T, conn *wire.Conn, msgType string, value any) {
	t.Helper()
	_, err := conn.Publish(nil, msgType, wiretest.Object{"value": value}, nil)
	testenv.OK(t, err)
}

func TestRoundTripWithAndWithoutAKey(t *testing.T) {
	roundTrip(t, listen(t, loopback))
	roundTrip(t, listen(t, wire.Config{Transport: "tcp", IP: "127.0.0.1"}))
}

func TestRestartOnTheUnixSocketsOfAKilledKernel(t *testing.T) {
	t.Chdir(t.TempDir()) // a socket's path must be short
	left, err := net.ListenUnix("unix", &net.UnixAddr{Name: "kernel-1"})
	testenv.OK(t, err)
	left.SetUnlinkOnClose(false)
	testenv.OK(t, left.Close())

	conn := listen(t, wire.Config{Transport: "ipc", IP: "kernel", Key: key, Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5})
	roundTrip(t, conn)
	conn.Close()
	if files, _ := filepath.Glob("kernel-*"); len(files) > 0 {
		t.Errorf("Close left %v", files)
	}
}

func TestAFileInASocketsPlaceIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.OK(t, os.WriteFile("kernel-1", []byte("mine"), 0o600))
	_, err := wire.Listen(wire.Config{Transport: "ipc", IP: "kernel", Shell: 1}, quiet)
	if data, _ := os.ReadFile("kernel-1"); err == nil || string(data) != "mine" {
		t.Errorf("Listen gave %v, and the file holds %q", err, data)
	}
}

func TestATakenPortIsNamed(t *testing.T) {
	config := loopback
	config.Stdin = listen(t, loopback).Config().Shell
	if _, err := wire.Listen(config, quiet); err == nil || !strings.Contains(err.Error(), "stdin channel") {
		t.Errorf("Listen gave %v", err)
	}
}

func TestBadMessagesAreDropped(t *testing.T) {
	conn := listen(t, loopback)
	client := wiretest.Dial(t, conn.Config())
	_, parts := wiretest.Parts("execute_request", "", nil)
	with := func(i int, text string) [][]byte {
		changed := append([][]byte{}, parts...)
		changed[i] = []byte(text)
		return changed
	}
	first := wiretest.Sign(key, with(2, `{"first":1}`)...)
	client.SendFrames("shell", first)
	receive(t, conn)

	for name, frames := range map[string][][]byte{
		"a replay":           first,
		"another key":        wiretest.Sign("other", parts...),
		"no signature":       wiretest.Sign("", parts...),
		"changed content":    append(wiretest.Sign(key, parts...)[:5], []byte(`{"code":"1"}`)),
		"no delimiter":       wiretest.Sign(key, parts...)[1:],
		"a part missing":     wiretest.Sign(key, parts[:3]...),
		"one empty frame":    {{}},
		"an empty part":      wiretest.Sign(key, with(3, "")...),
		"broken JSON":        wiretest.Sign(key, with(3, `{"code":`)...),
		"a list for content": wiretest.Sign(key, with(3, `[]`)...),
		"no type":            wiretest.Sign(key, with(0, `{"msg_id":"1"}`)...),
		"a number for an ID": wiretest.Sign(key, with(0, `{"msg_id":1,"msg_type":"execute_request"}`)...),
	} {
		client.SendFrames("shell", frames)
		id := client.Send("shell", "kernel_info_request", nil)
		if got := receive(t, conn); got.ID != id {
			t.Fatalf("%s was let through", name)
		}
	}
}

func TestRepliesAndPromptsGoOnlyToTheClientThatAsked(t *testing.T) {
	conn := listen(t, loopback)
	asker, other := roundTrip(t, conn), roundTrip(t, conn)
	asker.Send("stdin", "input_reply", nil)
	<-conn.Messages(wire.Stdin) // so its stdin channel is connected
	asker.Send("shell", "execute_request", nil)
	request := receive(t, conn)
	id, err := conn.Ask(request, "input_request", wiretest.Object{})
	testenv.OK(t, err)
	testenv.OK(t, conn.Reply(request, "execute_reply", wiretest.Object{}))

	if got := asker.Next("input_request"); got.ID != id || got.Channel != "stdin" {
		t.Errorf("the prompt %s arrived as %+v", id, got)
	}
	asker.Next("execute_reply")
	if m, ok := other.Poll(50*time.Millisecond, func(wiretest.Message) bool { return true }); ok {
		t.Errorf("the other client got %+v", m)
	}

	asker.Close()
	for deadline := time.Now().Add(wiretest.Patience); err == nil && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		err = conn.Reply(request, "execute_reply", wiretest.Object{})
	}
	if !errors.Is(err, wire.ErrNoClient) {
		t.Errorf("a reply to a client that has left gave %v", err)
	}
}

func TestHeartbeatEchoes(t *testing.T) {
	config := listen(t, loopback).Config()
	socket := zmq4.NewReq(t.Context())
	testenv.OK(t, socket.Dial(wiretest.Endpoint(config, config.Heartbeat)))
	testenv.OK(t, socket.Send(zmq4.NewMsgString("ping")))
	if got, err := socket.Recv(); err != nil || string(got.Bytes()) != "ping" {
		t.Errorf("the echo is %v, %v", got, err)
	}
	testenv.OK(t, socket.Close())
}
