package grade

import (
	"fmt"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/testenv"
)

func TestCopiesAreReportedAsGroups(t *testing.T) {
	g := &Grader{courses: testenv.Must(course.Shipped(checkout))}
	var reports []Report
	for i := range 7 {
		d := shipped(t, "solutions/compare")
		if i > 0 { // the six differ from the worked copy, and from each other only in dead code
			d = written(t, fmt.Sprintf("func play() {\n_ = %d\n%s}", i, strings.Repeat("println(1 + 2)\n", 50)))
		}
		s := testenv.Must(course.Recognise(d.Notebook, g.courses))
		reports = append(reports, Report{File: fmt.Sprint("s", i), course: s.Course, answers: s.Answers()})
	}
	g.findCopies(reports)
	wantAll(t, reports[0].notes(), "copy group 1, same as the worked copy: ")
	wantAll(t, reports[2].notes(), "copy group 2, same as s1, s3, s4 and 2 others: play")
	wantRows(t, csvLines(t, copyTable(reports))[1:],
		[]string{"1,", `1,"s0, the worked copy"`}, []string{`2,play,6,"s1, s2, s3, s4, s5, s6"`})
}
