package widget

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebook/internal/base/pipe"
)

// A rig is a Hub between a cell and a browser, with a line for each thing that either hears.
type rig struct {
	*testing.T
	hub   *Hub
	id    string
	mu    sync.Mutex
	heard []string
}

func (r *rig) hear(line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.heard = append(r.heard, line)
}

func (r *rig) publish(msgType string, content, _ object) {
	text, err := json.Marshal(content)
	if err != nil {
		r.Error(err)
	}
	if msgType == "comm_open" {
		r.id = content["comm_id"].(string)
	}
	r.hear(msgType + " " + string(text))
}

func (r *rig) cell(address string, version int) {
	screen := fmt.Sprintf(`{"Live": "live%d", "Still": "still%[1]d", "Text": "text%[1]d"}`, version)
	r.hub.FromCell(pipe.CommValue{Address: address, Value: screen}, func(v pipe.CommValue) { r.hear(fmt.Sprint("cell ", v.Value)) }, r.publish)
}

func (r *rig) browser(msgType, data string) {
	r.hub.FromBrowser(msgType, fmt.Appendf(nil, `{"comm_id": %q, "data": %s}`, r.id, data), r.publish)
}

func (r *rig) custom(content string) {
	r.browser("comm_msg", `{"method": "custom", "content": `+content+`}`)
}

func (r *rig) connect() {
	r.hub.FromBrowser("comm_open", []byte(`{"comm_id": "c", "target_name": "jupyter.widget.control"}`), r.publish)
}

// expect checks all that was heard since the last call. A pattern is the first
// word of a line, then words that it holds, or with ! that it does not.
func (r *rig) expect(patterns ...string) {
	r.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.heard) != len(patterns) {
		r.Fatalf("heard %.200q, want %q", r.heard, patterns)
	}
	for i, pattern := range patterns {
		words := strings.Fields(pattern)
		for _, word := range words {
			word, absent := strings.CutPrefix(word, "!")
			if !strings.HasPrefix(r.heard[i], words[0]+" ") || strings.Contains(r.heard[i], word) == absent {
				r.Fatalf("heard %.300s, want %s", r.heard[i], pattern)
			}
		}
	}
	r.heard = nil
}

func open(t *testing.T) *rig {
	r := &rig{T: t, hub: NewHub()}
	r.open()
	return r
}

func (r *rig) open() {
	r.cell(pipe.AddressOpen, 1)
	r.expect("display_data still1 text1 !widget-view", "comm_open AnyModel live1")
}

func (r *rig) ready() {
	r.custom(`{"ready": true}`)
	r.expect("update_display_data widget-view still1 "+r.id, "comm_msg update still1", "cell ready")
}

func (r *rig) expectEnd(still string) {
	r.Helper()
	r.expect("update_display_data !widget-view "+still, "comm_msg custom "+still, "comm_close", "cell closed")
	if comms := r.hub.Comms(); len(comms) > 0 {
		r.Errorf("still open: %v", comms)
	}
}

func TestAGameEndsAsAStillPicture(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"by the cell":    func(r *rig) { r.cell(pipe.AddressClose, 2) },
		"by its death":   func(r *rig) { r.hub.CellEnded(r.publish) },
		"by the browser": func(r *rig) { r.browser("comm_close", "{}") },
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t)
			r.ready()
			r.custom(`{"action": "push L1"}`)
			r.cell(pipe.AddressUpdate, 2)
			r.expect("cell action push L1", "comm_msg update live2 still2")
			end(r)
			r.expectEnd("still2")
			r.custom(`{"action": "push L2"}`)
			r.cell(pipe.AddressClose, 3)
			r.hub.CellEnded(r.publish)
			r.expect()
		})
	}
}

func TestAReloadedPageGetsTheLatestState(t *testing.T) {
	r := open(t)
	r.ready()
	r.cell(pipe.AddressUpdate, 2)
	r.connect()
	r.browser("comm_msg", `{"method": "request_states"}`)
	r.browser("comm_msg", `{"method": "request_state"}`)
	r.custom(`{"ready": true}`)
	r.expect("comm_msg live2", "comm_msg update_states model_name _esm live2 still2", "comm_msg update _esm live2 still2")
	if got := r.hub.Comms(); got[r.id] != "jupyter.widget" {
		t.Errorf("comms: %v", got)
	}
}

func TestTheCellIsToldWhenThereAreNoClicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := open(t)
		givenUp := []string{"update_display_data typing !still1", "comm_close", "cell closed"}
		givesUpAfter := func(patience time.Duration) {
			t.Helper()
			time.Sleep(patience - time.Millisecond)
			r.expect()
			time.Sleep(2 * time.Millisecond)
			r.expect(givenUp...)
			r.open()
		}
		r.browser("comm_close", "{}") // a JupyterLab without widgets
		r.expect(givenUp...)
		r.open()
		r.connect()
		givesUpAfter(shortPatience) // a console
		r.connect()
		r.cell(pipe.AddressClose, 1)
		r.expect("update_display_data still1", "comm_close", "cell closed")
		r.open()
		givesUpAfter(longPatience) // widgets, but not anywidget
		givesUpAfter(shortPatience)
		r.ready()
		time.Sleep(time.Hour)
		r.expect()
	})
}

func TestOtherMessagesChangeNothing(t *testing.T) {
	r := open(t)
	r.ready()
	for _, data := range []string{"", "null", "[1]", `{"content": 3}`, `{"content": {"action": 3}}`} {
		r.browser("comm_msg", data)
	}
	for _, value := range []any{nil, 3, "{"} {
		r.hub.FromCell(pipe.CommValue{Address: pipe.AddressClose, Value: value}, nil, r.publish)
	}
	r.cell("/elsewhere", 2)
	r.hub.FromBrowser("comm_open", []byte(`{"comm_id": "stranger", "target_name": "other"}`), r.publish)
	r.expect("comm_close stranger")
	r.hub.CellEnded(r.publish)
	r.expectEnd("still1")
}
