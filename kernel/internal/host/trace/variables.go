package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/protocol/steps"
	"puzzlebook/kernel/internal/host/instrument"
)

// A variable is a value under its name, with what is to be marked on it.
type variable struct {
	steps.Value
	name     string
	was      *steps.Value // at the call's last step, or nil if it is new
	changed  bool
	pointers []pointer
	accesses []access
}

// A pointer is a variable that holds a place in another.
type pointer struct {
	name     string
	axis, at int
}

// An access is an item that the last line read or set.
type access struct {
	at     []int
	writes bool
}

func content(text steps.Value) string {
	unquoted, _ := strconv.Unquote(text.Text) // the recorder quoted it
	return unquoted
}

// find returns the variable or the field with a name such as "game.cells".
func find(s *step, name string) (v steps.Value, found bool) {
	among := s.Variables
	for part := range strings.SplitSeq(name, ".") {
		if v, found = labelled(among, part); !found {
			return v, false
		}
		if v.Text == "&" && len(v.Items) == 1 && v.Items[0].Kind == steps.List { // a list is drawn the same through a pointer
			v = v.Items[0]
		}
		among = v.Items
		if object, ok := labelled(s.Objects, v.Text); ok && v.Kind == steps.Pointer {
			among = object.Items
		}
	}
	return v, true
}

func labelled(values []steps.Value, label string) (steps.Value, bool) {
	if i := slices.IndexFunc(values, func(v steps.Value) bool { return v.Label == label }); i >= 0 {
		return values[i], true
	}
	return steps.Value{}, false
}

// accesses pairs up the recorded indexes. One that a panic has cut short is left out.
func (s stepView) accesses() map[string][]access {
	found := map[string][]access{}
	open := map[*instrument.Access][]int{}
	for _, used := range s.Indexes {
		if used.Number < 0 || used.Number >= len(s.code.Indexes) {
			continue
		}
		index := s.code.Indexes[used.Number]
		a := index.Access
		if open[a] == nil {
			open[a] = slices.Clone(a.Fixed)
		}
		open[a][index.Axis] = used.Value
		if !slices.Contains(a.Fixed[index.Axis+1:], instrument.Recorded) {
			found[a.Variable] = append(found[a.Variable], access{open[a], a.Writes})
			delete(open, a)
		}
	}
	return found
}

// pointersInto returns the variables that hold a place in a list.
func (s stepView) pointersInto(list string) (pointers []pointer) {
	for _, p := range s.call.function.Pointers {
		if p.Into != list {
			continue
		}
		index, _ := find(&s.step, p.Name)
		if at, err := strconv.Atoi(index.Text); err == nil && index.Kind == steps.Plain {
			pointers = append(pointers, pointer{p.Name, p.Axis, at})
		}
	}
	for _, item := range s.Variables {
		if at, looping := s.turns[instrument.Pointer{Name: item.Label, Into: list}]; looping && at >= 0 {
			pointers = append(pointers, pointer{name: item.Label, at: at})
		}
	}
	return pointers
}

// names returns the variables in scope, then their fields that are lists, and any others that the function indexes.
func (s stepView) names() (names []string) {
	for _, v := range s.Variables {
		names = append(names, v.Label)
	}
	for _, v := range s.Variables {
		holder := v
		if v.Kind == steps.Pointer {
			holder = s.objects[v.Text]
		}
		for _, field := range holder.Items {
			if field.Label != "" && field.Kind == steps.List && field.Len > 0 && !s.linkFields[[2]string{holder.Text, field.Label}] {
				names = append(names, v.Label+"."+field.Label)
			}
		}
	}
	for _, p := range s.call.function.Pointers {
		if !slices.Contains(names, p.Into) {
			names = append(names, p.Into)
		}
	}
	return names
}

func (s stepView) variables() (all []variable) {
	accesses := s.accesses()
	for _, name := range s.names() {
		value, found := find(&s.step, name)
		if !found {
			continue
		}
		v := variable{Value: value, name: name, pointers: s.pointersInto(name), accesses: accesses[name]}
		if s.previous != nil {
			was, existed := find(s.previous, name)
			_, isKept := labelled(s.Kept, name) // and so not new, but only newly used
			v.changed = existed && !same(was, value) || !existed && !isKept
			if existed {
				v.was = &was
			}
		}
		all = append(all, v)
	}
	return all
}

func (s stepView) variablesPanel() string {
	var chips, drawings string
	for _, v := range s.variables() {
		if drawing := s.drawing(v); drawing != "" {
			drawings += element("div", "pb-drawing", "max-width:100%", drawing)
		} else {
			chips += s.chip(v) + " "
		}
	}
	title := "Variables of " + cmp.Or(s.call.function.Name, "the cell")
	if chips+drawings == "" {
		chips = span(faint, "none yet")
	}
	return heading(title) + element("div", "pb-variables", "display:flex;flex-wrap:wrap;gap:4px 6px", chips) +
		element("div", "", "display:flex;flex-wrap:wrap;gap:2px 22px;margin-top:4px", drawings) + s.boxes()
}

func (s stepView) chip(v variable) string {
	class, style := "pb-variable", wash
	if v.changed {
		class, style = "pb-variable pb-changed", changedStyle
	}
	text := span("font-weight:400;opacity:.8", v.name+" = ") + escape(s.brief(v.Value, longText))
	return element("span", class, style+"padding:1px 7px;border-radius:5px;white-space:pre-wrap;overflow-wrap:anywhere", text)
}

// drawing returns "" for a value that is better as a line of text.
func (s stepView) drawing(v variable) string {
	var picture string
	switch {
	case v.Kind == steps.Picture:
		picture = v.HTML
	case v.Kind == steps.String && len(v.pointers)+len(v.accesses) > 0 && v.Len > 0 && !isCut(v.Value):
		picture = s.strip(v)
	case v.Kind == steps.Map && len(v.Items) > 0:
		picture = s.entries(v)
	case v.Kind != steps.List || v.Len == 0 && len(v.pointers)+len(v.accesses) == 0:
		return ""
	case s.isGrid(v):
		picture = s.grid(v)
	default:
		picture = s.strip(v)
	}
	return element("div", "", "margin-top:3px", s.drawingTitle(v)) + picture
}

// drawingTitle gives the name, the length, and what has just been read or set.
func (s stepView) drawingTitle(v variable) string {
	title := span("opacity:.8", v.name)
	if v.changed {
		title = element("span", "pb-changed", changedStyle+"padding:0 4px;border-radius:4px", escape(v.name))
	}
	notes := ""
	if v.Kind != steps.Picture {
		notes = " len " + strconv.Itoa(v.Len)
	}
	for _, a := range v.accesses[:min(len(v.accesses), 4)] {
		notes += map[bool]string{false: " · read ", true: " · set "}[a.writes]
		for _, at := range a.at {
			notes += "[" + strconv.Itoa(at) + "]"
		}
	}
	return title + span(small+faint, notes)
}
