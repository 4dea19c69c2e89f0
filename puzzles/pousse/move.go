// Package pousse plays Pousse, the game of the 1998 ICFP programming contest.
//
// X and O take turns to push a marker into a square board from one of its
// sides. Markers shift up to the first gap, and a full line loses its last
// one. A straight is a row or column full of one player's markers. After any
// move the player with more straights wins, and a player who makes the same
// board twice loses.
//
// A [Game] holds the rules, a [Player] chooses moves, and a [Match] referees
// two players. [Cell] and [Grid] are the model of Eugene Wallingford's homework.
package pousse

import (
	"fmt"
	"strconv"
	"strings"

	"puzzlebook/internal/clip"
	"puzzlebook/puzzles"
)

// The sides of the smallest and the largest board, and of the usual one.
const (
	MinSize     = 3
	MaxSize     = 20
	DefaultSize = 4
)

var (
	// ErrMalformed marks text that is not a move or a game.
	ErrMalformed = puzzles.ErrMalformed
	// ErrIllegal marks a move that the game does not allow.
	ErrIllegal = puzzles.ErrIllegal
)

// CheckSize returns an error that names the limits if there is no size×size board.
func CheckSize(size int) error {
	if size < MinSize || size > MaxSize {
		return fmt.Errorf("board size %d is outside the limits, %d to %d", size, MinSize, MaxSize)
	}
	return nil
}

// A Token is what a square holds. X and O also name the players.
type Token uint8

// The tokens.
const (
	Empty Token = iota
	X
	O
)

// String returns "X", "O", or a space for any other token.
func (t Token) String() string {
	switch t {
	case X:
		return "X"
	case O:
		return "O"
	}
	return " "
}

// Opponent returns the other player, or Empty for Empty.
func (t Token) Opponent() Token {
	switch t {
	case X:
		return O
	case O:
		return X
	}
	return Empty
}

// A Side is the edge of the board at which a marker enters.
type Side uint8

// The sides.
const (
	Left Side = iota + 1
	Right
	Top
	Bottom
)

const sideLetters = "LRTB"

func (s Side) valid() bool    { return s >= Left && s <= Bottom }
func (s Side) vertical() bool { return s == Top || s == Bottom }
func (s Side) backward() bool { return s == Right || s == Bottom }

// String returns the side's letter: L, R, T or B.
func (s Side) String() string {
	if !s.valid() {
		return "?"
	}
	return sideLetters[s-Left : s]
}

// A Move pushes a marker into a row or column. Index counts from 1, from the top left.
type Move struct {
	Side  Side
	Index int
}

// String returns the move as ParseMove reads it, such as "L1".
func (m Move) String() string { return m.Side.String() + strconv.Itoa(m.Index) }

// ParseMove reads a move such as "L1" or "t 3". Whether the board has that line is for [Game.Push] to say.
func ParseMove(text string) (Move, error) {
	if word := strings.ToUpper(strings.TrimSpace(text)); word != "" {
		side := strings.IndexByte(sideLetters, word[0])
		index, err := strconv.ParseUint(strings.TrimSpace(word[1:]), 10, 31)
		if side >= 0 && err == nil {
			return Move{Left + Side(side), int(index)}, nil
		}
	}
	return Move{}, fmt.Errorf("%w move %s: give L, R, T or B and a number, such as L1", ErrMalformed, quote(text))
}

// quote shortens what a user typed, for a message.
func quote(text string) string { return strconv.Quote(clip.Text(text, 25)) }

// check refuses a move that does not enter a size×size board.
func (m Move) check(size int) error {
	switch {
	case !m.Side.valid():
		return fmt.Errorf("%w move %v: its side must be Left, Right, Top or Bottom", ErrIllegal, m)
	case m.Index < 1 || m.Index > size:
		return fmt.Errorf("%w move %v: rows and columns run from 1 to %d", ErrIllegal, m, size)
	}
	return nil
}

// square returns the square that lies so many steps in from where the marker enters.
func (m Move) square(size, steps int) Square {
	if m.Side.backward() {
		steps = size - 1 - steps
	}
	if m.Side.vertical() {
		return Square{steps, m.Index - 1}
	}
	return Square{m.Index - 1, steps}
}

// allMoves lists L1 to LN, and then R, T and B likewise. Seeded games depend on this order.
func allMoves(size int) []Move {
	moves := make([]Move, 0, 4*size)
	for side := Left; side <= Bottom; side++ {
		for index := 1; index <= size; index++ {
			moves = append(moves, Move{side, index})
		}
	}
	return moves
}

// A Square is a place on the board. Row and Column count from 0, as in [Game.At].
type Square struct{ Row, Column int }

// A Straight is a row or column full of one player's markers.
type Straight struct {
	Token    Token
	Vertical bool // a column, not a row
	Index    int  // from 1, as in a Move
}

// Contains reports whether the straight covers a square, counted from 0.
func (s Straight) Contains(row, column int) bool {
	if s.Vertical {
		return column == s.Index-1
	}
	return row == s.Index-1
}

// String names the line, such as "row 1".
func (s Straight) String() string {
	if s.Vertical {
		return "column " + strconv.Itoa(s.Index)
	}
	return "row " + strconv.Itoa(s.Index)
}

// A Push is what a move did to the board.
type Push struct {
	Move    Move
	Token   Token    // who moved
	Squares []Square // where the new marker and those that it shifted now lie, from the edge inwards
	Off     Token    // the marker pushed off the far end, or Empty
}

// A Reason says how a game ended. It is empty while the game goes on.
type Reason string

// The ways in which a game ends. Only a [Match] ends by forfeit.
const (
	ByStraights  Reason = "straights"
	ByRepetition Reason = "repetition"
	ByForfeit    Reason = "forfeit"
)
