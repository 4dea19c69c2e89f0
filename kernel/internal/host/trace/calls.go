package trace

import (
	"cmp"
	"slices"
	"strings"

	"puzzlebook/internal/base/number"
	"puzzlebook/internal/base/steps"
	"puzzlebook/kernel/internal/host/instrument"
)

// How much of the tree of calls a step shows.
const (
	recentCalls = 9 // besides those in progress
	topRows     = 3 // kept of a tree that has too many rows
	bottomRows  = 10
)

// A callRow is a line of the tree.
type callRow struct {
	depth       int
	class, html string
}

func (d *director) findRecursion() {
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
func (d *director) label(c *call) string {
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
func (d *director) isHelper(c *call) bool {
	return c.caller != nil && d.recursive[c.caller.function] && !d.recursive[c.function]
}

// visibleCalls returns the calls in progress, the latest others, and all that lead to them.
func (s scene) visibleCalls() map[*call]bool {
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

func (s scene) callsPanel() string {
	if len(s.calls) == 1 && s.call.function.Name == "" {
		return ""
	}
	roots := slices.DeleteFunc(slices.Clone(s.calls[:s.begun]), func(c *call) bool { return c.depth > 0 || c.goroutine != s.call.goroutine })
	rows := s.callRows(roots, s.visibleCalls(), nil)
	if hidden := len(rows) - topRows - bottomRows; hidden > 1 {
		current := slices.IndexFunc(rows, func(row callRow) bool { return row.class != "" })
		start := max(min(len(rows)-bottomRows, current), topRows)
		rest := rows[start : start+bottomRows]
		shallowest := slices.MinFunc(rest, func(a, b callRow) int { return a.depth - b.depth }).depth
		for i := range rest {
			rest[i].depth -= max(shallowest-topRows, 0)
		}
		gap := callRow{depth: min(shallowest, topRows), html: span(faint, "⋮ more, to a depth of "+number.Count(s.call.depth+1))}
		rows = slices.Concat(rows[:topRows], []callRow{gap}, rest)
	}
	var tree strings.Builder
	for _, row := range rows {
		style := "display:flex;padding:0 8px;"
		if row.class != "" {
			style += currentStyle
		}
		guide := element("span", "", "flex:none;width:11px;margin-left:4px;border-left:1px solid "+grey, "")
		tree.WriteString(element("div", row.class, style, strings.Repeat(guide, row.depth)+element("span", "", "overflow-wrap:anywhere", row.html)))
	}
	return heading("Calls") + element("div", "pb-calls", panel+"padding:4px 0", tree.String())
}

func (s scene) callRows(siblings []*call, visible map[*call]bool, rows []callRow) []callRow {
	skipped := 0
	for _, c := range siblings {
		switch {
		case visible[c]:
			if skipped > 0 {
				rows = append(rows, callRow{depth: c.depth, html: span(faint, "⋮ "+number.Of(skipped, "earlier call"))})
			}
			skipped, rows = 0, s.callRows(c.callees, visible, append(rows, s.callRow(c)))
		case !s.isHelper(c):
			skipped++
		}
	}
	return rows
}

func (s scene) callRow(c *call) callRow {
	row := callRow{depth: c.depth, html: span("font-weight:700", s.label(c))}
	if c == s.call {
		row.class = "pb-current"
	}
	if c.end >= 0 && c.end <= s.index {
		end := s.steps[c.end]
		outcome := map[steps.EventKind]string{steps.Panic: "panic", steps.Goexit: "Goexit"}[end.Kind]
		row.html = span("opacity:.8", s.label(c)) + span("font-weight:700", " ↩ "+cmp.Or(outcome, s.joined(end.Results)))
	}
	for outer := c.caller; outer != nil && len(c.arguments) > 0; outer = outer.caller {
		if outer.function == c.function && slices.EqualFunc(outer.arguments, c.arguments, same) && !slices.ContainsFunc(c.arguments, isCut) {
			row.html += " " + span(wrongStyle+small+"padding:0 4px;border-radius:4px;white-space:nowrap", "same arguments again")
			break
		}
	}
	return row
}

// same reports whether two values look alike, whatever their names.
func same(a, b steps.Value) bool {
	return a.Kind == b.Kind && a.Text == b.Text && a.HTML == b.HTML && a.Len == b.Len && sameItems(a.Items, b.Items)
}

// sameItems passes over the items of a long list that only one of the two copies has.
func sameItems(a, b []steps.Value) bool {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].At < b[0].At:
			a = a[1:]
		case a[0].At > b[0].At:
			b = b[1:]
		case !same(a[0], b[0]):
			return false
		default:
			a, b = a[1:], b[1:]
		}
	}
	return true
}

// isCut reports whether a value has parts that were not recorded.
func isCut(v steps.Value) bool {
	switch v.Kind {
	case steps.List:
		return len(v.Items) < v.Len || slices.ContainsFunc(v.Items, isCut)
	case steps.Map:
		return len(v.Items) < 2*v.Len || slices.ContainsFunc(v.Items, isCut)
	case steps.String:
		return len(content(v)) < v.Len
	}
	return v.Kind == steps.Picture || v.Text == "…" || slices.ContainsFunc(v.Items, isCut)
}
