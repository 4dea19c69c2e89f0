package trace

import (
	"cmp"
	"slices"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/steps"
	"puzzlebook/kernel/internal/host/instrument"
)

// How much of the tree of calls a step shows.
const (
	recentCalls = 9 // besides those in progress
	topRows     = 3 // kept of a tree that has too many rows
	bottomRows  = 10
	repeatReach = 50 // how far out to look for a call with the same arguments
)

// A callRow is a line of the tree: a call, or a note in the place of several.
type callRow struct {
	depth int
	call  *call
	note  string
}

func (d *renderer) findRecursion() {
	d.recursive = map[*instrument.Function]bool{}
	for _, c := range d.calls {
		for outer := c.caller; outer != nil && !d.recursive[c.function]; outer = outer.caller {
			if outer.function == c.function {
				d.recursive[c.function] = true
			}
		}
	}
}

// label writes a call with its arguments.
func (d *renderer) label(c *call) string {
	if d.labels[c] != "" {
		return d.labels[c]
	}
	name, arguments := c.function.Name, c.arguments
	if c.function.IsMethod && len(arguments) > 0 {
		name, arguments = "("+strings.TrimPrefix(d.brief(arguments[0], shortText), "→")+")."+name, arguments[1:]
	}
	d.labels[c] = name + "(" + d.joined(arguments) + ")"
	if name == "" {
		d.labels[c] = "the cell"
	}
	return d.labels[c]
}

// isHelper reports whether a call is a detail of a recursion. Once over, such calls would hide its shape.
func (d *renderer) isHelper(c *call) bool {
	return c.caller != nil && d.recursive[c.caller.function] && !d.recursive[c.function]
}

// visibleCalls returns the calls in progress, the latest others, and all that lead to them.
func (s stepView) visibleCalls() map[*call]bool {
	visible := map[*call]bool{}
	show := func(c *call) {
		for ; c != nil && !visible[c]; c = c.caller {
			visible[c] = true
		}
	}
	show(s.call)
	count := 0
	for _, c := range slices.Backward(s.calls[:s.begun]) {
		isLatest := c.order == s.begun-1
		inHelper := c.caller != nil && s.isHelper(c.caller)
		if c.goroutine != s.call.goroutine || !isLatest && (s.isHelper(c) || inHelper) {
			continue
		}
		show(c)
		if count++; count == recentCalls {
			break
		}
	}
	return visible
}

func (s stepView) callsPanel() string {
	if len(s.calls) == 1 && s.call.function.Name == "" {
		return ""
	}
	var roots []*call
	for _, c := range s.calls[:s.begun] {
		if c.depth == 0 && c.goroutine == s.call.goroutine {
			roots = append(roots, c)
		}
	}
	guide := element("span", "", "flex:none;width:11px;margin-left:4px;border-left:1px solid "+grey, "")
	var tree strings.Builder
	for _, row := range s.shortened(s.callRows(roots, s.visibleCalls(), nil)) {
		class, style, text := "", "display:flex;padding:0 8px;", span(faint, "⋮ "+row.note)
		if row.call != nil {
			text = element("span", "", "overflow-wrap:anywhere", s.callHTML(row.call))
		}
		if row.call == s.call {
			class, style = "pb-current", style+currentStyle
		}
		tree.WriteString(element("div", class, style, strings.Repeat(guide, row.depth)+text))
	}
	return heading("Calls") + element("div", "pb-calls", panel+"padding:4px 0", tree.String())
}

func (s stepView) callRows(siblings []*call, visible map[*call]bool, rows []callRow) []callRow {
	skipped := 0
	for _, c := range siblings {
		switch {
		case visible[c]:
			if skipped > 0 {
				rows = append(rows, callRow{depth: c.depth, note: number.Of(skipped, "earlier call")})
			}
			skipped = 0
			rows = s.callRows(c.callees, visible, append(rows, callRow{depth: c.depth, call: c}))
		case !s.isHelper(c):
			skipped++
		}
	}
	return rows
}

// shortened keeps the top of a tall tree, and the rows round the current call, which it moves to the left.
func (s stepView) shortened(rows []callRow) []callRow {
	if len(rows) <= topRows+1+bottomRows {
		return rows
	}
	current := slices.IndexFunc(rows, func(row callRow) bool { return row.call == s.call })
	start := min(len(rows)-bottomRows, current)
	if start <= topRows {
		return append(rows[:topRows+bottomRows], callRow{depth: topRows, note: "more"})
	}
	rest := rows[start : start+bottomRows]
	shallowest := slices.MinFunc(rest, func(a, b callRow) int { return a.depth - b.depth }).depth
	for i := range rest {
		rest[i].depth -= max(shallowest-topRows, 0)
	}
	between := callRow{depth: min(shallowest, topRows), note: "more, to a depth of " + number.Count(s.call.depth+1)}
	return slices.Concat(rows[:topRows], []callRow{between}, rest)
}

func (s stepView) callHTML(c *call) string {
	html := span("font-weight:700", s.label(c))
	if c.end >= 0 && c.end <= s.index {
		end := s.steps[c.end]
		outcome := map[steps.EventKind]string{steps.Panic: "panic", steps.Goexit: "Goexit"}[end.Kind]
		html = span("opacity:.8", s.label(c)) + span("font-weight:700", " ↩ "+cmp.Or(outcome, s.joined(end.Results)))
	}
	if c.repeats() {
		html += " " + span(wrongStyle+small+"padding:0 4px;border-radius:4px;white-space:nowrap", "same arguments again")
	}
	return html
}

// repeats reports whether a call lies inside another of its function with the same arguments, as in a recursion that makes no progress.
func (c *call) repeats() bool {
	if len(c.arguments) == 0 || slices.ContainsFunc(c.arguments, isCut) {
		return false
	}
	for outer := c.caller; outer != nil && c.depth-outer.depth <= repeatReach; outer = outer.caller {
		if outer.function == c.function && slices.EqualFunc(outer.arguments, c.arguments, same) {
			return true
		}
	}
	return false
}
