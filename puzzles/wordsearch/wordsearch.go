// Package wordsearch is the word search "Compare", from Dale Reed's handout for UIC CS 107.
//
// A [Board] comes from a seed or from text. [Board.Solve] finds the words of a
// [Dictionary] on it, a [Game] lets a person find them, and [Make] builds a board
// round a [List] of words. A [Counter] searches seeded boards by the million.
//
// Words run straight in any of eight directions, without wrapping. Every
// placement counts, so a palindrome counts twice. Letters compare after Unicode
// normalisation and case folding, or as a [Language] has it.
package wordsearch

import (
	"fmt"

	"puzzlebook/puzzles"
)

// Limits on input.
const (
	MaxSide  = 1000     // rows or columns of a board
	maxBytes = 64 << 20 // a dictionary or a board, as a file
)

var (
	// ErrMalformed marks text that cannot be read as a board, a word list or a guess.
	ErrMalformed = puzzles.ErrMalformed
	// ErrIllegal marks a request that is understood, but that the rules or the limits forbid.
	ErrIllegal = puzzles.ErrIllegal
)

func malformed(format string, args ...any) error { return errorOf(ErrMalformed, format, args...) }
func illegal(format string, args ...any) error   { return errorOf(ErrIllegal, format, args...) }

// errorOf wraps kind, and keeps it out of the message that a player reads.
func errorOf(kind error, format string, args ...any) error {
	return fmt.Errorf("%s%.0w", fmt.Sprintf(format, args...), kind)
}
