package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/report"
	"puzzlebook/analysis/solvability"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

var chiffresStudies = []string{"target", "large", "needed", "distance", "set", "cap", "tile", "solutions"}

func chiffresSweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Solve every set of tiles for every target",
		Long: `Solve every set of tiles for every target, and give a row for each:

  --by target     target: the sets that make it, and the chance that a draw does
  --by large      count of large tiles
  --by needed     count of tiles that a shortest solution takes
  --by distance   distance by which an unsolvable puzzle is missed
  --by set        set of tiles, the best first
  --by cap        set that loses targets to --max-product, or to the handheld's cap
  --by tile       tile: how often a puzzle can be solved with it, and without it
  --by solutions  target: its distinct solutions, for every draw (minutes) or for --draws

Under per_set each distinct set counts once. Under weighted and probability it
counts by the chance of drawing it.`,
		Example: `  puzzlebook chiffres sweep --format csv
  puzzlebook chiffres sweep --by large --pool 28 --chart large.svg
  puzzlebook chiffres sweep --worst 10`,
		Args: cobra.NoArgs,
	}
	rules, write, workers := chiffresRulesFlags(cmd), studyOutputFlags(cmd), workersFlag(cmd)
	var q chiffresQuestion
	cmd.Flags().StringVar(&q.by, "by", "target", "the `STUDY`: "+strings.Join(chiffresStudies, ", "))
	cmd.Flags().StringVar(&q.setsFile, "sets", "", "sweep the sets in a `FILE`, one a line, and not the pool")
	decimalVar(cmd, &q.best, "best", 0, "list only the `N` best sets")
	decimalVar(cmd, &q.worst, "worst", 0, "list only the `N` worst sets")
	decimalVar(cmd, &q.draws, "draws", 0, "count the solutions of `N` draws, and not of all")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) (err error) {
		if q.rules, err = rules(); err != nil {
			return err
		}
		if err := q.check(cmd); err != nil {
			return err
		}
		q.note = cmd.PrintErrf
		study, err := q.answer(workers.options(ctx))
		if err != nil {
			return err
		}
		return write(study)
	})
	return cmd
}

type chiffresQuestion struct {
	rules        chiffres.Rules
	by, setsFile string
	best, worst  int
	draws        int
	note         func(format string, args ...any)
}

func (q *chiffresQuestion) check(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch {
	case !slices.Contains(chiffresStudies, q.by):
		return fmt.Errorf("--by %q is no study: choose from %s", q.by, strings.Join(chiffresStudies, ", "))
	case given("draws") && (q.by != "solutions" || q.draws < 1):
		return errors.New("--draws takes a number above 0, and goes only with --by solutions")
	case given("sets") && q.by == "solutions":
		return refuseFlags(cmd, "--by solutions", "sets")
	case given("best") && given("worst"):
		return refuseFlags(cmd, "--best", "worst")
	case given("by") && q.by != "set":
		if err := refuseFlags(cmd, "--by "+q.by, "best", "worst"); err != nil {
			return err
		}
	case given("best") || given("worst"):
		if q.by = "set"; q.best+q.worst < 1 {
			return fmt.Errorf("cannot list %d sets: ask for at least one", q.best+q.worst)
		}
	}
	if given("sets") {
		return refuseFlags(cmd, "--sets", "pool", "tiles")
	}
	return nil
}

func (q *chiffresQuestion) answer(options []sweep.Option) (report.Study, error) {
	if q.by == "solutions" {
		return solvability.BySolutions(q.rules, cmp.Or(q.draws, solvability.EverySet), 1, options...)
	}
	// These two have a quicker way than a whole survey.
	if q.setsFile == "" && q.by == "target" {
		return solvability.ByTarget(q.rules, options...)
	} else if q.setsFile == "" && q.by == "cap" {
		return solvability.CostOfCap(q.rules, options...)
	}
	s, err := q.survey(options)
	switch {
	case err != nil:
		return nil, err
	case q.by == "target":
		return s.ByTarget(), nil
	case q.by == "large":
		return s.ByLargeTiles(), nil
	case q.by == "needed":
		return s.ByTilesNeeded(), nil
	case q.by == "distance":
		return s.ByDistance(), nil
	case q.by == "tile":
		return s.ByTile(), nil
	case q.by == "cap":
		return s.CostOfCap(options...)
	case q.best > 0:
		return s.BySet().Best(q.best), nil
	case q.worst > 0:
		return s.BySet().Worst(q.worst), nil
	}
	return s.BySet(), nil
}

func (q *chiffresQuestion) survey(options []sweep.Option) (*solvability.Survey, error) {
	if q.setsFile == "" {
		return solvability.Sweep(q.rules, options...)
	}
	file, err := os.Open(q.setsFile)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	sets, err := solvability.ReadSets(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", q.setsFile, err)
	}
	q.note("Read %s; the first is %v.\n", number.Of(len(sets), "set"), strings.Trim(fmt.Sprint(sets[0]), "[]"))
	return solvability.SweepSets(q.rules, sets, options...)
}
