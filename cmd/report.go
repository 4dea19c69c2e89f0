package cmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/report"
	"puzzlebook/analysis/sweep"
)

// A chapterFunc does the work for one chapter of the report.
type chapterFunc func(options []sweep.Option) (report.Chapter, error)

// A reportStudy is one puzzle's part of the report command.
type reportStudy struct {
	name  string
	flags *pflag.FlagSet
	// prepare checks the flags, so that a mistake is found before any study has run.
	prepare func() (chapterFunc, error)
}

func addStudy(cmd *cobra.Command, name string, addFlags func(*cobra.Command) func() (chapterFunc, error)) reportStudy {
	own := &cobra.Command{}
	own.Flags().SortFlags = false
	study := reportStudy{name, own.Flags(), addFlags(own)}
	cmd.Flags().AddFlagSet(study.flags)
	return study
}

func reportCommands() []*cobra.Command {
	cmd := &cobra.Command{
		Use:   "report --out DIR",
		Short: "Write a report on the three puzzles, with charts and data",
		Long: "Write index.html, report.md, the charts and the data as CSV. The same options give the same files.\n" +
			"An earlier report in the folder is replaced once the new one is complete. Other files there are left alone.",
		Example: "  puzzlebook report --out report\n  puzzlebook report --out pousse --studies pousse --sizes 3..12 --charts png,pdf",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().SortFlags = false
	out := cmd.Flags().String("out", "", "the folder `DIR` to write to")
	chosen := cmd.Flags().StringSlice("studies", nil, "the `NAMES` of the studies to run: wordsearch, chiffres, pousse (default all)")
	title := cmd.Flags().String("title", "Puzzlebook report", "the report's `TITLE`")
	formats := cmd.Flags().StringSlice("charts", nil, "also save each chart in these `FORMATS`: png, pdf")
	workers := workersFlag(cmd)
	studies := []reportStudy{
		addStudy(cmd, "wordsearch", wordsearchChapterFlags),
		addStudy(cmd, "chiffres", chiffresChapterFlags),
		addStudy(cmd, "pousse", pousseChapterFlags),
	}
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) (err error) {
		r := &report.Report{Title: *title, Intro: report.StandardIntro, Command: repeatable(cmd)}
		if err := checkFolder(*out); err != nil {
			return err
		}
		if r.Formats, err = chartFormats(*formats); err != nil {
			return err
		}
		work, err := prepareStudies(studies, *chosen)
		if err != nil {
			return err
		}
		for _, run := range work {
			chapter, err := run(workers.options(ctx))
			if err != nil {
				return err
			}
			r.Chapters = append(r.Chapters, chapter)
		}
		if err := r.SaveContext(ctx, *out); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), filepath.Join(*out, "index.html"))
		return nil
	})
	return []*cobra.Command{cmd}
}

func prepareStudies(studies []reportStudy, chosen []string) ([]chapterFunc, error) {
	for i, name := range chosen {
		if chosen[i] = strings.ToLower(strings.TrimSpace(name)); chosen[i] == "compare" {
			chosen[i] = "wordsearch"
		}
		if !slices.ContainsFunc(studies, func(s reportStudy) bool { return s.name == chosen[i] }) {
			return nil, fmt.Errorf("unknown study %q: use wordsearch, chiffres or pousse", name)
		}
	}
	var work []chapterFunc
	for _, study := range studies {
		if len(chosen) > 0 && !slices.Contains(chosen, study.name) {
			if given := givenFlags(study.flags); len(given) > 0 {
				return nil, fmt.Errorf("--%s is for the %s study, which --studies leaves out", given[0].Name, study.name)
			}
			continue
		}
		run, err := study.prepare()
		if err != nil {
			return nil, err
		}
		work = append(work, run)
	}
	return work, nil
}

func givenFlags(flags *pflag.FlagSet) (given []*pflag.Flag) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			given = append(given, flag)
		}
	})
	return given
}

func chartFormats(names []string) (formats []chart.Format, err error) {
	for _, name := range names {
		format := chart.Format(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains([]chart.Format{chart.SVG, chart.PNG, chart.PDF}, format) {
			return nil, fmt.Errorf("unknown chart format %q: use svg, png or pdf", name)
		}
		formats = append(formats, format)
	}
	return formats, nil
}

// checkFolder finds, before the work is done, the commonest reasons why it could not be saved.
func checkFolder(dir string) error {
	if dir == "" {
		return errors.New("say where to write the report, as in --out report")
	}
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("--out %s: %w", dir, errors.Unwrap(err))
	case !info.IsDir():
		return fmt.Errorf("--out %s is a file, not a folder", dir)
	}
	return nil
}

// repeatable returns the command line, without what has no effect on the results or belongs to one machine.
func repeatable(cmd *cobra.Command) string {
	words := []string{cmd.CommandPath(), "--out", "DIR"}
	bare := regexp.MustCompile(`^[\w.,/-]+$`)
	for _, flag := range givenFlags(cmd.Flags()) {
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		switch flag.Name {
		case "out", "workers":
			continue
		case "dict":
			value = filepath.Base(value)
		}
		if !bare.MatchString(value) {
			value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
		}
		words = append(words, "--"+flag.Name, value)
	}
	return strings.Join(words, " ")
}
