package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"puzzlebook/analysis/report"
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

// decimalFlag adds a flag for a whole number. Unlike pflag's, it reads 063 as 63, and not as octal.
func decimalFlag(cmd *cobra.Command, name string, value int, usage string) *int {
	decimalVar(cmd, &value, name, value, usage)
	return &value
}

// decimalVar is decimalFlag for a variable of the caller's.
func decimalVar(cmd *cobra.Command, variable *int, name string, value int, usage string) {
	*variable = value
	cmd.Flags().Var(parsedFlag[int]{variable, "N", parseDecimal, strconv.Itoa}, name, usage)
}

func parseDecimal(text string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, errors.New("the number has too many digits")
	case err != nil:
		return 0, fmt.Errorf("%.20q is not a whole number in plain digits", text)
	}
	return n, nil
}

// timeVar adds a flag for a length of time, which must be above zero.
func timeVar(cmd *cobra.Command, variable *time.Duration, name string, value time.Duration, usage string) {
	parse := func(text string) (time.Duration, error) {
		length, err := time.ParseDuration(strings.TrimSpace(text))
		if err != nil || length <= 0 {
			return 0, errors.New("give a time above 0 with its unit, such as 200ms, 30s or 2m")
		}
		return length, nil
	}
	*variable = value
	cmd.Flags().Var(parsedFlag[time.Duration]{variable, "TIME", parse, time.Duration.String}, name, usage)
}

// chartFlag adds --chart. A name that cannot be saved is refused now, and not after a long sweep.
func chartFlag(cmd *cobra.Command) *string {
	parse := func(path string) (string, error) {
		if path == "" {
			return "", nil
		}
		if !slices.Contains([]string{".svg", ".png", ".pdf"}, strings.ToLower(filepath.Ext(path))) {
			return "", errors.New("the name must end in .svg, .png or .pdf")
		}
		if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
			return "", fmt.Errorf("there is no folder %s", filepath.Dir(path))
		}
		return path, nil
	}
	var path string
	show := func(path string) string { return path }
	cmd.Flags().Var(parsedFlag[string]{&path, "FILE", parse, show}, "chart", "also save the chart to a `FILE`: .svg, .png or .pdf")
	return &path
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
	const usage = "how many cores to use (default all); the result is the same"
	cmd.Flags().Var(parsedFlag[int]{&workers, "N", parse, strconv.Itoa}, "workers", usage)
	return (*workerCount)(&workers)
}

// options returns what a command passes to a study.
func (w *workerCount) options(ctx context.Context) []sweep.Option {
	return []sweep.Option{sweep.Context(ctx), sweep.Workers(int(*w))}
}

// writeTable prints every row of a table.
func writeTable(cmd *cobra.Command, t *table.Table, format table.Format) error {
	return t.Write(cmd.OutOrStdout(), forScripts(format))
}

// forScripts keeps needless quotes out of CSV, as scripts may cut it at the commas.
func forScripts(format table.Format) table.Format {
	if format == table.CSV {
		return table.BareCSV
	}
	return format
}

// studyOutputFlags adds --format and --chart, and returns what writes a study by them.
func studyOutputFlags(cmd *cobra.Command) func(report.Study) error {
	format, chartFile := formatFlag(cmd), chartFlag(cmd)
	return func(study report.Study) error {
		// The table goes first, so that a chart that cannot be saved does not lose it.
		if err := writeStudyTable(cmd, study, *format); err != nil || *chartFile == "" {
			return err
		}
		return study.Chart().Save(*chartFile)
	}
}

// writeStudyTable prints a study's table and, under one in text, its findings as notes.
func writeStudyTable(cmd *cobra.Command, study report.Study, format table.Format) error {
	err := writeTable(cmd, study.Table(), format)
	if err == nil && format == table.Text {
		cmd.PrintErrf("\n%s\n", strings.Join(study.Findings(), "\n"))
	}
	return err
}

// streamTable prints the rows that fill adds, as they come. fill passes quiet on
// to its sweep: on a terminal, the rows would run into a progress bar.
func streamTable(
	cmd *cobra.Command, format table.Format, columns []string,
	fill func(rows *table.Writer, quiet ...sweep.Option) error,
) error {
	var quiet []sweep.Option
	if file, ok := cmd.OutOrStdout().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		quiet = append(quiet, sweep.Quiet())
	}
	rows := table.NewWriter(cmd.OutOrStdout(), forScripts(format), columns...)
	if err := fill(rows, quiet...); err != nil {
		return err
	}
	return rows.Close()
}

// refuseFlags names the first of the flags that was given, as one that has no use with something else.
func refuseFlags(cmd *cobra.Command, with string, flags ...string) error {
	for _, flag := range flags {
		if cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s has no use with %s", flag, with)
		}
	}
	return nil
}
