package straights

import (
	"context"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/pousse"
)

// replayer plays both sides of the random games of a series, one game after another.
type replayer struct {
	series *pousse.RandomGames
	next   int
	moves  []pousse.Move
}

func (r *replayer) Choose(_ context.Context, g *pousse.Game) (pousse.Move, error) {
	if len(g.Moves()) == 0 {
		r.moves, r.next = r.series.Game(r.next).Moves(), r.next+1
	}
	return r.moves[len(g.Moves())], nil
}

func TestPlayersAreCountedAsRandomGamesAre(t *testing.T) {
	player := &replayer{series: testenv.Must(pousse.NewRandomGames(3, 7))}
	got := testenv.Must(Play(pousse.Match{X: player, O: player, Size: 3, Seed: 7}, 500))
	want := testenv.Must(Random(3, 500, 7))
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Sample{}, "Players", "Repeats")); diff != "" || want.Ties.Hits == 0 {
		t.Errorf("with %d ties: %s", want.Ties.Hits, diff)
	}
}

func TestASampleSaysWhatItLeftOutAndWhatRepeats(t *testing.T) {
	leftOne := pousse.PlayerFunc(func(*pousse.Game) pousse.Move { return pousse.Move{Side: pousse.Left, Index: 1} })
	illegal := pousse.PlayerFunc(func(*pousse.Game) pousse.Move { return pousse.Move{} })
	broken := pousse.PlayerFunc(func(*pousse.Game) pousse.Move { panic("my own slip") })
	for want, o := range map[string]pousse.Player{
		"9 repeat an earlier one": leftOne, "leaves out 10 games, forfeited": illegal, "my own slip": broken,
	} {
		sample := testenv.Must(Play(pousse.Match{X: leftOne, O: o}, 10))
		if text := sample.String(); !strings.Contains(text, want) || strings.Contains(text, "NaN") {
			t.Errorf("the sample lacks %q:\n%s", want, text)
		}
		testenv.Must(sample.MIMEBundle())
	}
	if _, err := Play(pousse.Match{X: leftOne}, 1); err == nil {
		t.Error("a match of one player is played")
	}
}

func TestATournamentKeepsItsGames(t *testing.T) {
	s := testenv.Must(Tournament{Players: Players{"a": pousse.Random{}, "b": pousse.Greedy{}, "c": pousse.Random{}}, Games: 10}.Play())
	for _, g := range s.Played {
		if game := g.Replay(); !game.Over() || game.Winner() != g.Winner || game.Reason() != g.Reason {
			t.Errorf("%+v replays as %v", g, game)
		}
	}
	wins := s.GameTable().GroupBy("winner").Count().SortBy("-count")
	if len(s.Played) != 30 || s.Straights.Games != 30 || !cmp.Equal(wins.Rows[0], []any{"b", table.Count(s.Players[0].Wins.Hits)}) {
		t.Errorf("%d games were kept and %d counted, with the wins\n%v", len(s.Played), s.Straights.Games, wins)
	}
}

func TestTiesAndSharesOfNothing(t *testing.T) {
	standings := func(wins ...int) (s Standings) {
		for i, hits := range wins {
			s.Players = append(s.Players, Standing{Name: string(rune('a' + i)), Wins: sweep.Rate{Hits: hits, Trials: 4}})
		}
		return s
	}
	for want, s := range map[string]Standings{"shared: a, b and c each": standings(2, 2, 2), "b and c are next": standings(4, 1, 1)} {
		if got := s.Findings()[0]; !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
	sizes := testenv.Must(BySize(sweep.Range{First: 20, Last: 20}, 3, 1))
	if row := sizes.Edges().Table().Rows[0]; sizes[0].Edge.Trials != 0 || !cmp.Equal(row[2:], []any{nil, nil, nil}) {
		t.Errorf("the edges' share of %d straights is %v", sizes[0].Edge.Trials, row)
	}
	var svg strings.Builder
	if testenv.OK(t, sizes[0].Chart().Write(&svg, chart.SVG)); strings.Contains(svg.String(), "−") {
		t.Error("the heat map has a negative share")
	}
}
