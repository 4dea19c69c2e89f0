// Package player shows a sequence of pictures as one, with controls to step through them.
//
// A film is one fragment of HTML that needs no kernel, extension or other file. It holds a few
// frames as stills, all the frames packed in an attribute, and a script that puts the player in
// the place of the stills. Where the script is taken out or not run, the stills remain.
package player

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"puzzlebook/internal/number"
)

// maxStills is how many frames stand for a film where it cannot be played.
const maxStills = 4

// A Film is frames under a title.
type Film struct {
	Title  string // plain text
	Frames []Frame
	Start  int // the index of the frame that it opens at
}

// A Frame is one picture of a film.
type Frame struct {
	Caption string // plain text
	HTML    string // trusted
	Text    string
	Key     bool // it tells enough to be one of the stills

	// Depth counts the calls in progress. If it varies, the player can step over a call and out of one.
	Depth int
	// Place names what the frame is about. A click on an element
	// whose data-place attribute has that name goes to the next such frame.
	Place string
}

// stills picks the last frame and the first, then key frames, then others, evenly spread.
func (f Film) stills() []int {
	last := len(f.Frames) - 1
	if last < 0 {
		return nil
	}
	var keys, others []int
	for i := 1; i < last; i++ {
		if f.Frames[i].Key {
			keys = append(keys, i)
		} else {
			others = append(others, i)
		}
	}
	picked := slices.Compact([]int{0, last})
	for _, from := range [][]int{keys, others} {
		count := min(maxStills-len(picked), len(from))
		for i := range count {
			picked = append(picked, from[(i+1)*len(from)/(count+1)])
		}
	}
	slices.Sort(picked)
	return picked
}

// heading says which frame a still is.
func (f Film) heading(i int) string {
	position := number.Count(i+1) + " of " + number.Count(len(f.Frames))
	if f.Frames[i].Caption == "" {
		return position
	}
	return position + ": " + f.Frames[i].Caption
}

const noFrames = "There is nothing to play."

// String returns the stills as text.
func (f Film) String() string {
	parts := []string{f.Title}
	for _, i := range f.stills() {
		parts = append(parts, strings.TrimRight(f.heading(i)+"\n"+f.Frames[i].Text, "\n"))
	}
	if len(f.Frames) == 0 {
		parts = append(parts, noFrames)
	}
	return strings.TrimLeft(strings.Join(parts, "\n\n"), "\n")
}

// HTML returns the player. The same film always gives the same bytes.
func (f Film) HTML() string {
	var page strings.Builder
	// The last two classes keep MathJax from users' dollar signs.
	page.WriteString(`<div class="pb-player tex2jax_ignore mathjax_ignore" style="font-family:system-ui,sans-serif;font-size:14px"`)
	if len(f.Frames) > 0 {
		fmt.Fprintf(&page, ` data-film="%s"`, pack(f.Frames))
	}
	if f.Start > 0 {
		fmt.Fprintf(&page, ` data-start="%d"`, f.Start)
	}
	page.WriteString(">")
	if f.Title != "" {
		fmt.Fprintf(&page, `<div class="pb-title" style="font-size:15px;margin:6px 0"><b>%s</b></div>`, Escape(f.Title))
	}
	if len(f.Frames) == 0 {
		return page.String() + noFrames + "</div>"
	}
	f.writeStills(&page)
	return page.String() + script() + "</div>"
}

func (f Film) writeStills(page *strings.Builder) {
	page.WriteString(`<div class="pb-stills" style="display:flex;flex-wrap:wrap;gap:8px 28px">`)
	stills := f.stills()
	for _, i := range stills {
		const still = `<div style="max-width:100%%"><div style="margin:6px 0;width:240px;min-width:100%%">%s</div>%s</div>`
		fmt.Fprintf(page, still, Escape(f.heading(i)), f.Frames[i].picture())
	}
	if len(stills) < len(f.Frames) {
		const note = `<div style="width:100%%;font-size:12px;opacity:.75">` +
			`These are %d of %s. Playing them all takes scripts: in Jupyter, trust the notebook or run the cell.</div>`
		fmt.Fprintf(page, note, len(stills), number.Of(len(f.Frames), "frame"))
	}
	page.WriteString("</div>")
}

func (f Frame) picture() string {
	return cmp.Or(f.HTML, `<pre style="margin:0;white-space:pre-wrap">`+Escape(f.Text)+"</pre>")
}

// MIMEBundle returns both forms, for a notebook.
func (f Film) MIMEBundle() (map[string][]byte, error) {
	return map[string][]byte{"text/html": []byte(f.HTML()), "text/plain": []byte(f.String())}, nil
}

// Escape makes HTML of any text.
func Escape(text string) string { return html.EscapeString(strings.ToValidUTF8(text, "\ufffd")) }
