package picture_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/player/playertest"
	"puzzlebook/kernel/nb"
	"puzzlebook/notebooks/check/picture"
)

func TestDemos(t *testing.T) {
	animals := []string{"ant", "bee", "cat", "dog", "eel", "fox", "gnu"}
	unsorted := []string{"top", "eye", "rip"}
	var backwards []string
	for i := range 70 {
		backwards = append(backwards, fmt.Sprint(999-i))
	}
	for _, c := range []struct {
		film       nb.Film
		frames     int
		last, once string // the last frame's caption and text, and another frame's caption
	}{
		{picture.SearchDemo(animals, "cat"), 7, "Found at index 2, in 3 looks.", `"cat" comes before "dog", which leaves 3 words.`},
		{picture.SearchDemo(animals, "zoo"), 8, `"zoo" is not there. That took 3 looks.`, "Look 3: the middle of 6 to 6"},
		{picture.SearchDemo(nil, "zoo"), 2, "not there", "any of the 0 words"},
		{picture.SearchDemo(unsorted, "top"), 6, "not there", "not sorted"},
		{picture.SortDemo(unsorted), 9, "3 comparisons and 2 swaps. 0 1 2 eye rip top", `carried "top" to its place`},
		{picture.SortDemo(nil), 2, "0 comparisons", "Each pass"},
		{picture.SortDemo(backwards), 2000, "The demo stops here", "Pass 2"},
		{picture.ScanDemo([]string{"cat", "eye", "pen"}, "cat", "eye", "pen", "ten"), 74, "16 strings, and among them 5", "reads cat ✓."},
		{picture.ScanDemo([]string{"été", "a", ""}), 34, "holds 2 strings.", "(west): reads été."},
		{picture.PushDemo([]string{"XO.X"}, "L1", 'O'), 7, "L1 O X O X R1", "Cell 3 keeps the O. It was empty"},
		{picture.PushDemo([]string{"X.", "O."}, "B1", 'X'), 6, "L1 O · R1 L2 X · R2", "the X falls off the edge"},
		{picture.SolveDemo(35, 2, 3, 7), 8, "the solution, found after 2 dead ends.", "12 is not 35"},
		{picture.SolveDemo(9, 2, 2), 8, "9 cannot be made. That took 3 dead ends.", "Try 2 ÷ 2 = 1"},
	} {
		var captions []string
		frames := playertest.Frames(t, c.film.HTML())
		for _, f := range frames {
			captions = append(captions, f.Caption)
		}
		last := frames[len(frames)-1]
		all := strings.Join(captions, "\n")
		if len(frames) != c.frames || !strings.Contains(last.Caption+" "+last.Text, c.last) || !strings.Contains(all, c.once) {
			t.Errorf("%s: want %d frames with %q, ending %q. Got %d, ending %q:\n%.2000s",
				c.film.Title, c.frames, c.once, c.last, len(frames), last.Text, all)
		}
	}
	if !slices.Equal(unsorted, []string{"top", "eye", "rip"}) {
		t.Error("a demo changed its input")
	}
}

func TestDemosRefuseBadInput(t *testing.T) {
	for want, film := range map[string]nb.Film{
		"no move L5":       picture.PushDemo([]string{"X."}, "L5", 'O'),
		"no rows":          picture.PushDemo(nil, "L1", 'O'),
		"sideways":         picture.PushDemo([]string{"X."}, "sideways", 'O'),
		"one to six tiles": picture.SolveDemo(5),
		"each from 1":      picture.SolveDemo(5, 0, 3),
	} {
		if _, err := film.MIMEBundle(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
