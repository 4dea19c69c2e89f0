package straights

import (
	"cmp"
	"fmt"
	"hash/maphash"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/pousse"
)

// maxKeptGames bounds the memory of a tournament's [Standings].
const maxKeptGames = 100_000

// Play plays a match so many times, each with a seed of its own, and counts how the games end, as [Random]
// does for random players. Give the match a random Opening, or good players will repeat a few games.
// Players are refereed as in a [Tournament].
func Play(match pousse.Match, games int, options ...sweep.Option) (Sample, error) {
	match.Size = cmp.Or(match.Size, pousse.DefaultSize)
	if err := checkSample(match.Size, games); err != nil {
		return Sample{}, err
	}
	r := referee{match: match, players: Players{"X": match.X, "O": match.O}}
	r.seats = func(game int) seating { return seating{"X", "O", sweep.Seed(match.Seed, game)} }
	sample, err := r.run(games, func(Game) {}, present.Labelled("Playing on "+board(match.Size), options))
	sample.Players = playerName(match.X) + " against " + playerName(match.O)
	return sample, err
}

func playerName(player pousse.Player) string {
	switch p := player.(type) {
	case pousse.Random:
		return "random"
	case pousse.Greedy:
		return "greedy"
	case *pousse.Perfect:
		return "perfect"
	case pousse.Search:
		if p.Depth > 0 {
			return fmt.Sprint("search:", p.Depth)
		}
		return "search"
	}
	return "your player"
}

// A Game is one that a tournament kept.
type Game struct {
	X, O   string // the players' names
	Size   int
	Moves  []pousse.Move
	Winner pousse.Token  // Empty if it was left unfinished
	Reason pousse.Reason // empty if it was left unfinished
	Fault  string        // what the loser did to forfeit

	tied          bool
	rows, columns uint32 // the winner's straights, as in a pousse.Outcome
}

// Replay returns the game as it stood after its last move, to show or to step through.
func (g Game) Replay() *pousse.Game { return g.replay(func(*pousse.Game) {}) }

func (g Game) replay(afterMove func(*pousse.Game)) *pousse.Game {
	game := pousse.NewGame(g.Size)
	for i := 0; i < len(g.Moves) && game.Push(g.Moves[i]) == nil; i++ {
		afterMove(game)
	}
	return game
}

// decided reports whether the game ended on the board.
func (g Game) decided() bool {
	return g.Reason == pousse.ByStraights || g.Reason == pousse.ByRepetition
}

func (g *Game) findStraights() {
	last := g.replay(func(game *pousse.Game) { g.tied = g.tied || !game.Over() && len(game.Straights()) > 0 })
	for _, s := range last.Straights() {
		switch {
		case g.Reason != pousse.ByStraights || s.Token != g.Winner:
		case s.Vertical:
			g.columns |= 1 << (s.Index - 1)
		default:
			g.rows |= 1 << (s.Index - 1)
		}
	}
}

// A recorder makes a Sample of refereed games.
type recorder struct {
	tally
	games, undecided int
	fault            string // the first
	seen             map[uint64]bool
	hash             maphash.Hash
}

func (r *recorder) record(g Game) {
	if !g.decided() {
		r.undecided++
		r.fault = cmp.Or(r.fault, g.Fault)
		return
	}
	r.games++
	r.add(g.Size, pousse.Outcome{
		First: g.Moves[0], Moves: len(g.Moves), Winner: g.Winner, Reason: g.Reason, Rows: g.rows, Columns: g.columns, Tied: g.tied,
	})
	r.hash.Reset()
	for _, move := range g.Moves {
		maphash.WriteComparable(&r.hash, move)
	}
	r.seen[r.hash.Sum64()] = true
}

// GameTable has a row for each game that was kept, numbered by its place in Played.
func (s Standings) GameTable() *table.Table {
	t := newTable("game", "x", "o", "winner", "x_won", "reason", "moves", "first_move")
	if all := s.Straights.Games + s.Straights.Undecided; all > len(s.Played) {
		t.Title = fmt.Sprintf("The first %s of %s", number.Count(len(s.Played)), number.Of(all, "game"))
	}
	for i, g := range s.Played {
		var first any
		if len(g.Moves) > 0 {
			first = g.Moves[0]
		}
		winner := map[pousse.Token]any{pousse.X: g.X, pousse.O: g.O}[g.Winner]
		t.Add(i, g.X, g.O, winner, g.Winner == pousse.X, g.Reason, len(g.Moves), first)
	}
	return t
}
