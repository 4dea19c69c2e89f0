package pousse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/pousse/internal/engine"
)

// An Analyst says what moves are worth. It tries every line of play to the same
// depth, so it sees each win and loss that can be forced within that many moves.
//
// With neither limit set, it spends a second on a position, or a tenth of a
// second on each move of a game. Limited by Depth alone, it always gives the same answer.
//
// It tells boards apart by 64-bit hashes, and their histories by 32-bit ones. [Solve] relies on none.
type Analyst struct {
	Depth    int           // moves to look ahead, counting both players' and the one judged; 64 at most
	Time     time.Duration // for a position, or for each move of a game
	Workers  int           // the most cores to use; 0 for all. An Analyst with a Depth uses one
	Progress Progress      // is told how a review is going
}

// A Worth is a move with its score.
type Worth struct {
	Move  Move
	Score Score
	Line  []Move // the move, and then best play by both. A proven line runs to the end of the game
}

// String gives the score and the line, such as "wins in 3: L2 T1 L2".
func (w Worth) String() string { return fmt.Sprintf("%v: %s", w.Score, spaced(w.Line)) }

func spaced(moves []Move) string { return strings.Trim(fmt.Sprint(moves), "[]") }

// An Analysis is the worth of every move in a position.
type Analysis struct {
	Game  *Game
	Depth int     // how many moves ahead every line was tried
	Moves []Worth // the best first; equal ones in the order of [Game.LegalMoves]
}

// Analyse scores every move of the player whose turn it is.
func (a Analyst) Analyse(ctx context.Context, g *Game) (*Analysis, error) {
	if g.Over() {
		return nil, fmt.Errorf("there is no move to analyse: the game is over, and %v has won; a review judges the moves made", g.winner)
	}
	if err := cmp.Or(g.Err(), a.check()); err != nil {
		return nil, err
	}
	answer := think(ctx, g.forEngine(), a.task(engine.Every, time.Second))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	slices.SortFunc(answer.Worths, func(a, b engine.Worth) int { return cmp.Or(b.Score-a.Score, a.Line[0]-b.Line[0]) })
	analysis := &Analysis{Game: g.Clone(), Depth: answer.Depth}
	for _, w := range answer.Worths {
		analysis.Moves = append(analysis.Moves, worthOf(w, g.Size()))
	}
	return analysis, nil
}

func (a Analyst) check() error {
	if a.Depth > engine.MaxDepth {
		return fmt.Errorf("a depth of %d is over the limit of %d", a.Depth, engine.MaxDepth)
	}
	return checkLimits(a.Depth, a.Time, a.Workers)
}

func (a Analyst) task(aim engine.Aim, usualTime time.Duration) engine.Task {
	if a.Depth == 0 && a.Time == 0 {
		a.Time = usualTime
	}
	return engine.Task{Aim: aim, Depth: a.Depth, Time: a.Time, Workers: a.Workers}
}

func worthOf(w engine.Worth, size int) Worth {
	moves, line := allMoves(size), make([]Move, len(w.Line))
	for i, move := range w.Line {
		line[i] = moves[move]
	}
	return Worth{line[0], Score(w.Score), line}
}

// Summary says in a sentence or two how the position stands, and what is proven.
func (a *Analysis) Summary() string {
	if a == nil || len(a.Moves) == 0 {
		return "There is no analysis: make one with pousse.Analyst."
	}
	best, turn := a.Moves[0], a.Game.Turn()
	switch {
	case best.Score.wins():
		return fmt.Sprintf("%v to move has a proven win: %v %v.", turn, best.Move, best.Score)
	case best.Score.loses():
		return fmt.Sprintf("%v to move has a proven loss. %v holds out longest, and %v.", turn, best.Move, best.Score)
	}
	return fmt.Sprintf("%v to move. %v looks best, with an estimated chance of %v. No win can be forced within %s.",
		turn, best.Move, best.Score, number.Of(a.Depth, "move"))
}

// String gives the summary, and a line for each move.
func (a *Analysis) String() string {
	text := a.Summary() + "\n"
	if a != nil {
		for _, w := range a.Moves {
			text += fmt.Sprintf("%-4v %-12v %s\n", w.Move, w.Score, spaced(w.Line))
		}
	}
	return text
}
