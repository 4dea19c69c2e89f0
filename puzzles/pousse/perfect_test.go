package pousse

import (
	"context"
	"errors"
	"math/bits"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func solve(t testing.TB, size int) *Perfect {
	t.Helper()
	p, err := Solve(t.Context(), size, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestSolvedBoards(t *testing.T) {
	for _, c := range []struct {
		name          string
		size, longest int
	}{{"3x3", 3, 9}, {"4x4", 4, 21}} {
		t.Run(c.name, func(t *testing.T) {
			if c.size == 4 {
				testenv.Long(t)
			}
			p := solve(t, c.size)
			for i, move := range allMoves(c.size) {
				if got := p.Openings()[i]; got.Move != move || got.Winner != X {
					t.Errorf("%v: got %+v", move, got)
				}
			}
			if v, err := p.Verify(t.Context(), nil); err != nil || v.Longest != c.longest {
				t.Errorf("got %+v, %v; want a longest game of %d", v, err, c.longest)
			}
		})
	}
}

func countOpen(a *tablebase) (count int) {
	for squares, s := range a.shapes {
		for _, v := range a.verdicts[s.start:][:1<<bits.OnesCount(uint(squares))] {
			if v == open {
				count++
			}
		}
	}
	return count
}

func TestWorkingBackwardsLeavesPositionsOpen(t *testing.T) {
	for size, want := range map[int]int{3: 1312, 4: 9_291_089} {
		a, err := buildTablebase(t.Context(), size, func(int, int) {})
		if err != nil {
			t.Fatal(err)
		}
		if got := countOpen(a); got != want {
			t.Errorf("size %d: got %d, want %d", size, got, want)
		}
	}
}

// forces reports whether a player can force a win within so many moves, by the plain rules.
func forces(g *Game, player Token, moves int) bool {
	if g.Over() || moves == 0 {
		return g.winner == player
	}
	attacking := g.Turn() == player
	for _, move := range g.LegalMoves() {
		g.push(move)
		wins := forces(g, player, moves-1)
		g.undo()
		if wins == attacking {
			return wins
		}
	}
	return !attacking
}

func TestNineMovesAreNeededOn3x3(t *testing.T) {
	if g := NewGame(3); forces(g, X, 8) || !forces(g, X, 9) {
		t.Error("a plain search disagrees")
	}
}

// Random games arrive with boards already made, which can bar the tablebase's way to win.
func TestPerfectWinsWhereverAPlainSearchDoes(t *testing.T) {
	p, series, tried := solve(t, 3), randomGames(t, 3, 4), 0
	for number := range 400 {
		g := series.Game(number)
		g = g.After(len(g.steps) - 1 - number%3)
		if !forces(g, g.Turn(), 5) {
			continue
		}
		tried++
		v := verifier{ctx: t.Context(), player: p, winner: g.Turn(), game: g, replies: allMoves(3), seen: map[position]uint8{}}
		move, err := p.Choose(t.Context(), g)
		if err == nil {
			_, err = v.try(move)
		}
		if err != nil {
			t.Errorf("from %s: %v", g.Text(), err)
		}
	}
	if tried < 200 {
		t.Errorf("only %d games could be won", tried)
	}
}

func TestPerfectHoldsOutWhenLost(t *testing.T) {
	p := solve(t, 3)
	for _, opening := range p.Openings() {
		g := parse(t, "3 "+opening.Move.String())
		if _, err := typed(t.Context(), g, "", p, p); err != nil || g.Winner() != X || len(g.steps) != 9 {
			t.Errorf("got %s, %v", g.Text(), err)
		}
	}
}

func TestVerifyCatchesAFalseClaim(t *testing.T) {
	p := solve(t, 3)
	for cause, c := range map[string]struct {
		player  Player
		opening Opening
	}{
		"X loses the game":      {Greedy{}, Opening{Move{Left, 1}, X, 99}},
		"O loses the game":      {p, Opening{Move{Left, 1}, O, 99}},
		"lasts 9 moves, not 7.": {p, Opening{Move{Left, 1}, X, 7}},
	} {
		v := verifier{ctx: t.Context(), player: c.player, game: NewGame(3), replies: allMoves(3)}
		if _, err := v.openings([]Opening{c.opening}, nil); err == nil || !strings.Contains(err.Error()+".", cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestSolveRefusesAndStops(t *testing.T) {
	if _, err := Solve(t.Context(), 5, nil); err == nil || !strings.Contains(err.Error(), "3 and 4") {
		t.Errorf("5×5: got %v", err)
	}
	if _, err := solve(t, 3).Choose(t.Context(), NewGame(4)); err == nil || !strings.Contains(err.Error(), "cannot play on 4×4") {
		t.Errorf("another size: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Solve(ctx, 4, func(string, int, int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func BenchmarkSolve(b *testing.B) {
	for b.Loop() {
		solve(b, 4)
	}
}
