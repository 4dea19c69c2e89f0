// Package subprocess runs students' code in a second copy of the running program.
//
// Go can neither stop a goroutine nor recover from a stack overflow or os.Exit, so only another
// process can turn those into feedback. The copy starts from main, as the original did, and
// takes over at the same call of Run. This guards against accidents, not against attacks.
package subprocess

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/crash"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/protocol/replay"
	"puzzlebook/internal/protocol/verdict"
)

const (
	envJob     = "PUZZLEBOOK_CHECK_JOB"
	caseMark   = 0 // the byte that the copy writes, to its report and its output, before each case
	startLimit = time.Minute
)

var errNotReached = errors.New("the code above the check, which a check runs once more, did not reach it: give the check a cell of its own")

// An Ending is how a job ended.
type Ending int

// The endings.
const (
	Returned Ending = iota
	Panicked
	Exited
	StackOverflow
	OverLimit
	Blocked
	OutOfMemory
)

// An Outcome is what became of a job.
type Outcome struct {
	Ending  Ending
	Answer  json.RawMessage
	Message string        // of a panic, or the limit that a loop has reached
	Stacks  []crash.Stack // unless the job answered or exited
	Cases   int           // how many were begun
	Printed string        // the start of what the last case printed

	job string
}

// OfferReplay has the kernel show the last case step by step, once the cell has ended.
func (o Outcome) OfferReplay(title string, aside []string) {
	ends := o.Ending == Returned || o.Ending == Panicked || o.Ending == Exited
	replay.Offer(replay.Request{Title: title, Case: o.Cases, Env: []string{envJob + "=" + o.job}, Aside: aside, Ends: ends})
}

// A Job calls begin before each case, with the steps that the case may take, and returns an answer for encoding/json.
type Job func(begin func(steps int)) any

var (
	jobsMu sync.Mutex
	jobs   = map[string]int{}
)

// Inside reports whether this process is a copy.
func Inside() bool { return os.Getenv(envJob) != "" }

// Run does a job in a copy of the program. In a copy, Run never returns
// from the call that the copy was made for, and does nothing in any other.
func Run(name string, do Job) (Outcome, error) {
	return InParts(name, func(_ int, begin func(steps int)) any { return do(begin) })(0)
}

// InParts is like Run, but returns a function that does any part of the job, each time in a fresh copy.
func InParts(name string, do func(part int, begin func(steps int)) any) func(part int) (Outcome, error) {
	jobsMu.Lock()
	jobs[name]++
	job := name + " " + strconv.Itoa(jobs[name]) + " part "
	jobsMu.Unlock()
	if asked, isOurs := strings.CutPrefix(os.Getenv(envJob), job); isOurs {
		part, _ := strconv.Atoi(asked) // it is written below
		serve(func(begin func(steps int)) any { return do(part, begin) })
	}
	return func(part int) (Outcome, error) {
		if Inside() {
			return Outcome{}, errors.New("a check cannot run inside a check")
		}
		return launch(job + strconv.Itoa(part))
	}
}

func launch(job string) (Outcome, error) {
	var output transcript
	written, signal, err := runCopy(append(slices.DeleteFunc(os.Environ(), forOriginalOnly), envJob+"="+job, "GOTRACEBACK=single"), &output)
	if err != nil {
		return Outcome{}, err
	}
	if len(written) == 0 {
		return Outcome{}, errNotReached
	}
	var outcome Outcome
	ending := bytes.TrimLeft(written, string(rune(caseMark)))
	if json.Unmarshal(ending, &outcome) != nil {
		outcome = fromCrashReport(output.takeCrash(), signal)
	}
	outcome.Cases, outcome.Printed, outcome.job = len(written)-len(ending), output.printed(), job
	return outcome, nil
}

func forOriginalOnly(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return name == pipe.EnvOut || name == pipe.EnvBack || name == verdict.EnvSheet
}

// fromCrashReport reads the runtime's last words about a copy that ended with no report.
func fromCrashReport(lastWords, signal string) Outcome {
	if signal != "" {
		return Outcome{Ending: Panicked, Message: "ended by " + signal}
	}
	report, crashed := crash.Read(lastWords)
	outcome := Outcome{Ending: Panicked, Message: clip.Text(report.Cause, keptBytes), Stacks: report.Stacks}
	switch {
	case !crashed:
		outcome.Ending = Exited
	case !report.Panic && strings.Contains(report.Cause, "stack overflow"):
		outcome.Ending = StackOverflow
	case !report.Panic && strings.Contains(report.Cause, "memory"):
		outcome.Ending = OutOfMemory
	}
	return outcome
}
