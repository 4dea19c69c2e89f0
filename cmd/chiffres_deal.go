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
	seed := decimalFlag(cmd, "seed", 0, "the seed `N` of the first puzzle (default a random one)")
	count := decimalFlag(cmd, "count", 1, "deal `N` puzzles, from consecutive seeds")
	answers := cmd.Flags().Bool("answers", false, "add the best answer to each")
	dir := cmd.Flags().String("out", "", "also write worksheet.html and key.html, to print, into `DIR`")
	wording := wordingFlags(cmd, "the instruction")
	cmd.Flags().StringVar(&wording.Title, "title", "Chiffres", "the `TEXT` at the top of each sheet")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		r, err := rules()
		switch {
		case err != nil:
		case *count < 1:
			err = fmt.Errorf("--count is %d: deal at least one puzzle", *count)
		case *dir == "":
			err = refuseFlags(cmd, "a table alone: add --out", "title", "name-label", "task-label", "key-label")
		case *count > maxDealsOnSheets:
			err = fmt.Errorf("--count is over the limit of %s puzzles for --out", number.Count(maxDealsOnSheets))
		}
		if err != nil {
			return err
		}
		first, wanted := chiffresSeed(cmd, *seed), conditions()
		if _, err := r.DealContext(ctx, first, wanted...); err != nil { // so that nothing is printed
			return err
		}

		deal := func(i int) (chiffres.Solution, error) {
			p, err := r.DealContext(ctx, first+i, wanted...)
			if needsAnswer := *answers || *dir != ""; err != nil || !needsAnswer {
				return chiffres.Solution{Puzzle: p}, err
			}
			return p.SolveContext(ctx)
		}
		dealAll := func(visit func(int, chiffres.Solution) error, quiet ...sweep.Option) error {
			options := slices.Concat(workers.options(ctx), quiet, []sweep.Option{sweep.Label("Dealing")})
			err := sweep.Stream(*count, func() func(int) (chiffres.Solution, error) { return deal }, visit, options...)
			if failed, ok := errors.AsType[*sweep.ItemError](err); ok {
				return failed.Err
			}
			return err
		}
		columns := []string{"seed", "tiles", "target"}
		if *answers {
			columns = append(columns, "value", "tiles_used", "expression")
		}
		row := func(i int, s chiffres.Solution) []any {
			cells := []any{first + i, strings.Trim(fmt.Sprint(s.Puzzle.Tiles), "[]"), s.Puzzle.Target}
			if *answers {
				cells = append(cells, s.Value, s.TilesUsed(), s.Expression())
			}
			return cells
		}
		if *dir == "" {
			return streamTable(cmd, *format, columns, func(rows *table.Writer, quiet ...sweep.Option) error {
				return dealAll(func(i int, s chiffres.Solution) error { return rows.Add(row(i, s)...) }, quiet...)
			})
		}

		var solutions []chiffres.Solution
		var inexact []string
		rows := table.New(columns...)
		err = dealAll(func(i int, s chiffres.Solution) error {
			solutions = append(solutions, s)
			rows.Add(row(i, s)...)
			if s.Distance() != 0 {
				inexact = append(inexact, fmt.Sprint(i+1))
			}
			return nil
		})
		if err != nil {
			return err
		}
		worksheet, key := board.Worksheets(solutions...).WithWording(*wording), board.AnswerKeys(solutions...).WithWording(*wording)
		if err := saveSheets(cmd, *dir, worksheet, key, nil); err != nil {
			return err
		}
		if inexact != nil {
			cmd.PrintErrf("Note: these have no exact answer, so the key gives the nearest: %s. --solvable avoids them.\n",
				number.List(inexact))
		}
		return writeTable(cmd, rows, *format)
	})
	return cmd
}
