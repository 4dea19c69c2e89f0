package grade

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/analysis/table"
	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/number"
)

// A copyGroup is a [course.Group], numbered from 1 across a class.
type copyGroup struct {
	course.Group
	number int
	files  []string
}

// findCopies tells each report the groups that it is in.
func (g *Grader) findCopies(reports []Report) {
	count := 0
	for _, c := range g.courses {
		answers := make([][]course.Answer, len(reports))
		for i, r := range reports {
			if r.course == c {
				answers[i] = r.answers
			}
		}
		for _, found := range c.Groups(answers) {
			count++
			group := &copyGroup{Group: found, number: count}
			for _, i := range found.Members {
				group.files, reports[i].copies = append(group.files, reports[i].File), append(reports[i].copies, group)
			}
		}
	}
}

// copyNotes name the first few others of each group.
func (r Report) copyNotes() (notes []string) {
	const named = 3
	for _, g := range r.copies {
		others := slices.Clone(g.files)
		self := slices.Index(others, r.File)
		if others = slices.Delete(others, self, self+1); g.Worked {
			others = []string{"the worked copy"}
		} else if len(others) > named {
			others = append(others[:named], number.Of(len(others)-named, "other"))
		}
		notes = append(notes, fmt.Sprintf("copy group %d, same as %s: %s", g.number, number.List(others), strings.Join(g.Exercises, ", ")))
	}
	return notes
}

// copyTable has a row for each group, with all of its files.
func copyTable(reports []Report) *table.Table {
	t := table.New("group", "exercises", "notebooks", "files")
	t.Title, t.MaxRows = "Answers that are the same but for names, comments and dead code", -1
	for i, r := range reports {
		for _, g := range r.copies {
			if g.Members[0] != i {
				continue
			}
			files := slices.Clip(g.files)
			if g.Worked {
				files = append(files, "the worked copy")
			}
			t.Add(g.number, strings.Join(g.Exercises, ", "), len(g.files), strings.Join(files, ", "))
		}
	}
	return t.SortBy("group")
}
