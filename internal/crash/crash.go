// Package crash reads what Go's runtime prints when a program dies.
package crash

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	reportStart = regexp.MustCompile(`(?m)^(panic: |fatal error: |runtime: goroutine stack exceeds |runtime: out of memory)`)
	stackStart  = regexp.MustCompile(`\n(goroutine \d+ |runtime stack:)`)
	framePlace  = regexp.MustCompile(`^\t(.+):(\d+)`)
)

// A Report is the runtime's account of a crash.
type Report struct {
	Panic  bool // or else a fatal error, such as a stack overflow
	Cause  string
	Stacks []Stack
}

// A Stack is the calls of one goroutine, innermost first.
type Stack []Frame

// A Frame is one call.
type Frame struct {
	Function string // as the runtime names it: "main.(*Cell).Move"
	File     string
	Line     int
	Creator  bool // it is the go statement that started the goroutine
}

// Start returns where the first thing that looks like a report begins in a program's output, or -1.
func Start(output string) int {
	if at := reportStart.FindStringIndex(output); at != nil {
		return at[0]
	}
	return -1
}

// HasStack reports whether a stack follows, which tells a report from a program's own "panic: ".
func HasStack(text string) bool { return stackStart.MatchString(text) }

// Read reads the first report in a program's output.
func Read(output string) (r Report, found bool) {
	start := Start(output)
	if start < 0 {
		return Report{}, false
	}
	text := output[start:]
	at := stackStart.FindStringIndex(text)
	if at == nil {
		return Report{}, false
	}
	header := text[:at[0]]
	r.Stacks = Stacks(text[at[0]:])
	r.Cause, r.Panic = strings.CutPrefix(header, "panic: ")
	if r.Panic {
		r.Cause, _, _ = strings.Cut(r.Cause, "\n[signal ")
	} else if _, cause, ok := strings.Cut(header, "fatal error: "); ok {
		r.Cause = cause
	}
	r.Cause = strings.TrimSuffix(strings.TrimSpace(r.Cause), " [recovered, repanicked]")
	return r, true
}

// Stacks reads the stacks of a report, or what runtime.Stack writes.
func Stacks(text string) (stacks []Stack) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		var stack Stack
		call := ""
		for line := range strings.SplitSeq(paragraph, "\n") {
			if place := framePlace.FindStringSubmatch(line); place != nil {
				number, _ := strconv.Atoi(place[2]) // it is all digits
				stack = append(stack, newFrame(call, place[1], number))
			}
			call = line
		}
		if stack != nil {
			stacks = append(stacks, stack)
		}
	}
	return stacks
}

func newFrame(call, file string, line int) Frame {
	f := Frame{File: file, Line: line}
	f.Function, f.Creator = strings.CutPrefix(call, "created by ")
	if f.Creator {
		f.Function, _, _ = strings.Cut(f.Function, " in goroutine ")
	} else if arguments := strings.LastIndexByte(call, '('); arguments >= 0 {
		f.Function = call[:arguments]
	}
	return f
}
