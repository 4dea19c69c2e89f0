// Package run says what the kernel asks of whatever runs a cell's program. Package process answers with child processes.
package run

import (
	"context"
	"fmt"
	"io"
	"time"

	"puzzlebook/internal/protocol/pipe"
)

// A Runner runs one job at a time, beside the programs that stay to serve live views.
type Runner interface {
	// Run returns once the job and all that it started have ended, with an *ExitError if the job failed.
	// The end of ctx interrupts the job; one that then exits with code 0 has succeeded.
	//
	// A program with live views succeeds by saying so, and Run returns when it asks to leave.
	// It then goes on calling out.Comm, and the last value is for [pipe.AddressExited].
	Run(ctx context.Context, job Job, out Output) error
	// CPUTime returns a clock that advances, as each job ends, by the processor time that it used.
	CPUTime() time.Duration
	// Close ends the programs that have stayed.
	Close() error
}

// A Job is a cell's program, or else a shell command.
type Job struct {
	Args    []string // of a program: its path from the Builder, then its arguments
	PipeDir string   // where to make that program's display pipe

	Shell string    // a line for the shell, when there are no Args
	Stdin io.Reader // the input of that line; a program's comes from the user

	Dir string
	Env []string
}

// Output receives what a job puts out, in order. Only Input is called while another call runs.
type Output interface {
	Stream(name, text string)
	Display(d pipe.Display)
	Comm(v pipe.CommValue, reply func(pipe.CommValue))
	CanInput() bool
	Input(ctx context.Context, prompt string, password bool) (string, error)
}

// An ExitError is a job that started, and failed.
type ExitError struct {
	Code   int
	Signal string // what ended it, such as Killed, if it did not exit by itself
}

// Killed is the Signal with which the system ends a program that takes too much memory.
const Killed = "killed"

func (e *ExitError) Error() string {
	if e.Signal != "" {
		return "signal: " + e.Signal
	}
	return fmt.Sprint("exit status ", e.Code)
}
