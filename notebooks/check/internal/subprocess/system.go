//go:build unix

package subprocess

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// runCopy returns what a copy has written to its report, and the signal that ended it, if one did.
func runCopy(env []string, output io.Writer) (written []byte, signal string, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, "", err
	}
	report, err := os.CreateTemp("", "puzzlebook-check-")
	if err != nil {
		return nil, "", err
	}
	defer report.Close() //nolint:errcheck // only read from
	if err := os.Remove(report.Name()); err != nil {
		return nil, "", err
	}

	cmd := exec.Command(program, os.Args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = env, output, output // one pipe, which keeps println in order with fmt.Println
	cmd.ExtraFiles, cmd.WaitDelay = []*os.File{report}, 5*time.Second
	if err := cmd.Start(); err != nil {
		return nil, "", err
	}
	// The copy watches itself from its first case on.
	timer := time.AfterFunc(startLimit, func() {
		if info, err := report.Stat(); err != nil || info.Size() == 0 {
			_ = cmd.Process.Kill() // it may just have ended
		}
	})
	defer timer.Stop()
	if failure, ok := errors.AsType[*exec.ExitError](cmd.Wait()); ok && !failure.Exited() {
		signal = failure.Error()
	}
	written, err = io.ReadAll(io.NewSectionReader(report, 0, 1<<24))
	return written, signal, err
}

func openReport() *os.File { return os.NewFile(3, "report") }

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail with these arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
