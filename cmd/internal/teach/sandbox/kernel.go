package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/protocol/verdict"
)

const (
	tick = 200 * time.Millisecond
	// grace is how long a kernel may take to obey, before it is killed.
	grace = time.Minute
)

// A Kernel runs in a confined child process, which starts in an empty folder.
type Kernel struct {
	environment *Environment
	scratch     string
	cmd         *exec.Cmd
	requests    io.WriteCloser
	responses   chan response // closed when the kernel ends
	gaps        []string
}

// A Result is what came of a cell.
type Result struct {
	Failure  string // the kernel's account, or ""
	Sheet    verdict.Sheet
	Spent    time.Duration
	TimedOut bool
}

// Open starts a Kernel, which must be closed.
func (e *Environment) Open() (*Kernel, error) { return e.open("") }

func (e *Environment) open(bait string) (*Kernel, error) {
	scratch, err := os.MkdirTemp("", "puzzlebook-grade-")
	if err != nil {
		return nil, err
	}
	k := &Kernel{environment: e, scratch: scratch, responses: make(chan response, 1)}
	if err := k.start(bait); err != nil {
		return nil, errors.Join(fmt.Errorf("start a confined kernel: %w", err), os.RemoveAll(scratch))
	}
	return k, nil
}

func (k *Kernel) start(bait string) error {
	e := k.environment
	program, err := os.Executable()
	if err != nil {
		return err
	}
	work, home := filepath.Join(k.scratch, "work"), filepath.Join(k.scratch, "home")
	// In a new home, the go command would start a process to gather its counters.
	telemetry := atomicfile.Write(filepath.Join(home, ".config/go/telemetry/mode"), []byte("off"), 0o600)
	if err := errors.Join(telemetry, os.Mkdir(work, 0o700)); err != nil {
		return err
	}
	var complaints bytes.Buffer
	k.cmd = exec.Command(program)
	k.cmd.Dir, k.cmd.Stderr, k.cmd.WaitDelay = work, &complaints, time.Second
	k.cmd.Env = append(slices.Clip(e.env), envChild+"=1", "HOME="+home, "TMPDIR="+k.scratch,
		verdict.EnvSheet+"="+filepath.Join(k.scratch, "sheet"))
	k.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // it gets neither our terminal nor its Ctrl-C
	if k.requests, err = k.cmd.StdinPipe(); err != nil {
		return err
	}
	responses, err := k.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return err
	}
	k.cmd.ExtraFiles = []*os.File{theirs}
	if err := errors.Join(k.cmd.Start(), theirs.Close()); err != nil {
		return errors.Join(err, ours.Close())
	}
	go func() {
		superviseSignals(ours, k.cmd.Process.Pid)
		_ = ours.Close() // it was only read
	}()
	go k.listen(json.NewDecoder(responses))
	k.send(config{e.library, policy{Read: e.read, Write: k.scratch, Older: e.older}, bait})
	ready, open := <-k.responses
	if !open {
		exit := k.cmd.Wait()
		return fmt.Errorf("%w: %s", exit, bytes.TrimSpace(complaints.Bytes()))
	}
	k.gaps = ready.Gaps
	return nil
}

func socketPair() (a, b *os.File, err error) {
	syscall.ForkLock.RLock() // or another student's kernel could inherit them
	defer syscall.ForkLock.RUnlock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	return os.NewFile(uintptr(fds[0]), "socket"), os.NewFile(uintptr(fds[1]), "socket"), nil
}

func (k *Kernel) listen(responses *json.Decoder) {
	defer close(k.responses)
	for {
		var a response
		if responses.Decode(&a) != nil {
			return
		}
		k.responses <- a
	}
}

func (k *Kernel) send(message any) {
	_ = json.NewEncoder(k.requests).Encode(message) // if the kernel has gone, its responses end
}

// Run runs a cell, and interrupts it once it has spent a limit of time. Waiting for a turn
// on a busy machine is not spent: see [clock]. After an error, the Kernel is of no more use.
func (k *Kernel) Run(ctx context.Context, code string, limit time.Duration) (Result, error) {
	// A package drops out of the cache if the library is edited, or the cache is cleaned. That is not the cell's fault.
	recompiled := map[string]bool{}
	for {
		r, err := k.run(ctx, code, limit)
		path := k.environment.uncompiled(r.Failure)
		if err != nil || path == "" {
			return r, err
		}
		if recompiled[path] || k.environment.compile(ctx, []string{path}) != nil {
			return Result{}, fmt.Errorf("%s could not be compiled for the confined kernel", path)
		}
		recompiled[path] = true
	}
}

func (k *Kernel) run(ctx context.Context, code string, limit time.Duration) (r Result, err error) {
	spent := newClock(k.cmd.Process.Pid)
	k.send(request{code + "\n"})
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var overdue <-chan time.Time
	for {
		select {
		case a, open := <-k.responses:
			r.Failure, r.Sheet, r.Spent = a.Failure, verdict.ReadSheet(a.Sheet), spent.read()
			if !open && ctx.Err() == nil {
				return r, errors.New("the kernel has died")
			}
			r.TimedOut = r.TimedOut && r.Failure != ""
			return r, ctx.Err()
		case <-overdue:
			k.kill()
		case <-ticker.C:
			if overdue == nil && (ctx.Err() != nil || spent.read() > limit) {
				r.TimedOut, overdue = true, time.After(grace)
				k.send(request{})
			}
		}
	}
}

func (k *Kernel) kill() { _ = k.cmd.Process.Kill() } // fails only if it has ended

// Close ends the kernel, and removes the scratch folder.
func (k *Kernel) Close() {
	_ = k.requests.Close() // it is only a pipe
	defer time.AfterFunc(grace, k.kill).Stop()
	for range k.responses { //nolint:revive // it waits for the kernel's end
	}
	_ = k.cmd.Wait() // how it ended changes no mark
	// A cell may have made folders that cannot be entered. What is left there even so cannot cost the class its marks.
	_ = filepath.WalkDir(k.scratch, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(k.scratch)
}
