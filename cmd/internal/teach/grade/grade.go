// Package grade marks handed-in notebooks, and checks a teacher's lesson before it is handed out.
//
// A notebook means what it means to the kernel: its cells run in order, in a sandbox, and then the
// lesson's own score cell does. Saved outputs, edited checks and shell commands play no part.
package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"puzzlebook/analysis/sweep"
	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/cmd/internal/teach/byhand"
	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/cmd/internal/teach/handin"
	"puzzlebook/cmd/internal/teach/sandbox"
	"puzzlebook/internal/protocol/verdict"
)

// A Report is how one notebook fared.
type Report struct {
	File   string
	course *course.Course // nil if the notebook could not be read
	Sheet  verdict.Sheet
	// follows holds, for each exercise that owes points to the solutions of others, the names of those.
	follows  map[string][]string
	problems []string     // with the notebook as a whole
	copies   []*copyGroup // for the teacher alone

	answers []course.Answer
	code    []course.Cell // until Each has had it
	byHand  byhand.Work
}

// A Grader marks notebooks.
type Grader struct {
	// limit is the time for each notebook, not counting what it waits for a processor.
	limit time.Duration
	// Each, if set, gets every report while it still holds the failing cases. Calls may overlap.
	Each func(index int, r Report) error

	environment *sandbox.Environment
	courses     []*course.Course // a teacher's own comes first
	byHand      []byhand.Work    // for each file, once ByHand has read a sheet
}

// New returns a Grader of our three lessons, for the module in the library's folder.
func New(ctx context.Context, library string, limit time.Duration) (*Grader, error) {
	courses, err := course.Shipped(library)
	if err != nil {
		return nil, err
	}
	environment, err := sandbox.NewEnvironment(ctx, library)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("build the checks: %w", err)
	}
	return &Grader{limit: limit, environment: environment, courses: courses}, nil
}

// Exposed reports whether a file lies among those that students' code has to be able to read, such as Go's own.
func (g *Grader) Exposed(path string) bool { return g.environment.Readable(path) }

// Gaps says what this system lets students' code do in spite of its confinement.
func (g *Grader) Gaps() ([]string, error) { return g.environment.Gaps() }

// Grade returns a report for each file. A bad notebook is a report, and never an error.
func (g *Grader) Grade(files []handin.File, options ...sweep.Option) ([]Report, error) {
	ctx := sweep.ContextOf(options)
	if err := g.checkBuild(ctx); err != nil {
		return nil, err
	}
	reports, err := sweep.Map(len(files), func(i int) (Report, error) {
		r, err := g.grade(ctx, files[i])
		if g.byHand != nil {
			r.byHand = g.byHand[i]
		}
		if err == nil && g.Each != nil {
			err = g.Each(i, r)
		}
		r.Sheet, r.code = withoutEvidence(r.Sheet), nil
		return r, err
	}, append(options, sweep.Label("Grading"))...)
	if err != nil {
		return nil, err
	}
	g.findCopies(reports)
	return reports, nil
}

// checkBuild sees that a check can be built in a sandbox, or else every student would be blamed for it.
func (g *Grader) checkBuild(ctx context.Context) error {
	b, err := g.environment.Open()
	if err != nil {
		return err
	}
	defer b.Close()
	result, err := b.Run(ctx, "%%\n_ = check.Try", time.Hour)
	if err == nil && result.Failure != "" {
		err = fmt.Errorf("build the checks in confinement: %s", result.Failure)
	}
	return err
}

func (g *Grader) grade(ctx context.Context, file handin.File) (Report, error) {
	s, err := g.read(file)
	if err != nil {
		return Report{File: file.Name, problems: []string{err.Error()}}, nil
	}
	r, err := g.mark(ctx, s)
	r.File, r.answers, r.code, r.byHand = file.Name, s.Answers(), s.OwnCells(), unmarked(file.Name, s)
	return r, err
}

func (g *Grader) read(file handin.File) (*course.Submission, error) {
	if file.Problem != nil {
		return nil, file.Problem
	}
	n, err := notebook.Read(file.Path)
	if err != nil {
		return nil, err
	}
	return course.Recognise(n, g.courses)
}

func (g *Grader) mark(ctx context.Context, s *course.Submission) (Report, error) {
	m, err := g.newMarker(ctx, s)
	if err != nil {
		return Report{}, err
	}
	defer m.kernel.Close()
	r := Report{course: s.Course, Sheet: m.mark()}
	hideTeachersLines(r.Sheet, s.Cells)
	r.problems = slices.Concat(s.Notes, m.notes())
	follows, notes := m.followThrough(r.Sheet)
	r.follows, r.problems = follows, append(r.problems, notes...)
	return r, ctx.Err()
}

// hideTeachersLines leaves out the place of a crash unless the notebook has that line. A case's Run can crash too, on a wrong
// result, and its line may hold hidden values.
func hideTeachersLines(sheet verdict.Sheet, own []course.Cell) {
	for i, v := range sheet {
		_, line, _ := strings.Cut(v.Where, "\n")
		if !slices.ContainsFunc(own, func(c course.Cell) bool { return strings.Contains(c.Text, line) }) {
			sheet[i].Where = ""
		}
		hideTeachersLines(v.Groups, own)
	}
}

// withoutEvidence keeps of each failure only its advice, so that a large class takes little more memory than a small one.
func withoutEvidence(sheet verdict.Sheet) (bare verdict.Sheet) {
	for _, v := range sheet {
		kept := verdict.Verdict{Exercise: v.Exercise, Status: v.Status, Group: v.Group, Groups: withoutEvidence(v.Groups)}
		if v.Status != verdict.Passed && len(v.Advice) > 0 {
			kept.Advice = v.Advice[:1:1]
		}
		bare = append(bare, kept)
	}
	return bare
}
