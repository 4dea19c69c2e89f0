package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebook/internal/protocol/pipe"
)

func TestTerminalShowsTimeLeftAndThenNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		bar := start(terminal{&out, 80}, "Boards\n", 1000)
		bar.Add(50)
		if out.Len() > 0 {
			t.Errorf("short work drew %q", out.String())
		}
		time.Sleep(30 * time.Second)
		bar.Add(200)
		bar.Add(1) // too soon to draw again
		bar.Stop()
		time.Sleep(time.Second)
		bar.Set(999)
		if want := eraseLine + "Boards  [#####...............] 25%, 1 min 30 s left" + eraseLine; out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	})
}

func TestNarrowTerminalKeepsTheEndOfTheLine(t *testing.T) {
	var out strings.Builder
	terminal{&out, 15}.draw(describe("Boards", 1, 2, time.Second))
	if want := eraseLine + " 50%, 1 s left"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestNotebookUpdatesOneOutputAndNestedWorkAddsNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shown []pipe.Display
		show := func(d pipe.Display) { shown = append(shown, d) }
		outer, inner := start(notebook{"outer", show}, "<b>", 4), start(notebook{"inner", show}, "inner", 4)
		for range 2 {
			time.Sleep(time.Second)
			outer.Add(1)
			inner.Add(1)
		}
		inner.Stop()
		outer.Stop()
		if len(shown) != 3 {
			t.Fatalf("got %v, want two drawings and an erasure", shown)
		}
		page, _ := shown[1].Data["text/html"].(string)
		if !strings.Contains(page, "&lt;b&gt;") || !strings.Contains(page, "50%, 2 s left") || shown[2].Data["text/plain"] != "" {
			t.Errorf("got %v", shown)
		}
		for _, d := range shown {
			if d.DisplayID != "outer" {
				t.Errorf("a display has the ID %q", d.DisplayID)
			}
		}
	})
}

func TestWording(t *testing.T) {
	for want, got := range map[string]status{
		"0%":                   describe("", 0, 10, time.Minute),
		"100%, 0 s left":       describe("", 12, 10, time.Minute),
		"50%, 2 h 05 min left": describe("", 5, 10, 125*time.Minute),
		"1%, 4 days left":      describe("", 1, 100, time.Hour),
		"7 done in 3 s":        describe("", 7, 0, 3*time.Second),
	} {
		if got.detail != want {
			t.Errorf("got %q, want %q", got.detail, want)
		}
	}
}
