package wire

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A Port is a [Conn] for a client in the same page, with which it exchanges each message as one JSON object.
type Port struct {
	send    func(message string)
	codec   *codec
	inboxes [iopub]chan *Message
}

// NewPort returns a Port that sends with a function that does not block.
func NewPort(send func(message string)) *Port {
	p := &Port{send: send, codec: newCodec("")}
	for i := range p.inboxes {
		p.inboxes[i] = make(chan *Message)
	}
	return p
}

// Receive takes a client's message, and waits until the kernel has it.
func (p *Port) Receive(message string) error {
	var parts struct {
		Channel                   string
		Header, Metadata, Content json.RawMessage
		Parent                    json.RawMessage `json:"parent_header"`
	}
	if err := json.Unmarshal([]byte(message), &parts); err != nil {
		return err
	}
	m, err := p.codec.decode([][]byte{[]byte(delimiter), nil, parts.Header, parts.Parent, parts.Metadata, parts.Content})
	if err != nil {
		return err
	}
	m.channel = Channel(slices.Index([]string{Shell.String(), Control.String(), Stdin.String()}, parts.Channel))
	if m.channel < 0 {
		return fmt.Errorf("a client cannot send on the channel %q", parts.Channel)
	}
	p.inboxes[m.channel] <- m
	return nil
}

// Messages is [Conn.Messages].
func (p *Port) Messages(channel Channel) <-chan *Message { return p.inboxes[channel] }

// Reply is [Conn.Reply].
func (p *Port) Reply(request *Message, msgType string, content any) error {
	_, _, err := p.post(request.channel, request, msgType, content, nil)
	return err
}

// Ask is [Conn.Ask].
func (p *Port) Ask(request *Message, msgType string, content any) (string, error) {
	id, _, err := p.post(Stdin, request, msgType, content, nil)
	return id, err
}

// Publish is [Conn.Publish].
func (p *Port) Publish(parent *Message, msgType string, content any, metadata map[string]any) (int, error) {
	_, size, err := p.post(iopub, parent, msgType, content, metadata)
	return size, err
}

func (p *Port) post(channel Channel, parent *Message, msgType string, content any, metadata map[string]any) (string, int, error) {
	id, frames, err := p.codec.encode(parent, msgType, content, metadata)
	if err != nil {
		return "", 0, err
	}
	parts := frames[2:]
	p.send(fmt.Sprintf(`{"channel":%q,"header":%s,"parent_header":%s,"metadata":%s,"content":%s}`,
		channel, parts[0], parts[1], parts[2], parts[3]))
	return id, sizeOf(frames), nil
}
