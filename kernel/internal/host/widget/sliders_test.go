package widget

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebook/internal/protocol/pipe"
)

// slide runs a cell that leaves live sliders.
func (r *rig) slide(cellID string) {
	r.run(cellID, "slide")
	r.id, r.lasting = pipe.NewID(), true
	r.screen(pipe.AddressOpen, 1)
	r.custom(`{"ready": true, "inPlace": true}`)
	r.send(pipe.AddressSaved, "")
	r.hub.CellEnded(r.cell, false)
}

func (r *rig) forget() { r.heard = nil }

func TestSlidersOutliveTheirCell(t *testing.T) {
	r := newRig(t, t.TempDir(), "")
	r.slide("one")
	r.expect("display_data still1", "display_data picture1", "comm_open live1", "comm_msg live1 still1 picture1")
	r.custom(`{"action": "0 7"}`)
	r.send(pipe.AddressPrinted, "stale")
	r.send(pipe.AddressDrawing, "")
	r.send(pipe.AddressPrinted, "<i>fresh\n")
	r.screen(pipe.AddressUpdate, 2)
	r.expect("cell move "+r.id+" action 0 7", "comm_msg live2 still2 picture2 lt;i fresh !stale")
}

func TestSlidersEndWithTheirProgram(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(*rig)
		note string
	}{
		"run again": {end: func(r *rig) { r.run("one", "") }},
		"deleted":   {end: func(r *rig) { r.run("two", "", "one") }},
		"cleared":   {end: func(r *rig) { r.custom(`{"gone": true}`) }},
		"crashed": {func(r *rig) {
			r.send(pipe.AddressDrawing, r.id)
			r.send(pipe.AddressPrinted, "fatal error: overflow\n\ngoroutine 1 [running]:")
			r.send(pipe.AddressExited, "")
		}, "overflow stopped !goroutine"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, t.TempDir(), "")
			r.slide("one")
			r.forget()
			c.end(r)
			r.expect("update_display_data still1 "+c.note, "update_display_data picture1", "comm_msg custom", "comm_close",
				"cell closed", "cell "+pipe.AddressEnd)
		})
	}
}

func TestOnlyTheLastSlidersStayLive(t *testing.T) {
	r := newRig(t, t.TempDir(), "")
	r.slide("")
	first := r.id
	for range pipe.MaxViews {
		r.slide("")
	}
	heard := strings.Join(r.heard, "\n")
	if comms := r.hub.Comms(); len(comms) != pipe.MaxViews || comms[first] != "" {
		t.Errorf("open: %v, of which the first was %s", comms, first)
	}
	if strings.Count(heard, pipe.AddressEnd) != 1 || !strings.Contains(heard, "Only the last 8 views") {
		t.Errorf("heard %.2000s", heard)
	}
}

func TestSlidersOfACellThatStopsEarlySaySo(t *testing.T) {
	r := newRig(t, t.TempDir(), "")
	r.run("one", "")
	r.id, r.lasting = pipe.NewID(), true
	r.screen(pipe.AddressOpen, 1)
	r.forget()
	r.hub.CellEnded(r.cell, true)
	r.expect("update_display_data not drawn", "update_display_data", "comm_close", "cell closed")
}

func TestSlidersInAConsoleShowTheirPictureAndSayWhyTheyAreStill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, t.TempDir(), "")
		r.run("", "")
		r.id, r.lasting = pipe.NewID(), true
		r.screen(pipe.AddressOpen, 1)
		r.screen(pipe.AddressUpdate, 2)
		r.expect("display_data still1", "comm_open", "update_display_data still2", "display_data picture2")
		time.Sleep(longTimeout + time.Second)
		r.expect("update_display_data anywidget", "update_display_data picture2")
		r.custom(`{"ready": true, "inPlace": true}`)
		r.expect("comm_msg live2 picture2 !anywidget")
	})
}
