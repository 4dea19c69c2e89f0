package player

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/inline"
)

func numbered(count int, keys ...int) Film {
	var f Film
	for i := range count {
		f.Frames = append(f.Frames, Frame{Caption: fmt.Sprint("caption ", i), Text: fmt.Sprint("text ", i), Key: slices.Contains(keys, i)})
	}
	return f
}

func TestStills(t *testing.T) {
	for _, c := range []struct {
		film Film
		want []int
	}{
		{numbered(0), nil},
		{numbered(1), []int{0}},
		{numbered(3), []int{0, 1, 2}},
		{numbered(4), []int{0, 1, 2, 3}},
		{numbered(100), []int{0, 33, 66, 99}},
		{numbered(100, 7), []int{0, 7, 50, 99}},
		{numbered(100, 0, 7, 8), []int{0, 7, 8, 99}},
	} {
		if got := c.film.stills(); !slices.Equal(got, c.want) {
			t.Errorf("of %d frames, the stills are %v, want %v", len(c.film.Frames), got, c.want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const text = "</script><img src=x>"
	page := Film{Title: text, Frames: []Frame{{Caption: text, Text: text}}}.HTML()
	if strings.Contains(page, "<img") || strings.Count(page, "</script>") != 1 {
		t.Errorf("text became HTML:\n%s", page)
	}
}

// Any of these would end the script too soon, or make a comment of the rest of its line.
func TestScriptCanStandOnOneLine(t *testing.T) {
	for _, mark := range []string{"<script", "</script", "<!--", "//"} {
		if strings.Contains(inline.Bare(playerScript)+inline.Bare(playerStyles), mark) {
			t.Errorf("the script holds %q", mark)
		}
	}
}

func TestText(t *testing.T) {
	film := numbered(2)
	film.Title = "Title"
	if got, want := film.String(), "Title\n\n1 of 2: caption 0\ntext 0\n\n2 of 2: caption 1\ntext 1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if empty := (Film{}); empty.String() != noFrames || strings.Contains(empty.HTML(), "script") {
		t.Errorf("an empty film is %q and %q", empty, empty.HTML())
	}
}
