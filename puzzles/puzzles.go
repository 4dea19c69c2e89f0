// Package puzzles holds what the three puzzles in its folders have in common.
package puzzles

import "errors"

// A refusal by any puzzle matches one of these in [errors.Is]. Each puzzle's package has them under the same names.
var (
	// ErrMalformed marks text that cannot be read, such as a move.
	ErrMalformed = errors.New("malformed")
	// ErrIllegal marks a request that is understood, but that a rule or a limit forbids.
	ErrIllegal = errors.New("illegal")
)
