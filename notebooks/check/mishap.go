package check

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/internal/base/lesson"
	"puzzlebook/notebooks/check/internal/sandbox"
)

// mishap says in a beginner's words how code ended without returning.
func mishap(outcome sandbox.Outcome, code source) (lesson.Status, evidence) {
	status, got, advice := lesson.Crashed, "panic: "+outcome.Message, panicAdvice(outcome.Message)
	switch outcome.Ending {
	case sandbox.Exited:
		got, advice = "the program exited", "os.Exit and log.Fatal end the whole program. Use return to leave a function."
	case sandbox.Recursed:
		status, got = lesson.Endless, "a stack overflow: the calls never end"
		advice = "A function that calls itself needs a case in which it does not, and each call has to come closer to that case."
	case sandbox.Looped:
		status, got = lesson.Endless, "no answer: it was still running when its time was up"
		advice = "That is usually an endless loop. Does every turn of the loop change what its condition tests?"
	case sandbox.Swelled:
		status, got = lesson.Endless, "no answer: it kept taking more memory"
		advice = "That is usually an endless loop that adds to a slice or a string."
	case sandbox.Blocked:
		status, got = lesson.Endless, "no answer: it was waiting for something that never came"
		advice = "Look for a sleep, a channel or a lock. The function needs none of them."
	}
	e := evidence{Got: got, Where: where(outcome, code), Printed: outcome.Printed}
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

func unwrittenFunction(outcome sandbox.Outcome) (name string, unwritten bool) {
	return strings.CutSuffix(outcome.Message, notWritten)
}

// where returns the line of the notebook's own code to look at: the innermost
// in the stack, or after an overflow the one that is there most often.
func where(outcome sandbox.Outcome, code source) string {
	frames := regexp.MustCompile(`(?m)^(main\.\S+)\(.*\n\t(.+:\d+)`).FindAllStringSubmatch(outcome.Trace, -1)
	if frames == nil {
		return ""
	}
	frame := frames[0]
	if outcome.Ending == sandbox.Recursed {
		frame = slices.MaxFunc(frames, func(a, b []string) int {
			return strings.Count(outcome.Trace, a[2]+" ") - strings.Count(outcome.Trace, b[2]+" ")
		})
	}
	place := "in " + declaredName(frame[1])
	if place == "in main" || strings.Contains(place, "_pb") { // our kernel's name for the lines after %%
		place = "in this cell"
	}
	// A running function is often paused on its first line, which tells nothing.
	if text := code.line(path.Base(frame[2])); text != "" && (outcome.Ending == sandbox.Panicked || !strings.HasPrefix(text, "func ")) {
		return place + ", at\n" + text
	}
	return place
}

// declaredName turns the runtime's "main.(*Cell).Move.func1" into "Cell.Move".
func declaredName(function string) string {
	_, name, _ := strings.Cut(path.Base(function), ".")
	name = regexp.MustCompile(`(\.func\d|-range\d|\[).*`).ReplaceAllString(name, "")
	return strings.NewReplacer("(", "", "*", "", ")", "").Replace(name)
}
