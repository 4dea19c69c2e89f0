package session

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"puzzlebook/internal/pipe"
	"puzzlebook/kernel/internal/cell"
	"puzzlebook/kernel/internal/program"
)

const (
	maxReport = 256 << 10
	maxFrames = 12
)

var (
	reportStart = regexp.MustCompile(`(?m)^(panic: |fatal error: |runtime: goroutine stack exceeds |runtime: out of memory)`)
	stackStart  = regexp.MustCompile(`\n(goroutine \d+ |runtime stack:)`)
)

// A crashWatch holds back what looks like Go's report of a crash, so that it can become the cell's error.
// If the program goes on, the text was its own and is let through.
type crashWatch struct {
	*output
	sources sources

	mu   sync.Mutex
	held strings.Builder
	last string // the latest text on standard error, which may say why the program exited
}

func (w *crashWatch) Stream(name, text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.held.Len() > 0 && !stackStart.MatchString(w.held.String()) && (name != "stderr" || w.held.Len() > maxReport) {
		w.releaseLocked()
	}
	switch start := reportStart.FindStringIndex; {
	case name != "stderr":
	case w.held.Len() > maxReport:
		return
	case w.held.Len() > 0:
		w.held.WriteString(text)
		return
	case start(text) != nil:
		at := start(text)[0]
		w.held.WriteString(text[at:])
		text = text[:at]
	}
	if name == "stderr" {
		w.last = text
	}
	if text != "" {
		w.output.Stream(name, w.sources.rename(text))
	}
}

func (w *crashWatch) Display(d pipe.Display) {
	w.release()
	w.output.Display(d)
}

func (w *crashWatch) Input(ctx context.Context, prompt string, password bool) (string, error) {
	w.release()
	return w.output.Input(ctx, prompt, password)
}

func (w *crashWatch) release() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.releaseLocked()
}

func (w *crashWatch) releaseLocked() {
	if w.held.Len() > 0 {
		w.output.Stream("stderr", w.sources.rename(w.held.String()))
		w.held.Reset()
	}
}

func (w *crashWatch) report() (text string, crashed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.held.String(), stackStart.MatchString(w.held.String())
}

// A frame is a call in a goroutine's stack.
type frame struct {
	function string
	cell     *cell.Cell // nil outside the notebook
	line     int
	calls    int // how many times in a row
}

// crash turns Go's report into an error that names the cause, the cell and the line.
func (s sources) crash(report string, running *cell.Cell) *Error {
	at := stackStart.FindStringIndex(report)[0]
	name, cause := crashCause(report[:at])
	where := place(running, 0)
	var details []string
	for i, f := range s.cellFrames(report[at:]) {
		if i == maxFrames {
			details = append(details, "…")
			break
		}
		if f.cell == nil {
			details = append(details, "in "+f.function)
			continue
		}
		if where == place(running, 0) {
			where = place(f.cell, f.line)
		}
		heading := place(f.cell, f.line)
		if f.function != "" {
			heading += ", in " + f.function
		}
		if f.calls > 1 {
			heading += ", calling itself"
		}
		details = append(append(details, heading), quote(f.cell, f.line, 0)...)
	}
	return &Error{Name: name, Value: where + ": " + cause, Traceback: append([]string{strings.ToLower(name[:1]) + name[1:] + ": " + cause, ""}, details...)}
}

func crashCause(header string) (name, cause string) {
	if cause, ok := strings.CutPrefix(header, "panic: "); ok {
		cause, _, _ = strings.Cut(cause, "\n[signal ")
		return "Panic", strings.TrimSuffix(strings.TrimSpace(cause), " [recovered, repanicked]")
	}
	if _, cause, ok := strings.Cut(header, "fatal error: "); ok {
		header = cause
	}
	return "Crash", strings.TrimSpace(header)
}

// cellFrames returns the calls of the first goroutine that was running a cell's code.
func (s sources) cellFrames(stacks string) []frame {
	for stack := range strings.SplitSeq(stacks, "\n\n") {
		var frames []frame
		inCell := 0 // how many frames lead up to the last one in a cell
		lines := strings.Split(stack, "\n")
		for i := 1; i < len(lines); i++ {
			if !strings.HasPrefix(lines[i], "\t") {
				continue
			}
			f := frame{function: functionName(lines[i-1]), calls: 1}
			f.cell, f.line, _ = s.find(lines[i])
			if last := len(frames) - 1; last >= 0 && frames[last].function == f.function && frames[last].line == f.line {
				frames[last].calls++
			} else if f.cell != nil {
				frames = append(frames, f)
				inCell = len(frames)
			} else if !isPlumbing(lines[i-1]) {
				frames = append(frames, f)
			}
		}
		if inCell > 0 {
			return frames[:inCell]
		}
	}
	return nil
}

func isPlumbing(call string) bool {
	return strings.HasPrefix(call, "runtime.") || strings.HasPrefix(call, "panic(") || strings.HasPrefix(call, "testing.") || strings.Contains(call, "internal/")
}

// functionName shortens a line of a stack. It is empty for the body of a cell.
func functionName(call string) string {
	if strings.HasPrefix(call, "created by ") {
		return "a go statement"
	}
	name := call[:max(strings.LastIndexByte(call, '('), 0)]
	name = name[strings.LastIndexByte(name, '/')+1:]
	name = strings.TrimPrefix(strings.TrimPrefix(name, "main."), "cell.")
	if literal, ok := strings.CutPrefix(name, program.BodyFunction); ok && literal != "" {
		return "a function literal"
	} else if ok {
		return ""
	}
	return name
}
