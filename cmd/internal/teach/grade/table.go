package grade

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"puzzlebook/analysis/table"
	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/protocol/verdict"
)

// Table returns a row for each report. Without a teacher's own lesson, it has the same columns whichever lessons were handed in.
func (g *Grader) Table(reports []Report) *table.Table {
	steps := 0
	for i, c := range g.courses {
		isHandedIn := slices.ContainsFunc(reports, func(r Report) bool { return r.course == c })
		if i == 0 || !g.courses[0].Own || isHandedIn {
			steps = max(steps, c.Steps()+len(c.Questions))
		}
	}
	columns := []string{"file", "lesson"}
	for step := range steps {
		columns = append(columns, fmt.Sprint("step", step+1))
	}
	t := table.New(append(columns, "total", "out_of", "notes")...)
	for _, r := range reports {
		points := make([]any, steps+2) // left empty where there is no mark to give
		for _, v := range r.Sheet {
			add(&points[v.Step-1], v.Earned())
		}
		for i, a := range r.byHand.Answers {
			if a.Marked {
				points[r.course.Steps()+i] = a.Points
			}
		}
		total, outOf := r.Total()
		if r.course != nil && !r.Unmarked() {
			points[steps] = total
		}
		if r.course != nil {
			points[steps+1] = outOf
		}
		t.Add(slices.Concat([]any{r.File, r.Lesson()}, points, []any{r.notes()})...)
	}
	return t
}

// Lesson returns the name of the notebook's lesson, or "".
func (r Report) Lesson() string {
	if r.course == nil {
		return ""
	}
	return r.course.Name
}

func add(cell *any, points float64) {
	sum, _ := (*cell).(float64)
	*cell = sum + points
}

// notes says why points were lost, as "wrong answer: fits, wordAt; not written: play".
func (r Report) notes() string {
	notes := slices.Concat(r.problems, r.byHandNotes())
	seen := map[verdict.Status]bool{verdict.Passed: true}
	for _, v := range r.Sheet {
		if seen[v.Status] {
			continue
		}
		seen[v.Status] = true
		names := r.Sheet.Names(v.Status)
		if len(names) == len(r.Sheet) && len(names) > 1 {
			names = []string{"all"}
		}
		notes = append(notes, string(v.Status)+": "+strings.Join(names, ", "))
	}
	for _, cause := range r.Sheet {
		var raised []string
		for _, v := range r.Sheet {
			if slices.Contains(r.follows[v.Name], cause.Name) {
				raised = append(raised, v.Name)
			}
		}
		if raised != nil {
			notes = append(notes, "marked with a working "+cause.Name+": "+strings.Join(raised, ", "))
		}
	}
	return strings.Join(append(notes, r.copyNotes()...), "; ")
}

// Summary returns two tables about a class: how each exercise went, and its mistakes from the commonest down.
// A failure that only follows from another is counted apart, and is no mistake.
func (g *Grader) Summary(reports []Report) (exercises, mistakes *table.Table) {
	exercises = table.New("lesson", "step", "exercise", "notebooks", "passed", "failed", "only_follows", "not_written")
	exercises.Title, exercises.MaxRows = "Exercises, from the most often failed", -1
	mistakes = table.New("lesson", "step", "exercise", "notebooks", "result", "advice")
	mistakes.Title, mistakes.MaxRows = "Mistakes, from the commonest", -1
	for _, c := range g.courses {
		for i, e := range c.Exercises {
			t := tallyOf(reports, c, i)
			if t.notebooks == 0 {
				continue
			}
			exercises.Add(c.Name, e.Step, e.Name, t.notebooks, t.passed, t.failed, t.follows, t.unwritten)
			for _, m := range slices.SortedFunc(maps.Keys(t.mistakes), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
				mistakes.Add(c.Name, e.Step, e.Name, t.mistakes[m], m[0], m[1])
			}
		}
	}
	return exercises.SortBy("-failed"), mistakes.SortBy("-notebooks")
}

// A tally is how a class did on one exercise.
type tally struct {
	notebooks, passed, failed, follows, unwritten int
	mistakes                                      map[[2]string]int // by status and advice
}

func tallyOf(reports []Report, c *course.Course, exercise int) tally {
	t := tally{mistakes: map[[2]string]int{}}
	for _, r := range reports {
		if r.course != c {
			continue
		}
		t.notebooks++
		switch v := r.Sheet[exercise]; {
		case v.Status == verdict.Passed && r.follows[v.Name] != nil:
			t.follows++
		case v.Status == verdict.Passed:
			t.passed++
		case v.Status == verdict.NotWritten:
			t.unwritten++
		default:
			t.failed++
			t.mistakes[[2]string{string(v.Status), strings.Join(v.Advice, " ")}]++
		}
	}
	return t
}
