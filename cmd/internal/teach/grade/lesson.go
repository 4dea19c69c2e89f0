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

	// A problem is told once, though each run of the lesson may meet it.
	flawed []string // exercises
	causes []string // of cells that failed
}

// String says what the lesson holds, with a line for each exercise.
func (l *Lesson) String() string {
	points := 0.0
	lines := ""
	stepWidth := len(fmt.Sprint(l.Steps() + len(l.Questions)))
	for i, e := range l.Exercises {
		points += e.Points
		lines += fmt.Sprintf("\n  Step %*d  %-16s %s", stepWidth, e.Step, e.Name, verdict.Points(e.Points))
		if l.recorded != nil {
			answers := l.recorded[i].Answers
			lines += fmt.Sprintf(", %s shown and %s hidden", number.Of(len(answers.Shown), "case"), number.Count(len(answers.Hidden)))
		}
	}
	for i, q := range l.Questions {
		lines += fmt.Sprintf("\n  Step %*d  %-16s %s more, marked by hand", stepWidth, l.Steps()+i+1, q.Name, verdict.Points(q.Points))
	}
	return fmt.Sprintf("%s: the solutions earn %g of %[2]g points, and the blank copy earns none.%s", l.Name, points, lines)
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
	g.add(l)
	return l, nil
}

func (g *Grader) add(l *Lesson) {
	g.courses = slices.DeleteFunc(g.courses, func(c *course.Course) bool { return c.Name == l.Name })
	g.courses = slices.Insert(g.courses, 0, l.Course)
}

// learn goes on past a problem while there is more to find. Beside an error, it returns the lesson if that has a blank copy.
func (g *Grader) learn(ctx context.Context, path string) (*Lesson, error) {
	worked, problems := course.ReadWorked(path)
	if worked == nil {
		return nil, problems
	}
	l := &Lesson{}
	if problems != nil {
		return nil, errors.Join(problems, g.record(ctx, worked, l))
	}
	if worked.Shipped != "" {
		i := slices.IndexFunc(g.courses, func(c *course.Course) bool { return c.Name == worked.Shipped })
		if i < 0 {
			return nil, fmt.Errorf("check.Score knows no lesson %q: for a lesson of your own, use lesson.Score", worked.Shipped)
		}
		l.Course = worked.Like(g.courses[i])
	} else {
		var err error
		problems = g.record(ctx, worked, l)
		l.Course, err = worked.Course(l.recorded)
		if problems = errors.Join(problems, err); l.Course == nil {
			return nil, problems
		}
	}
	blank, answered, err := worked.Copies(l.Course, l.recorded)
	if problems = errors.Join(problems, err); blank == nil {
		return nil, problems
	}
	l.blank, l.flawed = blank, append(l.flawed, worked.Unmarked(l.Course)...)

	// This second run also shows cases that differ from run to run, and solutions that need a cell which students do not get.
	s, err := course.Recognise(answered, []*course.Course{l.Course})
	if err != nil {
		return nil, errors.Join(problems, err)
	}
	m, err := g.newMarker(ctx, s)
	if err != nil {
		return nil, errors.Join(problems, err)
	}
	defer m.kernel.Close()
	err = l.workedCopyError(m, m.mark())
	return l, errors.Join(problems, eachLine("marked as a student's notebook, without the cells tagged teacher, ", err))
}

// record runs the worked copy, for the results of its solutions.
func (g *Grader) record(ctx context.Context, worked *course.Worked, l *Lesson) error {
	m, err := g.newMarker(ctx, worked.Recording())
	if err != nil {
		return err
	}
	defer m.kernel.Close()
	for _, c := range m.Cells {
		m.take(c)
	}
	if worked.CanScore() {
		l.recorded = m.score()
	} else if m.flushBatch(); m.failed == nil && m.stopped == "" {
		return nil
	}
	problems := l.workedCopyError(m, l.recorded)
	if m.stopped != "" {
		l.recorded = nil
	}
	return problems
}

