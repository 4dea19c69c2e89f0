package subprocess

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/crash"
	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/replay"
	"puzzlebook/internal/protocol/work"
)

const (
	stackLimit  = 8 << 20
	memoryLimit = 256 << 20
	// backstop ends a case that spends its time inside a library, where no steps are counted.
	backstop = 15 * time.Second
	timeUp   = "when its time was up"
	// stepTime turns steps into processor time, on a kernel that does not count them.
	stepTime = 50 * time.Nanosecond

	// Waiting is counted in looks at which nothing could run, which a busy machine does not add to.
	tick         = 10 * time.Millisecond
	ticksPerLook = 10
	idleLooks    = 20
	syscallLooks = 1200 // a system call may be slow, but not for ever
)

var (
	reportFile = sync.OnceValue(openReport)
	finishing  sync.Mutex
)

// A runningCase is told from the one before by its pointer.
type runningCase struct{ steps int }

func serve(do Job) {
	if replay.Active() {
		do(func(int) { replay.NextCase() })
		replay.End()
	}
	debug.SetMaxStack(stackLimit)
	var current atomic.Pointer[runningCase]
	current.Store(&runningCase{math.MaxInt32}) // making the cases
	work.Allow(current.Load().steps)
	work.Count(func() {
		limit := "after " + number.Of(current.Load().steps, "step") + ". A step is a call, or a turn of a loop"
		finish(Outcome{Ending: OverLimit, Message: limit, Stacks: crash.Stacks(string(debug.Stack()))})
	})
	go watch(&current)
	defer func() { finish(panicOutcome(recover())) }()
	stdout := os.Stdout
	answer, err := json.Marshal(do(func(steps int) {
		current.Store(&runningCase{steps})
		work.Allow(steps)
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

func (b *runningCase) timeLimit() time.Duration {
	if work.Metered() {
		return backstop
	}
	return min(max(time.Duration(b.steps)*stepTime, time.Second), backstop)
}

// watch ends the copy when a case takes too much of what steps do not measure.
func watch(current *atomic.Pointer[runningCase]) {
	var watched *runningCase
	var start time.Duration
	var ticks, idle, inSyscall int
	for {
		time.Sleep(tick)
		if latest := current.Load(); latest != watched {
			watched, start = latest, processorTime()
			ticks, idle, inSyscall = 0, 0, 0
		}
		ticks++
		if ticks%ticksPerLook == 0 {
			switch stacks := otherStacks(); {
			case strings.Contains(stacks, " [run") || strings.Contains(stacks, " [GC") || strings.Contains(stacks, "/yield.turn("):
			case strings.Contains(stacks, " [syscall") || strings.Contains(stacks, "syscall.fsCall("): // the second is a browser's
				inSyscall++
			default:
				idle++
			}
		}
		switch {
		case isOverMemory():
			finish(Outcome{Ending: OutOfMemory, Stacks: crash.Stacks(otherStacks())})
		case processorTime()-start > watched.timeLimit():
			finish(Outcome{Ending: OverLimit, Message: timeUp, Stacks: crash.Stacks(otherStacks())})
		case idle >= idleLooks || inSyscall >= syscallLooks:
			finish(Outcome{Ending: Blocked, Stacks: crash.Stacks(otherStacks())})
		}
	}
}

// isOverMemory goes by what the last collection found in use, since garbage piles up on a busy machine.
func isOverMemory() bool {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64() > memoryLimit
}

// otherStacks returns the stacks of all goroutines but the caller's.
func otherStacks() string {
	buffer := make([]byte, 64<<10)
	_, others, _ := strings.Cut(string(buffer[:runtime.Stack(buffer, true)]), "\n\n")
	return others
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
	return Outcome{Ending: Panicked, Message: clip.Text(fmt.Sprint(cause), keptBytes), Stacks: crash.Stacks(string(debug.Stack()))}
}
