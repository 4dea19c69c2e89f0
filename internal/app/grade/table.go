package grade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/analysis/table"
	"puzzlebook/internal/base/lesson"
)

// Table returns a row for each report. It has the same columns whichever lessons were handed in.
func Table(reports []Report) *table.Table {
	steps := slices.MaxFunc(lesson.All(), func(a, b lesson.Lesson) int { return a.Steps() - b.Steps() }).Steps()
	columns := []string{"file", "lesson"}
	for step := range steps {
		columns = append(columns, fmt.Sprint("step", step+1))
	}
	t := table.New(append(columns, "total", "out_of", "notes")...)
	for _, r := range reports {
		points := make([]any, steps+2) // left empty where there is no mark to give
		for _, e := range r.Lesson.Exercises {
			earned := 0
			if r.Statuses[e.Name] == lesson.Passed {
				earned = e.Points
			}
			add(&points[e.Step-1], earned)
			add(&points[steps], earned)
			add(&points[steps+1], e.Points)
		}
		t.Add(slices.Concat([]any{r.File, r.Lesson.Name}, points, []any{r.notes()})...)
	}
	return t
}

func add(cell *any, points int) {
	sum, _ := (*cell).(int)
	*cell = sum + points
}

// notes says why points were lost, as "wrong answer: fits, wordAt; not written: play".
func (r Report) notes() string {
	var order []lesson.Status
	names := map[lesson.Status][]string{}
	for _, e := range r.Lesson.Exercises {
		if status := r.Statuses[e.Name]; status != lesson.Passed {
			if names[status] = append(names[status], e.Name); len(names[status]) == 1 {
				order = append(order, status)
			}
		}
	}
	notes := slices.Clone(r.Problems)
	for _, status := range order {
		list := strings.Join(names[status], ", ")
		if len(names[status]) == len(r.Lesson.Exercises) {
			list = "all"
		}
		notes = append(notes, string(status)+": "+list)
	}
	return strings.Join(notes, "; ")
}

// addProblem notes the cause of a failed cell once. Its place is left out, since the cell was ours.
func (r *Report) addProblem(failure error) {
	problem := "the program exited before the checks began"
	if failure != nil {
		line, _, _ := strings.Cut(failure.Error(), "\n")
		problem = regexp.MustCompile(`\(?\b[Cc]ell \[?\d+\]?,? line \d+(:\d+)?\)?:? ?`).ReplaceAllString(line, "")
	}
	if !slices.Contains(r.Problems, problem) {
		r.Problems = append(r.Problems, problem)
	}
}
