package chiffres

import (
	"errors"
	"fmt"
)

// Each refusal by this package matches one of these, by errors.Is.
var (
	// ErrMalformed is text that cannot be read, or an argument that means nothing.
	ErrMalformed = errors.New("malformed")
	// ErrIllegal is a request that is understood, but breaks a rule or a limit.
	ErrIllegal = errors.New("illegal")
	// ErrOffTarget is a legal answer that makes another number than the target.
	ErrOffTarget = errors.New("off target")
)

// A refusal keeps its kind out of its message, which players read.
type refusal struct {
	kind    error
	message string
}

func (r refusal) Error() string { return r.message }
func (r refusal) Unwrap() error { return r.kind }

func malformed(format string, args ...any) error {
	return refusal{ErrMalformed, fmt.Sprintf(format, args...)}
}

func illegal(format string, args ...any) error {
	return refusal{ErrIllegal, fmt.Sprintf(format, args...)}
}
