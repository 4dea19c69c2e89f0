package cmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/table"
	"puzzlebook/cmd/internal/teach/grade"
	"puzzlebook/cmd/internal/teach/handin"
	"puzzlebook/cmd/internal/teach/roster"
	"puzzlebook/cmd/internal/teach/sandbox"
	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/library"
	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/verdict"
)

const notebookTime = 2 * time.Minute

func lessonCommands(source fs.FS) []*cobra.Command {
	return []*cobra.Command{assignCommand(source), gradeCommand(source)}
}

func newGrader(ctx context.Context, source fs.FS, limit time.Duration) (*grade.Grader, error) {
	dir, err := library.Locate(source)
	if err != nil {
		return nil, err
	}
	return grade.New(ctx, dir, limit)
}

// A marking is one run of the grade command.
type marking struct {
	source           fs.FS
	limit            time.Duration
	lesson, feedback string
	roster, column   string
	summary          bool
	format           *table.Format
	workers          *workerCount
}

func gradeCommand(source fs.FS) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade FOLDER-ZIP-OR-NOTEBOOK...",
		Short: "Mark handed-in lessons, and print the points for each step",
		Long: `Mark handed-in lessons, and print the points for each step.

It runs each notebook's cells, and then the lesson's own checks. Saved outputs
and edited check cells make no difference. It needs no Jupyter.

On Linux, students' code cannot read your files, write outside a scratch folder
or use the network. Where the system cannot see to that, it says so first.`,
		Example: `  puzzlebook grade handed-in --format csv > marks.csv
  puzzlebook grade moodle.zip --lesson worked/wrap.ipynb --feedback feedback`,
	}
	m := &marking{source: source, format: formatFlag(cmd), workers: workersFlag(cmd)}
	timeVar(cmd, &m.limit, "time", notebookTime, "stop each notebook after this `TIME`, not counting its wait for a processor")
	cmd.Flags().StringVar(&m.lesson, "lesson", "", "mark against your own worked `NOTEBOOK`")
	cmd.Flags().StringVar(&m.feedback, "feedback", "", "write a page for each student, and "+grade.SummaryPage+", into this `DIR`")
	cmd.Flags().StringVar(&m.roster, "roster", "", "fill the marks into this gradebook or class list, a CSV `FILE`")
	cmd.Flags().StringVar(&m.column, "roster-column", "", "fill the column of this `NAME`, where the gradebook has several")
	cmd.Flags().BoolVar(&m.summary, "summary", false, "print the commonest mistakes in place of the marks")
	cmd.RunE = interruptible(m.run)
	return cmd
}

func (m *marking) run(ctx context.Context, cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name the folder of handed-in notebooks, as in: puzzlebook grade handed-in")
	}
	scratch, err := os.MkdirTemp("", "puzzlebook-handed-in-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // it holds only copies
	class, err := handin.Find(paths, scratch)
	if err != nil {
		return err
	}
	if len(class.Notebooks) == 0 {
		return fmt.Errorf("there is no .ipynb file in %s", strings.Join(paths, ", "))
	}
	for _, name := range class.Others {
		fmt.Fprintf(cmd.ErrOrStderr(), "Left out %q, which is not an .ipynb file.\n", name)
	}
	gradebook, err := m.readRoster()
	if err != nil {
		return err
	}
	grader, err := m.prepare(ctx, class)
	if err != nil {
		return err
	}
	warnOfGaps(cmd, grader, append(paths, m.lesson))
	reports, err := grader.Grade(class.Notebooks, m.workers.options(ctx)...)
	if err != nil {
		return err
	}
	// Marking takes a while, so one result that cannot be written does not cost the others.
	return errors.Join(m.print(cmd, grader, reports), fillRoster(cmd, gradebook, reports), m.saveSummary(grader, reports))
}

func (m *marking) print(cmd *cobra.Command, grader *grade.Grader, reports []grade.Report) error {
	if m.summary {
		_, mistakes := grader.Summary(reports)
		return writeTable(cmd, mistakes, *m.format)
	}
	return writeTable(cmd, grader.Table(reports), *m.format)
}

func (m *marking) saveSummary(grader *grade.Grader, reports []grade.Report) error {
	if m.feedback == "" {
		return nil
	}
	return grader.SaveSummary(m.feedback, reports)
}

// readRoster returns nil if there is none.
func (m *marking) readRoster() (*roster.Roster, error) {
	switch {
	case m.roster != "":
		return roster.Read(m.roster, m.column)
	case m.column != "":
		return nil, errors.New("--roster-column needs --roster")
	}
	return nil, nil
}

func fillRoster(cmd *cobra.Command, gradebook *roster.Roster, reports []grade.Report) error {
	if gradebook == nil {
		return nil
	}
	marks := make([]roster.Mark, len(reports))
	for i, r := range reports {
		marks[i] = roster.Mark{File: r.File, Lesson: r.Lesson(), Partial: r.Sheet.Names(verdict.Unchecked) != nil}
		marks[i].Points, marks[i].OutOf = r.Sheet.Score()
	}
	notes, err := gradebook.Fill(marks)
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), note)
	}
	return err
}

// prepare meets every error that it can before the first notebook is run.
func (m *marking) prepare(ctx context.Context, class *handin.Class) (*grade.Grader, error) {
	grader, err := newGrader(ctx, m.source, m.limit)
	if err != nil {
		return nil, err
	}
	if m.lesson != "" {
		if _, err := grader.Learn(ctx, m.lesson); err != nil {
			return nil, err
		}
	}
	if m.feedback != "" {
		if err := os.MkdirAll(m.feedback, 0o777); err != nil {
			return nil, fmt.Errorf("--feedback %s: %w", m.feedback, atomicfile.Cause(err))
		}
		grader.Each = grade.Feedback(m.feedback, class.Notebooks)
	}
	grader.Explain = m.summary || m.feedback != ""
	return grader, nil
}

func warnOfGaps(cmd *cobra.Command, grader *grade.Grader, private []string) {
	if gaps := sandbox.Gaps(); gaps != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Warning: this system cannot fully confine students' code, which could %s. "+
			"Use an account or a container that holds nothing else of value.\n", number.List(gaps))
	}
	for _, path := range private {
		if path != "" && grader.Exposed(path) {
			fmt.Fprintf(cmd.ErrOrStderr(), "Warning: students' code can read %s, since it lies among Go's files or the library's.\n", path)
		}
	}
}
