package sweep

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"puzzlebook/internal/progress"
	"puzzlebook/internal/yield"
)

const (
	// wantedBlocks is enough to keep many cores busy, and few enough that merging costs little.
	wantedBlocks = 256
	// blocksAhead bounds, for each worker, the finished blocks that wait for a slow one.
	blocksAhead = 8
	maxWorkers  = 1024
)

// An ItemError says which item failed.
type ItemError struct {
	Item int
	Err  error
}

func (e *ItemError) Error() string { return fmt.Sprintf("item %d: %v", e.Item, e.Err) }
func (e *ItemError) Unwrap() error { return e.Err }

// blockSize must not depend on the workers: it decides the order of floating-point additions.
func blockSize(n, most int) int { return min(max(n/wantedBlocks, 1), most) }

// A block is a run of items that one worker adds into one part.
type block[A any] struct {
	first, end int
	part       A
	err        error
	finished   chan struct{}
}

// A worker's count is alone on its cache line, as it is written for every item.
type worker[A any] struct {
	done atomic.Int64
	step func(*A, int) error
	_    [112]byte
}

// run works through items 0..n-1 in blocks, and hands the parts to deliver in order.
func run[A any](n, size int, newWorker func() func(*A, int) error, deliver func(first int, part A) error, options []Option) (err error) {
	s := resolve(options)
	switch {
	case n < 0:
		return fmt.Errorf("sweep: the number of items is %d, and cannot be negative", n)
	case s.workers < 0:
		return fmt.Errorf("sweep: the number of workers is %d, and cannot be negative", s.workers)
	case s.ctx.Err() != nil:
		return s.ctx.Err()
	}
	workers := make([]worker[A], min(s.workers, n, maxWorkers))
	var bar *progress.Bar
	var ticks <-chan time.Time // nil unless there is a bar to move
	if !s.quiet {
		bar = progress.Start(s.label, n)
	}
	if bar != nil {
		ticks = time.Tick(progress.Interval / 2)
	}
	defer bar.Stop()

	var stopped atomic.Bool
	defer context.AfterFunc(s.ctx, func() { stopped.Store(true) })()
	todo := make(chan *block[A], len(workers)*blocksAhead)
	var running sync.WaitGroup
	for i := range workers {
		running.Go(func() {
			for b := range todo {
				workers[i].work(b, newWorker, &stopped)
				_ = yield.Err(s.ctx) // whose end sets stopped
			}
		})
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("sweep: while collecting results: %w", panicError(cause))
		}
		stopped.Store(true)
		close(todo)
		running.Wait()
	}()

	var pending []*block[A]
	for next := 0; next < n || len(pending) > 0; pending = pending[1:] {
		for next < n && len(pending) < cap(todo) {
			b := &block[A]{first: next, end: next + min(size, n-next), finished: make(chan struct{})}
			pending, next = append(pending, b), b.end
			todo <- b
		}
		b := pending[0]
		for waiting := true; waiting; {
			select {
			case <-b.finished:
				waiting = false
			case <-ticks:
				done := 0
				for i := range workers {
					done += int(workers[i].done.Load())
				}
				bar.Set(done)
			}
		}
		if err := s.ctx.Err(); err != nil {
			return err
		}
		// A failed block still delivers the items before the one that failed.
		if err := deliver(b.first, b.part); err != nil {
			return err
		}
		if b.err != nil {
			return b.err
		}
	}
	return nil
}

func (w *worker[A]) work(b *block[A], newWorker func() func(*A, int) error, stopped *atomic.Bool) {
	item, returned := b.first, false
	defer func() {
		if !returned {
			b.err = panicError(recover())
		}
		if b.err != nil {
			b.err = &ItemError{Item: item, Err: b.err}
		}
		close(b.finished)
	}()
	if w.step == nil {
		w.step = newWorker()
	}
	for ; item < b.end && !stopped.Load(); item++ {
		if err := w.step(&b.part, item); err != nil {
			b.err = err
			break
		}
		w.done.Add(1)
	}
	returned = true
}

// panicError describes a panic, and where it was raised. Call it from the deferred function.
func panicError(cause any) error {
	if cause == nil {
		return errors.New("the function ended its goroutine")
	}
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for {
		frame, more := frames.Next()
		inRuntime := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/")
		if !inRuntime || !more {
			return fmt.Errorf("panic at %s:%d: %v", filepath.Base(frame.File), frame.Line, cause)
		}
	}
}
