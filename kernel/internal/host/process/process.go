// Package process runs a cell's program or shell command as a child process, carries its output
// in order, and sees that none of its processes outlives it, but for one that serves live views.
// In a browser a process is a web worker: see system_js.go.
package process

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/run"
)

// interruptGrace is how long a program may take to end by itself after an interrupt.
const interruptGrace = 2 * time.Second

// A Runner is a [run.Runner].
type Runner struct {
	system     *system
	background sync.WaitGroup
	closed     chan struct{}
}

// New returns a Runner, which must be closed.
func New() (*Runner, error) {
	s, err := openSystem()
	if err != nil {
		return nil, err
	}
	return &Runner{system: s, closed: make(chan struct{})}, nil
}

// Close ends the programs that serve views, and releases the Runner.
func (r *Runner) Close() error {
	close(r.closed)
	r.background.Wait()
	return r.system.close()
}

// CPUTime is [run.Runner.CPUTime].
func (r *Runner) CPUTime() time.Duration { return r.system.cpuTime() }

// Run is [run.Runner.Run].
func (r *Runner) Run(ctx context.Context, job run.Job, out run.Output) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p := &process{supervisor: newSupervisor(out), exited: make(chan struct{})}
	if err := r.system.start(p, job); err != nil {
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
	if succeededEarlier {
		return nil
	}
	return p.err
}

// A signal is what the kernel can ask of a program and all that it has started.
type signal int

const (
	interrupt signal = iota
	kill
	suspend
	resume
)

// A process is a job that has started.
type process struct {
	supervisor *supervisor
	cleanups   []func() // to call in reverse
	exited     chan struct{}
	err        error // set once it has exited: a *run.ExitError if the job failed
}

// attachPipes gives a cell's program its standard input and its display pipe, which it finds through env.
func (p *process) attachPipes(env *[]string, dir string, streams *streams) (*stdin, *display, error) {
	stdin, err := newStdin(streams)
	if err != nil {
		return nil, nil, err
	}
	p.cleanups = append(p.cleanups, stdin.finish)
	display, err := newDisplay(dir, streams, stdin)
	if err != nil {
		return nil, nil, err
	}
	p.cleanups = append(p.cleanups, display.finish)
	*env = append(*env, pipe.EnvOut+"="+display.out.path, pipe.EnvBack+"="+display.back.path, pipe.EnvKernel+"=1")
	if !streams.out.CanInput() {
		*env = append(*env, pipe.EnvNoInput+"=1")
	}
	return stdin, display, nil
}

// await takes over a process that has started.
func (p *process) await(wait func() error) {
	go func() {
		p.err = wait()
		close(p.exited)
	}()
	p.cleanups = append(p.cleanups, func() {
		p.supervisor.kill()
		<-p.exited
	})
}

// interrupt gives the process a little time to end by itself.
func (p *process) interrupt() {
	p.supervisor.send(interrupt)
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

// closeAll closes the ends of pipes, which hold nothing that could be lost.
func closeAll(files ...io.Closer) {
	for _, file := range files {
		_ = file.Close()
	}
}
