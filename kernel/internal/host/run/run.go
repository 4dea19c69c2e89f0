// Package run runs one program or shell command of a cell, carries its output
// in order, and sees that none of its processes outlives it.
package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"syscall"
	"time"

	"puzzlebook/internal/base/pipe"
)

// interruptGrace is how long a program may take to end by itself after an interrupt.
const interruptGrace = 2 * time.Second

// Output receives what a program puts out. Only Input is called while another call runs.
type Output interface {
	Stream(name, text string)
	Display(d pipe.Display)
	Comm(v pipe.CommValue, reply func(pipe.CommValue))
	CanInput() bool
	Input(ctx context.Context, prompt string, password bool) (string, error)
}

// A Job is a command to run.
type Job struct {
	Args []string
	Dir  string
	Env  []string
	// Stdin is the input of a shell command.
	Stdin io.Reader
	// PipeDir is where to make the display pipe of a Go program, whose input then comes from the user.
	PipeDir string
}

// A Runner runs one job at a time.
type Runner struct {
	watchdog *watchdog
}

// New returns a Runner, which must be closed.
func New() (*Runner, error) {
	w, err := startWatchdog()
	if err != nil {
		return nil, fmt.Errorf("start a shell: %w", err)
	}
	return &Runner{watchdog: w}, nil
}

// Close releases the Runner.
func (r *Runner) Close() error { return r.watchdog.close() }

// Run returns once the job's process group has ended, with an *exec.ExitError if the job failed.
// The end of ctx interrupts the job; one that then exits with code 0 has succeeded.
func (r *Runner) Run(ctx context.Context, job Job, out Output) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	cmd := exec.Command(job.Args[0], job.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin = job.Dir, job.Env, job.Stdin
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // its own group, and no terminal to stop it
	cmd.WaitDelay = 100 * time.Millisecond

	streams, err := attachStreams(cmd, out)
	if err != nil {
		return err
	}
	defer streams.finish()
	if job.PipeDir != "" {
		keyboard, err := attachKeyboard(cmd, streams)
		if err != nil {
			return err
		}
		defer keyboard.finish()
		display, err := attachDisplay(cmd, job.PipeDir, streams, keyboard)
		if err != nil {
			return err
		}
		defer display.finish()
	}

	if err := cmd.Start(); err != nil {
		return err
	}
	group := cmd.Process.Pid
	r.watchdog.watch(group)
	defer r.watchdog.watch(0)
	defer signalGroup(group, syscall.SIGKILL)
	if err := wait(ctx, cmd); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}

func wait(ctx context.Context, cmd *exec.Cmd) error {
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-ctx.Done():
	}
	signalGroup(cmd.Process.Pid, syscall.SIGINT)
	select {
	case err := <-exited:
		return err
	case <-time.After(interruptGrace):
	}
	signalGroup(cmd.Process.Pid, syscall.SIGKILL)
	return <-exited
}

func signalGroup(group int, signal syscall.Signal) {
	_ = syscall.Kill(-group, signal) // fails only if the group has ended
}

// closeAll closes the ends of pipes, which hold nothing that could be lost.
func closeAll(files ...io.Closer) {
	for _, file := range files {
		_ = file.Close()
	}
}
