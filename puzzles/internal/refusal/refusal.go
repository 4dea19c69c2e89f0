// Package refusal makes errors that have a kind, but keep it out of the message that a player reads.
package refusal

import "fmt"

type refusal struct {
	kind    error
	message string
}

func (r refusal) Error() string { return r.message }
func (r refusal) Unwrap() error { return r.kind }

// Kind returns one puzzle's own kind of error. It matches the general kind, but no other puzzle's.
func Kind(general error) error { return &refusal{general, general.Error()} }

// New returns an error that matches kind in errors.Is.
func New(kind error, message string) error { return refusal{kind, message} }

// Newf is New with a formatted message.
func Newf(kind error, format string, args ...any) error {
	return New(kind, fmt.Sprintf(format, args...))
}
