package session

import (
	"context"
	"strings"
	"sync"

	"puzzlebook/internal/crash"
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
	if w.held.Len() > 0 && !crash.HasStack(w.held.String()) && (name != "stderr" || w.held.Len() > maxReport) {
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
