package session

import (
	"context"
	"errors"

	"puzzlebook/internal/protocol/pipe"
)

// A Frontend receives all that one cell puts out, in program order.
// Its methods may block, which slows the cell down to the reader's pace.
type Frontend interface {
	// Stream takes whole UTF-8 characters for "stdout" or "stderr".
	Stream(name, text string)
	// Display shows rich output, or updates the earlier output with the same DisplayID.
	Display(d pipe.Display)
	// Result shows the value of the cell's last expression.
	Result(d pipe.Display)
	// CanInput reports whether somebody can answer a prompt.
	CanInput() bool
	// Input asks for one line. It may be called while other methods run, and returns when ctx ends.
	Input(ctx context.Context, prompt string, password bool) (string, error)
	// Comm takes a value that the cell sent to an address. reply never blocks,
	// sends a value to the cell, and does nothing once its program has ended. A program with live
	// views outlives its cell, and calls Comm until it is reported to have exited.
	Comm(v pipe.CommValue, reply func(pipe.CommValue))
}

// ErrInputEnded is returned by Frontend.Input when the user has ended the input.
var ErrInputEnded = errors.New("input has ended")

// An Error is a failed cell, in the parts of Jupyter's error message.
type Error struct {
	Name      string   // the kind of failure, such as "CompileError"
	Value     string   // the cause, with its cell and line
	Traceback []string // the lines that the user sees
}

func (e *Error) Error() string { return e.Name + ": " + e.Value }
