package subprocess

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/crash"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/notebooks/check/internal/source"
)

// NotWritten follows a function's name in what its placeholder panics with.
const NotWritten = " is not written yet"

// Unwritten returns the function whose placeholder ended the code, if one did.
func Unwritten(outcome Outcome) (name string, unwritten bool) {
	return strings.CutSuffix(outcome.Message, NotWritten)
}

// WriteFirst is the advice for code that needs an unwritten function.
func WriteFirst(name string) string {
	return fmt.Sprintf("Write %s first, or borrow it as its hint shows, and run its cell. Then run this cell again.", name)
}

// Explain says in a beginner's words how code ended without returning.
func Explain(outcome Outcome, code source.Program) (verdict.Status, verdict.Evidence) {
	const endlessLoop = "That is usually an endless loop. Does every turn of the loop change what its condition tests?"
	var got, advice string
	status := verdict.Endless
	switch outcome.Ending {
	case Exited:
		status, got = verdict.Crashed, "the program exited"
		advice = "os.Exit and log.Fatal end the whole program. Use return to leave a function."
	case StackOverflow:
		got = "a stack overflow: the calls never end"
		advice = "A function that calls itself needs a case in which it does not, and each call has to come closer to that case."
	case OverLimit:
		got, advice = "no answer: it was still running "+outcome.Message, endlessLoop
	case OutOfMemory:
		got, advice = "no answer: it kept taking more memory", "That is usually an endless loop that adds to a slice or a string."
	case Blocked:
		got = "no answer: it was waiting for something that never came"
		advice = "Look for a sleep, a channel or a lock that nothing ends."
	default:
		status, got, advice = verdict.Crashed, "panic: "+outcome.Message, panicAdvice(outcome.Message)
	}
	e := verdict.Evidence{Got: got, Where: where(outcome, code), Printed: outcome.Printed}
	if advice != "" {
		e.Advice = []string{advice}
	}
	return status, e
}

func panicAdvice(message string) string {
	switch {
	case strings.Contains(message, "out of range"):
		return "A list of length n has the indexes 0 to n-1. Go stops at the first index outside them."
	case strings.Contains(message, "nil pointer"):
		return "Something on that line is nil, so it has no fields to read."
	case strings.Contains(message, "nil map"):
		return "A map has to be made, with make or with braces, before anything is stored in it."
	case strings.Contains(message, "divide by zero"):
		return "The right side of a / or a % is 0."
	}
	return ""
}

// where returns the line of the notebook's own code to look at: the innermost
// in the stack, or after an overflow the one that is there most often.
func where(outcome Outcome, code source.Program) string {
	frames := slices.DeleteFunc(slices.Concat(outcome.Stacks...), func(f crash.Frame) bool {
		return f.Creator || !strings.HasPrefix(f.Function, "main.")
	})
	if len(frames) == 0 {
		return ""
	}
	frame := frames[0]
	if outcome.Ending == StackOverflow {
		counts := map[crash.Frame]int{}
		for _, f := range frames {
			counts[f]++
		}
		frame = slices.MaxFunc(frames, func(a, b crash.Frame) int { return counts[a] - counts[b] })
	}
	place := "in " + source.DeclaredName(frame.Function)
	if place == "in main" || strings.Contains(place, generated.Prefix) { // our kernel's name for the lines after %%
		place = "in this cell"
	}
	// A running function is often stopped on its first line, which tells nothing.
	text := code.Line(frame.File, frame.Line)
	if text != "" && (outcome.Ending == Panicked || !strings.HasPrefix(text, "func ")) {
		return place + ", at\n" + text
	}
	return place
}
