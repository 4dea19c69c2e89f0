package server

import (
	"crypto/sha256"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"

	"puzzlebook/internal/inline"
	"puzzlebook/internal/protocol/pipe"
)

const (
	batchTime    = 30 * time.Millisecond
	batchSize    = 32 << 10
	batchUpdates = 32

	rememberedDisplayIDs = 10_000
)

// displayIDs are those of the outputs that were shown or updated last. They are hashed, as a cell may choose an ID of any length.
type displayIDs struct {
	*lru.Cache[[sha256.Size]byte, struct{}]
}

func newDisplayIDs() displayIDs {
	cache, _ := lru.New[[sha256.Size]byte, struct{}](rememberedDisplayIDs) // fails only for a size below 1
	return displayIDs{cache}
}

func (ids displayIDs) add(id string) { ids.Add(sha256.Sum256([]byte(id)), struct{}{}) }

// touch reports whether an ID is known, and if so makes it the newest.
func (ids displayIDs) touch(id string) bool {
	_, known := ids.Get(sha256.Sum256([]byte(id)))
	return known
}

// An output sends what one cell puts out: in order, in batches, at a pace that Jupyter's server
// lets through, and only as much as a browser can hold.
type output struct {
	publish    func(msgType string, content, metadata object) (size int)
	displayIDs displayIDs
	count      int

	mu     sync.Mutex
	muted  bool
	pace   pacer
	used   usage
	flood  flood
	tail   *tail // takes all new output once the limits are reached
	result string

	timer   *time.Timer
	text    strings.Builder
	stream  string // of that text
	updates []*display
}

func newOutput(publish func(string, object, object) int, ids displayIDs, count int) *output {
	return &output{publish: publish, displayIDs: ids, count: count, used: usage{lineLimit: maxLines}}
}

func (o *output) Stream(name, text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for text != "" && !o.muted {
		piece := text[:runeStart(text, batchSize)]
		if o.tail == nil {
			if fits := o.used.takeText(piece, name); fits < len(piece) {
				o.takeText(name, piece[:fits])
				o.startTail()
				piece = piece[fits:]
				text = text[fits:]
			}
		}
		if o.tail == nil {
			o.takeText(name, piece)
		} else {
			o.tail.add(item{stream: name, text: piece})
		}
		text = text[len(piece):]
	}
}

func (o *output) Display(from pipe.Display) {
	d := newDisplay(from)
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.muted:
	case d.id != "" && o.displayIDs.touch(d.id):
		o.batchUpdate(d)
	case o.tail == nil && o.used.takeDisplay(d.size):
		o.show(d)
	default:
		o.startTail()
		o.tail.add(item{display: d})
	}
}

func (o *output) Result(from pipe.Display) {
	d := newDisplay(from)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.muted {
		return
	}
	o.sendAll()
	o.result, _ = d.data[plainText].(string)
	o.send("execute_result", object{"execution_count": o.count, "data": d.data, "metadata": d.metadata}, nil)
	o.noteStill(d)
}

// sendNow sends a widget's message, after all that came before it.
func (o *output) sendNow(msgType string, content, metadata object) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.muted {
		o.sendAll()
		o.send(msgType, content, metadata)
	}
}

// catchUp sends all that is held back, for a person who is about to be asked something.
func (o *output) catchUp() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sendAll()
}

// renewLimits starts the count again: output that a person asks for line by line is no flood.
func (o *output) renewLimits() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sendAll()
	o.used, o.tail = usage{lineLimit: o.used.lineLimit}, nil
}

// close sends all that is held back, and returns the text of the cell's result. Later output is dropped.
func (o *output) close() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sendAll()
	o.muted = true
	return o.result
}

// The methods below need o.mu to be held.

func (o *output) batch(stream, text string) {
	if stream != o.stream {
		o.flush()
		o.stream = stream
	}
	o.text.WriteString(text)
	if o.text.Len() >= batchSize {
		o.flush()
	} else {
		o.flushSoon()
	}
}

// batchUpdate keeps only the latest update of each display in a batch.
func (o *output) batchUpdate(d *display) {
	o.updates = append(slices.DeleteFunc(o.updates, func(held *display) bool { return held.id == d.id }), d)
	if len(o.updates) == batchUpdates {
		o.flush()
	} else {
		o.flushSoon()
	}
}

func (o *output) show(d *display) {
	o.release()
	o.flush()
	if d.id != "" {
		o.displayIDs.add(d.id)
	}
	o.send("display_data", d.content(), nil)
	o.noteStill(d)
}

// noteStill follows a picture that a script replaces, as a chart's does.
func (o *output) noteStill(d *display) {
	if d.id == "" && d.data["text/javascript"] != nil && d.data["image/png"] != nil {
		note := pipe.Bundle{"text/html": inline.StillNote("Pointing at a chart for its values"), plainText: ""}
		o.send("display_data", newDisplay(pipe.Display{Data: note}).content(), nil)
	}
}

func (o *output) startTail() {
	if o.tail == nil {
		o.divert()
		o.batch("stderr", o.used.notice())
	}
}

func (o *output) sendAll() {
	o.release()
	if o.tail != nil {
		for _, it := range o.tail.take() {
			if it.display != nil {
				o.show(it.display)
			} else {
				o.batch(it.stream, it.text)
			}
		}
	}
	o.flush()
}

func (o *output) flushSoon() {
	if o.timer == nil {
		o.timer = time.AfterFunc(batchTime, func() {
			o.mu.Lock()
			defer o.mu.Unlock()
			o.flush()
		})
	}
}

func (o *output) flush() {
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	if o.text.Len() > 0 {
		o.send("stream", object{"name": o.stream, "text": o.text.String()}, nil)
		o.text.Reset()
	}
	for _, d := range o.updates {
		o.send("update_display_data", d.content(), nil)
	}
	o.updates = nil
}

func (o *output) send(msgType string, content, metadata object) {
	o.pace.wait()
	o.pace.charge(o.publish(msgType, content, metadata), msgType == "stream")
}

// runeStart returns the last offset up to n at which text can be cut between characters.
func runeStart(text string, n int) int {
	if n >= len(text) {
		return len(text)
	}
	for back := 0; back < utf8.UTFMax && back <= n; back++ {
		if utf8.RuneStart(text[n-back]) {
			return n - back
		}
	}
	return n
}
