//go:build unix

package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"puzzlebook/kernel/internal/host/run"
)

// The system gives each job a process group of its own.
type system struct{ *watchdog }

func openSystem() (*system, error) {
	w, err := startWatchdog()
	if err != nil {
		return nil, fmt.Errorf("start a shell: %w", err)
	}
	return &system{w}, nil
}

// cpuTime is that of all the child processes that have ended.
func (*system) cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // fails only for other arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

var signals = [...]syscall.Signal{interrupt: syscall.SIGINT, kill: syscall.SIGKILL, suspend: syscall.SIGSTOP, resume: syscall.SIGCONT}

func (s *system) start(p *process, job run.Job) error {
	if _, err := os.Stat(job.Dir); job.Dir != "" && errors.Is(err, os.ErrNotExist) { // exec would blame the program
		return fmt.Errorf("the working folder %s is gone: choose another with %%cd", job.Dir)
	}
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

	streams, err := attachStreams(cmd, p.supervisor)
	if err != nil {
		return err
	}
	p.cleanups = append(p.cleanups, streams.finish)
	if job.PipeDir != "" {
		stdin, _, err := p.attachPipes(&cmd.Env, job.PipeDir, streams)
		if err != nil {
			return err
		}
		cmd.Stdin, cmd.ExtraFiles = stdin.reader, []*os.File{stdin.waitWriter}
	}

	err = p.supervisor.start(cmd.Start, func(which signal) {
		_ = syscall.Kill(-cmd.Process.Pid, signals[which]) // fails only if the group has ended
	})
	if err != nil {
		return err
	}
	s.watch(cmd.Process.Pid)
	p.cleanups = append(p.cleanups, func() { s.forget(cmd.Process.Pid) })
	p.await(func() error { return exitError(cmd.Wait()) })
	return nil
}

func exitError(err error) error {
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return err
	}
	failure := &run.ExitError{Code: exit.ExitCode()}
	if status, _ := exit.Sys().(syscall.WaitStatus); status.Signaled() {
		failure.Signal = status.Signal().String()
	}
	return failure
}

type (
	pipeReader = *os.File
	pipeWriter = *os.File
)

var newPipe = os.Pipe
