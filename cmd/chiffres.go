package cmd

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/table"
	"puzzlebook/puzzles/chiffres"
)

func chiffresCommands() []*cobra.Command {
	commands := group("chiffres", "Make a target number from six tiles",
		chiffresPlay(), chiffresDeal(), chiffresSolve(), chiffresSolutions(), chiffresCheck(), chiffresReach(), chiffresSweep())
	commands.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		// A negative tile looks like a flag.
		if _, tile, found := strings.Cut(err.Error(), "' in -"); found && strings.Trim(tile, "0123456789") == "" {
			return fmt.Errorf("tile -%s is outside the limits 1..%d", tile, chiffres.MaxTile)
		}
		return err
	})
	return []*cobra.Command{commands}
}

func chiffresSolve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve --target N TILE...",
		Short: "Make the target, or the nearest value, with the fewest tiles",
		Example: `  puzzlebook chiffres solve --target 179 3 5 6 6 7 100
  puzzlebook chiffres solve --format json "25 50 75 100 3 6 -> 952"`,
	}
	puzzle, format := chiffresPuzzleFlags(cmd), formatFlag(cmd)
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, args []string) error {
		p, err := puzzle(args)
		if err != nil {
			return err
		}
		solution, err := p.SolveContext(ctx)
		switch {
		case err != nil:
			return err
		case *format == table.Text:
			_, err = fmt.Fprintln(cmd.OutOrStdout(), solution)
			return err
		case *format == table.JSON:
			return json.NewEncoder(cmd.OutOrStdout()).Encode(solution)
		}
		row := table.New("value", "distance", "tiles_used", "expression", "steps").
			Add(solution.Value, solution.Distance(), solution.TilesUsed(), solution.Expression(), stepsOnOneLine(solution))
		return writeTable(cmd, row, *format)
	})
	return cmd
}

// stepsOnOneLine writes steps as check takes them.
func stepsOnOneLine(solution chiffres.Solution) string {
	var steps []string
	for _, s := range solution.Steps {
		steps = append(steps, fmt.Sprintf("%d %v %d = %d", s.A, s.Op, s.B, s.Result))
	}
	return strings.Join(steps, "; ")
}

func chiffresSolutions() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "solutions --target N TILE...",
		Short:   "List every distinct exact solution, the shortest first",
		Example: "  puzzlebook chiffres solutions --target 179 3 5 6 6 7 100",
	}
	puzzle, format := chiffresPuzzleFlags(cmd), formatFlag(cmd)
	count := cmd.Flags().Bool("count", false, "only count them: column solutions")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, args []string) error {
		p, err := puzzle(args)
		if err != nil {
			return err
		}
		// The search's memory holds few pointers, so collecting early costs little, and lowers the peak.
		defer debug.SetGCPercent(debug.SetGCPercent(50))
		if *count {
			n, err := p.CountSolutions(ctx)
			if err != nil {
				return err
			}
			return writeTable(cmd, table.New("solutions").Add(n), *format)
		}
		rows, found := table.NewWriter(cmd.OutOrStdout(), forScripts(*format), "tiles_used", "expression"), false
		err = p.EachSolution(ctx, func(solution chiffres.Solution) error {
			found = true
			return rows.Add(solution.TilesUsed(), solution.Expression())
		})
		if err != nil {
			return err
		}
		if !found {
			cmd.PrintErrf("%d cannot be made from these tiles: solve gives the nearest value.\n", p.Target)
		}
		return rows.Close()
	})
	return cmd
}

func chiffresCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check --target N --answer EXPRESSION TILE...",
		Short: "Judge an answer: exit 0 only if it is legal and makes the target",
		Example: `  puzzlebook chiffres check --target 318 --answer "(100 + 6) x 3" 3 5 6 6 7 100
  puzzlebook chiffres check --target 318 --answer "100 + 6 = 106; 106 x 3 = 318" 3 5 6 6 7 100`,
	}
	puzzle := chiffresPuzzleFlags(cmd)
	answer := cmd.Flags().String("answer", "", "an `EXPRESSION`, or steps such as 25 x 4 = 100, 100 + 7 = 107")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := puzzle(args)
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("answer") {
			return fmt.Errorf("give the answer to check, as in --answer %q", "(100 + 6) * 3")
		}
		solution, err := p.Check(*answer)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), solution)
		return err
	}
	return cmd
}

func chiffresReach() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reach TILE...",
		Short: "List the targets that some tiles can make",
		Example: `  puzzlebook chiffres reach 1 2 3 4 5 6
  puzzlebook chiffres reach --missed --targets 1..2000 25 50 75 100 3 6`,
	}
	rules, format := chiffresTargetFlags(cmd), formatFlag(cmd)
	missed := cmd.Flags().Bool("missed", false, "list the targets that cannot be made")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		r, err := rules()
		if err != nil {
			return err
		}
		tiles, err := chiffres.ParseTiles(strings.Join(args, " "))
		if err != nil {
			return err
		}
		reach, err := r.Reach(tiles...)
		if err != nil {
			return err
		}
		rows := table.New("target")
		if *missed {
			for _, target := range reach.Missed() {
				rows.Add(target)
			}
		} else {
			rows = table.New("target", "tiles_needed")
			for _, target := range reach.Targets() {
				rows.Add(target, reach.TilesNeeded(target))
			}
		}
		if err := writeTable(cmd, rows, *format); err != nil {
			return err
		}
		cmd.PrintErrf("%v.\n", reach)
		return nil
	}
	return cmd
}
