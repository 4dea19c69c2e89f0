package process

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
	"unicode/utf8"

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
	name           string
	reader, writer *os.File
	raw            syscall.RawConn
	partial        []byte // the first bytes of a character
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
		s.all = append(s.all, &stream{name: name, reader: reader, writer: writer, raw: raw})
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
	text := string(one.partial) + string(s.buffer[:n])
	whole := wholeCharacters(text)
	one.partial = []byte(text[whole:])
	if stdout := s.all[0]; one != stdout {
		s.drain(stdout) // only now is all that was printed before this text sure to be there
	}
	s.deliver(one, text[:whole])
	return true
}

func (s *streams) drain(one *stream) {
	_ = one.raw.Control(func(fd uintptr) { s.read(one, fd) }) // fails only once closed
}

func (s *streams) deliver(one *stream, text string) {
	if text != "" {
		s.out.Stream(one.name, strings.ToValidUTF8(text, "\uFFFD"))
	}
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

// note tells the user something in the kernel's own voice.
func (s *streams) note(text string) {
	s.afterPrints(func() { s.out.Stream("stderr", text+"\n") })
}

// finish does not wait for the pipes to close: a process that left the group may hold them for ever.
func (s *streams) finish() {
	for _, one := range s.all {
		_ = one.reader.SetReadDeadline(time.Now()) // pipes support deadlines
	}
	s.readers.Wait()
	s.afterPrints(func() {
		for _, one := range s.all {
			s.deliver(one, string(one.partial))
			closeAll(one.reader, one.writer)
		}
	})
}

// wholeCharacters returns the length of text without a last character that is still incomplete.
func wholeCharacters(text string) int {
	for i := len(text) - 1; i >= 0 && i > len(text)-utf8.UTFMax; i-- {
		if utf8.RuneStart(text[i]) {
			if !utf8.FullRuneInString(text[i:]) {
				return i
			}
			break
		}
	}
	return len(text)
}
