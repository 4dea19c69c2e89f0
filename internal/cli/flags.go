package cli

import (
	"context"
	"errors"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
)

// A parsedFlag is checked as the command line is read, so a bad value is refused before any work.
type parsedFlag[T any] struct {
	value *T
	kind  string
	parse func(string) (T, error)
	show  func(T) string
}

func (f parsedFlag[T]) Type() string   { return f.kind }
func (f parsedFlag[T]) String() string { return f.show(*f.value) }

func (f parsedFlag[T]) Set(text string) (err error) {
	*f.value, err = f.parse(text)
	return err
}

// formatFlag adds --format.
func formatFlag(cmd *cobra.Command) *table.Format {
	format := table.Text
	show := func(f table.Format) string { return string(f) }
	cmd.Flags().Var(parsedFlag[table.Format]{&format, "FORMAT", table.ParseFormat, show}, "format", "text, csv, json, markdown or html")
	return &format
}

// rangeFlag adds a flag that takes A..B.
func rangeFlag(cmd *cobra.Command, name string, value sweep.Range, usage string) *sweep.Range {
	cmd.Flags().Var(parsedFlag[sweep.Range]{&value, "A..B", sweep.ParseRange, sweep.Range.String}, name, usage)
	return &value
}

// workerCount is the value of --workers.
type workerCount int

// workersFlag adds --workers.
func workersFlag(cmd *cobra.Command) *workerCount {
	var workers int
	parse := func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return 0, errors.New("give a whole number of workers, or 0 for every core")
		}
		return n, nil
	}
	cmd.Flags().Var(parsedFlag[int]{&workers, "N", parse, strconv.Itoa}, "workers", "how many cores to use (default all); the result is the same")
	return (*workerCount)(&workers)
}

// options returns what a command passes to a study.
func (w *workerCount) options(ctx context.Context) []sweep.Option {
	return []sweep.Option{sweep.Context(ctx), sweep.Workers(int(*w))}
}

// writeTable prints every row of a table.
func writeTable(cmd *cobra.Command, t *table.Table, format table.Format) error {
	return t.Write(cmd.OutOrStdout(), format)
}

// streamTable prints the rows that fill adds, as they come. fill passes quiet on
// to its sweep: on a terminal, the rows would run into a progress bar.
func streamTable(cmd *cobra.Command, format table.Format, columns []string, fill func(rows *table.Writer, quiet ...sweep.Option) error) error {
	var quiet []sweep.Option
	if file, ok := cmd.OutOrStdout().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		quiet = append(quiet, sweep.Quiet())
	}
	rows := table.NewWriter(cmd.OutOrStdout(), format, columns...)
	if err := fill(rows, quiet...); err != nil {
		return err
	}
	return rows.Close()
}
