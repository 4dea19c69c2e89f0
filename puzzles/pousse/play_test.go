package pousse

import (
	"context"
	"errors"
	"strings"
	"testing"

	"puzzlebook/puzzles/console"
)

func typed(ctx context.Context, g *Game, input string, x, o Player) (string, error) {
	var out strings.Builder
	err := Play(ctx, console.New(strings.NewReader(input), &out), g, x, o)
	return out.String(), err
}

func TestTypedPlay(t *testing.T) {
	alwaysB3 := PlayerFunc(func(*Game) Move { return Move{Bottom, 3} })
	for _, c := range []struct {
		name, input string
		x, o        Player
		game, said  string
	}{
		{"two people", "l1\nL2\r\n L 1\nl2\nl1\nL3\n", nil, nil, "3x3 L1 L2 L1 L2 L1", "X wins with row 1."},
		{"end of input", "L1", nil, nil, "3x3 L1", "Game: 3x3 L1\n"},
		{"exit", "L1\nx\nL2\n", nil, nil, "3x3 L1", "O's move: Game: 3x3 L1\n"},
		{"malformed", "left\n\nL1\n", nil, nil, "3x3 L1", `malformed move "left"`},
		{"illegal", "L4\nL1\n", nil, nil, "3x3 L1", "illegal move L4"},
		{"undo", "L1\nL2\nu\n", nil, nil, "3x3 L1", "Move 2: O played L2."},
		{"undo takes back the reply", "L1\nL2\nU\n", nil, alwaysB3, "3x3 L1 B3", "Move 4: O played B3."},
		{"undo before moving", "u\n", alwaysB3, nil, "3x3 B3", "you have not moved yet"},
		{"hint", "T2\nT1\nT2\nT1\nh\n", nil, nil, "3x3 T2 T1 T2 T1", "Try "},
		{"moves", "T2\nm\nT1\n", nil, nil, "3x3 T2 T1", "Game: 3x3 T2\n"},
		{"no people", "", alwaysB3, alwaysB3, "3x3 B3 B3 B3 B3 B3", "O wins: X made the same board twice."},
	} {
		g := NewGame(3)
		if said, err := typed(t.Context(), g, c.input, c.x, c.o); err != nil || g.Text() != c.game || !strings.Contains(said, c.said) {
			t.Errorf("%s: got %s, %v; want %s and %q in\n%s", c.name, g.Text(), err, c.game, c.said, said)
		}
	}
}

func TestTypedPlayKeepsTheGameWhenItFails(t *testing.T) {
	g := NewGame(3)
	_, err := typed(t.Context(), g, "L1\n", nil, PlayerFunc(func(*Game) Move { panic("oops") }))
	if err == nil || !strings.Contains(err.Error(), "player O: panicked") || g.Text() != "3x3 L1" {
		t.Errorf("got %v, %s", err, g.Text())
	}
	if _, err := typed(cancelled(t), g, "L1\n", nil, nil); !errors.Is(err, context.Canceled) || g.Text() != "3x3 L1" {
		t.Errorf("got %v, %s", err, g.Text())
	}
}

func cancelled(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

func FuzzPlay(f *testing.F) {
	f.Add("L1\nu\nu\nh\nm\n?\nT 2\nL9\nx\n")
	f.Fuzz(func(t *testing.T, input string) {
		g := NewGame(3)
		said, err := typed(t.Context(), g, input[:min(len(input), 200)], nil, Greedy{})
		if err != nil || !strings.HasSuffix(said, "Game: "+g.Text()+"\n") || parse(t, g.Text()).String() != g.String() {
			t.Fatalf("got %v after\n%s", err, said)
		}
	})
}
