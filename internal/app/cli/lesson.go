package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"puzzlebook/internal/app/grade"
	"puzzlebook/internal/base/library"
)

func lessonCommands(source fs.FS) []*cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade FOLDER-OR-NOTEBOOK...",
		Short: "Mark handed-in lessons, and print the points for each step",
		Long: `Mark handed-in lessons, and print the points for each step.

It runs the functions in each notebook under the library's own checks. Saved
outputs and edited check cells make no difference. It needs no Jupyter.

This runs students' code with your rights. Use an account or a container that
holds nothing else of value.`,
		Example: "  puzzlebook grade handed-in --format csv > marks.csv",
	}
	format, workers := formatFlag(cmd), workersFlag(cmd)
	var limit time.Duration
	timeVar(cmd, &limit, "time", 2*time.Minute, "stop each notebook after this `TIME`")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("name the folder of handed-in notebooks, as in: puzzlebook grade handed-in")
		}
		files, others, err := grade.Find(paths)
		if err != nil {
			return err
		}
		if len(files) == 0 {
			return fmt.Errorf("there is no .ipynb file in %s", strings.Join(paths, ", "))
		}
		for _, name := range others {
			fmt.Fprintf(cmd.ErrOrStderr(), "Left out %q, which is not an .ipynb file.\n", name)
		}
		dir, err := library.Locate(source)
		if err != nil {
			return err
		}
		reports, err := grade.Grader{Library: dir, Limit: limit}.Grade(files, workers.options(ctx)...)
		if err != nil {
			return err
		}
		return writeTable(cmd, grade.Table(reports), *format)
	})
	return []*cobra.Command{cmd}
}
