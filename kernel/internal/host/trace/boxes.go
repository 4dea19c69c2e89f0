package trace

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/protocol/steps"
)

// Sizes in pixels, for text of 12.
const (
	letterWidth = 7.3
	lineHeight  = 17
	gapAcross   = 42
	gapDown     = 38
	margin      = 20
	boxLines    = 6
)

// A link is a pointer from one object to another.
type link struct{ from, to, label string }

// linksIn returns the pointers in a field, each labelled with the nearest field name, key or index.
func linksIn(from string, v steps.Value, label string) (links []link) {
	if v.Kind == steps.Pointer {
		return []link{{from, v.Text, label}}
	}
	for i, item := range v.Items {
		inner := item.Label
		switch {
		case v.Kind == steps.Map && i%2 == 1:
			key := v.Items[i-1]
			if inner = strings.Trim(key.Text, `"`); key.Char != "" {
				inner = strings.Trim(key.Char, "'")
			}
		case v.Kind == steps.List && label == "neighbours" && v.Len == 4: // as pousse.Cell has them
			inner = "NESW"[item.At : item.At+1]
		case v.Kind == steps.List:
			inner = strconv.Itoa(item.At)
		}
		links = append(links, linksIn(from, item, inner)...)
	}
	return links
}

func (d *renderer) findLinkFields() {
	d.linkFields = map[[2]string]bool{}
	for _, s := range d.steps {
		for _, object := range s.Objects {
			for _, field := range object.Items {
				if linksIn("", field, "") != nil {
					d.linkFields[[2]string{object.Text, field.Label}] = true
				}
			}
		}
	}
}

// A box is an object as it is drawn.
type box struct {
	lines   []string // as HTML
	letters int      // in the longest
	names   []string // of the variables that point to it
	inFocus bool
}

func (s stepView) box(object steps.Value) box {
	b := box{lines: []string{span(small+faint, object.Label)}, letters: utf8.RuneCountInString(object.Label)}
	old, seen := s.before[object.Label]
	for _, field := range object.Items {
		if s.linkFields[[2]string{object.Text, field.Label}] && field.Text != "nil" {
			continue // it is drawn as arrows
		}
		if len(b.lines) == boxLines {
			b.lines = append(b.lines, "…")
			break
		}
		text := clip.Text(field.Label+": "+s.text(field), shortText)
		class, style := "", ""
		if was, _ := labelled(old.Items, field.Label); seen && !same(was, field) {
			class, style = "pb-changed", changedStyle
		}
		b.lines = append(b.lines, element("span", class, style, escape(text)))
		b.letters = max(b.letters, utf8.RuneCountInString(text))
	}
	b.names, b.inFocus = s.pointingAt(object.Label), object.Label == s.focus
	return b
}

// pointingAt returns the names of the variables that point to an object.
func (s stepView) pointingAt(object string) (names []string) {
	for _, v := range s.Variables {
		if v.Kind == steps.Pointer && v.Text == object {
			names = append(names, v.Label)
		}
	}
	return names
}

// newFocus returns the object that a variable has just moved to, or else one that has just changed, or "".
func (s stepView) newFocus() string {
	for _, v := range slices.Backward(s.Variables) {
		var was steps.Value
		if s.previous != nil && s.steps[s.index-1].call == s.call { // a call, or the return from one, brings others into sight
			was, _ = labelled(s.previous.Variables, v.Label)
		}
		if v.Kind == steps.Pointer && v.Text != was.Text {
			return v.Text
		}
	}
	for _, object := range s.Objects {
		if old, seen := s.before[object.Label]; seen && !same(old, object) {
			return object.Label
		}
	}
	return ""
}

// boxes draws the objects as text in boxes, over an image of the arrows.
func (s stepView) boxes() string {
	if len(s.Objects) == 0 {
		return ""
	}
	var names []string
	var links []link
	boxes, size := map[string]box{}, point{}
	for _, object := range s.Objects {
		b := s.box(object)
		boxes[object.Label], names = b, append(names, object.Label)
		size = point{max(size.x, math.Ceil(float64(b.letters)*letterWidth)+12), max(size.y, float64(len(b.lines)*lineHeight)+6)}
		links = append(links, linksIn(object.Label, object, "")...)
	}
	all := len(links)
	links = slices.DeleteFunc(links, func(l link) bool { return s.objects[l.to].Label == "" })

	centres, whole := arrange(names, links), point{}
	for name, at := range centres {
		centres[name] = point{margin + at.x*(size.x+gapAcross) + size.x/2, margin + at.y*(size.y+gapDown) + size.y/2}
		whole = point{max(whole.x, centres[name].x+size.x/2+2*margin), max(whole.y, centres[name].y+size.y/2+2*margin)}
	}
	var html strings.Builder
	slices.SortFunc(names, byNumber)
	for _, name := range names {
		html.WriteString(boxes[name].html(centres[name], size))
	}
	image := fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0f %.0f" font-size="10" font-family="sans-serif">%s</svg>`,
		whole.x, whole.y, s.arrows(links, centres, size))
	style := fmt.Sprintf("position:relative;width:%.0fpx;height:%.0fpx;font-size:12px;line-height:%dpx;"+
		"background-size:100%% 100%%;background-image:url(data:image/svg+xml;base64,%s)",
		whole.x, whole.y, lineHeight, base64.StdEncoding.EncodeToString([]byte(image)))
	drawing := element("div", "pb-scroll", "overflow:auto", element("div", "pb-boxes", style, html.String()))
	if len(links) < all {
		drawing += heading(fmt.Sprintf("Only the nearest %d are drawn.", len(names)))
	}
	return drawing
}

