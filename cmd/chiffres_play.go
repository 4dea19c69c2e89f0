package cmd

import (
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"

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
