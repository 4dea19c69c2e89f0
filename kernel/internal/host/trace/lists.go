package trace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/protocol/steps"
)

const (
	squareStyle = "border:1px solid rgba(128,128,128,.4);text-align:center;white-space:pre;"
	readStyle   = "outline:2px solid " + blue + ";outline-offset:-2px;background-color:rgba(43,140,214,.35);font-weight:700;"
	ghostStyle  = "border:1px dashed " + vermilion + ";text-align:center;white-space:pre;"
	bandStyle   = "background-color:rgba(43,140,214,.13);"
	trailStyle  = "background-color:rgba(0,168,120,.28);"
	inStrip     = "display:block;padding:2px 4px"
	// gap stands among indexes for those that are left out.
	gap = -2
)

// items returns a list's items, or a string's bytes.
func items(v steps.Value) []steps.Value {
	if v.Kind != steps.String {
		return v.Items
	}
	var all []steps.Value
	for i, b := range []byte(content(v)) {
		text := string(rune(b))
		if b < ' ' || b > '~' {
			text = fmt.Sprintf("%02x", b)
		}
		all = append(all, steps.Value{Text: text, At: i})
	}
	return all
}

func itemAt(all []steps.Value, at int) (steps.Value, bool) {
	i, found := slices.BinarySearchFunc(all, at, func(v steps.Value, at int) int { return v.At - at })
	if !found {
		return steps.Value{}, false
	}
	return all[i], true
}

// An axis is the places along a strip, or down or across a grid.
type axis struct {
	length   int
	places   []int // with -1 and length for all that lies beyond either end, if anything does
	pointers []pointer
}

// newAxis makes room for the recorded places, and for those that are pointed at or used.
func newAxis(v variable, number, length int, recorded []int) axis {
	a := axis{length: length}
	for _, p := range v.pointers {
		if p.axis == number {
			a.pointers, recorded = append(a.pointers, p), append(recorded, a.clamp(p.at))
		}
	}
	for _, used := range v.accesses {
		if number < len(used.at) {
			recorded = append(recorded, a.clamp(used.at[number]))
		}
	}
	slices.Sort(recorded)
	for i, at := range slices.Compact(recorded) {
		if i > 0 && at > recorded[i-1]+1 {
			a.places = append(a.places, gap)
		}
		a.places = append(a.places, at)
	}
	return a
}

func (a axis) clamp(at int) int { return min(max(at, -1), a.length) }

func (a axis) has(at int) bool { return 0 <= at && at < a.length }

// names returns the pointers at a place. One that is past an end says where.
func (a axis) names(at int) (names []string) {
	for _, p := range a.pointers {
		if p.at == at && a.has(at) {
			names = append(names, p.name)
		} else if a.clamp(p.at) == at {
			names = append(names, p.name+"="+strconv.Itoa(p.at))
		}
	}
	return names
}

func (a axis) label(at int) string {
	if !a.has(at) {
		return " "
	}
	return strconv.Itoa(at)
}

func (a axis) pointerStyle(at int) string {
	if a.has(at) {
		return small + pointerStyle
	}
	return small + pointerStyle + "color:" + vermilion + ";"
}

func places(all []steps.Value) (at []int) {
	for _, item := range all {
		at = append(at, item.At)
	}
	return at
}

// A square is one item of a strip or a grid.
type square struct {
	text                                    string
	object                                  string // that holds the text, if the item points to one
	outside, used, changed, visited, inBand bool
}

func (q square) html(tag, size string) string {
	class, style := "", squareStyle
	switch {
	case q.outside && q.used:
		class, style, q.text = "pb-outside", ghostStyle+wrongStyle, "✗"
	case q.outside:
		style, q.text = ghostStyle, " "
	case q.changed:
		class, style = "pb-changed", squareStyle+changedStyle
	case q.used:
		class, style = "pb-read", squareStyle+readStyle
	case q.visited:
		class, style = "pb-visited", squareStyle+trailStyle
	case q.inBand:
		style += bandStyle
	}
	text := escape(q.text)
	if short := clip.Text(q.text, callText); short != q.text {
		text = `<span title="` + text + `">` + escape(short) + "</span>"
	}
	if q.object != "" {
		text += span("display:block;font-size:9px;line-height:1.2;font-weight:400;"+faint, q.object)
	}
	return element(tag, class, style+size, text)
}

func (s stepView) square(now, was []steps.Value, at int, v variable) square {
	item, recorded := itemAt(now, at)
	if !recorded {
		return square{text: "…"}
	}
	old, existed := itemAt(was, at)
	grew := v.was != nil && !existed && (len(was) == 0 || at > was[len(was)-1].At)
	// Of an item that was left out at the last step, only the code can tell.
	set := !existed && slices.ContainsFunc(v.accesses, func(a access) bool { return a.writes && slices.Equal(a.at, []int{at}) })
	q := square{text: s.brief(item, longText), changed: set || v.changed && (grew || existed && !same(old, item))}
	if item.Kind == steps.Pointer && item.Items != nil {
		q.object, q.inBand = item.Text, s.pointingAt(item.Text) != nil
	}
	return q
}

// strip draws items under their indexes, and pointers under the items. It wraps as text does.
func (s stepView) strip(v variable) string {
	now := items(v.Value)
	var was []steps.Value
	if v.was != nil {
		was = items(*v.was)
	}
	along := newAxis(v, 0, v.Len, places(now))
	// Each item has room for any pointer, so that none moves when a pointer does.
	width := 26
	for _, p := range s.call.function.Pointers {
		if p.Into == v.name {
			width = max(width, min(7*len(p.Name), 44))
		}
	}
	var strip strings.Builder
	for _, at := range along.places {
		if at == gap {
			strip.WriteString(span("padding:16px 5px 0", "…"))
			continue
		}
		q := s.square(now, was, at, v)
		q.outside = !along.has(at)
		q.used = slices.ContainsFunc(v.accesses, func(a access) bool { return along.clamp(a.at[0]) == at })
		column := span("display:block;white-space:pre;"+small+faint, along.label(at)) + q.html("span", inStrip)
		if names := along.names(at); names != nil {
			column += element("span", "pb-pointer", "display:block;line-height:1.15;"+along.pointerStyle(at), "▲<br>"+lines(names))
		}
		strip.WriteString(element("span", "", fmt.Sprintf("min-width:%dpx;text-align:center;margin-right:-1px", width), column) + " ")
	}
	return element("div", "pb-strip", "display:flex;flex-wrap:wrap;gap:5px 0", strip.String())
}

func lines(texts []string) string {
	return strings.ReplaceAll(escape(strings.Join(texts, "\n")), "\n", "<br>")
}

// entries draws a map's elements under their keys.
func (s stepView) entries(v variable) string {
	var strip strings.Builder
	for i := 1; i < len(v.Items); i += 2 {
		key, value := v.Items[i-1], v.Items[i]
		q := square{text: s.brief(value, longText)}
		if v.changed && v.was != nil {
			old, existed := elementOf(*v.was, key)
			q.changed = !existed || !same(old, value)
		}
		column := span("display:block;padding:0 4px;white-space:pre;"+small, s.brief(key, shortText)) + q.html("span", inStrip)
		strip.WriteString(element("span", "", "text-align:center;margin-right:-1px", column) + " ")
	}
	if len(v.Items) < 2*v.Len {
		strip.WriteString(span("padding:16px 5px 0", "…"))
	}
	return element("div", "pb-strip", "display:flex;flex-wrap:wrap;gap:5px 0", strip.String())
}
