package pipe

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// message is what a kernel decodes. Only the names of its fields are shared with Display.
type message struct {
	DisplayID      string
	Metadata, Data map[string]any
}

func acks(t *testing.T, values ...CommValue) io.Reader {
	t.Helper()
	var stream bytes.Buffer
	encoder := gob.NewEncoder(&stream)
	for _, v := range values {
		if err := encoder.Encode(v); err != nil {
			t.Fatal(err)
		}
	}
	return &stream
}

func TestMessagesAreOneGobStreamUnderGoNBsNames(t *testing.T) {
	RegisterTypes()
	var sent bytes.Buffer
	c := NewClient(&sent, acks(t, CommValue{Address: "#gonbui/sync_ack", Value: 1}))
	data := Bundle{"text/plain": "é", "image/png": []byte{0x89, 0}}
	if err := errors.Join(c.Show(Display{Data: data, DisplayID: "id"}), c.RequestInput("Name? ")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"CommValue", "InputRequest"} {
		if !strings.Contains(sent.String(), "github.com/janpfeifer/gonb/gonbui/protocol."+name) {
			t.Errorf("%s is not sent under GoNB's name", name)
		}
	}
	decoder := gob.NewDecoder(&sent)
	for _, want := range []message{
		{Data: data, DisplayID: "id"},
		{Data: map[string]any{"gonb/comm_value": CommValue{Address: "#gonbui/sync", Value: 1}}},
		{Data: map[string]any{"gonb/jupyter_input": InputRequest{Prompt: "Name? "}}},
	} {
		var got message
		if err := decoder.Decode(&got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
	if sent.Len() > 0 {
		t.Errorf("%d more bytes were sent", sent.Len())
	}
}

func TestValuesWaitForTheirOwnReceiver(t *testing.T) {
	RegisterTypes()
	c := NewClient(io.Discard, acks(t,
		CommValue{Address: "a", Value: "first"}, CommValue{Address: "a", Value: "second"}, CommValue{Address: AddressSyncAck, Value: 1}))
	if err := c.Sync(); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"first", "second"} {
		if got, err := c.Receive("a"); got != want || err != nil {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
	}
}

func TestAKernelThatHasGoneIsAnError(t *testing.T) {
	RegisterTypes()
	for name, back := range map[string]io.Reader{
		"closed":         strings.NewReader(""),
		"garbage":        strings.NewReader("\x03abcdef"),
		"another's sync": acks(t, CommValue{Address: AddressSyncAck, Value: 7}),
	} {
		if err := NewClient(io.Discard, back).Sync(); err == nil || !strings.Contains(err.Error(), "display pipe") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestGoroutinesShareTheStream(t *testing.T) {
	RegisterTypes()
	const senders = 20
	fromCell, out := io.Pipe()
	back, toCell := io.Pipe()
	c := NewClient(out, back)
	var cell sync.WaitGroup
	for range senders {
		cell.Go(func() {
			if err := c.Show(Display{Data: Bundle{"text/plain": "x"}}); err != nil {
				t.Error(err)
			}
		})
	}
	decoder, encoder := gob.NewDecoder(fromCell), gob.NewEncoder(toCell)
	var syncs []any
	for range 2 * senders {
		var m message
		if err := decoder.Decode(&m); err != nil {
			t.Fatal(err)
		}
		if v, ok := m.Data[KeyValue].(CommValue); ok {
			syncs = append([]any{v.Value}, syncs...) // to be answered in reverse
		}
	}
	if len(syncs) != senders {
		t.Fatalf("%d syncs for %d displays", len(syncs), senders)
	}
	for _, id := range syncs {
		if err := encoder.Encode(CommValue{Address: AddressSyncAck, Value: id}); err != nil {
			t.Fatal(err)
		}
	}
	cell.Wait()
}
