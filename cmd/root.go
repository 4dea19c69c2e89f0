// Package cmd is the puzzlebook command line.
package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"puzzlebook/internal/library"
)

const exitInterrupted = 130

// Run carries out one command and returns its exit code. source is the library's embedded source.
func Run(source fs.FS, args []string, stdin io.Reader, stdout, stderr io.Writer) (code int) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(stderr, "puzzlebook: internal error, please report it: %v\n", cause)
			code = 2
		}
	}()
	root := group("puzzlebook", "A Go notebook and analysis toolkit for three classic puzzles", slices.Concat(
		setupCommands(source),
		kernelCommands(source),
		withNewerGo(source, siteCommand(source)),
		wordsearchCommands(),
		chiffresCommands(),
		pousseCommands(),
		reportCommands(),
		withNewerGo(source, exportCommands(source)...),
		withNewerGo(source, lessonCommands(source)...),
	)...)
	root.Version = library.Version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args when given nil
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	switch err := root.Execute(); {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "puzzlebook: interrupted")
		return exitInterrupted
	default:
		fmt.Fprintln(stderr, "puzzlebook:", strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "; "))
		return 1
	}
}

// group makes a command that only holds others, and refuses a name that it does not hold.
func group(name, summary string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{
		Use:                        name,
		Short:                      summary,
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return fmt.Errorf("unknown command %q: did you mean %q?", args[0], near[0])
			}
			return fmt.Errorf("unknown command %q: see %s --help", args[0], cmd.CommandPath())
		},
	}
	parent.AddCommand(commands...)
	return parent
}

// interruptible gives a command a context that Ctrl-C cancels. Commands that
// wait for typing go without it, so that Ctrl-C ends them at once.
func interruptible(run func(ctx context.Context, cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return run(ctx, cmd, args)
	}
}
