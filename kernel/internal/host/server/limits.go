package server

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"puzzlebook/internal/number"
)

// What one cell may show before the rest is left out.
const (
	maxText         = 2 << 20
	maxLines        = 100_000
	maxOutputs      = 2_000 // displays, and runs of text on one stream
	maxDisplayBytes = 64 << 20
)

// What is still shown of the end of a cell that went over.
const (
	tailText         = 2 << 10
	tailLines        = 10
	tailItems        = 20
	tailDisplayBytes = 8 << 20
)

func (u *usage) notice() string {
	return fmt.Sprintf("\n[This is more than this cell may show: %s of text, %s, %d outputs or %s of displays. "+
		"The cell runs on, and the end of its output will follow.]\n",
		inBytes(maxText), number.Of(u.lineLimit, "line"), maxOutputs, inBytes(maxDisplayBytes))
}

type usage struct {
	text, lines, lineLimit, outputs, displayBytes int

	stream string // of the text last taken, or empty after a display
}

// takeText counts text against the limits, and returns how many of its bytes fit.
func (u *usage) takeText(text, stream string) int {
	if stream != u.stream {
		if u.outputs == maxOutputs {
			return 0
		}
		u.outputs, u.stream = u.outputs+1, stream
	}
	fits := 0
	for line := range strings.Lines(text[:runeStart(text, maxText-u.text)]) {
		if u.lines >= u.lineLimit {
			break
		}
		fits += len(line)
		if strings.HasSuffix(line, "\n") {
			u.lines++
		}
	}
	u.text += fits
	return fits
}

// takeDisplay counts a display against the limits, and reports whether it fits.
func (u *usage) takeDisplay(size int) bool {
	u.outputs, u.stream = u.outputs+1, ""
	u.displayBytes += size
	return u.outputs <= maxOutputs && u.displayBytes <= maxDisplayBytes
}

// An item is a display, or else text on a stream.
type item struct {
	stream, text string
	display      *display
}

// A tail keeps the last of the output that it is given, and counts the rest.
type tail struct {
	items                             []item
	lostText, lostLines, lostDisplays int
}

func (t *tail) add(it item) {
	last := len(t.items) - 1
	same := -1
	if it.display != nil && it.display.id != "" {
		same = slices.IndexFunc(t.items, func(held item) bool { return held.display != nil && held.display.id == it.display.id })
	}
	switch {
	case same >= 0:
		t.items[same] = it
	case it.display == nil && last >= 0 && t.items[last].stream == it.stream:
		t.items[last].text += it.text
	default:
		t.items = append(t.items, it)
	}
	t.trim()
}

func (t *tail) trim() {
	for {
		text, lines, displayBytes := 0, 0, 0
		for _, it := range t.items {
			text, lines = text+len(it.text), lines+strings.Count(it.text, "\n")
			if it.display != nil {
				displayBytes += it.display.size
			}
		}
		// Text makes room only for text, so that prints do not push a check's card out.
		at := slices.IndexFunc(t.items, func(it item) bool { return it.display == nil })
		switch {
		case len(t.items) > tailItems || displayBytes > tailDisplayBytes:
			t.drop(0, len(t.items[0].text))
		case text > tailText && text-tailText >= len(t.items[at].text):
			t.drop(at, len(t.items[at].text))
		case text > tailText:
			t.drop(at, lineStart(t.items[at].text, text-tailText))
		case lines > tailLines:
			t.drop(at, linesEnd(t.items[at].text, lines-tailLines))
		default:
			return
		}
	}
}

// drop leaves out a display, or the start of a text.
func (t *tail) drop(at, bytes int) {
	it := &t.items[at]
	if it.display != nil {
		t.lostDisplays++
	}
	t.lostText += bytes
	t.lostLines += strings.Count(it.text[:bytes], "\n")
	if it.text = it.text[bytes:]; it.text == "" {
		t.items = slices.Delete(t.items, at, at+1)
	}
}

// linesEnd returns the length of a text's first n lines.
func linesEnd(text string, n int) (end int) {
	for line := range strings.Lines(text) {
		if n--; n < 0 {
			break
		}
		end += len(line)
	}
	return end
}

// lineStart returns the first offset from n on at which a line starts, or failing that a character.
func lineStart(text string, n int) int {
	if i := strings.IndexByte(text[n-1:len(text)-1], '\n'); i >= 0 {
		return n + i
	}
	return runeStart(text, n+3)
}

// take empties the tail, and returns what it held after a note of what it did not.
func (t *tail) take() []item {
	var lost []string
	if t.lostText > 0 {
		lost = append(lost, fmt.Sprintf("%s of text (%s)", inBytes(t.lostText), number.Plain(t.lostLines, "line")))
	}
	if t.lostDisplays > 0 {
		lost = append(lost, number.Plain(t.lostDisplays, "display"))
	}
	items := t.items
	if lost != nil {
		note := fmt.Sprintf("[Left out: %s. To keep everything, write it to a file.]\n", strings.Join(lost, " and "))
		items = slices.Insert(items, 0, item{stream: "stderr", text: note})
	}
	*t = tail{}
	return items
}

func inBytes(n int) string {
	if n < 1<<20 {
		return number.Plain(n, "byte")
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(n)/(1<<20)), ".0") + " MB"
}

// Jupyter's server drops output beyond 3,000 messages or 3 MB of text in any 3 seconds. With these costs,
// the 3 seconds and the head start pay for 2,500 messages or 2.5 MB, which leaves room for one more batch.
const (
	messageCost  = 2 * time.Millisecond
	textByteCost = 2 * time.Microsecond
	richByteCost = 50 * time.Nanosecond // the server sets no limit, but a client must keep up
	headStart    = 2 * time.Second
)

// A pacer slows down output that comes too fast. Ordinary output never waits.
type pacer struct{ paidUntil time.Time }

func (p *pacer) wait() { time.Sleep(time.Until(p.paidUntil.Add(-headStart))) }

func (p *pacer) charge(size int, text bool) {
	if now := time.Now(); p.paidUntil.Before(now) {
		p.paidUntil = now
	}
	byteCost := richByteCost
	if text {
		byteCost = textByteCost
	}
	p.paidUntil = p.paidUntil.Add(messageCost + time.Duration(size)*byteCost)
}
