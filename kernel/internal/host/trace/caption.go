package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/steps"
)

// How much a caption tells.
const (
	toldChanges = 3
	testText    = 70
)

// caption says what the last step did, and then what this one is.
func (s stepView) caption() string {
	text := strings.Join(append(s.done(), s.coming()), " ")
	if s.goroutines > 1 {
		text = fmt.Sprintf("Goroutine %d: %s", s.Goroutine, text)
	}
	return text
}

func (s stepView) coming() string {
	who := cmp.Or(s.call.function.Name, "The cell")
	switch {
	case s.Kind == steps.Line && s.previous == nil && s.call.function.Name != "" && !s.call.late:
		return fmt.Sprintf("%s is called. Line %d is next.", s.label(s.call), s.site.Line)
	case s.Kind == steps.Line:
		return fmt.Sprintf("Line %d is next.", s.site.Line)
	case s.Kind == steps.Panic:
		return who + " is ended by a panic."
	case s.Kind == steps.Goexit:
		return who + " is ended by runtime.Goexit."
	case s.call.function.Name == "":
		return "The cell has run to its end."
	case len(s.Results) == 0:
		return s.label(s.call) + " returns."
	}
	return fmt.Sprintf("%s returns %s.", s.label(s.call), s.joined(s.Results))
}

// done returns a sentence for each thing that has happened since the call's last step.
func (s stepView) done() (told []string) {
	if s.previous == nil {
		return nil
	}
	if last := s.steps[s.index-1]; last.Kind == steps.Return && last.call.caller == s.call && len(last.Results) > 0 {
		told = append(told, fmt.Sprintf("%s returned %s.", last.call.function.Name, s.joined(last.Results)))
	}
	if s.fresh != "" && s.goroutines == 1 {
		told = append(told, fmt.Sprintf("It printed %q.", clip.Text(strings.TrimSuffix(s.fresh, "\n"), callText)))
	}
	var tests []string
	for _, test := range s.Tests {
		if test.Number >= 0 && test.Number < len(s.code.Tests) {
			tests = append(tests, fmt.Sprintf("%s was %t.", clip.Text(s.code.Tests[test.Number], testText), test.Held))
		}
	}
	changes := s.changes()
	if more := len(changes) - toldChanges; more > 1 {
		changes = append(changes[:toldChanges], fmt.Sprintf("%s more values changed.", number.Count(more)))
	}
	if s.previous.site.SetsFirst {
		return slices.Concat(told, changes, tests)
	}
	return slices.Concat(told, tests, changes)
}

// A teller compares values, and words their differences.
type teller struct {
	stepView
	told    []string
	reached map[string]bool // the objects that a list has shown
}

func (s stepView) changes() []string {
	t := teller{stepView: s, reached: map[string]bool{}}
	for i, v := range s.Variables {
		at := slices.Index(s.previous.site.Variables, v.Label)
		was, existed := labelled(s.previous.Variables, v.Label)
		switch isKept := i >= len(s.site.Declared); {
		case isKept && !existed: // it is only newly used
		case isKept || at >= 0 && s.previous.site.Declared[at] == s.site.Declared[i]:
			t.compare(v.Label, was, v)
		case at < 0:
			t.became(v.Label, v)
		case s.previous.site.Declared[at] < s.site.Declared[i]: // otherwise an outer one has come back into sight
			t.became("A new "+v.Label, v)
		}
	}
	for _, object := range s.Objects {
		was, seen := s.before[object.Label]
		if !seen {
			continue
		}
		name := "(" + object.Label + ")"
		if names := s.pointingAt(object.Label); names != nil {
			name = names[0]
		}
		for _, field := range object.Items {
			if old, ok := labelled(was.Items, field.Label); ok && !t.reached[object.Label+"."+field.Label] {
				t.compare(name+"."+field.Label, old, field)
			}
		}
	}
	return t.told
}

func (t *teller) became(name string, v steps.Value) {
	switch {
	case v.Kind == steps.Pointer:
		t.told = append(t.told, fmt.Sprintf("%s now points to %s.", name, v.Text))
	case v.Kind == steps.Picture || isUnread(v):
		t.told = append(t.told, name+" has a new value.")
	default:
		t.told = append(t.told, fmt.Sprintf("%s became %s.", name, t.brief(v, callText)))
	}
}

func isUnread(v steps.Value) bool { return v.Text == "…" || v.Kind == steps.Map && v.Text != "" }

// compare tells of the smallest parts that differ.
func (t *teller) compare(name string, was, now steps.Value) {
	isAlike := was.Kind == now.Kind && was.Text == now.Text
	switch {
	case same(was, now) || isUnread(was) || isUnread(now):
	case isAlike && now.Kind == steps.List && was.Len == now.Len:
		for _, item := range now.Items {
			if old, ok := itemAt(was.Items, item.At); ok {
				t.compare(name+"["+strconv.Itoa(item.At)+"]", old, item)
			}
		}
	case isAlike && now.Kind == steps.Map && now.Len >= was.Len && len(now.Items) == 2*now.Len:
		for i := 1; i < len(now.Items); i += 2 {
			key := name + "[" + t.brief(now.Items[i-1], shortText) + "]"
			if old, ok := elementOf(was, now.Items[i-1]); ok {
				t.compare(key, old, now.Items[i])
			} else {
				t.became(key, now.Items[i])
			}
		}
	case isAlike && (now.Kind == steps.Struct && now.Text != "&" || now.Kind == steps.Pointer) && len(was.Items) == len(now.Items):
		for i, field := range now.Items {
			// What a callee has changed was told then.
			if old, _ := labelled(t.before[now.Text].Items, field.Label); now.Kind != steps.Pointer || !same(old, field) {
				t.reached[now.Text+"."+field.Label] = true
				t.compare(name+"."+field.Label, was.Items[i], field)
			}
		}
	default:
		t.became(name, now)
	}
}

func elementOf(entries, key steps.Value) (steps.Value, bool) {
	for i := 1; i < len(entries.Items); i += 2 {
		if same(entries.Items[i-1], key) {
			return entries.Items[i], true
		}
	}
	return steps.Value{}, false
}
