package booth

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

	"puzzlebook/cmd/internal/teach/confine"
	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/protocol/verdict"
)

const (
	tick = 200 * time.Millisecond
	// grace is how long a kernel may take to obey, before it is killed.
	grace = time.Minute
)

// A Booth is one kernel, which starts in an empty folder.
type Booth struct {
	site    *Site
	scratch string
	cmd     *exec.Cmd
	orders  io.WriteCloser
	answers chan answer // closed when the kernel ends
}

// A Result is what came of a cell.
type Result struct {
	Failure  string // the kernel's account, or ""
	Sheet    verdict.Sheet
	Spent    time.Duration
	TimedOut bool
}

// Open starts a booth, which must be closed.
func (s *Site) Open() (*Booth, error) {
	scratch, err := os.MkdirTemp("", "puzzlebook-grade-")
	if err != nil {
		return nil, err
	}
	b := &Booth{site: s, scratch: scratch, answers: make(chan answer, 1)}
	if err := b.start(); err != nil {
		return nil, errors.Join(fmt.Errorf("start a confined kernel: %w", err), os.RemoveAll(scratch))
	}
	return b, nil
}

func (b *Booth) start() error {
	s := b.site
	program, err := os.Executable()
	if err != nil {
		return err
	}
	work, home := filepath.Join(b.scratch, "work"), filepath.Join(b.scratch, "home")
	// In a new home, the go command would start a process to gather its counters.
	telemetry := atomicfile.Write(filepath.Join(home, ".config/go/telemetry/mode"), []byte("off"), 0o600)
	if err := errors.Join(telemetry, os.Mkdir(work, 0o700)); err != nil {
		return err
	}
	var complaints bytes.Buffer
	b.cmd = exec.Command(program)
	b.cmd.Dir, b.cmd.Stderr, b.cmd.WaitDelay = work, &complaints, time.Second
	b.cmd.Env = append(slices.Clip(s.env), envInside+"=1", "HOME="+home, "TMPDIR="+b.scratch,
		verdict.EnvSheet+"="+filepath.Join(b.scratch, "sheet"))
	b.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // it gets neither our terminal nor its Ctrl-C
	if b.orders, err = b.cmd.StdinPipe(); err != nil {
		return err
	}
	answers, err := b.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := b.cmd.Start(); err != nil {
		return err
	}
	go b.listen(json.NewDecoder(answers))
	b.tell(opening{s.library, confine.Cage{Read: s.read, Write: b.scratch}})
	if _, open := <-b.answers; !open {
		exit := b.cmd.Wait()
		return fmt.Errorf("%w: %s", exit, bytes.TrimSpace(complaints.Bytes()))
	}
	return nil
}

func (b *Booth) listen(answers *json.Decoder) {
	defer close(b.answers)
	for {
		var a answer
		if answers.Decode(&a) != nil {
			return
		}
		b.answers <- a
	}
}

func (b *Booth) tell(message any) {
	_ = json.NewEncoder(b.orders).Encode(message) // if the kernel has gone, its answers end
}

// Run runs a cell, and interrupts it once it has spent a limit of time. Waiting for a turn
// on a busy machine is not spent: see [clock]. After an error, the booth is of no more use.
func (b *Booth) Run(ctx context.Context, code string, limit time.Duration) (Result, error) {
	// A package drops out of the cache if the library is edited, or the cache is cleaned. That is not the cell's fault.
	recompiled := map[string]bool{}
	for {
		r, err := b.run(ctx, code, limit)
		path := b.site.uncompiled(r.Failure)
		if err != nil || path == "" {
			return r, err
		}
		if recompiled[path] || b.site.compile(ctx, []string{path}) != nil {
			return Result{}, fmt.Errorf("%s could not be compiled for the confined kernel", path)
		}
		recompiled[path] = true
	}
}

func (b *Booth) run(ctx context.Context, code string, limit time.Duration) (r Result, err error) {
	spent := newClock(b.cmd.Process.Pid)
	b.tell(order{code + "\n"})
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var overdue <-chan time.Time
	for {
		select {
		case a, open := <-b.answers:
			r.Failure, r.Sheet, r.Spent = a.Failure, verdict.ReadSheet(a.Sheet), spent.read()
			if !open && ctx.Err() == nil {
				return r, errors.New("the kernel has died")
			}
			r.TimedOut = r.TimedOut && r.Failure != ""
			return r, ctx.Err()
		case <-overdue:
			b.kill()
		case <-ticker.C:
			if overdue == nil && (ctx.Err() != nil || spent.read() > limit) {
				r.TimedOut, overdue = true, time.After(grace)
				b.tell(order{})
			}
		}
	}
}

func (b *Booth) kill() { _ = b.cmd.Process.Kill() } // fails only if it has ended

// Close ends the kernel, and removes the scratch folder.
func (b *Booth) Close() {
	_ = b.orders.Close() // it is only a pipe
	defer time.AfterFunc(grace, b.kill).Stop()
	for range b.answers { //nolint:revive // it waits for the kernel's end
	}
	_ = b.cmd.Wait() // how it ended changes no mark
	// A cell may have made folders that cannot be entered. What is left there even so cannot cost the class its marks.
	_ = filepath.WalkDir(b.scratch, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(b.scratch)
}
