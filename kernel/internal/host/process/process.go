// Package process runs a cell's program or shell command as a child process, carries its output
// in order, and sees that none of its processes outlives it, but for one that serves live views.
package process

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
	"puzzlebook/kernel/internal/host/run"
)

// interruptGrace is how long a program may take to end by itself after an interrupt.
const interruptGrace = 2 * time.Second

// A Runner is a [run.Runner].
type Runner struct {
	watchdog   *watchdog
	background sync.WaitGroup
	closed     chan struct{}
}

// New returns a Runner, which must be closed.
func New() (*Runner, error) {
	w, err := startWatchdog()
	if err != nil {
		return nil, fmt.Errorf("start a shell: %w", err)
	}
	return &Runner{watchdog: w, closed: make(chan struct{})}, nil
}

// Close ends the programs that serve views, and releases the Runner.
func (r *Runner) Close() error {
	close(r.closed)
	r.background.Wait()
	return r.watchdog.close()
}

// CPUTime is that of all the child processes that have ended.
func (*Runner) CPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // fails only for other arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// Run is [run.Runner.Run]. The job has a process group of its own.
func (r *Runner) Run(ctx context.Context, job run.Job, out run.Output) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p := &process{supervisor: newSupervisor(out), exited: make(chan struct{})}
	if err := p.start(job, r.watchdog); err != nil {
		p.finish()
		return err
	}
	select {
	case <-p.supervisor.detached:
		r.background.Go(func() {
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
	succeededEarlier := p.supervisor.saved.Load() && ctx.Err() == nil
	if succeededEarlier || errors.Is(p.err, exec.ErrWaitDelay) {
		return nil
	}
	exit, ok := errors.AsType[*exec.ExitError](p.err)
	if !ok {
		return p.err
	}
	failure := &run.ExitError{Code: exit.ExitCode()}
	if status, _ := exit.Sys().(syscall.WaitStatus); status.Signaled() {
		failure.Signal = status.Signal().String()
	}
	return failure
}

// A process is a job that has started.
type process struct {
	supervisor *supervisor
	cleanups   []func() // to call in reverse
	group      int
	exited     chan struct{}
	err        error // set once it has exited
}

func (p *process) start(job run.Job, watchdog *watchdog) error {
	if job.Args == nil {
		shell, err := exec.LookPath("bash")
		if err != nil {
			shell = "/bin/sh"
		}
		job.Args = []string{shell, "-c", job.Shell}
	}
	cmd := exec.Command(job.Args[0], job.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin = job.Dir, job.Env, job.Stdin
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // its own group, and no terminal to stop it
	cmd.WaitDelay = 100 * time.Millisecond
	if err := p.attach(cmd, job.PipeDir); err != nil {
		return err
	}
	err := p.supervisor.start(func() (int, error) {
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
		p.supervisor.kill()
		<-p.exited
		watchdog.forget(p.group)
	})
	return nil
}

func (p *process) attach(cmd *exec.Cmd, pipeDir string) error {
	streams, err := attachStreams(cmd, p.supervisor)
	if err != nil {
		return err
	}
	p.cleanups = append(p.cleanups, streams.finish)
	if pipeDir == "" {
		return nil
	}
	stdin, err := attachStdin(cmd, streams)
	if err != nil {
		return err
	}
	p.cleanups = append(p.cleanups, stdin.finish)
	display, err := attachDisplay(cmd, pipeDir, streams, stdin)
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
	if p.supervisor.saved.Load() {
		p.supervisor.report(pipe.AddressExited, "")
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
