// Package widget carries HTML from a cell's program to the browser, and clicks back.
//
// A view is an anywidget model on a jupyter.widget comm. Its output is always a still picture,
// so that a notebook can be saved at any time, and a front end without the extension shows no
// error. In JupyterLab the script lays the controls over that output. Any other front end whose
// script answers gets a widget in its place.
//
// A game ends with its cell. Sliders last, served by the cell's program, which lives on.
package widget

import (
	"encoding/json"
	"slices"
	"sync"

	"puzzlebook/internal/protocol/pipe"
)

const (
	widgetTarget  = "jupyter.widget"
	controlTarget = "jupyter.widget.control"
)

// Publish sends one message on the IOPub channel, as part of the request in hand.
type Publish func(msgType string, content, metadata map[string]any)

// A Hub holds the open views of one kernel. It is safe for concurrent use.
type Hub struct {
	mu          sync.Mutex
	views       []*view // oldest first
	records     records
	widgetsWork bool // a front end with widgets has spoken, and no view has gone unanswered since
}

// NewHub returns a Hub for the notebook with the given folder and name. The name may be empty.
func NewHub(dir, notebook string) *Hub { return &Hub{records: records{dir: dir, notebook: notebook}} }

func (h *Hub) find(id string) *view {
	if i := slices.IndexFunc(h.views, func(v *view) bool { return v.screen.ID == id }); i >= 0 {
		return h.views[i]
	}
	return nil
}

// end leaves a still picture in the place of each view that is chosen, under a note if there is one.
func (h *Hub) end(note string, chosen func(*view) bool) {
	for _, v := range slices.Clone(h.views) {
		if chosen(v) {
			if note != "" {
				v.note = note
			}
			h.remove(v, v.outputs())
		}
	}
}

func (h *Hub) remove(v *view, outputs []any) {
	h.views = slices.DeleteFunc(h.views, func(other *view) bool { return other == v })
	v.close(outputs)
	h.release(v.cell)
}

// giveUp ends a game that no script has answered. It leaves only a note, as the typed game draws its own.
// Sliders say why they do not move, but stay: their first picture may be yet to come, and so may the script.
func (h *Hub) giveUp(v *view) {
	h.widgetsWork = false
	if v.screen.Lasting {
		v.note = noMoves
		v.redraw(false)
	} else {
		h.remove(v, []any{object{"text/plain": noClicks}})
	}
}

// A browserMessage has the fields of all the messages that a Hub knows.
type browserMessage struct {
	ID     string `json:"comm_id"`
	Target string `json:"target_name"`
	Data   struct {
		Method  string
		Content struct {
			Ready, InPlace, Gone bool
			Action               string
		}
	}
}

// FromBrowser handles comm_open, comm_msg or comm_close. It may be called while a cell runs.
func (h *Hub) FromBrowser(msgType string, content []byte, publish Publish) {
	var m browserMessage
	_ = json.Unmarshal(content, &m) // other extensions' data has other shapes, and what does fit is filled in
	h.mu.Lock()
	defer h.mu.Unlock()
	v, said := h.find(m.ID), m.Data.Content
	switch {
	case msgType == "comm_open" && m.Target == controlTarget:
		h.widgetsWork = true
	case msgType == "comm_open":
		publish("comm_close", object{"comm_id": m.ID, "data": object{}}, nil)
	case m.Data.Method == "request_states":
		data := object{"method": "update_states", "states": h.states(), "buffer_paths": []any{}}
		publish("comm_msg", object{"comm_id": m.ID, "data": data}, nil)
	case v == nil:
		h.widgetsWork = h.widgetsWork || said.Ready // too late for its own view
	case msgType == "comm_close" && !v.live:
		h.giveUp(v)
	case msgType == "comm_close" || said.Gone:
		h.remove(v, v.outputs())
	case m.Data.Method == "request_state":
		publish("comm_msg", v.stateMessage(v.state()), nil)
	case said.Ready && !v.live:
		h.widgetsWork = true
		v.goLive(said.InPlace)
		if !v.screen.Lasting {
			v.tell(pipe.EventReady + h.records.earlier(v))
		}
	case said.Ready: // a reloaded page
		v.redraw(true)
	case said.Action != "" && v.live:
		v.tell(pipe.EventAction + said.Action)
	}
}

// states answers a page that has just loaded.
func (h *Hub) states() object {
	states := object{}
	for _, v := range h.views {
		state := v.state()
		states[v.screen.ID] = object{
			"model_name": state["_model_name"], "model_module": state["_model_module"],
			"model_module_version": state["_model_module_version"], "state": state,
		}
	}
	return states
}

// Comms maps the ID of each open comm to its target name, for comm_info_reply.
func (h *Hub) Comms() map[string]string {
	h.mu.Lock()
	defer h.mu.Unlock()
	comms := map[string]string{}
	for _, v := range h.views {
		comms[v.screen.ID] = widgetTarget
	}
	return comms
}
