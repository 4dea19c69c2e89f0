package straights

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/puzzles/pousse"
)

// A referee plays a series of matches.
type referee struct {
	match   pousse.Match // its players and its seed change from game to game
	players Players
	seats   func(game int) seating
	tooSlow map[string]bool // built-in players never are, so only a lone worker writes here
}

type seating struct {
	x, o string
	seed int
}

// run hands each game to record, in order, and returns how they ended.
func (r *referee) run(games int, record func(Game), options []sweep.Option) (Sample, error) {
	r.tooSlow = map[string]bool{}
	for _, player := range r.players {
		if !pousse.BuiltIn(player) {
			options = append(slices.Clip(options), sweep.Workers(1))
		}
	}
	ctx, all := sweep.ContextOf(options), recorder{seen: map[uint64]bool{}}
	play := func(game int) (Game, error) { return r.play(ctx, r.seats(game)) }
	err := sweep.Stream(games, func() func(int) (Game, error) { return play }, func(_ int, g Game) error {
		all.record(g)
		record(g)
		return nil
	}, options...)
	if err != nil {
		return Sample{}, present.Cause(err)
	}
	sample := all.sample(r.match.Size, all.games, r.match.Seed)
	sample.Undecided, sample.Fault, sample.Repeats = all.undecided, all.fault, all.games-len(all.seen)
	return sample, nil
}

func (r *referee) play(ctx context.Context, seats seating) (Game, error) {
	g := Game{X: seats.x, O: seats.o, Size: r.match.Size}
	switch {
	case r.tooSlow[g.X] && r.tooSlow[g.O]:
		return g, nil
	case r.tooSlow[g.X] || r.tooSlow[g.O]:
		g.Winner, g.Reason, g.Fault = pousse.X, pousse.ByForfeit, pousse.ErrTooSlow.Error()
		if r.tooSlow[g.X] {
			g.Winner = pousse.O
		}
		return g, nil
	}
	match := r.match
	match.X, match.O, match.Seed = r.players[g.X], r.players[g.O], seats.seed
	result, err := match.Play(ctx)
	if err != nil {
		return g, err
	}
	g.Moves, g.Winner, g.Reason = result.Game.Moves(), result.Winner, result.Reason
	g.findStraights()
	if result.Fault != nil {
		g.Fault = fmt.Sprintf("%v (in the game %s)", result.Fault, result.Game.Text())
	}
	loser := [...]string{pousse.X: g.O, pousse.O: g.X}[g.Winner]
	if errors.Is(result.Fault, pousse.ErrTooSlow) && !pousse.BuiltIn(r.players[loser]) {
		r.tooSlow[loser] = true
	}
	return g, nil
}
