// Package straights asks how games of Pousse end: which lines win, when, and for whom.
//
// [Random] plays a sample of random games on one board, and [BySize] on several.
// [Play] does the same for any two players.
// A [Tournament] sets any players against each other, and [Solve] gives the
// winner under perfect play. Each result is plain data that a notebook can show.
package straights

import (
	"fmt"
	"math/bits"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/puzzles/pousse"
)

// A Sample is how a series of games went. Rates are out of all its games unless they say otherwise.
type Sample struct {
	Size, Games, Seed int
	Players           string // who played, or "" for random games
	Undecided         int    // games that were forfeited or left unfinished, which are not among Games
	Fault             string // the cause of the first forfeit
	Repeats           int    // games that repeat an earlier one move for move; not counted for random games

	XWins       sweep.Rate
	Repetitions sweep.Rate // the loser made the same board twice
	OwnGoals    sweep.Rate // the last mover lost on straights
	Ties        sweep.Rate // at some point both players had straights, equally many

	// How often each line is a winning straight, and each square part of one. A game may end with several.
	Rows, Columns []sweep.Rate
	Squares       [][]sweep.Rate
	// Out of all winning straights: those on the border, and those that are rows.
	Edge, Horizontal sweep.Rate

	Lengths  sweep.Distribution // in moves, counting both players'
	Endings  []Ending           // for each length that occurs, shortest first
	Openings []Opening          // for each first move, in the order of Game.LegalMoves
}

// An Ending counts the games that ended at one move, by how they ended.
type Ending struct {
	Move        int
	Straights   int // won by the mover
	OwnGoals    int
	Repetitions int
	Edge        sweep.Rate // out of these games' winning straights
}

func (e Ending) games() int { return e.Straights + e.OwnGoals + e.Repetitions }

// An Opening is a first move, and how often X went on to win.
type Opening struct {
	Move  pousse.Move
	XWins sweep.Rate
}

// Random plays the first games of a [pousse.RandomGames] series, in which both
// players pick evenly among all their moves.
func Random(size, games, seed int, options ...sweep.Option) (Sample, error) {
	if err := checkSample(size, games); err != nil {
		return Sample{}, err
	}
	newWorker := func() func(*tally, int) error {
		series, err := pousse.NewRandomGames(size, seed)
		return func(t *tally, number int) error {
			t.add(size, series.Outcome(number))
			return err
		}
	}
	total, err := sweep.Fold(games, newWorker, (*tally).merge, present.Labelled("Playing on "+board(size), options)...)
	if err != nil {
		return Sample{}, err
	}
	return total.sample(size, games, seed), nil
}

func checkSample(size, games int) error {
	if games < 1 {
		return fmt.Errorf("a sample needs at least one game, not %d", games)
	}
	return pousse.CheckSize(size)
}

// A tally counts games. It holds arrays where it can, as it is touched for every game.
type tally struct {
	xWins, ties   int
	rows, columns [pousse.MaxSize]int
	crossings     [pousse.MaxSize][pousse.MaxSize]int // the row and the column both won
	openings      [pousse.Bottom + 1][pousse.MaxSize + 1]sweep.Rate
	endings       []Ending // by move
}

func (t *tally) ending(move int) *Ending {
	for len(t.endings) <= move {
		t.endings = append(t.endings, Ending{Move: len(t.endings)})
	}
	return &t.endings[move]
}

func (t *tally) add(size int, game pousse.Outcome) {
	t.openings[game.First.Side][game.First.Index].Add(game.Winner == pousse.X)
	if game.Winner == pousse.X {
		t.xWins++
	}
	if game.Tied {
		t.ties++
	}
	ending := t.ending(game.Moves)
	switch {
	case game.Reason == pousse.ByRepetition:
		ending.Repetitions++
	case game.OwnGoal():
		ending.OwnGoals++
	default:
		ending.Straights++
	}
	for column := range setBits(game.Columns) {
		t.columns[column]++
		ending.Edge.Add(column == 0 || column == size-1)
	}
	for row := range setBits(game.Rows) {
		t.rows[row]++
		ending.Edge.Add(row == 0 || row == size-1)
		for column := range setBits(game.Columns) {
			t.crossings[row][column]++
		}
	}
}

func setBits(set uint32) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros32(set)) {
			set &= set - 1
		}
	}
}

func (t *tally) merge(part tally) {
	t.xWins += part.xWins
	t.ties += part.ties
	for i := range pousse.MaxSize {
		t.rows[i] += part.rows[i]
		t.columns[i] += part.columns[i]
		for j, count := range part.crossings[i] {
			t.crossings[i][j] += count
		}
		for side := range t.openings {
			t.openings[side][i+1].Merge(part.openings[side][i+1])
		}
	}
	for _, from := range part.endings {
		to := t.ending(from.Move)
		to.Straights += from.Straights
		to.OwnGoals += from.OwnGoals
		to.Repetitions += from.Repetitions
		to.Edge.Merge(from.Edge)
	}
}

func (t *tally) sample(size, games, seed int) Sample {
	rate := func(hits int) sweep.Rate { return sweep.Rate{Hits: hits, Trials: games} }
	s := Sample{
		Size: size, Games: games, Seed: seed, Lengths: sweep.Distribution{},
		XWins: rate(t.xWins), Ties: rate(t.ties), Repetitions: rate(0), OwnGoals: rate(0),
	}
	for row := range size {
		s.Rows, s.Columns = append(s.Rows, rate(t.rows[row])), append(s.Columns, rate(t.columns[row]))
		s.Horizontal.Merge(sweep.Rate{Hits: t.rows[row], Trials: t.rows[row] + t.columns[row]})
		squares := make([]sweep.Rate, size)
		for column := range squares {
			squares[column] = rate(t.rows[row] + t.columns[column] - t.crossings[row][column])
		}
		s.Squares = append(s.Squares, squares)
	}
	for _, ending := range t.endings {
		if ending.games() > 0 {
			s.Endings, s.Lengths[ending.Move] = append(s.Endings, ending), ending.games()
			s.OwnGoals.Hits += ending.OwnGoals
			s.Repetitions.Hits += ending.Repetitions
			s.Edge.Merge(ending.Edge)
		}
	}
	for _, move := range pousse.NewGame(size).LegalMoves() {
		s.Openings = append(s.Openings, Opening{move, t.openings[move.Side][move.Index]})
	}
	return s
}
