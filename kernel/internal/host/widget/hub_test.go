package widget

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/testenv"
)

// A rig is a Hub between a cell and a browser, with a line for each thing that either hears.
type rig struct {
	*testing.T
	hub     *Hub
	cell    *Cell
	id      string
	lasting bool
	mu      sync.Mutex
	heard   []string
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
	if msgType == "comm_open" { // whose script holds every word
		text = []byte(content["data"].(object)["state"].(object)["html"].(string))
	}
	r.hear(msgType + " " + string(text))
}

func (r *rig) send(address, value string) {
	reply := func(v pipe.CommValue) { r.hear(fmt.Sprint("cell ", v.Address, " ", v.Value)) }
	r.hub.FromCell(r.cell, pipe.CommValue{Address: address, Value: value}, reply)
}

// screen sends a version of the view. A game has made a move from version 2 on.
func (r *rig) screen(address string, version int) {
	n := fmt.Sprint(version)
	s := pipe.Screen{ID: r.id, Live: "live" + n, Still: "still" + n, Text: "text" + n, Lasting: r.lasting}
	if r.lasting {
		s.Picture = map[string]json.RawMessage{"text/plain": json.RawMessage(`"picture` + n + `"`)}
	} else if version > 1 {
		s.Record = json.RawMessage(`"record` + n + `"`)
	}
	r.send(address, string(testenv.Must(json.Marshal(s))))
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

func newRig(t *testing.T, dir, notebook string) *rig { return &rig{T: t, hub: NewHub(dir, notebook)} }

func (r *rig) run(cellID, source string, deleted ...string) {
	r.cell = &Cell{ID: cellID, Source: source, Deleted: deleted, Publish: r.publish}
	r.hub.CellStarted(r.cell)
}

func open(t *testing.T) *rig {
	r := newRig(t, t.TempDir(), "a.ipynb")
	r.run("one", "play")
	r.open()
	return r
}

func (r *rig) open() {
	r.Helper()
	r.id, r.lasting = pipe.NewID(), false
	r.screen(pipe.AddressOpen, 1)
	r.expect("display_data still1 text1 pb-view-"+r.id, "comm_open live1")
}

// ready takes words that the cell must hear.
func (r *rig) ready(words ...string) {
	r.Helper()
	r.custom(`{"ready": true, "inPlace": true}`)
	r.expect("comm_msg update live1 still1 !Waiting", "cell ready "+strings.Join(words, " "))
}

func (r *rig) expectEnd(still string) {
	r.Helper()
	r.expect("update_display_data "+still, "comm_msg custom "+still, "comm_close", "cell closed")
	if comms := r.hub.Comms(); len(comms) > 0 {
		r.Errorf("still open: %v", comms)
	}
}

func TestAGameEndsAsAStillPicture(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"by the cell":    func(r *rig) { r.screen(pipe.AddressClose, 2) },
		"by its death":   func(r *rig) { r.hub.CellEnded(r.cell, false) },
		"by the browser": func(r *rig) { r.browser("comm_close", "{}") },
		"by clearing it": func(r *rig) { r.custom(`{"gone": true}`) },
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t)
			r.ready()
			r.custom(`{"action": "push L1"}`)
			r.screen(pipe.AddressUpdate, 2)
			r.expect("cell action push L1", "comm_msg update live2 still2 !widget-view")
			end(r)
			r.expectEnd("still2")
			r.custom(`{"action": "push L2"}`)
			r.screen(pipe.AddressClose, 3)
			r.hub.CellEnded(r.cell, false)
			r.expect()
		})
	}
}

func TestAnotherFrontEndGetsAWidget(t *testing.T) {
	r := open(t)
	r.custom(`{"ready": true}`)
	r.expect("update_display_data widget-view still1 "+r.id, "comm_msg live1", "cell ready")
	r.screen(pipe.AddressUpdate, 2)
	r.expect("comm_msg live2")
	r.screen(pipe.AddressClose, 2)
	r.expectEnd("still2 !widget-view")
}

