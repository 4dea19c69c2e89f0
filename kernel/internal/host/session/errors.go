package session

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/run"
)

// sources holds the cells that a program may have come from, by their File.
type sources map[string]*cell.Cell

var (
	placePattern = regexp.MustCompile(`(?:[^\s(]*/)?(` + generated.FilePattern + `):(\d+)(?::(\d+))?`)
	// generatedPlace is in code that the user has not written.
	generatedPlace = regexp.MustCompile(`^(?:\S*/)?main\.go:\d+(?::\d+)?: `)
)

// newError makes an Error whose traceback is its cause and then the details.
func newError(name, cause string, details ...string) *Error {
	return &Error{Name: name, Value: cause, Traceback: append([]string{cause}, details...)}
}

func place(c *cell.Cell, line int) string {
	if line == 0 {
		return fmt.Sprintf("Cell [%d]", c.Count)
	}
	return fmt.Sprintf("Cell [%d], line %d", c.Count, line)
}

// find returns the first place in a cell that a text names.
func (s sources) find(text string) (c *cell.Cell, line, column int) {
	match := placePattern.FindStringSubmatch(text)
	if match == nil {
		return nil, 0, 0
	}
	line, _ = strconv.Atoi(match[2])
	column, _ = strconv.Atoi(match[3]) // 0 if there is none
	return s[match[1]], line, column
}

// rename turns the places in a text into cells and lines.
func (s sources) rename(text string) string {
	if !strings.Contains(text, generated.FilePrefix) {
		return text
	}
	return placePattern.ReplaceAllStringFunc(text, func(match string) string {
		if c, line, _ := s.find(match); c != nil {
			return place(c, line)
		}
		return match
	})
}

// quote shows a line of a cell, with a mark under the column if there is one.
func quote(c *cell.Cell, line, column int) []string {
	const indent = "    "
	whole, column := asTyped(c.Line(line), column)
	text := strings.TrimLeft(whole, " \t")
	if text == "" {
		return nil
	}
	offset := column - 1 - (len(whole) - len(text))
	if offset < 0 || offset > len(text) {
		return []string{indent + text}
	}
	blanked := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, text[:offset])
	return []string{indent + text, indent + blanked + "^"}
}

// explain turns any failure of a cell into an *Error.
func (e *execution) explain(err error) *Error {
	if explained, ok := errors.AsType[*Error](err); ok {
		return explained
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return newError("Interrupted", place(e.cell, 0)+" was interrupted. Kept values and declarations are as they were before it.")
	}
	_, fromTool := errors.AsType[*build.Failure](err)
	_, fromImport := errors.AsType[*build.ImportError](err)
	if !fromTool && !fromImport && !placePattern.MatchString(err.Error()) {
		return newError("KernelError", place(e.cell, 0)+": "+err.Error())
	}
	return e.compileError(err.Error())
}

func (e *execution) compileError(output string) *Error {
	failure := &Error{Name: "CompileError"}
	var causes []string
	inEarlierCell := false
	for line := range strings.SplitSeq(resolve.Demangle(output), "\n") {
		if strings.HasPrefix(line, "# "+build.ModulePath) {
			continue
		}
		cause := e.sources.rename(generatedPlace.ReplaceAllLiteralString(line, place(e.cell, 0)+": "))
		cause = strings.ReplaceAll(cause, generated.Body, "main")
		if !strings.HasPrefix(cause, "\t") && slices.Contains(causes, cause) {
			continue
		}
		causes, failure.Traceback = append(causes, cause), append(failure.Traceback, cause)
		if c, number, column := e.sources.find(line); c != nil {
			failure.Traceback = append(failure.Traceback, quote(c, number, column)...)
			inEarlierCell = inEarlierCell || c != e.cell && !strings.HasPrefix(cause, "\t")
		}
	}
	if inEarlierCell {
		failure.Traceback = append(failure.Traceback, "",
			"Code from an earlier cell no longer compiles. Declare it again in this cell, or forget it with %rm NAME.")
	}
	failure.Value = strings.Join(causes, "\n")
	for _, hint := range e.hints(failure.Value) {
		failure.Traceback = append(failure.Traceback, "", hint)
	}
	return failure
}

var (
	undefinedPattern = regexp.MustCompile(`(?m): undefined: [\pL\pN_]+$`)
	unusedPattern    = regexp.MustCompile(`(?m): declared and not used: ([\pL\pN_]+)$`)
)

// hints knows two slips whose errors do not name them.
func (e *execution) hints(causes string) (hints []string) {
	const firstCells = 5
	if undefinedPattern.MatchString(causes) && e.cell.Count <= firstCells {
		hints = append(hints, "The kernel has just started, and knows only the cells that have run since. "+
			"If a cell above declares that name, choose Run ▸ Run All Above Selected Cell.")
	}
	for _, unused := range unusedPattern.FindAllStringSubmatch(causes, -1) {
		if e.resolved != nil && e.resolved.Shadows(unused[1]) {
			const format = "Inside braces, := makes a new %s that hides the one outside them. To change that one, write =."
			return append(hints, fmt.Sprintf(format, unused[1]))
		}
	}
	return hints
}

// shownErrors is the failure of a cell that has shown errors. Each may start with its place.
func (e *execution) shownErrors() *Error {
	causes := make([]string, len(e.out.errors))
	for i, text := range e.out.errors {
		if at := placePattern.FindStringIndex(text); at == nil || at[0] > 0 {
			text = place(e.cell, 0) + ": " + text
		}
		causes[i] = e.sources.rename(text)
	}
	return newError("Error", strings.Join(causes, "\n"))
}

func (e *execution) exitError(err error, lastWords string) *Error {
	exit, ok := errors.AsType[*run.ExitError](err)
	if !ok {
		return newError("KernelError", fmt.Sprintf("%s: the program cannot start: %v", place(e.cell, 0), err))
	}
	cause := fmt.Sprintf("the program exited with status %d", exit.Code)
	if lastWords = strings.TrimSpace(lastWords); lastWords != "" {
		lines := strings.Split(e.sources.rename(lastWords), "\n")
		if !strings.Contains(lastWords, "\n\t") { // a stack follows its cause
			lines = lines[len(lines)-1:]
		}
		cause += fmt.Sprintf(", after printing %.200q", lines[0])
	}
	switch {
	case exit.Signal == run.Killed:
		cause = "the program was killed, perhaps by the system for using too much memory"
	case exit.Signal != "":
		cause = fmt.Sprintf("the program was ended by a signal (%v)", exit.Signal)
	case e.test && exit.Code == 1:
		return newError("TestFailure", place(e.cell, 0)+": a test failed")
	}
	return newError("ExitError", place(e.cell, 0)+": "+cause)
}
