package session

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"puzzlebook/internal/crash"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/pipe"
)

const maxReport = 256 << 10

// A crashWatch holds back what looks like Go's report of a crash, so that it can become the cell's error.
// If the program goes on, the text was its own and is let through.
type crashWatch struct {
	*output
	sources sources

	mu   sync.Mutex
	held strings.Builder
	last string // the latest text on standard error, which may say why the program exited
}

func (w *crashWatch) Stream(name, text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	programGoesOn := name != "stderr" || w.held.Len() > maxReport
	if programGoesOn && !crash.HasStack(w.held.String()) {
		w.releaseLocked()
	}
	if name == "stderr" {
		if w.held.Len() > 0 {
			if w.held.Len() <= maxReport {
				w.held.WriteString(text)
			}
			return
		}
		if start := crash.Start(text); start >= 0 {
			w.held.WriteString(text[start:])
			text = text[:start]
		}
		w.last = text
	}
	if text != "" {
		w.output.Stream(name, w.sources.rename(text))
	}
}

func (w *crashWatch) Display(d pipe.Display) {
	w.release()
	w.output.Display(d)
}

func (w *crashWatch) Input(ctx context.Context, prompt string, password bool) (string, error) {
	w.release()
	return w.output.Input(ctx, prompt, password)
}

func (w *crashWatch) release() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.releaseLocked()
}

func (w *crashWatch) releaseLocked() {
	if w.held.Len() > 0 {
		w.output.Stream("stderr", w.sources.rename(w.held.String()))
		w.held.Reset()
	}
}

func (w *crashWatch) report() (report crash.Report, crashed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return crash.Read(w.held.String())
}

// placeInView is how a live view says where a function has panicked.
var placeInView = regexp.MustCompile(`\(` + generated.FilePattern + `:\d+\)`)

// Comm turns the places in a live view into cells and lines.
func (w *crashWatch) Comm(v pipe.CommValue, reply func(pipe.CommValue)) {
	switch text, _ := v.Value.(string); v.Address {
	case pipe.AddressPrinted:
		v.Value = w.sources.rename(text)
	case pipe.AddressOpen, pipe.AddressUpdate, pipe.AddressClose:
		v.Value = placeInView.ReplaceAllStringFunc(text, w.sources.rename)
	}
	w.output.Comm(v, reply)
}
