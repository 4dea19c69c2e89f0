package session

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"puzzlebook/internal/number"
	"puzzlebook/internal/player"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/protocol/replay"
	"puzzlebook/internal/protocol/steps"
	"puzzlebook/kernel/internal/host/trace"
)

// A tracer takes a program's steps and offers out of what it sends to the Frontend.
type tracer struct {
	Frontend
	unseen bool        // nothing else is passed on
	stall  *time.Timer // if there is one, each step sets it back

	mu        sync.Mutex
	recording *trace.Recording // nil unless the program is traced
	shown     bool
	offers    []replay.Request
}

func (t *tracer) Stream(name, text string) {
	t.mu.Lock()
	if t.recording != nil && !t.shown && (!t.unseen || t.recording.Begun()) {
		t.recording.Print(text)
	}
	t.mu.Unlock()
	if !t.unseen {
		t.Frontend.Stream(name, text)
	}
}

func (t *tracer) Display(d pipe.Display) {
	if !t.unseen {
		t.Frontend.Display(d)
	}
}

func (t *tracer) Result(d pipe.Display) {
	if !t.unseen {
		t.Frontend.Result(d)
	}
}

func (t *tracer) CanInput() bool { return !t.unseen && t.Frontend.CanInput() }

func (t *tracer) Comm(v pipe.CommValue, reply func(pipe.CommValue)) {
	text, _ := v.Value.(string)
	switch {
	case v.Address == steps.Address:
		// A program past the limit may never end, so its steps are shown at once.
		if t.add(text) && !t.unseen {
			t.show("")
		}
	case v.Address == replay.Address:
		t.addOffer(text)
	case !t.unseen:
		t.Frontend.Comm(v, reply)
	}
}

func (t *tracer) add(event string) (full bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.recording == nil || t.shown {
		return false
	}
	if t.stall != nil {
		t.stall.Reset(stepTime)
	}
	t.recording.Add(event)
	return t.recording.Full()
}

func (t *tracer) addOffer(request string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var offer replay.Request
	if json.Unmarshal([]byte(request), &offer) == nil && len(t.offers) < maxReplays {
		t.offers = append(t.offers, offer)
	}
}

func (t *tracer) takeOffers() []replay.Request {
	t.mu.Lock()
	defer t.mu.Unlock()
	offers := t.offers
	t.offers = nil
	return offers
}

// show shows the recording once, and reports whether it holds any line.
func (t *tracer) show(failure string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.recording.Empty() {
		return false
	}
	if t.shown {
		return true
	}
	t.shown = true
	title := ""
	if t.recording.Full() {
		const stopped = "Only the first %s were recorded, and then the cell ran on. If it does not end, interrupt it."
		title = fmt.Sprintf(stopped, number.Of(t.recording.Len(), "step"))
	}
	showFilm(t.Frontend, t.recording.Film(title, failure))
	return true
}

func showFilm(to Frontend, film player.Film) {
	to.Display(pipe.Display{Data: pipe.Bundle{"text/html": film.HTML(), "text/plain": film.String()}})
}
