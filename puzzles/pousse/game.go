package pousse

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A Game is a board with the moves that led to it. Copy one with [Game.Clone].
//
// A nil or zero Game, or one of a bad size, has no squares, and each method that
// can fail returns its [Game.Err].
type Game struct {
	board     board
	steps     []step
	made      map[uint64]int // how often each board was made, by its key
	winner    Token
	reason    Reason
	matchSeed uint64 // set by a Match, so that seeded players differ from one game to the next
}

type step struct {
	move   Move
	before line
}

// NewGame returns an empty size×size board, with X to move.
func NewGame(size int) *Game {
	return &Game{board: board{size: size}, made: map[uint64]int{}}
}

// Err says why the game cannot be played, or returns nil.
func (g *Game) Err() error {
	if g == nil || g.made == nil {
		return errors.New("there is no game: make one with pousse.NewGame")
	}
	return CheckSize(g.board.size)
}

// Clone returns a copy that shares nothing with g.
func (g *Game) Clone() *Game {
	if g == nil {
		return nil
	}
	clone := *g
	clone.steps, clone.made = slices.Clone(g.steps), maps.Clone(g.made)
	return &clone
}

// Size returns the number of rows, which is also the number of columns.
func (g *Game) Size() int {
	if g.Err() != nil {
		return 0
	}
	return g.board.size
}

// At returns what a square holds. Rows and columns count from 0; all is Empty off the board.
func (g *Game) At(row, column int) Token {
	if min(row, column) < 0 || max(row, column) >= g.Size() {
		return Empty
	}
	return g.board.at(row, column)
}

// Turn returns who moves next, or would if the game were not over.
func (g *Game) Turn() Token {
	if g == nil {
		return X
	}
	return X + Token(g.mover())
}

func (g *Game) mover() int { return len(g.steps) % 2 }

// Moves returns the moves made so far.
func (g *Game) Moves() []Move {
	if g == nil {
		return nil
	}
	moves := make([]Move, len(g.steps))
	for i, s := range g.steps {
		moves[i] = s.move
	}
	return moves
}

// LegalMoves returns all 4N moves, those that lose at once included, or none when the game is over.
func (g *Game) LegalMoves() []Move {
	if g.Over() {
		return nil
	}
	return allMoves(g.Size())
}

// Over reports whether somebody has won.
func (g *Game) Over() bool { return g.Winner() != Empty }

// Winner returns who has won, or Empty while the game goes on.
func (g *Game) Winner() Token {
	if g == nil {
		return Empty
	}
	return g.winner
}

// Reason returns how the game ended, or "" while it goes on.
func (g *Game) Reason() Reason {
	if g == nil {
		return ""
	}
	return g.reason
}

// Straights returns the straights of both players, rows first.
func (g *Game) Straights() []Straight {
	var straights []Straight
	size := g.Size()
	for i := range 2 * size {
		for player, squares := range g.board.lines[i] {
			if squares == g.board.full() {
				straights = append(straights, Straight{X + Token(player), i >= size, i%size + 1})
			}
		}
	}
	return straights
}

// LastPush returns what the last move did, or false before the first move.
func (g *Game) LastPush() (Push, bool) {
	if g == nil || len(g.steps) == 0 {
		return Push{}, false
	}
	last, before := g.steps[len(g.steps)-1], g.board
	before.undo(last.move, last.before)
	push := Push{Move: last.move, Token: g.Turn().Opponent()}
	for steps := range before.size {
		square := last.move.square(before.size, steps)
		push.Squares = append(push.Squares, square)
		push.Off = before.at(square.Row, square.Column)
		if push.Off == Empty {
			break
		}
	}
	return push, true
}

// Push makes one move. A move that loses is legal; one off the board or after the end is not.
func (g *Game) Push(m Move) error {
	if err := g.Err(); err != nil {
		return err
	}
	if g.Over() {
		return fmt.Errorf("%w move %v: the game is over, and %v has won", ErrIllegal, m, g.winner)
	}
	if err := m.check(g.board.size); err != nil {
		return err
	}
	g.push(m)
	return nil
}

// push makes a move that is known to be legal.
func (g *Game) push(m Move) {
	mover, token := g.mover(), g.Turn()
	g.steps = append(g.steps, step{m, g.board.push(m, mover)})
	key := g.board.key(mover)
	g.made[key]++
	switch lead := g.board.lead(mover); {
	case lead > 0:
		g.winner, g.reason = token, ByStraights
	case lead < 0:
		g.winner, g.reason = token.Opponent(), ByStraights
	case g.made[key] > 1 && g.repeats():
		g.winner, g.reason = token.Opponent(), ByRepetition
	}
}

// repeats compares whole boards, so that a clash of hashes never decides a game.
func (g *Game) repeats() bool {
	earlier := g.board
	for i, s := range slices.Backward(g.steps) {
		earlier.undo(s.move, s.before)
		if i%2 == g.mover() && earlier == g.board {
			return true
		}
	}
	return false
}

// Play makes moves given as text, such as Play("L1", "T1") or Play("L1 T1").
// If any is malformed or illegal, it makes none.
func (g *Game) Play(moves ...string) error {
	if err := g.Err(); err != nil {
		return err
	}
	var words []string
	for _, text := range moves {
		found := splitWords(text)
		if len(found) == 0 {
			found = []string{text} // for ParseMove to refuse
		}
		words = append(words, found...)
	}
	return g.playWords(words)
}

func (g *Game) playWords(words []string) error {
	for i, word := range words {
		move, err := ParseMove(word)
		if err == nil {
			err = g.Push(move)
		}
		if err == nil {
			continue
		}
		for range i {
			g.undo()
		}
		if len(words) > 1 {
			return fmt.Errorf("move %d of %d: %w", i+1, len(words), err)
		}
		return err
	}
	return nil
}

// Undo takes back the last move, even one that ended the game.
func (g *Game) Undo() error {
	if err := g.Err(); err != nil {
		return err
	}
	if len(g.steps) == 0 {
		return fmt.Errorf("%w undo: no move has been made", ErrIllegal)
	}
	g.undo()
	return nil
}

func (g *Game) undo() {
	last := g.steps[len(g.steps)-1]
	g.steps = g.steps[:len(g.steps)-1]
	key := g.board.key(g.mover())
	g.made[key]--
	if g.made[key] == 0 {
		delete(g.made, key)
	}
	g.board.undo(last.move, last.before)
	g.winner, g.reason = Empty, ""
}

// After returns a copy of the game as it stood after its first n moves, to replay it.
// An n past either end gives that end.
func (g *Game) After(n int) *Game {
	then := g.Clone()
	for then != nil && len(then.steps) > max(n, 0) {
		then.undo()
	}
	return then
}

// checkPlayable refuses a game in which there is no move to choose.
func (g *Game) checkPlayable() error {
	if g.Over() {
		return fmt.Errorf("%w move: the game is over, and %v has won", ErrIllegal, g.winner)
	}
	return g.Err()
}
