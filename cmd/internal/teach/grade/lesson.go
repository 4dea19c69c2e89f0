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
		return nil, fmt.Errorf("%s: %w", path, err)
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
		return nil, fmt.Errorf("marked as a student's notebook, without the cells tagged teacher, %w", err)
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

// workedCopyError says what keeps a worked copy from full marks.
func (m *marker) workedCopyError(sheet verdict.Sheet) error {
	switch {
	case len(m.failed) > 0:
		return errors.New(m.failed[0].String())
	case m.scoreError != "":
		return errors.New(m.scoreError)
	case m.stopped != "":
		return errors.New("it was " + m.stopped)
	case len(sheet) == 0:
		return errors.New("it gives no score")
	}
	for _, v := range sheet {
		if v.Status == verdict.Missing {
			return fmt.Errorf("the score cell is not given the function %s", v.Function)
		}
		if v.Status != verdict.Passed {
			return fmt.Errorf("a solution does not earn its points: %s", inOneLine(v))
		}
	}
	return nil
}

// HandOut returns the students' copy of a lesson. It first runs every cell of it: none may fail, and the score has to be nothing.
func (g *Grader) HandOut(ctx context.Context, l *Lesson) ([]byte, error) {
	cells := course.ReadCode(l.blank)
	g.environment.Compile(ctx, course.Packages(cells))
	b, err := g.environment.Open()
	if err != nil {
		return nil, err
	}
	defer b.Close()
	var sheet verdict.Sheet
	for _, c := range cells {
		result, err := b.Run(ctx, c.Text, g.limit)
		if err != nil {
			return nil, err
		}
		if result.Failure != "" {
			return nil, blankFailure(readFailure(c, result))
		}
		if c.Scores {
			sheet = result.Sheet
		}
	}
	if len(sheet) != len(l.Exercises) {
		return nil, errors.New("the students' copy gives no score")
	}
	for _, v := range sheet {
		if v.Status != verdict.NotWritten && v.Status != verdict.Waiting {
			return nil, fmt.Errorf("in the students' copy of %s, no case reaches its placeholder: %s", v.Name, inOneLine(v))
		}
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
