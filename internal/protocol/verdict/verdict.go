// Package verdict holds what a check finds: the card that a student sees, and what marking reads.
package verdict

import (
	"strconv"
	"strings"
)

// A Status is the outcome of a check, in the words that a score table uses.
type Status string

// Only Passed earns all the points. Only marking finds a function Broken.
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
	Withheld   Status = "tried in marking"          // a group that has only hidden cases, in a notebook that lacks them
)

// An Exercise is what marking has to know of one.
type Exercise struct {
	Name     string
	Function string // as the notebook declares it: "search" or "Cell.Move"
	Step     int
	Points   float64 // with those of its groups. They are whole quarters, so sums are exact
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
	Status Status
	// Groups say how each group of cases fared, if there are several. Status and Evidence are then those of the first that failed.
	Groups []Verdict `json:",omitempty"`
	Group  string    `json:",omitempty"` // the name of this one, if it is one of those
	// Flaws are the teacher's to mend. The exercise is Unchecked if they keep its cases from running.
	Flaws    []string `json:",omitempty"`
	Stale    []string `json:",omitempty"` // what it needs of a cell that has since failed
	Cases    int      // how many were begun
	Withheld int      // how many hidden cases the notebook lacks
	Renamed  string   // what its cell declared in its place, if that may have been a new name for it
	Answers  *Answers `json:",omitempty"` // the worked solution's, if this is the teacher's notebook
	// Imports go with Answers. They are the paths of the packages that the notebook uses, by name.
	Imports map[string]string `json:",omitempty"`
	// WithMethods says that the cases also call methods, so that a fault need not be the function's.
	WithMethods bool `json:",omitempty"`
	Evidence
}

// Evidence is what a student is shown about a failure.
type Evidence struct {
	Call, Want, Got string
	Input           string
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
func (v Verdict) Earned() (points float64) {
	if v.Status == Passed {
		return v.Points
	}
	for _, group := range v.Groups {
		points += group.Earned()
	}
	return points
}

// Faults returns the Flaws as whole lines.
func (v Verdict) Faults() (lines []string) {
	for _, flaw := range v.Flaws {
		lines = append(lines, "the lesson "+v.Lesson+CannotCheck+v.Name+": "+flaw)
	}
	return lines
}

// CannotCheck stands in each of those lines.
const CannotCheck = " cannot check "

// Points writes "1 point" or "2.5 points".
func Points(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return strconv.FormatFloat(points, 'f', -1, 64) + " points"
}
