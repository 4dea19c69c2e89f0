//go:build unix

package process

import (
	"errors"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"puzzlebook/kernel/internal/host/run"
)

// pipeCapacity is the most that a pipe holds, so one read of this size empties it.
const pipeCapacity = 64 << 10

// streams carries standard output and standard error.
type streams struct {
	out     run.Output
	readers sync.WaitGroup

	mu     sync.Mutex // held from a read until its text is delivered
	all    []*stream
	buffer [pipeCapacity]byte
}

type stream struct {
	text
	reader, writer *os.File
	raw            syscall.RawConn
}

func attachStreams(cmd *exec.Cmd, out run.Output) (*streams, error) {
	s := &streams{out: out}
	for _, name := range []string{"stdout", "stderr"} {
		reader, writer, err := os.Pipe()
		if err != nil {
			s.finish()
			return nil, err
		}
		raw, _ := reader.SyscallConn() // fails only for a nil file
		s.all = append(s.all, &stream{text: text{name: name}, reader: reader, writer: writer, raw: raw})
	}
	cmd.Stdout, cmd.Stderr = s.all[0].writer, s.all[1].writer
	for _, one := range s.all {
		s.readers.Go(func() { s.follow(one) })
	}
	return s, nil
}

// follow delivers a stream's text as it comes, until finish sets a deadline.
func (s *streams) follow(one *stream) {
	readWhenReady := func(fd uintptr) bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.read(one, fd)
	}
	for one.raw.Read(readWhenReady) == nil {
		continue
	}
}

// read delivers what the pipe holds, and reports whether to try again at once.
func (s *streams) read(one *stream, fd uintptr) bool {
	n, err := syscall.Read(int(fd), s.buffer[:])
	if n <= 0 {
		return errors.Is(err, syscall.EINTR)
	}
	whole := one.add(s.buffer[:n])
	if stdout := s.all[0]; one != stdout {
		s.drain(stdout) // only now is all that was printed before this text sure to be there
	}
	one.deliver(s.out, whole)
	return true
}

func (s *streams) drain(one *stream) {
	_ = one.raw.Control(func(fd uintptr) { s.read(one, fd) }) // fails only once closed
}

// afterPrints calls f once all that the program has printed so far is delivered.
func (s *streams) afterPrints(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, one := range s.all {
		s.drain(one)
	}
	f()
}

// finish does not wait for the pipes to close: a process that left the group may hold them for ever.
func (s *streams) finish() {
	for _, one := range s.all {
		_ = one.reader.SetReadDeadline(time.Now()) // pipes support deadlines
	}
	s.readers.Wait()
	s.afterPrints(func() {
		for _, one := range s.all {
			one.deliver(s.out, one.partial)
			closeAll(one.reader, one.writer)
		}
	})
}
