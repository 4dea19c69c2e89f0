// Package grade marks handed-in notebooks.
//
// It takes only the declarations from a notebook, and runs them under the library's
// checks. Saved outputs, check cells, shell commands and all that follows %% play no part.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/base/lesson"
	"puzzlebook/kernel"
)

// checkPackage is a name for the checks that no student's declaration is likely to hide.
const (
	checkPackage = "puzzlebookChecks"
	checkImport  = "import " + checkPackage + ` "puzzlebook/notebooks/check"`
)

// A Report is how one notebook fared.
type Report struct {
	File     string
	Lesson   lesson.Lesson            // zero if the notebook could not be read
	Statuses map[string]lesson.Status // by exercise
	Problems []string                 // with the notebook as a whole
}

// A Grader marks notebooks.
type Grader struct {
	Library string        // the module's folder
	Limit   time.Duration // for each notebook
}

// Grade returns a report for each file. A bad notebook is a report, and never an error.
func (g Grader) Grade(files []File, options ...sweep.Option) ([]Report, error) {
	ctx := sweep.ContextOf(options)
	// Building the checks is not on any student's time, and a failure to is no student's fault.
	err := g.inSession(func(s session) error {
		return s.run(ctx, checkImport+"\nimport _ \"puzzlebook/notebooks/check/reference\"\n%%\n_ = "+checkPackage+".Exercise")
	})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("build the checks: %w", err))
	}
	return sweep.Map(len(files), func(i int) (Report, error) { return g.grade(ctx, files[i]) }, append(options, sweep.Label("Grading"))...)
}

func (g Grader) grade(ctx context.Context, file File) (Report, error) {
	report := Report{File: file.Name}
	work, err := read(file.Path)
	if err != nil {
		report.Problems = []string{err.Error()}
		return report, nil
	}
	report.Lesson, report.Statuses, report.Problems = work.lesson, map[string]lesson.Status{}, work.syntaxErrors
	limited, cancel := context.WithTimeout(ctx, g.Limit)
	defer cancel()
	err = g.inSession(func(s session) error { return report.fill(limited, s, work) })
	if errors.Is(err, context.DeadlineExceeded) {
		report.Problems, err = append(report.Problems, fmt.Sprintf("stopped at the time limit of %v", g.Limit)), nil
	}
	for _, e := range work.lesson.Exercises {
		if report.Statuses[e.Name] == "" {
			report.Statuses[e.Name] = lesson.Unchecked
		}
	}
	return report, errors.Join(err, ctx.Err())
}

// fill checks all the exercises in one program. If that fails, it builds each
// with only what it needs, so that a broken function costs no more than it has to.
func (r *Report) fill(ctx context.Context, s session, work submission) error {
	var present []lesson.Exercise
	for _, e := range work.lesson.Exercises {
		if work.program.Declares(e.Declaration()) {
			present = append(present, e)
		} else {
			r.Statuses[e.Name] = lesson.Missing
		}
	}
	if _, err := r.check(ctx, s, work, present...); err != nil {
		return err
	}
	for _, e := range present {
		if r.Statuses[e.Name] != "" {
			continue
		}
		failure, err := r.check(ctx, s, work, e)
		if err != nil {
			return err
		}
		if r.Statuses[e.Name] == "" {
			r.Statuses[e.Name] = lesson.Broken
			r.addProblem(failure)
		}
	}
	return nil
}

// check runs some exercises' checks, and takes in their results. failure is the cell's, and err is the grader's own.
func (r *Report) check(ctx context.Context, s session, work submission, exercises ...lesson.Exercise) (failure, err error) {
	if err := s.run(ctx, "%reset"); err != nil {
		return nil, errors.Join(err, ctx.Err())
	}
	failure = s.run(ctx, work.cell(exercises))
	results, err := lesson.TakeResults(s.results)
	for _, result := range results {
		r.Statuses[result.Exercise] = result.Status
	}
	return failure, errors.Join(err, ctx.Err())
}

// A session is a kernel with a working folder of its own.
type session struct {
	kernel  *kernel.Session
	results string
}

func (s session) run(ctx context.Context, code string) error {
	return s.kernel.Run(ctx, code, io.Discard)
}

func (g Grader) inSession(work func(session) error) (err error) {
	dir, err := os.MkdirTemp("", "puzzlebook-grade-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // what a student's code left there cannot cost the class its marks
	k, err := kernel.Open(g.Library, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, k.Close()) }()
	s := session{k, filepath.Join(dir, ".results")}
	setUp := strings.Join([]string{"%noautoget", fmt.Sprintf("%%env %s %q", lesson.EnvResults, s.results)}, "\n")
	if err := s.run(context.Background(), setUp); err != nil {
		return err
	}
	return work(s)
}
