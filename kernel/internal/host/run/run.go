// Package run runs one program or shell command of a cell, carries its output
// in order, and sees that none of its processes outlives it, but for one that serves live views.
package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	"puzzlebook/internal/protocol/pipe"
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

// A Runner runs one job at a time, beside the programs that have outlived theirs.
type Runner struct {
	watchdog  *watchdog
	lingering sync.WaitGroup
	closed    chan struct{}
}

// New returns a Runner, which must be closed.
func New() (*Runner, error) {
	w, err := startWatchdog()
	if err != nil {
		return nil, fmt.Errorf("start a shell: %w", err)
	}
	return &Runner{watchdog: w, closed: make(chan struct{})}, nil
}

// Close ends the programs that live on, and releases the Runner.
func (r *Runner) Close() error {
	close(r.closed)
	r.lingering.Wait()
	return r.watchdog.close()
}

// Run returns once the job's process group has ended, with an *exec.ExitError if the job failed.
// The end of ctx interrupts the job; one that then exits with code 0 has succeeded.
//
// A program with live views succeeds by saying so, and Run returns when it asks to leave.
// It then goes on calling out.Comm, and the last value is for [pipe.AddressExited].
func (r *Runner) Run(ctx context.Context, job Job, out Output) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p := &process{life: newAfterlife(out), exited: make(chan struct{})}
	if err := p.start(job, r.watchdog); err != nil {
		p.finish()
		return err
	}
	select {
	case <-p.life.left:
		r.lingering.Go(func() {
			select {
			case <-p.exited:
			case <-r.closed:
			}
			p.finish()
		})
		return nil
	case <-ctx.Done():
		p.interrupt()
	case <-p.exited:
	}
	p.finish()
	if errors.Is(p.err, exec.ErrWaitDelay) || p.life.saved.Load() && ctx.Err() == nil {
		return nil
	}
	return p.err
}

// A process is a job that has started.
type process struct {
	life     *afterlife
	cleanups []func() // to call in reverse
	group    int
	exited   chan struct{}
	err      error // set once it has exited
}

func (p *process) start(job Job, watchdog *watchdog) error {
	cmd := exec.Command(job.Args[0], job.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin = job.Dir, job.Env, job.Stdin
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // its own group, and no terminal to stop it
	cmd.WaitDelay = 100 * time.Millisecond
	if err := p.attach(cmd, job.PipeDir); err != nil {
		return err
	}
	err := p.life.start(func() (int, error) {
		if err := cmd.Start(); err != nil {
			return 0, err
		}
		return cmd.Process.Pid, nil
	})
	if err != nil {
		return err
	}
	p.group = cmd.Process.Pid
	watchdog.watch(p.group)
	go func() {
		p.err = cmd.Wait()
		close(p.exited)
	}()
	p.cleanups = append(p.cleanups, func() {
		p.life.kill()
		<-p.exited
		watchdog.forget(p.group)
	})
	return nil
}

func (p *process) attach(cmd *exec.Cmd, pipeDir string) error {
	streams, err := attachStreams(cmd, p.life)
	if err != nil {
		return err
	}
	p.cleanups = append(p.cleanups, streams.finish)
	if pipeDir == "" {
		return nil
	}
	keyboard, err := attachKeyboard(cmd, streams)
	if err != nil {
		return err
	}
	p.cleanups = append(p.cleanups, keyboard.finish)
	display, err := attachDisplay(cmd, pipeDir, streams, keyboard)
	if err != nil {
		return err
	}
	p.cleanups = append(p.cleanups, display.finish)
	return nil
}

// interrupt gives the process a little time to end by itself.
func (p *process) interrupt() {
	signalGroup(p.group, syscall.SIGINT)
	select {
	case <-p.exited:
	case <-time.After(interruptGrace):
	}
}

// finish ends what is left of the group, and delivers the last of its output.
func (p *process) finish() {
	for _, cleanup := range slices.Backward(p.cleanups) {
		cleanup()
	}
	if p.life.saved.Load() {
		p.life.tell(pipe.AddressExited, "")
	}
}

func signalGroup(group int, signal syscall.Signal) {
	if group != 0 {
		_ = syscall.Kill(-group, signal) // fails only if the group has ended
	}
}

// closeAll closes the ends of pipes, which hold nothing that could be lost.
func closeAll(files ...io.Closer) {
	for _, file := range files {
		_ = file.Close()
	}
}
