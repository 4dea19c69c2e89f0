package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/number"
	"puzzlebook/internal/player"
	"puzzlebook/internal/protocol/steps"
	"puzzlebook/kernel/internal/host/instrument"
)

// A renderer makes the frames of a recording. It holds what is known from the whole run.
type renderer struct {
	*Recording
	listings   map[*cell.Cell]*listing
	recursive  map[*instrument.Function]bool
	linkFields map[[2]string]bool // the types and fields that hold a pointer at some step
	labels     map[*call]string
	trail      map[visit]bool // up to the step that is being drawn
	focus      string         // the object to keep in view, at that step
	// numbersAreCharacters says that the code never names int32 or uint8, so such a value is a rune or a byte.
	numbersAreCharacters bool
}

// A stepView is one step, with those to compare it with.
type stepView struct {
	*renderer
	step
	index    int
	previous *step // of the same call, or nil
	objects  map[string]steps.Value
	before   map[string]steps.Value // each object as it was last seen
}

// Film returns a frame for each step. If the program failed, failure says how, and captions the last.
func (r *Recording) Film(title, failure string) player.Film {
	d := &renderer{Recording: r, labels: map[*call]string{}, trail: map[visit]bool{}}
	d.listSources()
	d.findRecursion()
	d.findLinkFields()

	film := player.Film{Title: title}
	if r.goroutines > 1 {
		const followed = "%s It follows the %s that ran the notebook's code, numbered as they appear."
		film.Title = strings.TrimSpace(fmt.Sprintf(followed, sentence(title), number.Of(r.goroutines, "goroutine")))
	}
	previous, before := map[*call]*step{}, map[string]steps.Value{}
	deepest := 0
	shown := r.shownSteps(failure)
	for i := range shown {
		s := stepView{d, shown[i], i, previous[shown[i].call], map[string]steps.Value{}, before}
		for _, object := range s.Objects {
			s.objects[object.Label] = object
		}
		d.focus = cmp.Or(s.newFocus(), d.focus)
		film.Frames = append(film.Frames, s.frame())
		for _, object := range s.Objects {
			before[object.Label] = object
		}
		previous[s.call] = &shown[i]
		if s.call.depth > shown[deepest].call.depth {
			deepest = i
		}
	}
	if len(shown) == 0 {
		return film
	}
	film.Frames[deepest].Key = true
	last := &film.Frames[len(shown)-1]
	if r.full {
		last.Caption += fmt.Sprintf(" Recording stopped here, after %s.", number.Of(r.skipped+len(r.steps), "step"))
	} else if failure != "" {
		last.Caption = "✗ " + failure
	}
	return film
}

func sentence(text string) string {
	if text == "" || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "."
}

// shownSteps makes a run that failed end where it did: at the line that panicked,
// and not in the calls that the panic then left, or else at the last line, once more.
func (r *Recording) shownSteps(failure string) []step {
	end := len(r.steps)
	if failure == "" || r.full || end == 0 {
		return r.steps
	}
	for end > 1 && r.steps[end-1].Kind == steps.Panic && r.steps[end-2].Kind == steps.Panic {
		end--
	}
	last := r.steps[end-1]
	if last.Kind != steps.Line {
		return r.steps[:end]
	}
	last.printed, last.Indexes, last.Tests = r.printed, nil, nil
	return append(slices.Clip(r.steps), last)
}

func (s stepView) frame() player.Frame {
	left, right := s.sourcePanel(), s.variablesPanel()
	// The calls go where a small screen is likely to have room for them.
	if len(s.recursive) > 0 && len(s.linkFields) == 0 {
		left, right = left+s.printedPanel(), right+s.callsPanel()
	} else {
		left, right = left+s.callsPanel(), right+s.printedPanel()
	}
	const column = "flex:1 1 360px;min-width:0"
	columns := element("div", "", column, left) + element("div", "", column, right)
	return player.Frame{
		Caption: s.caption(),
		HTML:    element("div", "pb-trace", "display:flex;flex-wrap:wrap;gap:4px 20px;font:13px/1.45 "+mono, columns),
		Text:    s.asText(),
		Depth:   s.call.depth,
		Place:   place(s.site.Cell, s.site.Line),
	}
}

func (s stepView) printedPanel() string {
	if s.printed == "" {
		return ""
	}
	return heading("Printed so far") + element("div", "pb-printed", "white-space:pre-wrap;overflow-wrap:anywhere;"+panel, escape(s.printed))
}

// asText is the frame for a reader that takes no HTML.
func (s stepView) asText() string {
	var lines []string
	if c, line := s.site.Cell, s.site.Line; c != nil {
		lines = append(lines, fmt.Sprintf("Cell [%d], line %d: %s", c.Count, line, strings.TrimSpace(c.Line(line))))
	}
	for _, v := range slices.Concat(s.Variables, s.Objects) {
		lines = append(lines, "  "+v.Label+" = "+s.brief(v, longText))
	}
	return strings.Join(lines, "\n")
}