func (b box) html(centre, size point) string {
	corner := centre.minus(size.times(.5))
	style := fmt.Sprintf("position:absolute;left:%.0fpx;top:%.0fpx;width:%.0fpx;height:%.0fpx;", corner.x, corner.y, size.x, size.y) +
		"box-sizing:border-box;padding:2px 0;border-radius:6px;text-align:center;white-space:pre;"
	content := strings.Join(b.lines, "<br>")
	class := "pb-box"
	if b.inFocus {
		class = "pb-here pb-box"
	}
	if b.names == nil {
		return element("div", class, style+wash+"border:1px solid "+grey, content)
	}
	tag := element("span", "pb-pointer", "position:absolute;left:0;top:-17px;"+pointerStyle, escape(strings.Join(b.names, ", ")))
	return element("div", class, style+bandStyle+"border:2px solid "+blue+";padding:1px 0", tag+content)
}

func (s stepView) arrows(links []link, centres map[string]point, size point) string {
	var svg strings.Builder
	for _, l := range links {
		colour := grey
		if old, seen := s.before[l.from]; seen && !slices.Contains(linksIn(l.from, old, ""), l) {
			colour = orange
		}
		twoWay := slices.ContainsFunc(links, func(other link) bool { return other.from == l.to && other.to == l.from })
		start, bend, end := route(centres[l.from], centres[l.to], size, twoWay)
		heading := end.minus(bend).unit()
		base, side := end.minus(heading.times(7)), heading.left().times(3.5)
		middle := start.plus(end).times(.25).plus(bend.times(.5))
		label := middle.plus(end.minus(start).unit().left().times(8))
		anchor := "middle"
		if shift := label.x - middle.x; math.Abs(shift) > 4 {
			anchor, label.x = map[bool]string{true: "start", false: "end"}[shift > 0], middle.x+shift/2
		}
		fmt.Fprintf(&svg, `<g fill="%s"><path d="M%vQ%v %v" fill="none" stroke="%[1]s" stroke-width="1.5"/>`, colour, start, bend, base)
		fmt.Fprintf(&svg, `<path d="M%vL%vL%vz"/>`, end, base.plus(side), base.minus(side))
		text := escape(clip.Text(l.label, 10))
		fmt.Fprintf(&svg, `<text x="%.0f" y="%.0f" text-anchor="%s">%s</text></g>`, label.x, label.y+3, anchor, text)
	}
	return svg.String()
}

// route returns the ends and the control point of an arrow between two boxes' centres.
// It is straight between neighbours, and otherwise bends to keep clear of the boxes on its way.
func route(from, to, size point, twoWay bool) (start, bend, end point) {
	if from == to {
		edge := from.plus(point{size.x / 2, 0})
		return edge.plus(point{0, -10}), edge.plus(point{44, 0}), edge.plus(point{0, 10})
	}
	along := to.minus(from)
	isFar := along.y == 0 && math.Abs(along.x) > 1.5*(size.x+gapAcross) || math.Abs(along.y) > 1.5*(size.y+gapDown)
	aside := along.unit().left()
	if isFar {
		reach := math.Abs(aside.x)*size.x + math.Abs(aside.y)*size.y
		start, end = from.plus(rim(aside, size)), to.plus(rim(aside, size))
		return start, from.plus(to).times(.5).plus(aside.times(reach/2 + 1.6*margin)), end
	}
	start, end = from.plus(rim(along, size)), to.minus(rim(along, size))
	if twoWay {
		start, end = start.plus(aside.times(5)), end.plus(aside.times(5))
	}
	return start, start.plus(end).times(.5), end
}

// rim returns where a ray from a box's centre leaves it.
func rim(ray, size point) point {
	return ray.times(1 / max(math.Abs(ray.x)/(size.x/2+1), math.Abs(ray.y)/(size.y/2+1)))
}
