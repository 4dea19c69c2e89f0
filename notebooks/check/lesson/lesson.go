// Package lesson lets a teacher set exercises: their points, their cases, and advice for the usual mistakes.
//
// A lesson is one notebook. A cell near its top declares the [Lesson], each exercise's cell holds
// the worked solution and calls [Check], and the last cell calls [Score]:
//
//	var vowelLesson = lesson.Lesson{Name: "vowels", Exercises: []lesson.Exercise{{
//		Name: "countVowels", Points: 5,
//		Cases:  lesson.Cases{lesson.Call(""), lesson.Call("banana")},
//		Hidden: lesson.Cases{lesson.Call("Apple").Advise("Capitals count too.")},
//	}}}
//
// What a case should give is whatever the worked solution gives. The command "puzzlebook assign"
// records that, and writes the students' copy, with no solution and no hidden case in it.
//
// A student's code runs in a second copy of the cell's program, so that a panic, an endless loop,
// a stack overflow or os.Exit becomes feedback. Whatever comes before a check in the
// cell's main function therefore runs twice. Nothing that a student's function does fails the cell.
//
// Results are compared by value, through pointers and unexported fields. An empty slice or map equals nil,
// a float64 has to agree to 9 digits (below 10⁻¹² it counts as 0), and fields that a student adds to a struct
// do not count. An error has to match by [errors.Is] if the solution's is one that the students' copy names;
// other errors are all equal. Beside an error the other results do not count, but the arguments of an InPlace exercise do.
//
// Assign refuses an exercise or a case that is declared twice, since one may be a forgotten draft, and an
// exercise whose cases all give one result. In the students' copy, the cases get their own copies of
// the variables, helpers and packages that they use, with the lesson's name in front.
package lesson

import (
	"cmp"
	"fmt"
	"go/token"
	"math"
	"path"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/verdict"
)

// defaultSteps is how much work a case may take, unless it says otherwise.
// A step is a call of one of the notebook's functions, or a turn of one of its loops.
const defaultSteps = 20_000_000

// A Lesson is a list of exercises, in the order in which they are taught.
type Lesson struct {
	Name      string
	Exercises []Exercise
	// Given names the functions that are written for the student, with a method as "Type.Method". A replay steps over them.
	Given []string
	// Key holds the results of the worked solutions. "puzzlebook assign" writes it into the students' copy.
	Key string
	// Errors returns the errors that the students' copy names. Assign writes that too.
	Errors func() map[string]any
}

// An Exercise is one function for the student to write.
type Exercise struct {
	Name     string // the function's, as "search", or "Stack.Push" for a method
	Function string // how the notebook declares it, if that is not Name
	Step     int    // its column in the marks. If 0, it is the step after the last exercise's
	Points   int    // for passing all of Cases and Hidden

	// Cases are tried in order, and the first that fails is shown. So put the smallest first.
	Cases Cases
	// Hidden cases are tried after those, but only in the teacher's notebook and in marking.
	Hidden Cases
	// Groups give partial credit: each earns its own points, on top of those.
	Groups []Group
	// Solution gives the expected results. If it is nil, the function in the teacher's notebook does.
	Solution any
	// AnyOrder accepts the items of a list in any order.
	AnyOrder bool
	// InPlace compares the arguments after the call, as well as the results, even if those hold an error.
	// A function with no results is judged by its arguments, unless it Prints.
	InPlace bool
	// Prints compares standard output too, line by line. Spaces at a line's end, and empty lines at the very end, do not count.
	Prints bool
	// Steps is how much work each case may take. If 0, it is 20 million.
	Steps int

	Mistakes []Mistake
	// Advice is for a wrong answer that neither a Mistake nor the Case explains.
	Advice string
	// Picture draws a case. It is a function that takes the exercise's arguments, and returns a board.Picture.
	Picture any

	// Shortcut is asked about each thing that a right answer uses, such as "slices.Sort", "max" or "nil".
	// If it returns a reason, the answer earns nothing. See [Forbid].
	Shortcut func(use string) (reason string)
	// Methods are those that a case's Run calls on what the function returns. They count as part of the answer.
	Methods []string
}

