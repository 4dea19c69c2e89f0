package wire

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"
)

const connectionFile = `{"shell_port": 1, "control_port": 2, "stdin_port": 3, "iopub_port": 4, "hb_port": 5,
 "ip": "127.0.0.1", "key": "k", "transport": "tcp", "signature_scheme": "hmac-sha256", "kernel_name": "puzzlebook"}`

func TestConnectionFile(t *testing.T) {
	want := Config{
		Transport: "tcp", IP: "127.0.0.1", Key: "k", Scheme: "hmac-sha256",
		Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5,
	}
	for _, text := range []string{connectionFile, "\ufeff" + connectionFile + "\r\n"} {
		if got, err := parseConfig([]byte(text)); err != nil || got != want {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
	for _, bad := range []struct{ old, new, cause string }{
		{`"tcp"`, `"udp"`, `transport "udp"`},
		{`"127.0.0.1"`, `""`, "ip is empty"},
		{`hmac-sha256`, `hmac-md5`, `scheme "hmac-md5"`},
		{`"kernel_name"`, `"curve_secretkey"`, "CurveZMQ"},
		{`"hb_port": 5,`, ``, "heartbeat port is missing"},
		{`"stdin_port": 3`, `"stdin_port": 70000`, "stdin port"},
		{`"stdin_port": 3`, `"stdin_port": "3"`, "stdin_port"},
		{`"key": "k",`, ``, "key is missing"},
		{`"key": "k",`, `"key": null,`, "key is missing"},
		{`}`, ``, "end of JSON"},
	} {
		_, err := parseConfig([]byte(strings.Replace(connectionFile, bad.old, bad.new, 1)))
		if err == nil || !strings.Contains(err.Error(), bad.cause) {
			t.Errorf("with %s for %s the error is %v, want it to hold %q", bad.new, bad.old, err, bad.cause)
		}
	}
}

func FuzzConnectionFile(f *testing.F) {
	f.Add([]byte(connectionFile))
	f.Fuzz(func(t *testing.T, data []byte) {
		config, err := parseConfig(data)
		if err != nil {
			return
		}
		written, _ := json.Marshal(config)
		if again, err := parseConfig(written); err != nil || again != config {
			t.Errorf("%+v reads back as %+v, %v", config, again, err)
		}
	})
}

// With no key the fuzzer gets past the signature.
func FuzzMessage(f *testing.F) {
	f.Add([]byte(`client|<IDS|MSG>||{"msg_id":"1","msg_type":"execute_request"}|{}|{}|{"code":"1"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		frames := bytes.Split(bytes.ReplaceAll(data, []byte(delimiter), []byte{0}), []byte("|"))
		if at := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == "\x00" }); at >= 0 {
			frames[at] = []byte(delimiter)
		}
		if _, err := newCodec("key").decode(frames); err == nil {
			t.Error("an unsigned message was accepted")
		}
		c := newCodec("")
		request, err := c.decode(frames)
		if err != nil {
			return
		}
		_, frames, err = c.encode(request, "reply", request.Content, nil)
		if err != nil {
			t.Fatalf("an accepted message cannot be answered: %v", err)
		}
		if reply, err := c.decode(frames); err != nil || reply.ParentID != request.ID {
			t.Errorf("the reply to %q is %+v, %v", request.ID, reply, err)
		}
	})
}

// A recording is a client that sends fixed bytes and hangs up.
type recording struct {
	net.Conn
	sent io.Reader
}

func (r recording) Read(p []byte) (int, error) { return r.sent.Read(p) }
func (recording) Write(p []byte) (int, error)  { return len(p), nil }
func (recording) SetDeadline(time.Time) error  { return nil }
func (recording) Close() error                 { return nil }

func FuzzFrames(f *testing.F) {
	f.Add(append(Handshake("DEALER"), "\x01\x01a\x04\x05\x04PING\x02\x00\x00\x00\x00\x00\x00\x00\x02bc"...))
	f.Fuzz(func(t *testing.T, data []byte) {
		delivered := 0
		s := newSocket(nil, false, func(frames [][]byte) { delivered += len(slices.Concat(frames[1:]...)) })
		s.serve(recording{sent: bytes.NewReader(data)})
		s.writers.Wait()
		if delivered > len(data) || len(s.peers) > 0 {
			t.Errorf("%d bytes delivered %d, and left %d clients", len(data), delivered, len(s.peers))
		}
	})
}
