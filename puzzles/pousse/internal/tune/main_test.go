package main

import (
	"math/rand/v2"
	"testing"

	"puzzlebook/puzzles/pousse/internal/engine"
)

// beats plays a game at depth 2 from a random opening, and reports whether the first weights win it.
func beats(t *testing.T, weights [2]*engine.Weights, size, first int, random *rand.Rand) bool {
	games := [2]*engine.Game{engine.NewGame(weights[0]), engine.NewGame(weights[1])}
	for turn := first; ; turn++ {
		g, order := games[turn%2], random.Perm(4*size)
		move := order[0]
		if turn >= first+4 {
			move = g.Think(t.Context(), engine.Task{Depth: 2, Order: order}).Worths[0].Line[0]
		}
		if score := g.Score(move); engine.Proven(score) {
			return (score > 0) == (turn%2 == 0)
		}
		games[0].Push(move)
		games[1].Push(move)
	}
}

func TestTunedWeightsBeatTheRuleOfThumb(t *testing.T) {
	const size, games = 5, 400
	tuned := plan{rounds: 4, boards: 20_000, depth: 2}.tune(size, t.Logf)
	random, wins := rand.New(rand.NewPCG(1, 1)), 0
	for game := range games {
		if beats(t, [2]*engine.Weights{tuned, engine.Untuned(size)}, size, game%2, random) {
			wins++
		}
	}
	t.Logf("the tuned weights won %d games of %d", wins, games)
	if wins < games*6/10 {
		t.Error("that is under 60%")
	}
}
