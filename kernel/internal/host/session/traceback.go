package session

import (
	"fmt"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/crash"
	"puzzlebook/internal/protocol/generated"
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
func (s sources) crash(report crash.Report, running *cell.Cell) *Error {
	name := "Crash"
	if report.Panic {
		name = "Panic"
	}
	where := place(running, 0)
	var details []string
	for i, f := range s.cellFrames(report.Stacks) {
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
	cause := s.rename(report.Cause)
	summary := strings.ToLower(name) + ": " + cause
	return &Error{Name: name, Value: where + ": " + cause, Traceback: append([]string{summary, ""}, details...)}
}

// cellFrames returns the calls of the first goroutine that was running a cell's code.
func (s sources) cellFrames(stacks []crash.Stack) []frame {
	for _, stack := range stacks {
		var frames []frame
		inCell := 0 // how many frames lead up to the last one in a cell
		for _, call := range stack {
			f := frame{function: functionName(call), calls: 1}
			f.cell, f.line, _ = s.find(fmt.Sprintf("%s:%d", call.File, call.Line))
			if last := len(frames) - 1; last >= 0 && frames[last].function == f.function && frames[last].line == f.line {
				frames[last].calls++
			} else if f.cell != nil {
				frames = append(frames, f)
				inCell = len(frames)
			} else if !isPlumbing(call.Function) {
				frames = append(frames, f)
			}
		}
		if inCell > 0 {
			return frames[:inCell]
		}
	}
	return nil
}

func isPlumbing(function string) bool {
	return function == "panic" || strings.HasPrefix(function, "runtime.") || strings.HasPrefix(function, "testing.") ||
		strings.Contains(function, "internal/")
}

// functionName shortens the name in a stack. It is empty for the body of a cell.
func functionName(call crash.Frame) string {
	if call.Creator {
		return "a go statement"
	}
	name := call.Function[strings.LastIndexByte(call.Function, '/')+1:]
	name = strings.TrimPrefix(strings.TrimPrefix(name, "main."), "cell.")
	if strings.HasSuffix(name, generated.Body) {
		return ""
	}
	if generated.InFunction(name) {
		return "a function literal"
	}
	return name
}
