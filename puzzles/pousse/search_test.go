package pousse

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
)

// minimax scores a move for its maker by trying everything, on an ordinary Game.
func minimax(g *Game, move Move, depth, ply int) int {
	mover, token := g.mover(), g.Turn()
	g.push(move)
	defer g.undo()
	switch {
	case g.winner == token:
		return won - ply
	case g.Over():
		return ply - won
	case depth == 1:
		w := newWeights(g.Size())
		value, _ := w.judge(&g.board, mover)
		return value
	}
	return -bestScore(g, depth-1, ply+1)
}

func bestScore(g *Game, depth, ply int) int {
	best := -won
	for _, move := range g.LegalMoves() {
		best = max(best, minimax(g, move, depth, ply))
	}
	return best
}

func TestSearchEqualsPlainMinimax(t *testing.T) {
	for _, c := range []struct{ size, depth, games int }{{3, 4, 20}, {4, 3, 30}, {4, 1, 100}, {5, 2, 50}, {9, 2, 20}} {
		series := randomGames(t, c.size, 2)
		for number := range c.games {
			g := series.Game(number)
			g = g.After(len(g.steps) - 1 - number%5)
			text := g.Text()
			move, err := Search{Depth: c.depth, Seed: number}.Choose(t.Context(), g)
			if err != nil || g.Text() != text {
				t.Fatalf("%s: got %v, and the game %s", text, err, g.Text())
			}
			if got, want := minimax(g, move, c.depth, 1), bestScore(g, c.depth, 1); got != want {
				t.Errorf("%s at depth %d: %v scores %d, and the best move %d", text, c.depth, move, got, want)
			}
		}
	}
}

func TestStrongerPlayersWin(t *testing.T) {
	for _, pair := range [][2]Player{{Greedy{}, Random{}}, {Search{Depth: 3}, Greedy{}}} {
		wins := 0
		for seed := range 40 {
			r := play(t, Match{X: pair[seed%2], O: pair[1-seed%2], Size: 5, Seed: seed, MoveTime: time.Hour})
			if r.Winner == X+Token(seed%2) {
				wins++
			}
		}
		if wins < 36 {
			t.Errorf("%#v beat %#v in %d games of 40", pair[0], pair[1], wins)
		}
	}
}

func TestSearchStops(t *testing.T) {
	g := NewGame(MaxSize) // far too large to search to the end
	past, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for ctx, player := range map[context.Context]Search{t.Context(): {Time: time.Millisecond}, past: {Depth: 1000}} {
		if move, err := player.Choose(ctx, g); err != nil || move.check(MaxSize) != nil {
			t.Errorf("%+v: got %v, %v", player, move, err)
		}
	}
	if _, err := (Search{Time: time.Hour}).Choose(cancelled(t), g); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := (Search{}).Choose(t.Context(), parse(t, "3 L1 L2 L1 L2 L1")); !errors.Is(err, ErrIllegal) {
		t.Errorf("after the end: got %v", err)
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, size := range []int{6, 19} {
		b.Run(fmt.Sprintf("size=%d/depth=4", size), func(b *testing.B) {
			g := randomGames(b, size, 1).Game(1).After(2 * size)
			for b.Loop() {
				if _, err := (Search{Depth: 4}).Choose(b.Context(), g); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// Seeded games, lessons and saved outputs depend on these moves.
func TestADepthAloneKeepsTheReleasedMoves(t *testing.T) {
	release := testenv.ReleaseBinary(t, testenv.Version1)
	for seed := range 24 {
		size, depth := 3+seed%6, 1+seed%5
		g := longGame(size, seed*size/2, seed)
		command := exec.CommandContext(t.Context(), release, "pousse", "move", "--depth", fmt.Sprint(depth), "--seed", fmt.Sprint(seed))
		command.Stdin = strings.NewReader(g.Text())
		want := strings.TrimSpace(string(testenv.Must(command.Output())))
		if got := testenv.Must(Search{Depth: depth, Seed: seed}.Choose(t.Context(), g)); got.String() != want {
			t.Errorf("%s at depth %d: got %v, and the release %s", g.Text(), depth, got, want)
		}
	}
}

// With time to spare, the depth is the limit, so this does not depend on the machine.
func TestTheTimedPlayerJudgesBoardsBetter(t *testing.T) {
	players, wins := [2]Player{Search{Depth: 3, Time: time.Hour}, Search{Depth: 3}}, 0
	for seed := range 40 {
		r := play(t, Match{X: players[seed%2], O: players[1-seed%2], Size: 6, Seed: seed / 2, Opening: 4, MoveTime: time.Hour})
		if r.Winner == X+Token(seed%2) {
			wins++
		}
	}
	if wins < 32 {
		t.Errorf("it won %d games of 40", wins)
	}
}
