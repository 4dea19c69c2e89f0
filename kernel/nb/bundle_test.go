package nb

import (
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/parts"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/board"
)

type (
	page   string
	prose  string
	titled struct {
		page
		prose
	}
)

func (p page) HTML() string      { return "<b>" + string(p) + "</b>" }
func (p prose) Markdown() string { return "*" + string(p) + "*" }
func (titled) String() string    { return "own text" }

func TestMethodsThatWriteMarkupAreRendered(t *testing.T) {
	for value, want := range map[any]pipe.Bundle{
		page("a"):        {mimeHTML: "<b>a</b>", mimeText: "a"},
		prose("a"):       {mimeMarkdown: "*a*", mimeText: "*a*"},
		titled{"a", "b"}: {mimeHTML: "<b>a</b>", mimeMarkdown: "*b*", mimeText: "own text"},
		(*page)(nil):     {mimeText: "(*nb.page)(nil)"},
	} {
		if diff := cmp.Diff(want, testenv.Must(bundle(value))); diff != "" {
			t.Errorf("%T: %s", value, diff)
		}
	}
}

func TestAnSVGGivesWayToAScriptAndAPNG(t *testing.T) {
	forms := map[string][]byte{mimeSVG: []byte("<svg/>"), mimePNG: {1}}
	if asBundle(forms)[mimeSVG] == nil {
		t.Error("the SVG is lost")
	}
	forms[mimeScript] = []byte("draw()")
	if shown := asBundle(forms); shown[mimeSVG] != nil || len(shown) != 2 {
		t.Errorf("a chart is shown as %v", shown)
	}
	t.Setenv(pipe.EnvOut, "a notebook's pipe")
	study := pipe.Bundle{parts.MIME: string(testenv.Must(parts.Encode([]parts.Forms{forms})))}
	if shown := testenv.Must(splitParts([]pipe.Bundle{study})); shown[0][mimeSVG] != nil || len(shown[0]) != 2 {
		t.Errorf("a study's chart is shown as %v", shown)
	}
}

func TestSlicesOfPicturesAreRendered(t *testing.T) {
	picture, chart := board.Tiles([]int{1, 2}), image.NewGray(image.Rect(0, 0, 2, 2))
	loop := []any{nil}
	loop[0] = loop
	const html, png, text = "text/html+text/plain", "image/png+text/plain", "text/plain"
	for _, test := range []struct {
		value any
		want  []string // the forms of each output
	}{
		{[]board.Picture{picture, picture}, []string{html}},
		{[2]page{"a", "b"}, []string{html}},
		{[]image.Image{chart, chart}, []string{png, png}},
		{[]any{picture, chart}, []string{html, png}},
		{slices.Repeat([]image.Image{chart}, 30), append(slices.Repeat([]string{png}, maxListed), text)},
		{[]any{picture, 1}, []string{text}},
		{[]board.Picture{}, []string{text}},
		{loop, []string{text}},
	} {
		var got []string
		for _, part := range testenv.Must(bundles(test.value)) {
			got = append(got, strings.Join(slices.Sorted(maps.Keys(part)), "+"))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("a %T is shown as %q, want %q", test.value, got, test.want)
		}
	}
	one := testenv.Must(bundle([]any{page("a"), chart, prose("c < d")}))
	for _, want := range []string{"<b>a</b>", `src="data:image/png;base64,`, "<em>c &lt; d</em>"} {
		if !strings.Contains(one[mimeHTML].(string), want) {
			t.Errorf("no %s in %s", want, one[mimeHTML])
		}
	}
	if many := testenv.Must(bundle(make([]page, 1024))); !strings.HasSuffix(many[mimeText].(string), "… and 1,000 more") {
		t.Errorf("a long slice ends as %q", many[mimeText])
	}
	if _, err := bundles([]panicky{{}}); err == nil {
		t.Error("an element's panic was lost")
	}
}

func TestMarkdownIsRenderedWhereItIsPartOfAnOutput(t *testing.T) {
	const text = Markdown("**a** `<b>`\n\n| c |\n|---|\n| d |")
	var film Film
	film.Add("", text)
	film.Add("", []Markdown{text, "e"})
	for name, page := range map[string]any{
		"a frame": film.frames[0].HTML, "a slice in a frame": film.frames[1].HTML,
		"a view": paint(nil, []any{text, 1})[mimeHTML], "a game": Position{Picture: text}.layout().Picture.HTML,
	} {
		html, _ := page.(string)
		if !strings.Contains(html, "<strong>a</strong> <code>&lt;b&gt;</code>") || !strings.Contains(html, "<td>d") {
			t.Errorf("%s has %q", name, page)
		}
	}
}
