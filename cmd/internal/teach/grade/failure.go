package grade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/cmd/internal/teach/sandbox"
	"puzzlebook/internal/clip"
	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/verdict"
)

// A failure is a cell that the kernel refused, or that did not run to its end.
type failure struct {
	course.Cell
	compiles  bool
	line      string // of the cell, or ""
	cause     string
	undefined []string
}

var (
	failureParts = regexp.MustCompile(`^(\w+): (?:Cell \[\d+\](?:, line (\d+))?: )?(.*)`)
	otherPlace   = regexp.MustCompile(`\b[Cc]ell \[\d+\](, line \d+)?`) // which counts the marking's runs
	undefined    = regexp.MustCompile(`undefined: ([\pL\pN_]+)|type \*?([\pL\pN_]+) has no field or method ([\pL\pN_]+)`)
	whileRunning = []string{"Panic", "Crash", "ExitError", "Error", "CommandError", "Interrupted"}
)

func readFailure(c course.Cell, result sandbox.Result) failure {
	f := failure{Cell: c, cause: result.Failure}
	if parts := failureParts.FindStringSubmatch(result.Failure); parts != nil {
		f.compiles, f.cause = slices.Contains(whileRunning, parts[1]), parts[3]
		if !f.compiles { // a crash may be in another cell's function
			f.line = parts[2]
		}
	}
	f.cause = clip.Text(otherPlace.ReplaceAllString(f.cause, "another cell"), 200)
	if result.TimedOut {
		f.cause = "it does not end"
	}
	for _, name := range undefined.FindAllStringSubmatch(result.Failure, -1) {
		f.undefined = append(f.undefined, name[1]+strings.Trim(name[2]+"."+name[3], "."))
	}
	return f
}

func (f failure) String() string {
	place := fmt.Sprint("cell ", f.Number)
	if len(f.Decls) > 0 {
		place += " (" + f.Decls[len(f.Decls)-1].Name() + ")"
	}
	switch {
	case f.compiles:
		return place + " fails: " + f.cause
	case f.line != "":
		return fmt.Sprintf("%s does not compile at its line %s: %s", place, f.line, f.cause)
	}
	return place + " does not compile: " + f.cause
}

// faults returns the cells that failed by their own fault.
func (m *marker) faults() (faults []failure) {
	for _, f := range m.failed {
		failedElsewhere := func(name string) bool { return m.Declares(name) && !m.has(name) && !f.Declares(name) }
		if !slices.ContainsFunc(f.undefined, failedElsewhere) {
			faults = append(faults, f)
		}
	}
	return faults
}

// notes names the first few of those, and what ended the marking early.
func (m *marker) notes() []string {
	const named = 3
	var notes []string
	for _, f := range m.faults() {
		notes = append(notes, f.String())
	}
	if len(notes) > named {
		notes = append(notes[:named], number.Of(len(notes)-named, "more cell")+" failed")
	}
	if m.scoreError != "" {
		notes = append(notes, "the checks cannot run beside this notebook's code: "+m.scoreError)
	}
	if m.stopped != "" {
		notes = append(notes, m.stopped)
	}
	return notes
}

// explainMissing says why the score did not find a function.
func (m *marker) explainMissing(v *verdict.Verdict) {
	if v.Status != verdict.Missing {
		return
	}
	if !m.Declares(v.Function) {
		v.Advice = []string{"No code cell declares " + v.Function + ". It may have been deleted, or given another name."}
		return
	}
	v.Status, v.Advice = verdict.Broken, []string{"It no longer compiles beside a later cell, which changed something that it uses."}
	for _, f := range m.failed {
		if f.Declares(v.Function) {
			v.Advice = []string{"Go says: " + f.cause, "That is in " + strings.SplitN(f.String(), ":", 2)[0] + "."}
		}
	}
}