// A Group is cases that earn their points together, whatever becomes of the exercise's other cases.
type Group struct {
	Name   string  // which students see
	Points float64 // halves and quarters are allowed
	Cases  Cases
	Hidden Cases
}

// groups returns the exercise's own cases as a group, if it has any or points for them, and then the others.
func (e Exercise) groups() []Group {
	if e.Points == 0 && len(e.Cases)+len(e.Hidden) == 0 {
		return e.Groups
	}
	return append([]Group{{"main cases", float64(e.Points), e.Cases, e.Hidden}}, e.Groups...)
}

// A Mistake is a usual way to go wrong.
type Mistake struct {
	// Like is a version of the function that makes the mistake. It is left out of the students' copy.
	Like any
	// Advice is shown when a student's function fails a case in just the way that Like does.
	Advice string
}

// Forbid returns a Shortcut that objects to every name that starts with one of the prefixes,
// such as "sort." or "slices.Sort". Asking whether a list is sorted is always allowed.
func Forbid(prefixes ...string) func(use string) string {
	return func(use string) string {
		onlyAsks := strings.Contains(use, "IsSorted") || strings.Contains(use, "AreSorted")
		forbids := func(prefix string) bool {
			// A name with no dot is the language's own, and a longer one is then the student's.
			return use == prefix || strings.ContainsAny(prefix, "./") && strings.HasPrefix(use, prefix)
		}
		if onlyAsks || !slices.ContainsFunc(prefixes, forbids) {
			return ""
		}
		return fmt.Sprintf("It lets %s do the work. "+
			"That is right in a real program, but the points are for writing it yourself.", path.Base(use))
	}
}

const mostSteps = 100

// outline returns what marking knows of each exercise.
func (l Lesson) outline() (all []verdict.Exercise) {
	step := 0
	for _, e := range l.Exercises {
		step = cmp.Or(e.Step, step+1)
		outlined := verdict.Exercise{Name: e.Name, Function: cmp.Or(e.Function, e.Name), Step: step}
		for _, g := range e.groups() {
			outlined.Points += g.Points
		}
		all = append(all, outlined)
	}
	return all
}

// problems returns all that is wrong with how an exercise is written.
func (j *judge) problems(at int) (problems []string) {
	e, outlined := j.Exercises[at], j.outline[at]
	objectIf := func(wrong bool, format string, args ...any) {
		if wrong {
			problems = append(problems, fmt.Sprintf(format, args...))
		}
	}
	objectIf(!token.IsIdentifier(strings.Replace(outlined.Function, ".", "", 1)), "it is not named after a function")
	objectIf(j.index(e.Name) != at, "it is there twice")
	objectIf(e.Points < 0 || e.Steps < 0, "it has negative Points or Steps")
	objectIf(outlined.Step < 1 || outlined.Step > mostSteps, "it needs a Step from 1 to %d", mostSteps)
	groups := e.groups()
	isShown := func(g Group) bool { return len(g.Cases) > 0 }
	objectIf(!slices.ContainsFunc(groups, isShown), "it has no Cases, so a student could not check it")
	isEmpty := func(g Group) bool { return j.Key == "" && len(g.Cases)+len(g.Hidden) == 0 } // the students' copy has lost its Hidden
	objectIf(e.Points > 0 && len(e.Groups) > 0 && isEmpty(groups[0]),
		"it has Points, but no cases beside its Groups to earn them: leave them out, as its groups' points add up")
	for i, g := range e.Groups {
		isTwice := slices.ContainsFunc(e.Groups[:i], func(other Group) bool { return other.Name == g.Name })
		objectIf(g.Name == "" || isTwice, "its group %d needs a Name of its own", i+1)
		objectIf(g.Points < 0 || math.Mod(g.Points, 0.25) != 0, "its group %d needs Points in wholes, halves or quarters, from 0 up", i+1)
		objectIf(isEmpty(g), "its group %d has neither Cases nor Hidden", i+1)
	}
	return problems
}

// index returns the place of an exercise in the lesson, or -1.
func (l Lesson) index(exercise string) int {
	return slices.IndexFunc(l.Exercises, func(e Exercise) bool { return e.Name == exercise })
}
