package pousse

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func play(t testing.TB, m Match) Result {
	t.Helper()
	result, err := m.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

type failing struct{}

func (failing) Choose(context.Context, *Game) (Move, error) { return Move{}, errors.New("no idea") }

func TestFaultyPlayersForfeit(t *testing.T) {
	for cause, player := range map[string]Player{
		"in a function literal at line ": PlayerFunc(func(g *Game) Move { return g.LegalMoves()[99] }),
		"stopped without a move":         PlayerFunc(func(*Game) Move { runtime.Goexit(); return Move{} }),
		"illegal move L5":                PlayerFunc(func(*Game) Move { return Move{Left, 5} }),
		"its side must be":               PlayerFunc(func(*Game) Move { return Move{} }),
		"there is no player":             PlayerFunc(nil),
		"there is no perfect player":     (*Perfect)(nil),
		"cannot be negative":             Search{Depth: -1},
		"no idea":                        failing{},
	} {
		r := play(t, Match{X: Random{}, O: player, MoveTime: time.Hour})
		if r.Winner != X || r.Reason != ByForfeit || !strings.Contains(r.String(), cause) || len(r.Game.Moves()) != 1 {
			t.Errorf("want %q, got\n%v", cause, r)
		}
	}
}

func TestSlowPlayersForfeit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for pause, want := range map[time.Duration]error{time.Second + grace/2: nil, 2 * time.Second: ErrTooSlow} {
			slow := PlayerFunc(func(*Game) Move { time.Sleep(pause); return Move{Left, 1} })
			if r := play(t, Match{X: slow, O: Random{}, MoveTime: time.Second}); !errors.Is(r.Fault, want) {
				t.Errorf("after %v: got %v, want %v", pause, r.Fault, want)
			}
		}
		time.Sleep(time.Minute) // for the slow player to end
	})
}

func TestAPlayerCannotChangeTheGame(t *testing.T) {
	first := Move{Top, 2}
	vandal := PlayerFunc(func(g *Game) Move {
		for g.Undo() == nil {
			clear(g.Moves())
		}
		_ = g.Play("L1 L2 L1 L2 L1 L2 L1")
		*g = *NewGame(9)
		return first
	})
	got := play(t, Match{X: vandal, O: Random{}, MoveTime: time.Hour})
	want := play(t, Match{X: PlayerFunc(func(*Game) Move { return first }), O: Random{}, MoveTime: time.Hour})
	if got.Game.Text() != want.Game.Text() || got.String() != want.String() {
		t.Errorf("got %s, want %s", got.Game.Text(), want.Game.Text())
	}
}

func TestMatchLimits(t *testing.T) {
	if r := play(t, Match{X: Random{}, O: Random{}, MaxMoves: 3}); r.Winner != Empty || len(r.Game.Moves()) != 3 ||
		!strings.Contains(r.String(), "unfinished") {
		t.Errorf("got\n%v", r)
	}
	for seed := range 200 {
		r := play(t, Match{X: failing{}, O: failing{}, Seed: seed, Opening: 6, MoveTime: time.Hour})
		if r.Reason != ByForfeit || len(r.Game.Moves()) != 6 {
			t.Fatalf("the opening is %s", r.Game.Text())
		}
	}
	for cause, m := range map[string]Match{
		"two players":    {X: Random{}},
		"3 to 20":        {X: Random{}, O: Random{}, Size: 2},
		"negative":       {X: Random{}, O: Random{}, MoveTime: -1},
		"0 to 6 moves, ": {X: Random{}, O: Random{}, Opening: 7},
	} {
		if _, err := m.Play(t.Context()); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
	if _, err := (Match{X: Random{}, O: Random{}}).Play(cancelled(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
