package cmd

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/sweep"
	"puzzlebook/puzzles/chiffres"
)

func maxProductFlag(cmd *cobra.Command) *int {
	return decimalFlag(cmd, "max-product", 0, fmt.Sprintf("refuse a product above `N`; the handheld's cap is %d", chiffres.HandheldCap))
}

// chiffresTargetFlags adds --targets and --max-product.
func chiffresTargetFlags(cmd *cobra.Command) func() (chiffres.Rules, error) {
	standard := sweep.Range{First: chiffres.Standard.MinTarget, Last: chiffres.Standard.MaxTarget}
	targets, maxProduct := rangeFlag(cmd, "targets", standard, "the range of Chiffres targets"), maxProductFlag(cmd)
	return func() (chiffres.Rules, error) {
		if targets.First < 1 { // Rules would read 0 as the default
			return chiffres.Rules{}, fmt.Errorf("targets %v are outside the limits 1..%d", targets, chiffres.MaxTarget)
		}
		return chiffres.Rules{MinTarget: targets.First, MaxTarget: targets.Last, MaxProduct: *maxProduct}.Resolve()
	}
}

// chiffresRulesFlags adds --pool, --tiles, --targets and --max-product.
func chiffresRulesFlags(cmd *cobra.Command) func() (chiffres.Rules, error) {
	targetRules := chiffresTargetFlags(cmd)
	pool := cmd.Flags().String("pool", "24", "the Chiffres `POOL`: 24, 28, or your own tiles, as in 1,2,3,4,5,12,37")
	tiles := decimalFlag(cmd, "tiles", chiffres.Standard.Tiles, "draw `N` tiles from the pool")
	return func() (chiffres.Rules, error) {
		rules, err := targetRules()
		if err != nil {
			return rules, err
		}
		if rules.Tiles = *tiles; rules.Tiles == 0 {
			return rules, fmt.Errorf("a draw of 0 tiles is outside the limits 1..%d", chiffres.MaxTiles)
		}
		if rules.Pool, err = chiffres.ParsePool(*pool); err != nil {
			return rules, fmt.Errorf("--pool: %w", err)
		}
		return rules.Resolve()
	}
}

// chiffresPuzzleFlags adds --target and --max-product. The arguments are the tiles, or the whole text of a puzzle or a game.
func chiffresPuzzleFlags(cmd *cobra.Command) func(args []string) (chiffres.Puzzle, error) {
	target, maxProduct := targetFlag(cmd), maxProductFlag(cmd)
	return func(args []string) (chiffres.Puzzle, error) {
		text, err := chiffresText(cmd, args, *target)
		if err != nil {
			return chiffres.Puzzle{}, err
		}
		p, err := chiffres.ParsePuzzle(text)
		if game, notGame := chiffres.ParseGame(text); notGame == nil {
			p, err = game.Puzzle(), nil
		}
		if cmd.Flags().Changed("max-product") {
			p.Rules.MaxProduct = *maxProduct
		}
		return p, err
	}
}

func targetFlag(cmd *cobra.Command) *int {
	return decimalFlag(cmd, "target", 0, "the number to make")
}

// chiffresText returns the arguments and --target in a puzzle's text form.
func chiffresText(cmd *cobra.Command, args []string, target int) (string, error) {
	text, given := strings.Join(args, " "), cmd.Flags().Changed("target")
	switch hasTarget := strings.ContainsAny(text, ">→="); {
	case hasTarget && given:
		return "", errors.New("the puzzle has a target already: leave out --target")
	case hasTarget:
		return text, nil
	case !given:
		return "", errors.New("give the target and the tiles, as in --target 179 3 5 6 6 7 100")
	}
	tiles, err := chiffres.ParseTiles(text)
	return fmt.Sprint(tiles, " -> ", target), err
}

// chiffresDealFlags adds --large, --solvable, --needing and --solutions.
func chiffresDealFlags(cmd *cobra.Command) func() []chiffres.Condition {
	large := decimalFlag(cmd, "large", 0, "deal exactly `N` large tiles")
	solvable := cmd.Flags().Bool("solvable", false, "deal a target that can be made")
	needing := decimalFlag(cmd, "needing", 0, "deal a target that needs `N` tiles, and no fewer")
	ways := rangeFlag(cmd, "solutions", sweep.Range{}, "deal a target with so many distinct solutions: 1..3 is hard")
	cmd.Flags().Lookup("solutions").DefValue = ""
	return func() (conditions []chiffres.Condition) {
		if cmd.Flags().Changed("solutions") {
			conditions = append(conditions, chiffres.Ways(ways.First, ways.Last))
		}
		if cmd.Flags().Changed("large") {
			conditions = append(conditions, chiffres.Large(*large))
		}
		if *solvable {
			conditions = append(conditions, chiffres.Solvable())
		}
		if cmd.Flags().Changed("needing") {
			conditions = append(conditions, chiffres.Needing(*needing))
		}
		return conditions
	}
}
