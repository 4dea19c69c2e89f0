package session

import (
	"strings"

	"puzzlebook/internal/base/cell"
	"puzzlebook/kernel/internal/host/program"
)

const maxFrames = 12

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
