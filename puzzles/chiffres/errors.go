package chiffres

import (
	"errors"

	"puzzlebook/puzzles"
	"puzzlebook/puzzles/internal/refusal"
)

// Each refusal by this package matches one of these, by errors.Is.
var (
	// ErrMalformed is text that cannot be read, or an argument that means nothing.
	ErrMalformed = refusal.Kind(puzzles.ErrMalformed)
	// ErrIllegal is a request that is understood, but breaks a rule or a limit.
	ErrIllegal = refusal.Kind(puzzles.ErrIllegal)
	// ErrOffTarget is a legal answer that makes another number than the target.
	ErrOffTarget = errors.New("off target")
)

func malformed(format string, args ...any) error {
	return refusal.Newf(ErrMalformed, format, args...)
}

func illegal(format string, args ...any) error {
	return refusal.Newf(ErrIllegal, format, args...)
}
