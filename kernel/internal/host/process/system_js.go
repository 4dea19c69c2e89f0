package process

import (
	"errors"
	"io"
	"path"
	"sync"
	"sync/atomic"
	"time"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/browser"
	"puzzlebook/kernel/internal/host/run"
)

// answerLimit is how long a program may stay busy after a move. It is over the limit that the program sets itself,
// which a loop in a library defeats here, and a worker cannot be suspended.
const answerLimit = 45 * time.Second

// The system gives each job a web worker, whose devices are our pipes.
type system struct{ used time.Duration }

func openSystem() (*system, error) { return &system{}, nil }

func (*system) close() error { return nil }

// cpuTime is the time for which programs have run, as a browser tells no more.
func (s *system) cpuTime() time.Duration { return s.used }

func (s *system) start(p *process, job run.Job) error {
	if job.Args == nil {
		return errors.New("a browser has no shell: use Go's os package for files, or run this notebook with puzzlebook lab")
	}
	streams := &streams{out: p.supervisor}
	stdout, stderr := &stream{streams, text{name: "stdout"}}, &stream{streams, text{name: "stderr"}}
	p.cleanups = append(p.cleanups, stderr.finish, stdout.finish)
	stdin, display, err := p.attachPipes(&job.Env, job.PipeDir, streams)
	if err != nil {
		return err
	}
	interrupts := &interrupts{sent: make(chan struct{})}
	worker := &browser.Worker{
		Args: job.Args, Env: job.Env, Dir: job.Dir,
		Writers: map[string]io.Writer{"/dev/stdout": stdout, "/dev/stderr": stderr, display.out.path: display.out.writer},
		Readers: map[string]io.Reader{"/dev/stdin": stdin, display.back.path: display.back.reader, pipe.InterruptDevice: interrupts},
	}
	busy := time.AfterFunc(answerLimit, worker.Kill)
	busy.Stop()
	err = p.supervisor.start(worker.Start, func(which signal) {
		switch {
		case which == resume:
			busy.Reset(answerLimit)
		case which == suspend:
			busy.Stop()
		case which == kill || !interrupts.awaited.Load():
			worker.Kill()
		}
		if which == interrupt || which == kill {
			interrupts.once.Do(func() { close(interrupts.sent) })
		}
	})
	if err != nil {
		return err
	}
	started := time.Now()
	p.await(func() error {
		err := worker.Wait()
		if !p.supervisor.saved.Load() {
			s.used += time.Since(started)
		}
		return err
	})
	return nil
}

// interrupts is a device whose input ends at an interrupt. A program that does not read it is killed instead.
type interrupts struct {
	awaited atomic.Bool
	sent    chan struct{}
	once    sync.Once
}

func (i *interrupts) Read([]byte) (int, error) {
	i.awaited.Store(true)
	<-i.sent
	return 0, io.EOF
}

// streams needs only a lock, as a worker's output comes in order.
type streams struct {
	out run.Output
	mu  sync.Mutex
}

func (s *streams) afterPrints(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

type stream struct {
	*streams
	text
}

func (s *stream) Write(bytes []byte) (int, error) {
	s.afterPrints(func() { s.deliver(s.out, s.add(bytes)) })
	return len(bytes), nil
}

func (s *stream) finish() { s.afterPrints(func() { s.deliver(s.out, s.partial) }) }

// Read says now and then that it is waiting, as package incell/stdin does elsewhere.
func (in *stdin) Read(buffer []byte) (int, error) {
	returned := make(chan struct{})
	defer close(returned)
	go func() {
		for {
			select {
			case <-returned:
				return
			case <-time.After(50 * time.Millisecond):
				_, _ = in.waitWriter.Write([]byte{1}) // fails once the program has ended
			}
		}
	}()
	return in.reader.Read(buffer)
}

type (
	pipeReader = *io.PipeReader
	pipeWriter = *io.PipeWriter
)

func newPipe() (pipeReader, pipeWriter, error) { //nolint:unparam // it can fail on a machine
	reader, writer := io.Pipe()
	return reader, writer, nil
}

func newFIFO(_, name string) (f *fifo, err error) {
	f = &fifo{path: path.Join("/dev", name)}
	f.reader, f.writer, err = newPipe()
	return f, err
}
