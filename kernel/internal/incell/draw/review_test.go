package draw

import (
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/pousse"
)

func TestAReviewIsAFilmWithItsBlundersMarked(t *testing.T) {
	game := testenv.Must(pousse.ParseGame("4x4 L2 L4 L2 B1 L2 T4 L2"))
	review := testenv.Must(pousse.Analyst{Depth: 2}.Review(t.Context(), game))
	frames, _ := Replay(review, 100)
	if len(frames) != 7 {
		t.Fatalf("got %d frames", len(frames))
	}
	blunder := frames[5]
	better := "better <b>" + review.Moves[5].Best.Move.String()
	for _, want := range []string{"T4??", "Better", better, `data-place="` + blunder.Place + `"`} {
		if !strings.Contains(blunder.HTML, want) {
			t.Errorf("the blunder's frame lacks %q", want)
		}
	}
	if !blunder.Key || !strings.Contains(blunder.Caption, "a blunder") || frames[6].Key {
		t.Errorf("got %q and %q", blunder.Caption, frames[6].Caption)
	}
	if f := ReviewFilm(review); !strings.Contains(f.HTML, "pb-player") || !strings.Contains(f.Text, "Move 6: O played T4 (loses in 2)") {
		t.Errorf("got %s", f.Text)
	}
}

func TestABarShowsWhoLeadsAndWhetherThatIsProven(t *testing.T) {
	for _, c := range []struct {
		player pousse.Token
		score  pousse.Score
		want   string
	}{
		{pousse.X, 9997, "height:50px;background-color:" + blue + `"`},
		{pousse.O, -9998, "height:50px;background-color:" + blue + `"`},
		{pousse.O, 110, "height:25px;background-color:" + orange + ";opacity"},
	} {
		got := reviewBar(pousse.Judgement{Player: c.player, Played: pousse.Worth{Score: c.score}}, false)
		if !strings.Contains(got, c.want) {
			t.Errorf("%v with %d: got %s", c.player, c.score, got)
		}
	}
}

func TestAnAnalysisListsEveryMove(t *testing.T) {
	analysis := testenv.Must(pousse.Analyst{Depth: 2}.Analyse(t.Context(), testenv.Must(pousse.ParseGame("4x4 L2 L4 L2 B1 L2"))))
	_, f := Of(analysis, nil)
	for _, w := range analysis.Moves {
		if !strings.Contains(f.HTML, scoreHTML(w.Score)) || !strings.Contains(f.HTML, moveNames(w.Line)) {
			t.Errorf("%v is missing", w)
		}
	}
	if !strings.Contains(f.HTML, "<b>loses in 2</b>") || strings.Contains(f.HTML, "<b>about") {
		t.Error("bold does not mean proven")
	}
}

func TestEmptyAnalysesAndReviewsSaySo(t *testing.T) {
	for _, value := range []any{(*pousse.Analysis)(nil), &pousse.Analysis{}, (*pousse.Review)(nil), &pousse.Review{}} {
		if _, f := Of(value, nil); !strings.HasPrefix(f.Text, "There ") {
			t.Errorf("%T: got %q", value, f.Text)
		}
	}
}
