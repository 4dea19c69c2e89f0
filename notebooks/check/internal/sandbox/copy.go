package sandbox

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	stackLimit  = 8 << 20
	memoryLimit = 256 << 20
	tick        = 10 * time.Millisecond
	// Waiting is counted in ticks at which nothing could run, and work in processor
	// time. Neither grows when the machine is busy or asleep.
	idleTicks = 200
	// lastTicks ends a case that sits in a system call for good.
	lastTicks = 12_000
)

var (
	reportFile = sync.OnceValue(func() *os.File { return os.NewFile(3, "report") })
	finishing  sync.Mutex
)

func serve(limit time.Duration, work func(begin func()) any) {
	debug.SetMaxStack(stackLimit)
	var begun atomic.Int64
	go watch(&begun, limit)
	defer func() { finish(panicOutcome(recover())) }()
	stdout := os.Stdout
	answer, err := json.Marshal(work(func() {
		begun.Add(1)
		// If these fail, the original sees a job that got no further.
		_, _ = stdout.Write([]byte{caseMark})
		_, _ = reportFile().Write([]byte{caseMark})
	}))
	if err != nil {
		panic(err)
	}
	finish(Outcome{Answer: answer})
}

func finish(outcome Outcome) {
	finishing.Lock() // for good: the first to finish reports
	if json.NewEncoder(reportFile()).Encode(outcome) != nil {
		syscall.Exit(1)
	}
	syscall.Exit(0) // os.Exit(0) panics in a test
}

// watch ends the copy when a case takes too much.
func watch(begun *atomic.Int64, limit time.Duration) {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	var current int64
	var start time.Duration
	var ticks, idle int
	for {
		time.Sleep(tick)
		if n := begun.Load(); n != current {
			current, start, ticks, idle = n, processorTime(), 0, 0
		}
		if ticks++; ticks%10 == 0 && allWaiting(otherStacks()) {
			idle += 10
		}
		metrics.Read(heap)
		switch {
		case heap[0].Value.Uint64() > memoryLimit:
			finish(Outcome{Ending: Swelled, Trace: otherStacks()})
		case processorTime()-start > limit:
			finish(Outcome{Ending: Looped, Trace: otherStacks()})
		case idle >= idleTicks || ticks >= lastTicks:
			finish(Outcome{Ending: Blocked, Trace: otherStacks()})
		}
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail with these arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// otherStacks returns the stacks of all goroutines but the caller's.
func otherStacks() string {
	buffer := make([]byte, 64<<10)
	_, others, _ := strings.Cut(string(buffer[:runtime.Stack(buffer, true)]), "\n\n")
	return others
}

func allWaiting(stacks string) bool {
	return !strings.Contains(stacks, " [run") && !strings.Contains(stacks, " [syscall") && !strings.Contains(stacks, " [GC")
}

// Catch runs code in this process, and reports a panic as Run would.
func Catch(code func()) (outcome Outcome, panicked bool) {
	defer func() {
		if cause := recover(); cause != nil {
			outcome, panicked = panicOutcome(cause), true
		}
	}()
	code()
	return Outcome{}, false
}

func panicOutcome(cause any) Outcome {
	message := fmt.Sprint(cause)
	return Outcome{Ending: Panicked, Message: message[:min(len(message), keptBytes)], Trace: string(debug.Stack())}
}
