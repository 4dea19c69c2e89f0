package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/console"
)

// chiffresSeed returns --seed, or else picks one that is short enough to type.
func chiffresSeed(cmd *cobra.Command, seed int) int {
	if !cmd.Flags().Changed("seed") {
		return rand.IntN(1_000_000)
	}
	return seed
}

func chiffresPlay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [--target N TILE...]",
		Short: "Play by typing, on a new deal or on your own tiles",
		Example: `  puzzlebook chiffres play --large 2 --solvable
  puzzlebook chiffres play --target 179 3 5 6 6 7 100
  puzzlebook chiffres play "3 5 6 6 7 100 -> 179; 100 + 6 = 106"`,
	}
	rules, conditions, target := chiffresRulesFlags(cmd), chiffresDealFlags(cmd), targetFlag(cmd)
	seed := decimalFlag(cmd, "seed", 0, "deal the puzzle of seed `N` (default a random one)")

	start := func(args []string) (*chiffres.Game, error) {
		r, err := rules()
		if err != nil {
			return nil, err
		}
		if len(args) > 0 || cmd.Flags().Changed("target") {
			return ownChiffresGame(cmd, args, *target, r)
		}
		chosen := chiffresSeed(cmd, *seed)
		p, err := r.Deal(chosen, conditions()...)
		if err != nil {
			return nil, err
		}
		if !cmd.Flags().Changed("seed") {
			cmd.PrintErrf("Dealt with --seed %d.\n", chosen)
		}
		return chiffres.NewGame(p, conditions()...)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		game, err := start(args)
		if err != nil {
			return err
		}
		return chiffres.Play(cmd.Context(), console.New(cmd.InOrStdin(), cmd.OutOrStdout()), game)
	}
	return cmd
}

func ownChiffresGame(cmd *cobra.Command, args []string, target int, rules chiffres.Rules) (*chiffres.Game, error) {
	if err := refuseFlags(cmd, "your own tiles", "seed", "large", "solvable", "needing"); err != nil {
		return nil, err
	}
	text, err := chiffresText(cmd, args, target)
	if err != nil {
		return nil, err
	}
	// Of two clauses on one rule the later wins, so those of the flags go last.
	if _, clauses, found := strings.Cut(chiffres.Puzzle{Rules: rules}.Text(), ";"); found {
		text += ";" + clauses
	}
	return chiffres.ParseGame(text)
}

func chiffresDeal() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deal",
		Short: "Deal puzzles from a seed",
		Example: `  puzzlebook chiffres deal --seed 7
  puzzlebook chiffres deal --seed 1 --count 10 --large 1 --needing 4 --answers`,
		Args: cobra.NoArgs,
	}
	rules, conditions, format, workers := chiffresRulesFlags(cmd), chiffresDealFlags(cmd), formatFlag(cmd), workersFlag(cmd)
	seed := decimalFlag(cmd, "seed", 0, "the seed `N` of the first puzzle (default a random one)")
	count := decimalFlag(cmd, "count", 1, "deal `N` puzzles, from consecutive seeds")
	answers := cmd.Flags().Bool("answers", false, "add the best answer to each")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		r, err := rules()
		if err != nil {
			return err
		}
		if *count < 1 {
			return fmt.Errorf("--count is %d: deal at least one puzzle", *count)
		}
		first, wanted := chiffresSeed(cmd, *seed), conditions()
		columns := []string{"seed", "tiles", "target"}
		if *answers {
			columns = append(columns, "value", "tiles_used", "expression")
		}
		row := func(i int) ([]any, error) {
			p, err := r.DealContext(ctx, first+i, wanted...)
			cells := []any{first + i, strings.Trim(fmt.Sprint(p.Tiles), "[]"), p.Target}
			if err != nil || !*answers {
				return cells, err
			}
			best, err := p.SolveContext(ctx)
			return append(cells, best.Value, best.TilesUsed(), best.Expression()), err
		}
		// Conditions that cannot be met are refused before anything is printed.
		if _, err := r.DealContext(ctx, first, wanted...); err != nil {
			return err
		}
		err = streamTable(cmd, *format, columns, func(rows *table.Writer, quiet ...sweep.Option) error {
			return sweep.Stream(*count, func() func(int) ([]any, error) { return row },
				func(_ int, cells []any) error { return rows.Add(cells...) },
				slices.Concat(workers.options(ctx), quiet, []sweep.Option{sweep.Label("Dealing")})...)
		})
		if failed, ok := errors.AsType[*sweep.ItemError](err); ok {
			return failed.Err
		}
		return err
	})
	return cmd
}
