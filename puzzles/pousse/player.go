package pousse

import (
	"context"

	"puzzlebook/internal/splitmix"
)

// A Player chooses a move for whoever's turn it is in g.
//
// Under [Ask], [Play] and [Match], g is a copy on which the player may try
// moves. A player that thinks for long should answer once ctx is done.
type Player interface {
	Choose(ctx context.Context, g *Game) (Move, error)
}

// PlayerFunc makes a Player of a plain function.
type PlayerFunc func(g *Game) Move

// Choose calls f.
func (f PlayerFunc) Choose(_ context.Context, g *Game) (Move, error) {
	if f == nil {
		return Move{}, errNoPlayer
	}
	return f(g), nil
}

// Random picks any of the 4N moves, even one that loses. The same seed and game give the same move.
type Random struct{ Seed int }

// Choose picks a move.
func (r Random) Choose(_ context.Context, g *Game) (Move, error) {
	if err := g.checkPlayable(); err != nil {
		return Move{}, err
	}
	moves, random := g.LegalMoves(), g.source(r.Seed)
	return moves[random.Below(len(moves))], nil
}

// Greedy looks one move ahead: it wins if it can, does not lose by its own move
// unless it must, and otherwise makes its best board. Seed breaks ties.
type Greedy struct{ Seed int }

// Choose picks a move.
func (p Greedy) Choose(ctx context.Context, g *Game) (Move, error) {
	return Search{Depth: 1, Seed: p.Seed}.Choose(ctx, g)
}

// source depends on the game alone, so that seeded players need no state.
func (g *Game) source(seed int) splitmix.Source {
	return newSource(uint64(seed), g.matchSeed, uint64(len(g.steps)), g.board.hash)
}

// newSource returns an unrelated generator for each list of numbers.
func newSource(seeds ...uint64) splitmix.Source {
	var state uint64
	for _, seed := range seeds {
		state = splitmix.Mix(state + splitmix.Step + seed)
	}
	return splitmix.Source(state)
}
