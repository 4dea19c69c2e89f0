package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/verdict"
)

// A Lesson is a teacher's notebook whose solutions have earned full marks.
type Lesson struct {
	*course.Course
	recorded verdict.Sheet // the worked copy's score, with the results of its solutions
	blank    *notebook.Notebook
}

// String says what the lesson holds, with a line for each exercise.
func (l *Lesson) String() string {
	points := 0
	lines := ""
	for i, e := range l.Exercises {
		points += e.Points
		lines += fmt.Sprintf("\n  Step %d  %-16s %s", e.Step, e.Name, number.Of(e.Points, "point"))
		if l.recorded != nil {
			answers := l.recorded[i].Answers
			lines += fmt.Sprintf(", %s shown and %s hidden", number.Of(len(answers.Shown), "case"), number.Count(len(answers.Hidden)))
		}
	}
	return fmt.Sprintf("%s: the solutions earn %d of %[2]d points, and the blank copy earns none.%s", l.Name, points, lines)
}

// Learn runs a teacher's notebook, and from then on marks the notebooks that were made from it.
func (g *Grader) Learn(ctx context.Context, path string) (*Lesson, error) {
	l, err := g.learn(ctx, path)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, eachLine(path+": ", err)
	}
	g.courses = slices.DeleteFunc(g.courses, func(c *course.Course) bool { return c.Name == l.Name })
	g.courses = slices.Insert(g.courses, 0, l.Course)
	return l, nil
}

func (g *Grader) learn(ctx context.Context, path string) (*Lesson, error) {
	worked, err := course.ReadWorked(path)
	if err != nil {
		return nil, err
	}
	l := &Lesson{}
	if worked.Shipped != "" {
		i := slices.IndexFunc(g.courses, func(c *course.Course) bool { return c.Name == worked.Shipped })
		if i < 0 {
			return nil, fmt.Errorf("check.Score knows no lesson %q: for a lesson of your own, use lesson.Score", worked.Shipped)
		}
		l.Course = worked.Like(g.courses[i])
	} else if l.Course, l.recorded, err = g.record(ctx, worked); err != nil {
		return nil, err
	}
	var answered *notebook.Notebook
	if l.blank, answered, err = worked.Copies(l.Course, l.recorded); err != nil {
		return nil, err
	}
	// This second run also shows cases that differ from run to run, and solutions that need a cell which students do not get.
	s, err := course.Recognise(answered, []*course.Course{l.Course})
	if err != nil {
		return nil, err
	}
	m, err := g.newMarker(ctx, s)
	if err != nil {
		return nil, err
	}
	defer m.kernel.Close()
	if err := m.workedCopyError(m.mark()); err != nil {
		return nil, eachLine("marked as a student's notebook, without the cells tagged teacher, ", err)
	}
	return l, nil
}

// record runs the worked copy, for the results of its solutions.
func (g *Grader) record(ctx context.Context, worked *course.Worked) (*course.Course, verdict.Sheet, error) {
	m, err := g.newMarker(ctx, worked.Recording())
	if err != nil {
		return nil, nil, err
	}
	defer m.kernel.Close()
	for _, c := range m.Cells {
		m.take(c)
	}
	sheet := m.score()
	if err := m.workedCopyError(sheet); err != nil {
		return nil, nil, err
	}
	c, err := worked.Course(sheet)
	return c, sheet, err
}

// workedCopyError says all that keeps a worked copy from full marks.
func (m *marker) workedCopyError(sheet verdict.Sheet) error {
	problems := m.faults()
	switch {
	case problems == nil && m.failed != nil: // cells that each lack the other
		problems = []string{m.failed[0].String()}
	case m.stopped != "":
		problems, sheet = append(problems, "it was "+m.stopped), nil
	case problems != nil:
	case m.scoreError != "":
		problems, sheet = []string{m.scoreError}, nil
	case len(sheet) == 0:
		problems = []string{"it gives no score"}
	}
	for _, v := range sheet {
		switch {
		case v.Status == verdict.Passed:
		case m.failed != nil && slices.Contains([]verdict.Status{verdict.Missing, verdict.Broken, verdict.Unchecked}, v.Status):
			// That follows from a cell which is named already.
		case v.Status == verdict.Missing:
			problems = append(problems, "the score cell is not given the function "+v.Function)
		default:
			problems = append(problems, "a solution does not earn its points: "+inOneLine(v))
		}
	}
	if problems == nil {
		return nil
	}
	return errors.New(strings.Join(problems, "\n"))
}

// Assign learns a lesson, and returns its students' copy. Its error has a line for each problem.
func (g *Grader) Assign(ctx context.Context, path string) (l *Lesson, blank []byte, err error) {
	worked, err := notebook.Read(path)
	if err != nil {
		return nil, nil, eachLine(path+": ", err)
	}
	if l, err = g.Learn(ctx, path); err == nil {
		blank, err = g.handOut(ctx, l)
		err = eachLine(path+": ", err)
	}
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	if err = errors.Join(eachLine(path+": ", course.Leaks(worked)), err); err != nil {
		return nil, nil, err
	}
	return l, blank, nil
}

// eachLine puts a prefix before each of the problems that an error lists.
func eachLine(prefix string, err error) error {
	if err == nil {
		return nil
	}
	return errors.New(prefix + strings.ReplaceAll(err.Error(), "\n", "\n"+prefix))
}

// handOut returns the students' copy of a lesson. It first runs every cell of it: none may fail, and the score has to be nothing.
func (g *Grader) handOut(ctx context.Context, l *Lesson) ([]byte, error) {
	cells := course.ReadCode(l.blank)
	g.environment.Compile(ctx, course.Packages(cells))
	b, err := g.environment.Open()
	if err != nil {
		return nil, err
	}
	defer b.Close()
	var sheet verdict.Sheet
	var problems []error
	var failed []course.Cell
	for _, c := range cells {
		result, err := b.Run(ctx, c.Text, g.limit)
		if err != nil {
			return nil, err
		}
		if result.Failure != "" {
			f := readFailure(c, result)
			failedAbove := func(name string) bool {
				return slices.ContainsFunc(failed, func(above course.Cell) bool { return above.Declares(name) })
			}
			if !slices.ContainsFunc(f.undefined, failedAbove) {
				problems = append(problems, blankFailure(f))
			}
			failed = append(failed, c)
		}
		if c.Scores {
			sheet = result.Sheet
		}
	}
	if problems == nil && len(sheet) != len(l.Exercises) {
		return nil, errors.New("the students' copy gives no score")
	}
	for _, v := range sheet {
		if v.Status != verdict.NotWritten && v.Status != verdict.Waiting && (failed == nil || v.Status != verdict.Missing) {
			const format = "in the students' copy of %s, no case reaches its placeholder: %s"
			problems = append(problems, fmt.Errorf(format, v.Name, inOneLine(v)))
		}
	}
	if problems != nil {
		return nil, errors.Join(problems...)
	}
	return l.blank.Bytes()
}

func inOneLine(v verdict.Verdict) string {
	parts := []string{v.Card().Heading}
	if v.Call != "" {
		parts = append(parts, v.Call+" gives "+v.Got)
	}
	return strings.Join(append(parts, v.Advice...), ". ")
}

func blankFailure(f failure) error {
	advice := ""
	switch {
	case strings.Contains(f.cause, "is not written yet"):
		advice = ". Put code that calls an exercise inside check.Try(func() { … })"
	case f.undefined != nil:
		advice = ". Run All needs each name declared above its use, outside the solutions and the cells tagged teacher"
	}
	return fmt.Errorf("in the students' copy, %s%s", f, advice)
}
