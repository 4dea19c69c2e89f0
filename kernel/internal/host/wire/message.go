package wire

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Version is the version of Jupyter's messaging specification that the kernel speaks.
const Version = "5.4"

const (
	delimiter = "<IDS|MSG>"
	// rememberedSignatures is how far back a replay is noticed. Jupyter's own client looks as far.
	rememberedSignatures = 1 << 16
)

// A Message is a client's message whose signature has been checked.
type Message struct {
	ID       string
	Type     string
	ParentID string
	Content  json.RawMessage // a JSON object
	Metadata json.RawMessage // another

	channel Channel
	route   [][]byte
	header  []byte
}

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A codec turns frames into messages and back. With an empty key, as the specification says, nothing is signed.
type codec struct {
	key     []byte
	session string
	seen    *lru.Cache[string, struct{}] // signatures
}

func newCodec(key string) *codec {
	seen, _ := lru.New[string, struct{}](rememberedSignatures) // fails only for a size below 1
	return &codec{key: []byte(key), session: rand.Text(), seen: seen}
}

func (c *codec) decode(frames [][]byte) (*Message, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == delimiter })
	if at < 0 || len(frames) < at+6 {
		return nil, errors.New("frames are missing")
	}
	signature, parts := frames[at+1], frames[at+2:at+6]
	if err := c.authenticate(signature, parts); err != nil {
		return nil, err
	}
	for _, part := range parts {
		if !json.Valid(part) || bytes.TrimSpace(part)[0] != '{' {
			return nil, errors.New("a part is not a JSON object")
		}
	}
	var own, parent struct {
		ID   string `json:"msg_id"`
		Type string `json:"msg_type"`
	}
	if json.Unmarshal(parts[0], &own) != nil || json.Unmarshal(parts[1], &parent) != nil || own.ID == "" || own.Type == "" {
		return nil, errors.New("its header needs a msg_id and a msg_type")
	}
	return &Message{
		ID: own.ID, Type: own.Type, ParentID: parent.ID, Metadata: parts[2], Content: parts[3], route: frames[:at], header: parts[0],
	}, nil
}

func (c *codec) authenticate(signature []byte, parts [][]byte) error {
	if len(c.key) == 0 {
		return nil
	}
	if !hmac.Equal(signature, c.sign(parts)) {
		return errors.New("its signature is wrong")
	}
	if seen, _ := c.seen.ContainsOrAdd(string(signature), struct{}{}); seen {
		return errors.New("it is a replay")
	}
	return nil
}

func (c *codec) sign(parts [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, c.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

// encode returns a new message's ID, and its frames from the delimiter on. parent may be nil.
func (c *codec) encode(parent *Message, msgType string, content any, metadata map[string]any) (string, [][]byte, error) {
	own := header{
		ID: rand.Text(), Type: msgType, Session: c.session, Username: "kernel",
		Date: time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), Version: Version,
	}
	if metadata == nil {
		metadata = map[string]any{}
	}
	parentHeader := json.RawMessage("{}")
	if parent != nil {
		parentHeader = parent.header
	}
	var parts [][]byte
	for _, value := range []any{own, parentHeader, metadata, content} {
		var part bytes.Buffer
		encoder := json.NewEncoder(&part)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(value); err != nil {
			return "", nil, fmt.Errorf("encode %s: %w", msgType, err)
		}
		parts = append(parts, bytes.TrimSpace(part.Bytes()))
	}
	return own.ID, append([][]byte{[]byte(delimiter), c.sign(parts)}, parts...), nil
}
