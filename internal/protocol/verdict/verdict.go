// Package verdict holds what a check finds: the card that a student sees, and what marking reads.
package verdict

import "strings"

// A Status is the outcome of a check, in the words that a score table uses.
type Status string

// Only Passed earns points. Only marking finds a function Broken.
const (
	Passed     Status = "passed"
	NotWritten Status = "not written" // its placeholder is still there
	Waiting    Status = "needs an unwritten function"
	Wrong      Status = "wrong answer"
	Crashed    Status = "crashes"
	Endless    Status = "does not finish"       // too many steps, too much memory, a stack overflow, or blocked
	Shortcut   Status = "reference or shortcut" // it works, but not by the student's own code
	Mistyped   Status = "wrong signature"
	Unchecked  Status = "not checked"               // the notebook's time ran out first
	Missing    Status = "not found"                 // deleted or renamed
	Broken     Status = "does not compile or start" // its cell failed, or one that it needs did
)

// An Exercise is what marking has to know of one.
type Exercise struct {
	Name         string
	Function     string // as the notebook declares it: "search" or "Cell.Move"
	Step, Points int
}

// Expression returns the exercise's function as Go code: "search" or "(*Cell).Move".
func (e Exercise) Expression() string {
	if receiver, method, ok := strings.Cut(e.Function, "."); ok {
		return "(*" + receiver + ")." + method
	}
	return e.Function
}

// A Verdict is how one exercise fared.
type Verdict struct {
	Lesson string
	Exercise
	Status   Status
	Cases    int      // how many were begun
	Withheld int      // how many hidden cases the notebook lacks
	Renamed  string   // what its cell declared in its place, if that may have been a new name for it
	Answers  *Answers `json:",omitempty"` // the worked solution's, if this is the teacher's notebook
	// Imports go with Answers. They are the paths of the packages that the notebook uses, by name.
	Imports map[string]string `json:",omitempty"`
	Evidence
}

// Evidence is what a student is shown about a failure.
type Evidence struct {
	Call, Want, Got string
	Hidden          bool   // the case is one that the students' copy lacks
	Where           string // the line that was running
	Printed         string
	Advice          []string
	Picture         Figure
}

// ReliesOn starts the advice that points to other exercises.
const ReliesOn = "It relies on "

// A Figure is a picture in a form that can pass between processes.
type Figure struct{ HTML, Text string }

// Earned returns the points earned.
func (v Verdict) Earned() int {
	if v.Status != Passed {
		return 0
	}
	return v.Points
}
