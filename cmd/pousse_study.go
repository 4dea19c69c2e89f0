package cmd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/report"
	"puzzlebook/analysis/straights"
	"puzzlebook/analysis/sweep"
	"puzzlebook/puzzles/pousse"
)

// pousseStudies are the values of sweep's --by.
var pousseStudies = map[string]struct {
	oneSize bool
	of      func(straights.Sizes) report.Study
}{
	"size":    {false, func(s straights.Sizes) report.Study { return s }},
	"ending":  {false, func(s straights.Sizes) report.Study { return s.Endings() }},
	"edge":    {false, func(s straights.Sizes) report.Study { return s.Edges() }},
	"square":  {true, func(s straights.Sizes) report.Study { return s[0] }},
	"line":    {true, func(s straights.Sizes) report.Study { return s[0].ByLine() }},
	"move":    {true, func(s straights.Sizes) report.Study { return s[0].ByMove() }},
	"opening": {true, func(s straights.Sizes) report.Study { return s[0].ByOpening() }},
}

func pousseSweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Play random games, and count how they end",
		Long: `Play random games, in which every move is equally likely. These give a row for each size:

  --by size      wins for X, repetitions, own goals, length and edge straights
  --by ending    how games end, and how many pass through tied straights
  --by edge      the edges' share of the winning straights, and of all lines

These take one size, 4 unless --sizes gives another:

  --by line      how often each row and column is a winning straight
  --by square    the same, charted as a heat map on the board
  --by move      the games that end at each move
  --by opening   wins for X after each first move`,
		Example: `  puzzlebook pousse sweep --sizes 3..6 --games 1000000 --format csv
  puzzlebook pousse sweep --by square --sizes 6 --chart straights.svg`,
		Args: cobra.NoArgs,
	}
	sizes := rangeFlag(cmd, "sizes", sweep.Range{First: 3, Last: 6}, "the board sizes")
	games := decimalFlag(cmd, "games", 100_000, "play `N` games on each size")
	seed := decimalFlag(cmd, "seed", 1, "play the games of seed `N`")
	names := strings.Join(slices.Sorted(maps.Keys(pousseStudies)), ", ")
	by := cmd.Flags().String("by", "size", "the `STUDY`: "+names)
	workers, write := workersFlag(cmd), studyOutputFlags(cmd)
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		study, known := pousseStudies[*by]
		switch {
		case !known:
			return fmt.Errorf("--by %q is no study: choose from %s", *by, names)
		case study.oneSize && !cmd.Flags().Changed("sizes"):
			*sizes = sweep.Range{First: pousse.DefaultSize, Last: pousse.DefaultSize}
		case study.oneSize && sizes.Len() > 1:
			return fmt.Errorf("--by %s takes one size, such as --sizes %d, not %v", *by, sizes.First, sizes)
		}
		samples, err := straights.BySize(*sizes, *games, *seed, workers.options(ctx)...)
		if err != nil {
			return err
		}
		return write(study.of(samples))
	})
	return cmd
}

func pousseTournament() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament [PLAYER...]",
		Short: "Have the computer's players meet each other",
		Long:  "Have each player meet every other, as X and as O from the same random openings. A player is one of:\n\n" + poussePlayers,
		Example: `  puzzlebook pousse tournament
  puzzlebook pousse tournament --size 6 --games 20 --pairings greedy search:3 search:20ms`,
	}
	var t straights.Tournament
	size := pousseSizeFlag(cmd)
	decimalVar(cmd, &t.Games, "games", 100, "play `N` games for each pair, an even number")
	decimalVar(cmd, &t.Seed, "seed", 1, "play the openings of seed `N`")
	decimalVar(cmd, &t.Opening, "opening", 2, "begin each game with `N` random moves")
	timeVar(cmd, &t.MoveTime, "move-time", 5*time.Second, "stop any search after this `TIME`")
	pairings := cmd.Flags().Bool("pairings", false, "give a row for each player and opponent")
	workers, write := workersFlag(cmd), studyOutputFlags(cmd)
	cmd.RunE = interruptible(func(ctx context.Context, _ *cobra.Command, names []string) (err error) {
		// A Tournament would read a zero as its default.
		if t.Games < 1 || t.Opening < 0 {
			return errors.New("--games must be above 0, and --opening at least 0")
		}
		if t.Opening == 0 {
			t.Opening = -1
		}
		t.Size = *size
		if t.Players, err = pousseEntrants(names, t.Size, workers.options(ctx)); err != nil {
			return err
		}
		standings, err := t.Play(workers.options(ctx)...)
		switch {
		case err != nil:
			return err
		case *pairings:
			return write(standings.Pairings())
		}
		return write(standings)
	})
	return cmd
}

func pousseEntrants(names []string, size int, options []sweep.Option) (straights.Players, error) {
	if err := pousse.CheckSize(size); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		names = []string{"random", "greedy", "search:2", "search:4"}
	}
	players := straights.Players{}
	for _, name := range names {
		if players[name] != nil {
			return nil, fmt.Errorf("player %q is named twice", name)
		}
		player, err := poussePlayer(name, size, 0, options...)
		if err != nil {
			return nil, err
		}
		players[name] = player
	}
	return players, nil
}

func pousseSolve() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "solve --size 3|4",
		Short:   "Prove who wins after each first move",
		Example: "  puzzlebook pousse solve --size 4 --verify",
		Args:    cobra.NoArgs,
	}
	size := decimalFlag(cmd, "size", pousse.DefaultSize, "solve the `N`×N board: 3 or 4")
	verify := cmd.Flags().Bool("verify", false, "also play the winning strategy against every defence")
	format := formatFlag(cmd)
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		solution, err := straights.Solve(*size, sweep.Context(ctx))
		if err != nil {
			return err
		}
		if err := writeStudyTable(cmd, solution, *format); err != nil || !*verify {
			return err
		}
		verification, err := solution.Verify(sweep.Context(ctx))
		if err == nil {
			cmd.PrintErrln(verification)
		}
		return err
	})
	return cmd
}
