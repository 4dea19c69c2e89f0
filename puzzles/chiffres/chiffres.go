// Package chiffres is the numbers round of "Des chiffres et des lettres" and
// Countdown, after René Grothmann's handheld version: make a target from a few
// tiles by adding, subtracting, multiplying and dividing.
//
// A step replaces two available numbers by its result, which must be a
// positive whole number. Each tile is used at most once.
//
// A [Puzzle] can be solved, can list its solutions and can check an answer. A
// [Game] is a puzzle being played. [Rules] deal puzzles and say which targets
// a set of tiles can reach.
package chiffres

import (
	"errors"
	"fmt"

	"puzzlebook/puzzles"
)

// Each refusal by this package matches one of these, by errors.Is.
var (
	// ErrMalformed is text that cannot be read, or an argument that means nothing.
	ErrMalformed = puzzles.ErrMalformed
	// ErrIllegal is a request that is understood, but breaks a rule or a limit.
	ErrIllegal = puzzles.ErrIllegal
	// ErrOffTarget is a legal answer that makes another number than the target.
	ErrOffTarget = errors.New("off target")
)

func malformed(format string, args ...any) error { return errorOf(ErrMalformed, format, args...) }
func illegal(format string, args ...any) error   { return errorOf(ErrIllegal, format, args...) }

// errorOf wraps kind, and keeps it out of the message that a player reads.
func errorOf(kind error, format string, args ...any) error {
	return fmt.Errorf("%s%.0w", fmt.Sprintf(format, args...), kind)
}
