// Package sandbox runs students' code in a second copy of the running program.
//
// Go can neither stop a goroutine nor recover from a stack overflow or os.Exit, so only another
// process can turn those into feedback. The copy starts from main, as the original did, and
// takes over at the same call of Run. This guards against accidents, not against attacks.
package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"puzzlebook/internal/base/lesson"
	"puzzlebook/internal/base/pipe"
)

const (
	envJob     = "PUZZLEBOOK_CHECK_JOB"
	caseMark   = 0 // the byte that the copy writes, to its report and its output, before each case
	startLimit = time.Minute
)

// An Ending is how a job ended.
type Ending int

// The endings.
const (
	Answered Ending = iota
	Panicked
	Exited
	Recursed
	Looped
	Blocked
	Swelled
)

// An Outcome is what became of a job.
type Outcome struct {
	Ending  Ending
	Answer  json.RawMessage
	Message string // of a panic
	Trace   string // the stack, unless the job answered or exited
	Cases   int    // how many were begun
	Printed string // the start of what the last case printed
}

var (
	jobsMu sync.Mutex
	jobs   = map[string]int{}
)

// Inside reports whether this process is a copy.
func Inside() bool { return os.Getenv(envJob) != "" }

// Run does work in a copy of the program. work calls begin before each case, which may then use
// limit of processor time, and returns an answer for encoding/json. In a copy, Run
// never returns from the call that the copy was made for, and does nothing in any other.
func Run(name string, limit time.Duration, work func(begin func()) any) (Outcome, error) {
	jobsMu.Lock()
	jobs[name]++
	job := name + " " + strconv.Itoa(jobs[name])
	jobsMu.Unlock()
	if os.Getenv(envJob) == job {
		serve(limit, work)
	}
	if Inside() {
		return Outcome{}, errors.New("a check cannot run inside a check")
	}
	return launch(job)
}

func launch(job string) (Outcome, error) {
	program, err := os.Executable()
	if err != nil {
		return Outcome{}, err
	}
	report, err := os.CreateTemp("", "puzzlebook-check-")
	if err != nil {
		return Outcome{}, err
	}
	defer report.Close() //nolint:errcheck // only read from
	if err := os.Remove(report.Name()); err != nil {
		return Outcome{}, err
	}

	var stdout lastCase
	var stderr tail
	cmd := exec.Command(program, os.Args[1:]...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), forOriginalOnly), envJob+"="+job, "GOTRACEBACK=single")
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles, cmd.WaitDelay = &stdout, &stderr, []*os.File{report}, 5*time.Second
	if err := cmd.Start(); err != nil {
		return Outcome{}, err
	}
	// The copy watches itself from its first case on.
	timer := time.AfterFunc(startLimit, func() {
		if info, err := report.Stat(); err != nil || info.Size() == 0 {
			_ = cmd.Process.Kill() // it may just have ended
		}
	})
	exit := cmd.Wait()
	timer.Stop()

	written, err := io.ReadAll(io.NewSectionReader(report, 0, 1<<24))
	if err != nil {
		return Outcome{}, err
	}
	if len(written) == 0 {
		return Outcome{}, errors.New("the code above the check, which a check runs once more, did not reach it: give the check a cell of its own")
	}
	var outcome Outcome
	verdict := bytes.TrimLeft(written, string(rune(caseMark)))
	if json.Unmarshal(verdict, &outcome) != nil {
		outcome = postMortem(string(stderr), exit)
	}
	outcome.Cases, outcome.Printed = len(written)-len(verdict), stdout.String()
	return outcome, nil
}

func forOriginalOnly(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return name == pipe.EnvOut || name == pipe.EnvBack || name == lesson.EnvResults
}

// postMortem reads the runtime's last words about a copy that ended with no report.
func postMortem(stderr string, exit error) Outcome {
	at := max(strings.LastIndex("\n"+stderr, "\npanic: "), strings.LastIndex(stderr, "fatal error: "))
	if failure, ok := errors.AsType[*exec.ExitError](exit); ok && !failure.Exited() {
		return Outcome{Ending: Panicked, Message: fmt.Sprint("ended by ", exit)}
	}
	if at < 0 {
		return Outcome{Ending: Exited}
	}
	line, trace, _ := strings.Cut(stderr[at:], "\n")
	_, message, _ := strings.Cut(line, ": ")
	outcome := Outcome{Ending: Panicked, Message: message, Trace: trace}
	switch {
	case strings.Contains(message, "stack overflow"):
		outcome.Ending = Recursed
	case strings.Contains(message, "memory"):
		if !strings.Contains(message, "nil pointer") {
			outcome.Ending = Swelled
		}
	}
	return outcome
}

// lastCase keeps the first lines written since the last caseMark.
type lastCase struct{ text []byte }

const keptBytes, keptLines = 800, 8

func (w *lastCase) Write(p []byte) (int, error) {
	fresh := p
	if at := bytes.LastIndexByte(p, caseMark); at >= 0 {
		w.text, fresh = w.text[:0], p[at+1:]
	}
	w.text = append(w.text, fresh[:min(len(fresh), keptBytes-len(w.text))]...)
	return len(p), nil
}

func (w *lastCase) String() string {
	lines := strings.Split(strings.TrimRight(strings.ToValidUTF8(string(w.text), ""), "\n"), "\n")
	if len(lines) > keptLines || len(w.text) == keptBytes {
		lines = append(lines[:min(len(lines), keptLines)], "… and more")
	}
	return strings.Join(lines, "\n")
}

// tail keeps enough of the end of a stream to hold the runtime's report of a crash.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 256 << 10
	if *t = append(*t, p...); len(*t) > 2*kept {
		*t = slices.Delete(*t, 0, len(*t)-kept)
	}
	return len(p), nil
}
