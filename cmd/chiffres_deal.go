package cmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/kernel/board"
	"puzzlebook/puzzles/chiffres"
)

// maxDealsOnSheets is 500 pages, as for a class set of word searches.
const maxDealsOnSheets = 3000

func chiffresDeal() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deal",
		Short: "Deal puzzles from a seed, as a table or as sheets to print",
		Long: `Deal puzzles from a seed. --out also writes them as worksheets, six to a page
with room to work, and a key. Each page has its own line for a name.`,
		Example: `  puzzlebook chiffres deal --seed 7
  puzzlebook chiffres deal --seed 1 --count 10 --large 1 --needing 4 --answers
  puzzlebook chiffres deal --count 12 --solvable --title "Friday numbers" --out friday`,
		Args: cobra.NoArgs,
	}
	rules, conditions, format, workers := chiffresRulesFlags(cmd), chiffresDealFlags(cmd), formatFlag(cmd), workersFlag(cmd)
	var d dealer
	seed := decimalFlag(cmd, "seed", 0, "the seed `N` of the first puzzle (default a random one)")
	decimalVar(cmd, &d.count, "count", 1, "deal `N` puzzles, from consecutive seeds")
	cmd.Flags().BoolVar(&d.answers, "answers", false, "add the best answer to each")
	cmd.Flags().StringVar(&d.dir, "out", "", "also write worksheet.html and key.html, to print, into `DIR`")
	d.wording = wordingFlags(cmd, "the instruction")
	cmd.Flags().StringVar(&d.wording.Title, "title", "Chiffres", "the `TEXT` at the top of each sheet")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) (err error) {
		if d.rules, err = rules(); err != nil {
			return err
		}
		d.first, d.conditions, d.options = chiffresSeed(cmd, *seed), conditions(), workers.options(ctx)
		if err := d.check(ctx, cmd); err != nil {
			return err
		}
		if d.dir != "" {
			return d.save(ctx, cmd, *format)
		}
		return streamTable(cmd, *format, d.columns(), func(rows *table.Writer, quiet ...sweep.Option) error {
			return d.each(ctx, quiet, func(i int, s chiffres.Solution) error { return rows.Add(d.row(i, s)...) })
		})
	})
	return cmd
}

// A dealer is what the flags of deal ask for.
type dealer struct {
	rules        chiffres.Rules
	conditions   []chiffres.Condition
	first, count int
	answers      bool
	dir          string
	wording      *board.Wording
	options      []sweep.Option
}

// check refuses what cannot be done, conditions included, before anything is printed.
func (d dealer) check(ctx context.Context, cmd *cobra.Command) error {
	switch {
	case d.count < 1:
		return fmt.Errorf("--count is %d: deal at least one puzzle", d.count)
	case d.dir != "" && d.count > maxDealsOnSheets:
		return fmt.Errorf("--count is over the limit of %s puzzles for --out", number.Count(maxDealsOnSheets))
	case d.dir == "":
		if err := refuseFlags(cmd, "a table alone: add --out", "title", "name-label", "task-label", "key-label"); err != nil {
			return err
		}
	}
	_, err := d.rules.DealContext(ctx, d.first, d.conditions...)
	return err
}

// each visits the puzzles in order. They are solved only if their answers are wanted.
func (d dealer) each(ctx context.Context, quiet []sweep.Option, visit func(int, chiffres.Solution) error) error {
	deal := func(i int) (chiffres.Solution, error) {
		p, err := d.rules.DealContext(ctx, d.first+i, d.conditions...)
		if err != nil || !d.answers && d.dir == "" {
			return chiffres.Solution{Puzzle: p}, err
		}
		return p.SolveContext(ctx)
	}
	err := sweep.Stream(d.count, func() func(int) (chiffres.Solution, error) { return deal }, visit,
		slices.Concat(d.options, quiet, []sweep.Option{sweep.Label("Dealing")})...)
	if failed, ok := errors.AsType[*sweep.ItemError](err); ok {
		return failed.Err
	}
	return err
}

func (d dealer) columns() []string {
	if d.answers {
		return []string{"seed", "tiles", "target", "value", "tiles_used", "expression"}
	}
	return []string{"seed", "tiles", "target"}
}

func (d dealer) row(i int, s chiffres.Solution) []any {
	cells := []any{d.first + i, strings.Trim(fmt.Sprint(s.Puzzle.Tiles), "[]"), s.Puzzle.Target}
	if d.answers {
		cells = append(cells, s.Value, s.TilesUsed(), s.Expression())
	}
	return cells
}

// save writes the sheets, and then prints the table.
func (d dealer) save(ctx context.Context, cmd *cobra.Command, format table.Format) error {
	var solutions []chiffres.Solution
	var inexact []string
	rows := table.New(d.columns()...)
	err := d.each(ctx, nil, func(i int, s chiffres.Solution) error {
		solutions = append(solutions, s)
		rows.Add(d.row(i, s)...)
		if s.Distance() != 0 {
			inexact = append(inexact, fmt.Sprint(i+1))
		}
		return nil
	})
	if err != nil {
		return err
	}
	worksheet, key := board.Worksheets(solutions...).WithWording(*d.wording), board.AnswerKeys(solutions...).WithWording(*d.wording)
	if err := saveSheets(cmd, d.dir, worksheet, key, nil); err != nil {
		return err
	}
	if inexact != nil {
		cmd.PrintErrf("Note: these have no exact answer, so the key gives the nearest: %s. --solvable avoids them.\n",
			number.List(inexact))
	}
	return writeTable(cmd, rows, format)
}
