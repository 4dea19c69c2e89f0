package cmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/atomicfile"
)

func assignCommand(source fs.FS) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "assign WORKED.ipynb --out DIR",
		Short: "Write the students' copy of a teacher's lesson",
		Long: `Write the students' copy of a teacher's lesson, with no solution and no hidden case in it.

It first checks that the solutions earn full marks, that every cell of the
students' copy runs, and that the copy earns nothing. It needs no Jupyter.`,
		Example: "  puzzlebook assign notebooks/lessons/solutions/wrap.ipynb --out week3",
	}
	out := cmd.Flags().String("out", "", "write the students' copy into this `DIR`")
	var limit time.Duration
	timeVar(cmd, &limit, "time", notebookTime, "stop each run of the notebook after this `TIME`")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, paths []string) error {
		if len(paths) != 1 || *out == "" {
			return errors.New("name one worked notebook and a folder, as in: puzzlebook assign lesson.ipynb --out students")
		}
		target := filepath.Join(*out, filepath.Base(paths[0]))
		worked, err := os.Stat(paths[0])
		if err != nil {
			return fmt.Errorf("%s: %w", paths[0], atomicfile.Cause(err))
		}
		if existing, err := os.Stat(target); err == nil && (os.SameFile(worked, existing) || !course.IsHandOut(target)) {
			return fmt.Errorf("the students' copy would replace %s: name another folder with --out", target)
		}
		grader, err := newGrader(ctx, source, limit)
		if err != nil {
			return err
		}
		lesson, data, err := grader.Assign(ctx, paths[0])
		if err != nil {
			return listProblems(cmd, err)
		}
		if err := atomicfile.Write(target, data, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s\nWrote %s\n", lesson, target)
		return nil
	})
	return cmd
}
