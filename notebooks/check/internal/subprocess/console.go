package subprocess

import (
	"errors"
	"io"
	"os"
	"runtime/debug"

	"puzzlebook/internal/crash"
	"puzzlebook/internal/protocol/work"
)

const outputLimit = 1 << 20

// WithInput runs code with a text as its standard input.
func WithInput(text string, code func()) error {
	return redirect(os.Stdin, func(file *os.File) error {
		if _, err := file.WriteAt([]byte(text), 0); err != nil {
			return err
		}
		code()
		return nil
	})
}

// Output runs code, and returns what it writes to standard output. Past a limit, it ends the copy.
func Output(code func()) (printed string, err error) {
	err = redirect(os.Stdout, func(file *os.File) error {
		stopAtLimit := func() {
			if info, err := file.Stat(); err == nil && info.Size() > outputLimit && Inside() {
				finish(Outcome{Ending: OverLimit, Message: "after printing 1 MB", Stacks: crash.Stacks(string(debug.Stack()))})
			}
		}
		work.Poll(stopAtLimit)
		defer work.Poll(nil)
		code()
		stopAtLimit()
		written, err := io.ReadAll(io.NewSectionReader(file, 0, outputLimit))
		printed = string(written)
		return err
	})
	return printed, err
}

// redirect turns a standard file into a temporary one for a while. It changes
// the file itself and not the pointer, which a top-level reader or writer may hold.
func redirect(standard *os.File, use func(*os.File) error) error {
	file, err := os.CreateTemp("", "puzzlebook-check-")
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // the code may have closed it
	if err := os.Remove(file.Name()); err != nil {
		return err
	}
	before := *standard
	defer func() { *standard = before }()
	*standard = *file
	if err := use(file); !errors.Is(err, os.ErrClosed) {
		return err
	}
	return errors.New("the code has closed standard output")
}
