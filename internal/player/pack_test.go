package player_test

import (
	"testing"

	"puzzlebook/internal/player"
	"puzzlebook/internal/player/playertest"
)

func TestPackedFramesComeBackWhole(t *testing.T) {
	frames := []player.Frame{
		{HTML: "<div><table><tr>a<tr>b</table></div>", Text: "a b", Caption: "é <b>", Depth: 2, Place: "here"},
		{HTML: "<div><table><tr>a<tr>c</table></div>", Text: "a c"},
		{HTML: "a<", Text: "a<"},
	}
	for i, got := range playertest.Frames(t, player.Film{Frames: frames}.HTML()) {
		if got != frames[i] {
			t.Errorf("frame %d came back as %+v", i, got)
		}
	}
}
