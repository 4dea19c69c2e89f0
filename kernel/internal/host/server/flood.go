package server

// Text that has been sent cannot be taken back, and an endless loop fills a cell's limits in a moment.
// So text that comes faster than anyone reads is held back after its first lines. If it slows down or
// ends, all of it is shown. If it passes the limits or is interrupted, only its end is.

import (
	"strings"
	"time"
)

const (
	floodTime = 500 * time.Millisecond
	// Of the lines that come in that time:
	headLines  = 10   // these are shown at once
	floodLines = 1000 // and with so many, the rest is held back further
	lineBytes  = 200  // a longer line counts as several

	quietLooks = 6 // after so many, the cell would seem to be stuck at its last line
	floodNote  = "[The cell is still printing, too fast to show.]\n"
)

type flood struct {
	held          []item
	lines, latest int // since it began, and since the last look
	bytes         int // that do not yet count as a line
	looks         int
	timer         *time.Timer
}

// LimitLines lowers the number of lines that the cell may show.
func (o *output) LimitLines(lines int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.used.lineLimit = min(lines, maxLines)
}

// cutFlood is for a cell that was interrupted.
func (o *output) cutFlood() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.flood.lines >= floodLines {
		o.divert()
	}
}

func (o *output) lookAtFlood() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if f := &o.flood; f.latest >= floodLines {
		f.latest = 0
		f.timer.Reset(floodTime)
		if f.looks++; f.looks == quietLooks {
			o.batch("stderr", floodNote)
		}
	} else {
		o.release()
	}
}

// The methods below need o.mu to be held.

func (o *output) takeText(stream, text string) {
	f := &o.flood
	head := linesEnd(text, headLines-f.lines)
	if head > 0 {
		o.batch(stream, text[:head])
	}
	if head < len(text) {
		f.held = append(f.held, item{stream: stream, text: text[head:]})
	}
	f.bytes += len(text)
	if lines := max(strings.Count(text, "\n"), f.bytes/lineBytes); lines > 0 {
		f.lines, f.latest, f.bytes = f.lines+lines, f.latest+lines, 0
	}
	if f.timer == nil {
		f.timer = time.AfterFunc(floodTime, o.lookAtFlood)
	}
}

// endFlood returns what was held back.
func (o *output) endFlood() []item {
	f := o.flood
	if o.flood = (flood{}); f.timer != nil {
		f.timer.Stop()
	}
	return f.held
}

func (o *output) release() {
	for _, it := range o.endFlood() {
		o.batch(it.stream, it.text)
	}
}

// divert sends what is held back, and all that follows, to the tail.
func (o *output) divert() {
	if o.tail == nil {
		o.tail = &tail{}
	}
	for _, it := range o.endFlood() {
		o.tail.add(it)
	}
}