// workedCopyError says all that keeps a worked copy from full marks, and has not been said.
func (l *Lesson) workedCopyError(m *marker, sheet verdict.Sheet) error {
	var problems []string
	faults := m.faults()
	if faults == nil && m.failed != nil { // cells that each lack the other
		faults = m.failed[:1]
	}
	for _, f := range faults {
		if !slices.Contains(l.causes, f.cause) {
			problems = append(problems, f.String())
		}
	}
	for _, f := range m.failed {
		l.causes = append(l.causes, f.cause)
	}
	switch {
	case m.stopped != "":
		problems, sheet = append(problems, "it was "+m.stopped), nil
	case m.failed != nil || strings.Contains(m.scoreError, verdict.CannotCheck): // which the sheet says in full
	case m.scoreError != "":
		problems, sheet = []string{m.scoreError}, nil
		l.causes = append(l.causes, m.scoreError)
	case len(sheet) == 0:
		problems = []string{"it gives no score"}
	}
	for _, v := range sheet {
		if v.Status == verdict.Passed || slices.Contains(l.flawed, v.Name) {
			continue
		}
		l.flawed = append(l.flawed, v.Name)
		switch {
		case v.Flaws != nil:
			problems = append(problems, v.Faults()...)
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
func (g *Grader) Assign(ctx context.Context, path string) (*Lesson, []byte, error) {
	worked, err := notebook.Read(path)
	if err != nil {
		return nil, nil, eachLine(path+": ", err)
	}
	l, err := g.learn(ctx, path)
	if l != nil {
		for _, v := range l.recorded {
			if v.Status == verdict.Passed && v.Flaws != nil { // marking puts up with those, as that lesson is out already
				err = errors.Join(err, errors.New(strings.Join(v.Faults(), "\n")))
			}
		}
		err = errors.Join(err, g.tryBlank(ctx, l))
	}
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	if err = errors.Join(course.Leaks(worked), err); err != nil {
		return nil, nil, eachLine(path+": ", err)
	}
	g.add(l)
	blank, err := l.blank.Bytes()
	return l, blank, err
}

// eachLine puts a prefix before each of the problems that an error lists.
func eachLine(prefix string, err error) error {
	if err == nil {
		return nil
	}
	return errors.New(prefix + strings.ReplaceAll(err.Error(), "\n", "\n"+prefix))
}

// tryBlank runs every cell of the students' copy: none may fail, and the score has to be nothing.
func (g *Grader) tryBlank(ctx context.Context, l *Lesson) error {
	cells := course.ReadCode(l.blank)
	g.environment.Compile(ctx, course.Packages(cells))
	b, err := g.environment.Open()
	if err != nil {
		return err
	}
	defer b.Close()
	var sheet verdict.Sheet
	var problems []error
	var failed []course.Cell
	for _, c := range cells {
		result, err := b.Run(ctx, c.Text, g.limit)
		if err != nil {
			return err
		}
		if result.Failure != "" {
			f := readFailure(c, result)
			failedAbove := func(name string) bool {
				return slices.ContainsFunc(failed, func(above course.Cell) bool { return above.Declares(name) })
			}
			cannotCheck := func(name string) bool { return strings.Contains(f.cause, verdict.CannotCheck+name+":") }
			isTold := slices.Contains(l.causes, f.cause) || slices.ContainsFunc(l.flawed, cannotCheck)
			if !isTold && !slices.ContainsFunc(f.undefined, failedAbove) {
				problems = append(problems, blankFailure(f))
			}
			failed = append(failed, c)
		}
		if c.Scores {
			sheet = result.Sheet
		}
	}
	if failed == nil && len(sheet) != len(l.Exercises) {
		return errors.New("the students' copy gives no score")
	}
	for _, v := range sheet {
		isBlank := v.Status == verdict.NotWritten || v.Status == verdict.Waiting || failed != nil && v.Status == verdict.Missing
		if earning := slices.IndexFunc(v.Groups, func(g verdict.Verdict) bool { return g.Earned() > 0 }); earning >= 0 {
			v, isBlank = v.Groups[earning], false
		}
		if !isBlank && !slices.Contains(l.flawed, v.Name) {
			const format = "in the students' copy of %s, no case reaches its placeholder: %s"
			problems = append(problems, fmt.Errorf(format, v.Name, inOneLine(v)))
		}
	}
	return errors.Join(problems...)
}

func inOneLine(v verdict.Verdict) string {
	parts := []string{v.Card().Heading}
	if v.Call != "" {
		parts = append(parts, v.Call+" gives "+v.Got)
	}
	return strings.ReplaceAll(strings.Join(append(parts, v.Advice...), ". "), "\n", "; ")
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
