package straights

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/puzzles/pousse"
)

// Players are the entrants of a [Tournament], by name.
type Players map[string]pousse.Player

// A Tournament has every player meet every other. Games come in twos: the same
// random opening, with each player as X once.
//
// A player forfeits a game by a panic, an error or an illegal move. One that
// overruns MoveTime may still be running, so it is not called again, and
// forfeits its remaining games. If any player is your own, games are played one
// at a time, so it may keep state.
type Tournament struct {
	Players  Players
	Size     int           // 0 for pousse.DefaultSize
	Games    int           // for each pair of players, an even number; 0 for 100
	Seed     int           // of the openings, and of the built-in players' choices
	Opening  int           // random moves that begin each game; 0 for two, and -1 for none
	MoveTime time.Duration // 0 for five seconds
}

// Standings are the result of a [Tournament].
type Standings struct {
	Size, Games, Seed int
	Players           []Standing // most wins first
	Unfinished        int        // games that nobody won
}

// A Standing is how one player did.
type Standing struct {
	Name           string
	Wins, AsX, AsO sweep.Rate
	Against        map[string]sweep.Rate // wins, by opponent
	Forfeits       int
	Fault          string // what it did to forfeit for the first time, and in which game
}

// Play plays every game.
func (t Tournament) Play(options ...sweep.Option) (Standings, error) {
	t.Size, t.Games, t.Opening = cmp.Or(t.Size, pousse.DefaultSize), cmp.Or(t.Games, 100), cmp.Or(t.Opening, 2)
	if err := t.check(); err != nil {
		return Standings{}, err
	}
	r := referee{Tournament: t, ctx: sweep.ContextOf(options), tooSlow: map[string]bool{}, standings: map[string]*Standing{}}
	options = present.Labelled("Playing the tournament", options)
	names := slices.Sorted(maps.Keys(t.Players))
	for i, name := range names {
		r.standings[name] = &Standing{Name: name, Against: map[string]sweep.Rate{}}
		for _, other := range names[:i] {
			r.pairs = append(r.pairs, [2]string{other, name})
		}
		if !pousse.BuiltIn(t.Players[name]) {
			options = append(options, sweep.Workers(1))
		}
	}
	err := sweep.Stream(len(r.pairs)*t.Games, func() func(int) (pousse.Result, error) { return r.play }, r.record, options...)
	if failed, ok := errors.AsType[*sweep.ItemError](err); ok {
		err = failed.Err // a setting is wrong, in every game alike
	}
	if err != nil {
		return Standings{}, err
	}
	result := Standings{Size: t.Size, Games: t.Games, Seed: t.Seed, Unfinished: r.unfinished}
	for _, name := range names {
		result.Players = append(result.Players, *r.standings[name])
	}
	slices.SortStableFunc(result.Players, func(a, b Standing) int { return b.Wins.Hits - a.Wins.Hits })
	return result, nil
}

func (t Tournament) check() error {
	if len(t.Players) < 2 {
		return fmt.Errorf("a tournament needs at least two players, not %d", len(t.Players))
	}
	if t.Games < 0 || t.Games%2 != 0 || t.Games > math.MaxInt32 {
		return fmt.Errorf("each pair plays an even number of games, from 2 to %d, so that both are X as often; not %d", math.MaxInt32-1, t.Games)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Players)) {
		if t.Players[name] == nil {
			return fmt.Errorf("player %q is nil", name)
		}
	}
	return pousse.CheckSize(t.Size)
}

type referee struct {
	Tournament
	ctx     context.Context
	pairs   [][2]string
	tooSlow map[string]bool // built-in players never are, so only a lone worker writes here

	standings  map[string]*Standing
	unfinished int
}

// seats returns who is X and who is O in a game.
func (r *referee) seats(game int) (x, o string) {
	pair := r.pairs[game/r.Games]
	return pair[game%2], pair[1-game%2]
}

func (r *referee) play(game int) (pousse.Result, error) {
	x, o := r.seats(game)
	switch {
	case r.tooSlow[x] && r.tooSlow[o]:
		return pousse.Result{}, nil
	case r.tooSlow[x]:
		return pousse.Result{Winner: pousse.O, Fault: pousse.ErrTooSlow}, nil
	case r.tooSlow[o]:
		return pousse.Result{Winner: pousse.X, Fault: pousse.ErrTooSlow}, nil
	}
	result, err := pousse.Match{
		X: r.Players[x], O: r.Players[o], Size: r.Size,
		Seed: sweep.Seed(r.Seed, game%r.Games/2), Opening: max(r.Opening, 0), MoveTime: r.MoveTime,
	}.Play(r.ctx)
	if loser := [...]string{pousse.X: o, pousse.O: x}[result.Winner]; errors.Is(result.Fault, pousse.ErrTooSlow) && !pousse.BuiltIn(r.Players[loser]) {
		r.tooSlow[loser] = true
	}
	if result.Fault != nil {
		result.Fault = fmt.Errorf("%w (in the game %s)", result.Fault, result.Game.Text())
	}
	result.Game = nil // thousands of results may be waiting their turn
	return result, err
}

func (r *referee) record(game int, result pousse.Result) error {
	x, o := r.seats(game)
	r.standings[x].record(pousse.X, o, result)
	r.standings[o].record(pousse.O, x, result)
	if result.Winner == pousse.Empty {
		r.unfinished++
	}
	return nil
}

func (s *Standing) record(as pousse.Token, opponent string, result pousse.Result) {
	won, against := result.Winner == as, s.Against[opponent]
	s.Wins.Add(won)
	against.Add(won)
	s.Against[opponent] = against
	if as == pousse.X {
		s.AsX.Add(won)
	} else {
		s.AsO.Add(won)
	}
	if !won && result.Fault != nil {
		s.Forfeits++
		s.Fault = cmp.Or(s.Fault, result.Fault.Error())
	}
}
