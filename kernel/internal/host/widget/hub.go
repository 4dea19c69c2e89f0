// Package widget carries HTML from a running cell to the browser, and clicks back.
//
// A board is an anywidget model on a jupyter.widget comm. It starts as a still
// picture, and becomes a widget only once its script has answered, so that a
// front end without the extension shows no error.
package widget

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"puzzlebook/internal/base/pipe"
)

const (
	widgetTarget  = "jupyter.widget"
	controlTarget = "jupyter.widget.control"

	// How long the script has to answer, in a front end that may have widgets and in any other.
	longPatience  = 15 * time.Second
	shortPatience = 3 * time.Second
)

// Publish sends one message on the IOPub channel, as part of the request in hand.
type Publish func(msgType string, content, metadata map[string]any)

// A Hub holds the open board of one kernel. It is safe for concurrent use.
type Hub struct {
	mu      sync.Mutex
	board   *board
	hopeful bool // a front end with widgets has spoken, and no board has gone unanswered since
}

// NewHub returns a Hub with no board.
func NewHub() *Hub { return &Hub{} }

// FromCell handles a value that the running cell sent to an address.
func (h *Hub) FromCell(v pipe.CommValue, reply func(pipe.CommValue), publish Publish) {
	var screen pipe.Screen
	if text, _ := v.Value.(string); json.Unmarshal([]byte(text), &screen) != nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case v.Address == pipe.AddressOpen:
		h.finish()
		id := fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64()) // crypto/rand would be linked into every cell
		h.open(&board{id: id, screen: screen, reply: reply, publish: publish})
	case h.board == nil:
	case v.Address == pipe.AddressUpdate:
		h.board.update(screen)
	case v.Address == pipe.AddressClose:
		h.board.screen = screen
		h.finish()
	}
}

func (h *Hub) open(b *board) {
	patience := shortPatience
	if h.hopeful {
		patience = longPatience
	}
	h.board = b
	b.open()
	b.timer = time.AfterFunc(patience, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.board == b && !b.live {
			h.giveUp()
		}
	})
}

// finish leaves a still picture in the board's place.
func (h *Hub) finish() {
	if h.board != nil {
		h.board.close(still(h.board.screen))
		h.board = nil
	}
}

// giveUp leaves only a note in the board's place, as the typed game draws its own.
func (h *Hub) giveUp() {
	h.board.close(object{"text/plain": noClicks})
	h.board, h.hopeful = nil, false
}

// FromBrowser handles comm_open, comm_msg or comm_close. It may be called while a cell runs.
func (h *Hub) FromBrowser(msgType string, content []byte, publish Publish) {
	var m struct {
		ID     string `json:"comm_id"`
		Target string `json:"target_name"`
		Data   struct {
			Method  string
			Content struct {
				Ready  bool
				Action string
			}
		}
	}
	_ = json.Unmarshal(content, &m) // other extensions' data has other shapes, and what does fit is filled in
	h.mu.Lock()
	defer h.mu.Unlock()
	b := h.board
	switch {
	case msgType == "comm_open" && m.Target == controlTarget:
		h.hopeful = true
	case msgType == "comm_open":
		publish("comm_close", object{"comm_id": m.ID, "data": object{}}, nil)
	case m.Data.Method == "request_states":
		publish("comm_msg", object{"comm_id": m.ID, "data": object{"method": "update_states", "states": h.states(), "buffer_paths": []any{}}}, nil)
	case b == nil || m.ID != b.id:
		h.hopeful = h.hopeful || m.Data.Content.Ready // too late for its own board
	case msgType == "comm_close" && b.live:
		h.finish()
	case msgType == "comm_close":
		h.giveUp()
	case m.Data.Method == "request_state":
		publish("comm_msg", b.stateMessage(b.state()), nil)
	case m.Data.Content.Ready && !b.live:
		h.hopeful = true
		b.goLive()
	case m.Data.Content.Action != "" && b.live:
		b.tell(pipe.EventAction + m.Data.Content.Action)
	}
}

// states answers a page that has just loaded.
func (h *Hub) states() object {
	if h.board == nil {
		return object{}
	}
	state := h.board.state()
	return object{h.board.id: object{
		"model_name": state["_model_name"], "model_module": state["_model_module"],
		"model_module_version": state["_model_module_version"], "state": state,
	}}
}

// Comms maps the ID of each open comm to its target name, for comm_info_reply.
func (h *Hub) Comms() map[string]string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.board == nil {
		return nil
	}
	return map[string]string{h.board.id: widgetTarget}
}

// CellEnded turns a board that the cell left open into a still picture.
func (h *Hub) CellEnded(Publish) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.finish()
}
