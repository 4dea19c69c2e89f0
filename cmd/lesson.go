package cmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"puzzlebook/cmd/internal/teach/grade"
	"puzzlebook/cmd/internal/teach/handin"
	"puzzlebook/cmd/internal/teach/roster"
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

func gradeCommand(source fs.FS) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade FOLDER-ZIP-OR-NOTEBOOK...",
		Short: "Mark handed-in lessons, and print the points for each step",
		Long: `Mark handed-in lessons, and print the points for each step.

It runs each notebook's cells, and then the lesson's own checks. Saved outputs
and edited check cells make no difference. It needs no Jupyter.

On Linux, students' code cannot read your files, write outside a scratch folder
or use the network. It can see whether a file exists, and its size and times.
Where the system leaves more open, grade says so first.`,
		Example: `  puzzlebook grade handed-in --format csv > marks.csv
  puzzlebook grade moodle.zip --lesson worked/wrap.ipynb --feedback feedback`,
	}
	format, workers := formatFlag(cmd), workersFlag(cmd)
	var limit time.Duration
	timeVar(cmd, &limit, "time", notebookTime, "stop each notebook after this `TIME`, not counting its wait for a processor")
	lesson := cmd.Flags().String("lesson", "", "mark against your own worked `NOTEBOOK`")
	feedback := cmd.Flags().String("feedback", "", "write a page for each student, and "+grade.SummaryPage+", into this `DIR`")
	showHidden := cmd.Flags().Bool("show-hidden", false, "give the values of a failed hidden case in the feedback, as well as its advice")
	rosterFile := cmd.Flags().String("roster", "", "fill the marks into this gradebook or class list, a CSV `FILE`")
	column := cmd.Flags().String("roster-column", "", "fill the column of this `NAME`, where the gradebook has several")
	byHand := cmd.Flags().String("by-hand", "", "keep your points for written answers, comments and adjustments in this CSV `FILE`")
	summary := cmd.Flags().Bool("summary", false, "print the commonest mistakes in place of the marks")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, paths []string) error {
		// Every error that can be met before the first notebook runs is met first.
		if len(paths) == 0 {
			return errors.New("name the folder of handed-in notebooks, as in: puzzlebook grade handed-in")
		}
		if *showHidden && *feedback == "" {
			return errors.New("--show-hidden needs --feedback")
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
			cmd.PrintErrf("Left out %q, which is not an .ipynb file.\n", name)
		}
		var gradebook *roster.Roster
		if *rosterFile != "" {
			if gradebook, err = roster.Read(*rosterFile, *column); err != nil {
				return err
			}
		} else if *column != "" {
			return errors.New("--roster-column needs --roster")
		}
		grader, err := newGrader(ctx, source, limit)
		if err != nil {
			return err
		}
		if *lesson != "" {
			if _, err := grader.Learn(ctx, *lesson); err != nil {
				return listProblems(cmd, err)
			}
		}
		if *feedback != "" {
			if err := os.MkdirAll(*feedback, 0o777); err != nil {
				return fmt.Errorf("--feedback %s: %w", *feedback, atomicfile.Cause(err))
			}
			grader.Each = grade.Feedback(*feedback, class.Notebooks, *showHidden)
		}
		if err := warnOfGaps(cmd, grader, append(paths, *lesson, *byHand)); err != nil {
			return err
		}
		var notes []string
		if *byHand != "" {
			if notes, err = grader.ByHand(*byHand, class.Notebooks); err != nil {
				return listProblems(cmd, err)
			}
		}

		reports, err := grader.Grade(class.Notebooks, workers.options(ctx)...)
		if err != nil {
			return err
		}
		rows := grader.Table(reports)
		if *summary {
			_, rows = grader.Summary(reports)
		}
		// Marking takes a while, so one result that cannot be written does not cost the others.
		err = errors.Join(writeTable(cmd, rows, *format), fillRoster(cmd, gradebook, reports, *byHand != ""))
		if *byHand == "" && slices.ContainsFunc(reports, grade.Report.Unmarked) {
			notes = []string{"The lesson has written answers, so there are no totals yet. To mark them, add --by-hand sheet.csv."}
		}
		for _, note := range notes {
			cmd.PrintErrln(note)
		}
		if *feedback != "" {
			err = errors.Join(err, grader.SaveSummary(*feedback, reports))
		}
		return err
	})
	return cmd
}

// listProblems prints several problems a line each, since a command's error is put on one line.
func listProblems(cmd *cobra.Command, err error) error {
	count := strings.Count(err.Error(), "\n") + 1
	if count == 1 {
		return err
	}
	cmd.PrintErrln(err)
	return fmt.Errorf("mend the %d problems above", count)
}

func fillRoster(cmd *cobra.Command, gradebook *roster.Roster, reports []grade.Report, byHand bool) error {
	if gradebook == nil {
		return nil
	}
	marks := make([]roster.Mark, len(reports))
	for i, r := range reports {
		marks[i] = roster.Mark{File: r.File, Lesson: r.Lesson(), Partial: r.Sheet.Names(verdict.Unchecked) != nil}
		marks[i].Points, marks[i].OutOf = r.Total()
		marks[i].Unmarked, marks[i].ByHand = r.Unmarked(), byHand
	}
	notes, err := gradebook.Fill(marks)
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), note)
	}
	return err
}

func warnOfGaps(cmd *cobra.Command, grader *grade.Grader, private []string) error {
	gaps, err := grader.Gaps()
	if gaps != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Warning: this system cannot fully confine students' code, which could %s. "+
			"As on any system, it can also see which files exist. "+
			"Use an account or a container that holds nothing else of value.\n", number.List(gaps))
	}
	for _, path := range private {
		if path != "" && grader.Exposed(path) {
			fmt.Fprintf(cmd.ErrOrStderr(), "Warning: students' code can read %s, since it lies among Go's files or the library's.\n", path)
		}
	}
	return err
}
