package cmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"puzzlebook/internal/library"
)

func exportCommands(source fs.FS) []*cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "export NOTEBOOK --out DIR",
		Short: "Write a notebook as a Go module",
		Long: `Write a notebook as a Go module. "go run ." in it prints what the notebook's cells print.

Declarations go at the top of main.go, statements go in main, and Markdown becomes
comments. Where the program differs from the notebook, a note says so. No cell is run.`,
		Example:               "  puzzlebook export analysis.ipynb --out analysis",
		DisableFlagsInUseLine: true,
	}
	cmd.Flags().StringVar(&dir, "out", "", "write the module in `DIR`")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, args []string) error {
		if len(args) != 1 || dir == "" {
			return errors.New("name one notebook and a folder, as in: puzzlebook export analysis.ipynb --out analysis")
		}
		libraryDir, err := library.Locate(source)
		if err != nil {
			return err
		}
		notes, err := exportNotebook(ctx, libraryDir, args[0], dir)
		if err != nil {
			return err
		}
		for _, note := range notes {
			fmt.Fprintln(cmd.ErrOrStderr(), note)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Wrote a Go module in %s. Run it there with: go run .\n", dir)
		return nil
	})
	return []*cobra.Command{cmd}
}
