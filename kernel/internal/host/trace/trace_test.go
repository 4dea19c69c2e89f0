package trace

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/player"
	"puzzlebook/internal/player/playertest"
	"puzzlebook/internal/protocol/steps"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/instrument"
)

// The sites of the function that the tests pretend to run.
const (
	atEntry = iota
	atLine2
	atLine3
)

func recording(events ...steps.Event) *Recording {
	c := cell.New(7, "func f(list []int, i int) int {\n\tlist[i] = 9 // <b>\n\treturn f(list, i)\n}")
	f := &instrument.Function{Name: "f", Pointers: []instrument.Pointer{{Name: "i", Into: "list"}}}
	code := &instrument.Map{Indexes: []instrument.Index{
		{Access: &instrument.Access{Variable: "list", Fixed: []int{instrument.Recorded}, Writes: true}},
	}}
	for line := 1; line <= 3; line++ {
		code.Sites = append(code.Sites, instrument.Site{Function: f, Cell: c, Line: line, Variables: []string{"list", "i"}})
	}
	r := New(code)
	for _, event := range events {
		r.Add(string(testenv.Must(json.Marshal(event))))
	}
	return r
}

// event gives list the digits, and i its value.
func event(kind steps.EventKind, site, call int, digits, i string) steps.Event {
	list := steps.Value{Kind: steps.List, Len: len(digits)}
	for at, digit := range digits {
		list.Items = append(list.Items, steps.Value{Text: string(digit), At: at})
	}
	return steps.Event{Kind: kind, Site: site, Call: call, Caller: call - 1, Goroutine: 1, Variables: []steps.Value{list, {Text: i}}}
}

func captions(film player.Film) (all []string) {
	for _, frame := range film.Frames {
		all = append(all, frame.Caption)
	}
	return all
}

func TestAFrameShowsWhatTheLastLineDid(t *testing.T) {
	set, end := event(steps.Line, atLine3, 1, "19", "1"), event(steps.Return, atLine3, 1, "19", "1")
	set.Indexes, end.Results = []steps.Index{{Value: 1}}, []steps.Value{{Text: "4"}}
	film := recording(event(steps.Enter, atEntry, 1, "12", "1"), event(steps.Line, atLine2, 1, "12", "1"), set, end).Film("", "")
	want := []string{"f([1 2], 1) is called. Line 2 is next.", "list[1] became 9. Line 3 is next.", "f([1 2], 1) returns 4."}
	if !slices.Equal(captions(film), want) {
		t.Fatalf("the captions are %q", captions(film))
	}
	html := film.Frames[1].HTML
	if text := playertest.Text(html); !strings.Contains(text, "list len 2 · set [1] 0 1 1 9 ▲ i") || !strings.Contains(text, "3 ▶ return") {
		t.Errorf("the frame says %s", text)
	}
	if strings.Contains(film.Frames[0].HTML, "pb-changed") || !strings.Contains(html, "pb-changed") || strings.Contains(html, "<b>") {
		t.Errorf("the change is not marked in just its frame, or the source is not escaped: %s", html)
	}
}

func TestAFailedRunEndsAtTheLineThatPanicked(t *testing.T) {
	outside := event(steps.Panic, atLine2, 2, "12", "5")
	outside.Indexes = []steps.Index{{Value: 5}}
	film := recording(
		event(steps.Enter, atEntry, 1, "12", "5"), event(steps.Line, atLine3, 1, "12", "5"),
		event(steps.Enter, atEntry, 2, "12", "5"), event(steps.Line, atLine2, 2, "12", "5"),
		outside, event(steps.Panic, atLine3, 1, "12", "5"),
	).Film("", "index out of range")
	last := film.Frames[len(film.Frames)-1]
	if len(film.Frames) != 3 || last.Caption != "✗ index out of range" || last.Depth != 1 {
		t.Fatalf("the captions are %q", captions(film))
	}
	for _, want := range []string{"2 ✗ list[i]", "✗ ▲ i=5", "same arguments again"} {
		if text := playertest.Text(last.HTML); !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
}

func TestEventsThatMakeNoSenseAreIgnored(t *testing.T) {
	noVariables := steps.Event{Kind: steps.Line, Site: atLine2, Call: 1}
	r := recording(
		event(steps.Enter, atEntry, 1, "1", "0"), event(steps.Line, 9, 1, "1", "0"), event(steps.Line, atLine2, 5, "1", "0"), noVariables,
		event(steps.Line, atLine2, 1, "1", "0"), steps.Event{Kind: steps.Full}, event(steps.Line, atLine3, 1, "1", "0"),
	)
	r.Add("not JSON")
	later := captions(r.Film("", "a later failure"))
	if len(later) != 1 || !strings.HasSuffix(later[0], "Recording stopped here, after 1 step.") {
		t.Errorf("the captions are %q", later)
	}
}

func TestOnlyTheEndOfTheOutputIsKept(t *testing.T) {
	r := recording()
	r.Print("1\n2\n3\n4\n5")
	r.Print("\n6\n7\n")
	if r.printed != "…2\n3\n4\n5\n6\n7\n" {
		t.Errorf("it keeps %q", r.printed)
	}
	if r.Print(strings.Repeat("€", printedBytes) + "!"); r.printed != "…"+strings.Repeat("€", printedBytes/3-1)+"!" {
		t.Errorf("of a long line it keeps %q", r.printed)
	}
}

func TestHowObjectsAreArranged(t *testing.T) {
	for name, c := range map[string]struct {
		links []link
		want  map[string]point
	}{
		"grid":  {[]link{{"a", "b", "E"}, {"c", "a", "N"}}, map[string]point{"a": {0, 0}, "b": {1, 0}, "c": {0, 1}}},
		"tree":  {[]link{{"c", "a", "left"}, {"c", "b", "right"}}, map[string]point{"a": {0, 1}, "b": {1, 1}, "c": {.5, 0}}},
		"cycle": {[]link{{"a", "b", "next"}, {"b", "a", "next"}}, map[string]point{"a": {0, 0}, "b": {1, 0}, "c": {2, 0}}},
	} {
		if got := arrange([]string{"c", "b", "a"}, c.links); !maps.Equal(got, c.want) {
			t.Errorf("a %s is at %v, want %v", name, got, c.want)
		}
	}
}
