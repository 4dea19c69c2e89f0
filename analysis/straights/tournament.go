package straights

import (
	"cmp"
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
	Played            []Game     // in order: the first 100,000
	Straights         Sample     // how all the games ended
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
	names, standings := slices.Sorted(maps.Keys(t.Players)), map[string]*Standing{}
	var pairs [][2]string
	for i, name := range names {
		standings[name] = &Standing{Name: name, Against: map[string]sweep.Rate{}}
		for _, other := range names[:i] {
			pairs = append(pairs, [2]string{other, name})
		}
	}
	r := referee{players: t.Players, match: pousse.Match{Size: t.Size, Seed: t.Seed, Opening: max(t.Opening, 0), MoveTime: t.MoveTime}}
	r.seats = func(game int) seating {
		pair := pairs[game/t.Games]
		return seating{pair[game%2], pair[1-game%2], sweep.Seed(t.Seed, game%t.Games/2)}
	}
	result := Standings{Size: t.Size, Games: t.Games, Seed: t.Seed}
	sample, err := r.run(len(pairs)*t.Games, func(g Game) {
		standings[g.X].record(pousse.X, g.O, g)
		standings[g.O].record(pousse.O, g.X, g)
		if g.Winner == pousse.Empty {
			result.Unfinished++
		}
		if len(result.Played) < maxKeptGames {
			result.Played = append(result.Played, g)
		}
	}, present.Labelled("Playing the tournament", options))
	if err != nil {
		return Standings{}, err
	}
	sample.Players = present.Few(names, func(name string) string { return name })
	result.Straights = sample
	for _, name := range names {
		result.Players = append(result.Players, *standings[name])
	}
	slices.SortStableFunc(result.Players, func(a, b Standing) int { return b.Wins.Hits - a.Wins.Hits })
	return result, nil
}

func (t Tournament) check() error {
	if len(t.Players) < 2 {
		return fmt.Errorf("a tournament needs at least two players, not %d", len(t.Players))
	}
	if t.Games < 0 || t.Games%2 != 0 || t.Games > math.MaxInt32 {
		return fmt.Errorf("each pair plays an even number of games, from 2 to %d, so that both are X as often; not %d",
			math.MaxInt32-1, t.Games)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Players)) {
		if t.Players[name] == nil {
			return fmt.Errorf("player %q is nil", name)
		}
	}
	return pousse.CheckSize(t.Size)
}

func (s *Standing) record(as pousse.Token, opponent string, g Game) {
	won, against := g.Winner == as, s.Against[opponent]
	s.Wins.Add(won)
	against.Add(won)
	s.Against[opponent] = against
	if as == pousse.X {
		s.AsX.Add(won)
	} else {
		s.AsO.Add(won)
	}
	if !won && g.Fault != "" {
		s.Forfeits++
		s.Fault = cmp.Or(s.Fault, g.Fault)
	}
}
