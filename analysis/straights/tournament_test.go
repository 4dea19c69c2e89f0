package straights

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/pousse"
)

func standing(s Standings, name string) Standing {
	return s.Players[slices.Index(s.names(), name)]
}

func TestTournamentIsFairAndRepeatable(t *testing.T) {
	tournament := Tournament{Games: 40, MoveTime: time.Hour, Players: Players{
		"random": pousse.Random{}, "greedy": pousse.Greedy{}, "search": pousse.Search{Depth: 3},
	}}
	s := testenv.Must(tournament.Play(sweep.Workers(1)))
	if !reflect.DeepEqual(s, testenv.Must(tournament.Play(sweep.Workers(5)))) {
		t.Error("the workers changed the standings")
	}
	if !slices.Equal(s.names(), []string{"search", "greedy", "random"}) {
		t.Errorf("got\n%v", s)
	}
	for _, p := range s.Players {
		if p.AsX.Trials != 40 || p.AsO.Trials != 40 || p.AsX.Hits+p.AsO.Hits != p.Wins.Hits || len(p.Against) != 2 {
			t.Errorf("got %+v", p)
		}
		for name, wins := range p.Against {
			if losses := standing(s, name).Against[p.Name]; wins.Hits+losses.Hits != 40 {
				t.Errorf("%s and %s won %d and %d of 40 games", p.Name, name, wins.Hits, losses.Hits)
			}
		}
	}
}

func TestTwinsShareFirstPlace(t *testing.T) {
	s := testenv.Must(Tournament{Players: Players{"a": pousse.Greedy{}, "b": pousse.Greedy{}}, MoveTime: time.Hour}.Play())
	asX := s.Players[0].AsX
	if s.Players[0].Wins.Hits != 50 || asX.Hits == 0 || asX.Hits == 50 || !strings.Contains(s.String(), "First place is shared") {
		t.Errorf("got\n%v", s)
	}
}

func TestAPlayerWithStateGetsOneGameAtATime(t *testing.T) {
	play := func(workers int) Standings {
		calls := 0
		counter := pousse.PlayerFunc(func(g *pousse.Game) pousse.Move {
			calls++
			return g.LegalMoves()[calls%16]
		})
		return testenv.Must(Tournament{Players: Players{"counter": counter, "random": pousse.Random{}}, Games: 600,
			MoveTime: time.Hour}.Play(sweep.Workers(workers)))
	}
	if !reflect.DeepEqual(play(1), play(8)) {
		t.Error("the workers changed the standings")
	}
}

func TestFaultyPlayersForfeitAndTheTournamentGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := make(chan bool, 100)
		slow := pousse.PlayerFunc(func(*pousse.Game) pousse.Move { calls <- true; time.Sleep(time.Hour); return pousse.Move{} })
		s := testenv.Must(Tournament{Games: 4, Players: Players{
			"greedy":  pousse.Greedy{},
			"illegal": pousse.PlayerFunc(func(*pousse.Game) pousse.Move { return pousse.Move{Side: pousse.Top, Index: 0} }),
			"panics":  pousse.PlayerFunc(func(*pousse.Game) pousse.Move { panic("oops") }),
			"slow":    slow,
			"slower":  slow,
		}}.Play())
		if standing(s, "greedy").Wins != (sweep.Rate{Hits: 16, Trials: 16}) || len(calls) != 2 || s.Unfinished != 4 {
			t.Errorf("the slow players were called %d times in\n%v", len(calls), s)
		}
		for name, cause := range map[string]string{"illegal": "illegal move T0", "panics": "oops (in the game 4x4 ",
			"slow": "gave no move in time"} {
			if p := standing(s, name); p.Forfeits == 0 || !strings.Contains(p.Fault, cause) || !strings.Contains(s.String(), p.Fault) {
				t.Errorf("got %+v, want %q", p, cause)
			}
		}
		time.Sleep(2 * time.Hour) // for the slow players to end
	})
}

func TestBadTournamentsAreRefused(t *testing.T) {
	two := Players{"a": pousse.Random{}, "b": pousse.Random{}}
	for cause, tournament := range map[string]Tournament{
		"a tournament needs at least two": {Players: Players{"a": pousse.Random{}}},
		`player "b" is nil`:               {Players: Players{"a": pousse.Random{}, "b": nil}},
		"each pair plays an even number":  {Players: two, Games: 3},
		"board size 21":                   {Players: two, Size: 21},
		"an opening on this board":        {Players: two, Opening: 7},
	} {
		if _, err := tournament.Play(); err == nil || !strings.HasPrefix(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}
