// Package trace turns the events of a traced program into a film: for each step the
// source, the variables, the calls and what has been printed.
//
// Styles are inline, and fills translucent, so that the stills suit both themes and an untrusted notebook.
package trace

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/steps"
	"puzzlebook/kernel/internal/host/instrument"
)

// How much of the end of the output a step shows.
const (
	printedLines = 6
	printedBytes = 600
)

// A Recording collects a run. It is not safe for concurrent use.
type Recording struct {
	code       *instrument.Map
	steps      []step
	calls      []*call // in the order in which they began
	byNumber   map[int]*call
	goroutines int
	printed    string
	fresh      string // the start of what has been printed since the last step
	skipped    int
	full       bool
}

// A step is an event with what was known by then.
type step struct {
	steps.Event
	site    instrument.Site
	call    *call
	begun   int // how many calls
	printed string
	fresh   string
	turns   map[instrument.Pointer]int
}

// A call is one call of a notebook's function.
type call struct {
	function  *instrument.Function
	caller    *call
	callees   []*call
	order     int // its index among all calls
	depth     int
	goroutine int
	arguments []steps.Value
	late      bool // it began before the recording did
	end       int  // the index of its last step, or -1
	// turns holds the index that each of its loops with no variable for one has reached. Steps share it, so it is never changed.
	turns map[instrument.Pointer]int
}

// New returns an empty recording of a program with the given map.
func New(code *instrument.Map) *Recording { return &Recording{code: code, byNumber: map[int]*call{}} }

// Full reports whether the program has gone past the limit of steps.
func (r *Recording) Full() bool { return r.full }

// Begun reports whether any call has been recorded.
func (r *Recording) Begun() bool { return len(r.calls) > 0 }

// Empty reports whether nothing ran but the body of a cell that has no statements.
func (r *Recording) Empty() bool {
	return !slices.ContainsFunc(r.steps, func(s step) bool { return s.site.Cell != nil })
}

// Len returns the number of steps.
func (r *Recording) Len() int { return len(r.steps) }

// Skipped returns how many steps were passed over before the first, in whole strides.
func (r *Recording) Skipped() int { return r.skipped }

// Print adds to what the program has printed.
func (r *Recording) Print(text string) {
	r.fresh += text[:min(len(text), printedBytes-len(r.fresh))]
	text = r.printed + text
	lines := strings.SplitAfter(strings.TrimSuffix(text, "\n"), "\n")
	kept := len(strings.Join(lines[:max(len(lines)-printedLines, 0)], ""))
	if cut := max(kept, len(text)-printedBytes); cut > 0 {
		text = "…" + strings.ToValidUTF8(text[cut:], "")
	}
	r.printed = text
}

// Add takes an event as the program sent it. It ignores one that makes no sense.
func (r *Recording) Add(message string) {
	var event steps.Event
	if json.Unmarshal([]byte(message), &event) != nil || r.full {
		return
	}
	switch event.Kind {
	case steps.Full:
		r.full = true
		return
	case steps.Skipped:
		r.skipped += steps.Stride
		return
	}
	if event.Site < 0 || event.Site >= len(r.code.Sites) || len(event.Variables) != len(r.code.Sites[event.Site].Variables) {
		return
	}
	site := r.code.Sites[event.Site]
	r.goroutines = max(r.goroutines, event.Goroutine)
	if event.Kind == steps.Enter {
		r.enter(event, site)
		return
	}
	c := r.byNumber[event.Call]
	if c == nil {
		return
	}
	if event.Kind != steps.Line {
		c.end = len(r.steps)
	}
	for i, name := range site.Variables {
		event.Variables[i].Label = name
	}
	event.Variables = append(event.Variables, event.Kept...)
	if event.Kind == steps.Line {
		c.countTurn(site)
	}
	r.steps = append(r.steps, step{event, site, c, len(r.calls), r.printed, r.fresh, c.turns})
	r.fresh = ""
}

func (c *call) countTurn(site instrument.Site) {
	loop := cmp.Or(site.Begins, site.Turns)
	if loop == nil {
		return
	}
	if _, seen := c.turns[*loop]; !seen && site.Begins == nil { // its first turns were passed over
		return
	}
	turns := map[instrument.Pointer]int{}
	maps.Copy(turns, c.turns)
	turns[*loop]++
	if site.Begins != nil {
		turns[*loop] = -1
	}
	c.turns = turns
}

func (r *Recording) enter(event steps.Event, site instrument.Site) {
	c := &call{
		function: site.Function, caller: r.byNumber[event.Caller], order: len(r.calls),
		goroutine: event.Goroutine, arguments: event.Variables, late: event.Late, end: -1,
	}
	if c.caller != nil {
		c.depth = c.caller.depth + 1
		c.caller.callees = append(c.caller.callees, c)
	}
	r.calls, r.byNumber[event.Call] = append(r.calls, c), c
}
