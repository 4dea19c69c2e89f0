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

// A Mark says how bad a move was. It is empty for most moves.
type Mark string

// The marks.
const (
	Blunder Mark = "blunder" // the move is proven to lose, and another is not
	Mistake Mark = "mistake" // it passes up a proven win, or 25 points in 100 of the chance to win
)

const mistakenChance = 0.25

// A Judgement compares a move of a game with the best one.
type Judgement struct {
	Number int // from 1
	Player Token
	Played Worth
	Best   Worth // the move played, unless another is better
	Mark   Mark
}

// String gives the judgement in a sentence or two.
func (j Judgement) String() string {
	text := fmt.Sprintf("Move %d: %v played %v (%v)", j.Number, j.Player, j.Played.Move, j.Played.Score)
	if j.Mark == "" {
		return text + "."
	}
	return fmt.Sprintf("%s, a %s. Better was %v (%v).", text, j.Mark, j.Best.Move, j.Best.Score)
}

// A Review judges each move of a game.
type Review struct {
	Game  *Game
	Moves []Judgement
}

// Review judges every move made in a game, which need not be over.
//
// With a Depth, each move is judged by what that depth shows. With a Time alone
// it also has hindsight: a proof found late in the game is carried back to the
// moves before, and so reaches the one that lost.
func (a Analyst) Review(ctx context.Context, g *Game) (*Review, error) {
	if err := cmp.Or(g.Err(), a.check()); err != nil {
		return nil, err
	}
	review := &Review{Game: g.Clone(), Moves: make([]Judgement, len(g.steps))}
	then, task := g.forEngine(), a.task(engine.Compare, 100*time.Millisecond)
	var reply engine.Worth // the best answer to the move at hand
	for i, s := range slices.Backward(g.steps) {
		a.Progress.tell("Reviewing the moves", len(g.steps)-1-i, len(g.steps))
		then.Undo()
		move := s.move.number(g.Size())
		task.Order, task.Known = startingWith(move, 4*g.Size()), nil
		if a.Depth == 0 {
			task.Known = reply.ProofOf(move)
		}
		worths := think(ctx, then, task).Worths
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// The move played comes last, and is the only one if it is the best.
		best, played := worths[0], worths[len(worths)-1]
		if played.Score == best.Score {
			best = played
		}
		j := Judgement{Number: i + 1, Player: X + Token(i%2), Played: worthOf(played, g.Size()), Best: worthOf(best, g.Size())}
		j.Mark = markOf(j.Played.Score, j.Best.Score)
		review.Moves[i], reply = j, best
	}
	return review, nil
}

// startingWith returns the numbers below count, from first on and round again.
func startingWith(first, count int) []int {
	order := make([]int, count)
	for i := range order {
		order[i] = (first + i) % count
	}
	return order
}

func markOf(played, best Score) Mark {
	switch {
	case played.loses() && !best.loses():
		return Blunder
	case best.wins() && !played.wins(), best.Chance()-played.Chance() >= mistakenChance:
		return Mistake
	}
	return ""
}

// Summary counts the marks, and names the move that lost the game if that is known.
func (r *Review) Summary() string {
	if r == nil || len(r.Moves) == 0 {
		return "There are no moves to review."
	}
	var sentences []string
	for _, player := range []Token{X, O} {
		blunders, mistakes := number.Of(r.count(player, Blunder), "blunder"), number.Of(r.count(player, Mistake), "mistake")
		sentences = append(sentences, fmt.Sprintf("%v made %s and %s.", player, blunders, mistakes))
	}
	switch j := r.lostFrom(); {
	case j.Mark == Blunder:
		sentences = append(sentences, fmt.Sprintf("%v's loss is proven from move %d on, where %v (%v) was better than %v.",
			j.Player, j.Number, j.Best.Move, j.Best.Score, j.Played.Move))
	case j.Number > 2:
		const format = "%v was already lost at move %d, whatever it played. A deeper search may find the move that lost."
		sentences = append(sentences, fmt.Sprintf(format, j.Player, j.Number))
	case j.Number > 0:
		sentences = append(sentences, fmt.Sprintf("%v was lost from the start: every first move loses to the best play.", j.Player))
	}
	return strings.Join(sentences, " ")
}

func (r *Review) count(player Token, mark Mark) (n int) {
	for _, j := range r.Moves {
		if j.Player == player && j.Mark == mark {
			n++
		}
	}
	return n
}

// lostFrom returns the loser's move from which on every move is proven to lead to the same winner, or the zero Judgement.
func (r *Review) lostFrom() (first Judgement) {
	for _, j := range slices.Backward(r.Moves) {
		if !j.Played.Score.Proven() || first.Mark == Blunder {
			break
		}
		if j.Played.Score.loses() {
			first = j
		}
	}
	return first
}

// TurningPoint returns the number of the move to look at first. That is where the
// loss is proven from, or else the last marked move but for the winner's, or else the last move.
func (r *Review) TurningPoint() int {
	if j := r.lostFrom(); j.Number > 0 {
		return j.Number
	}
	for _, j := range slices.Backward(r.Moves) {
		if j.Mark != "" && j.Player != r.Game.Winner() {
			return j.Number
		}
	}
	return len(r.Moves)
}

// String gives the summary, and a line for each move.
func (r *Review) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, r.Summary())
	if r != nil {
		for _, j := range r.Moves {
			fmt.Fprintln(&text, j)
		}
	}
	return text.String()
}
