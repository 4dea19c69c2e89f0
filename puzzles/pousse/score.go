package pousse

import (
	"fmt"
	"math"

	"puzzlebook/puzzles/pousse/internal/engine"
)

// A Score is what a move is worth to the player who makes it. More is better.
//
// From -9000 to 9000 it is an estimate, in hundredths of the log-odds of
// winning: 0 is even, and 110 is about three to one on. Beyond that it is
// proven: 9997 wins in 3 moves, and -9998 loses in 2.
type Score int

// Proven reports whether the score is a forced win or loss, and no estimate.
func (s Score) Proven() bool { return engine.Proven(int(s)) }

// within returns how many moves a proven win or loss takes at most, counting
// both players' and the one scored. It is 0 for an estimate.
func (s Score) within() int {
	if !s.Proven() {
		return 0
	}
	return engine.Won - int(max(s, -s))
}

// Chance returns the score as a chance of winning: exactly 0 or 1 if it is proven, and else between.
func (s Score) Chance() float64 {
	switch {
	case s.wins():
		return 1
	case s.loses():
		return 0
	}
	return min(max(1/(1+math.Exp(-float64(s)/100)), 0.01), 0.99)
}

func (s Score) wins() bool  { return s.Proven() && s > 0 }
func (s Score) loses() bool { return s.Proven() && s < 0 }

// String gives "wins in 3" or "loses in 2" for a proof, and "about 75%" for an estimate.
func (s Score) String() string {
	switch {
	case s.wins():
		return fmt.Sprintf("wins in %d", s.within())
	case s.loses():
		return fmt.Sprintf("loses in %d", s.within())
	}
	return fmt.Sprintf("about %.0f%%", 100*s.Chance())
}