func TestAReloadedPageGetsTheLatestState(t *testing.T) {
	r := open(t)
	r.ready()
	r.screen(pipe.AddressUpdate, 2)
	r.connect()
	r.browser("comm_msg", `{"method": "request_states"}`)
	r.browser("comm_msg", `{"method": "request_state"}`)
	r.custom(`{"ready": true, "inPlace": true}`)
	r.expect("comm_msg live2", "comm_msg update_states model_name _esm live2 still2", "comm_msg update _esm live2 still2",
		"comm_msg update live2 still2")
	if got := r.hub.Comms(); got[r.id] != "jupyter.widget" {
		t.Errorf("comms: %v", got)
	}
}

func TestTheCellIsToldWhenThereAreNoClicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := open(t)
		givenUp := []string{"update_display_data typing !still1", "comm_close", "cell closed"}
		givesUpAfter := func(timeout time.Duration) {
			t.Helper()
			time.Sleep(timeout - time.Millisecond)
			r.expect()
			time.Sleep(2 * time.Millisecond)
			r.expect(givenUp...)
			r.open()
		}
		r.browser("comm_close", "{}") // a JupyterLab without widgets
		r.expect(givenUp...)
		r.open()
		r.connect()
		givesUpAfter(shortTimeout) // a console
		r.connect()
		r.screen(pipe.AddressClose, 1)
		r.expect("update_display_data still1", "comm_close", "cell closed")
		r.open()
		givesUpAfter(longTimeout) // widgets, but not anywidget
		givesUpAfter(shortTimeout)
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
		r.hub.FromCell(r.cell, pipe.CommValue{Address: pipe.AddressClose, Value: value}, nil)
	}
	r.screen("/elsewhere", 2)
	r.hub.FromBrowser("comm_open", []byte(`{"comm_id": "stranger", "target_name": "other"}`), r.publish)
	r.expect("comm_close stranger")
	r.hub.CellEnded(r.cell, false)
	r.expectEnd("still1")
}

func (r *rig) playAndEnd(version int) {
	r.Helper()
	r.screen(pipe.AddressClose, version)
	r.expectEnd(fmt.Sprint("still", version))
}

func TestALaterKernelGetsTheRecordOfTheSameCell(t *testing.T) {
	dir := t.TempDir()
	sit := func(notebook, cellID, source string, words ...string) *rig {
		t.Helper()
		r := newRig(t, dir, notebook)
		r.run(cellID, source)
		r.open()
		r.ready(words...)
		return r
	}
	sit("a.ipynb", "one", "play", "!record").playAndEnd(2)
	sit("a.ipynb", "one", "edited", "record2").playAndEnd(1) // with no move
	sit("a.ipynb", "a new ID", "play", "record2").playAndEnd(1)
	sit("a.ipynb", "two", "other", "!record").playAndEnd(1)
	sit("copy.ipynb", "one", "play", "record2").playAndEnd(3)
	r := sit("a.ipynb", "one", "play", "record2")
	r.playAndEnd(4)
	r.open() // the cell's second game
	r.ready("!InCell", "Latest", "record4")
	r.playAndEnd(1)
}

func TestAGameSaysWhenItCannotBeKept(t *testing.T) {
	r := open(t)
	r.ready()
	testenv.OK(t, os.WriteFile(filepath.Join(r.hub.records.dir, ".ipynb_checkpoints"), nil, 0o600))
	r.screen(pipe.AddressUpdate, 2)
	r.expect("comm_msg live2 cannot be kept")
	r.playAndEnd(2)
}

func TestAGameSaysWhenItsCellHasFailed(t *testing.T) {
	r := open(t)
	r.ready()
	r.playAndEnd(2)
	r.hub.CellEnded(r.cell, true)
	r.expect("update_display_data still2 failed Resume")
}
