package cmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/table"
	"puzzlebook/internal/progress"
	"puzzlebook/puzzles/pousse"
)

func pousseAnalyse() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyse [--size N] [--depth D | --time T] MOVE...",
		Aliases: []string{"analyze"},
		Short:   "Judge each move of a game, and name the better one",
		Long: `Judge each move of a game, and name the best one in its place.

A blunder is seen to lose when another move is not. A mistake passes up a proven
win, or 25 points in 100 of the chance to win. --depth always gives the same
result. A time also carries proofs back from later in the game.

The score is that of the move played, for its player. In CSV and JSON it is a
number: 10000 less the moves to a proven win, the negative of that for a proven
loss, and from -9000 to 9000 an estimate, in hundredths of the log-odds.`,
		Example: `  puzzlebook pousse analyse --size 3 --depth 6 R2 B1 B1 L3 T2 R2
  puzzlebook pousse analyse --next --time 2s 4x4 L2 T2 L2`,
	}
	start, format, workers := pousseGameFlags(cmd), formatFlag(cmd), searchWorkersFlag(cmd)
	var analyst pousse.Analyst
	decimalVar(cmd, &analyst.Depth, "depth", 0, "look `D` moves ahead, counting both players' and the one judged")
	timeVar(cmd, &analyst.Time, "time", 0, "think for this `TIME` on each move (default 100ms, or 1s with --next)")
	next := cmd.Flags().Bool("next", false, "give the worth of every move that could come next: columns move,score,proven,line")
	cmd.Flags().Lookup("time").DefValue = "0" // which the help leaves out, unlike "0s"
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, args []string) error {
		switch given := cmd.Flags().Changed; {
		case given("depth") && given("time"):
			return errors.New("give --depth or --time, not both")
		case given("depth") && analyst.Depth <= 0:
			return fmt.Errorf("--depth must be above 0, not %d", analyst.Depth)
		}
		game, err := start(args)
		if err != nil {
			return err
		}
		analyst.Workers = int(*workers)
		judge := reviewTable
		if *next {
			judge = worthsTable
		}
		rows, summary, err := judge(ctx, analyst, game, *format)
		if err != nil {
			return err
		}
		if err = writeTable(cmd, rows, *format); err == nil && *format == table.Text {
			cmd.PrintErrf("\n%s\n", summary)
		}
		return err
	})
	return cmd
}

func reviewTable(ctx context.Context, a pousse.Analyst, game *pousse.Game, format table.Format) (*table.Table, string, error) {
	bar := progress.Start("Reviewing the moves", len(game.Moves()))
	defer bar.Stop()
	a.Progress = func(_ string, done, _ int) { bar.Set(done) }
	review, err := a.Review(ctx, game)
	if err != nil {
		return nil, "", err
	}
	rows := table.New("number", "player", "move", "best", "score", "mark")
	for _, j := range review.Moves {
		rows.Add(j.Number, j.Player, j.Played.Move, j.Best.Move, scoreCell(j.Played.Score, format), string(j.Mark))
	}
	return rows, review.Summary(), nil
}

func worthsTable(ctx context.Context, a pousse.Analyst, game *pousse.Game, format table.Format) (*table.Table, string, error) {
	analysis, err := a.Analyse(ctx, game)
	if err != nil {
		return nil, "", err
	}
	rows := table.New("move", "score", "proven", "line")
	for _, w := range analysis.Moves {
		rows.Add(w.Move, scoreCell(w.Score, format), w.Score.Proven(), strings.Trim(fmt.Sprint(w.Line), "[]"))
	}
	return rows, analysis.Summary(), nil
}

// scoreCell gives programs a number, and people words.
func scoreCell(score pousse.Score, format table.Format) any {
	if format == table.CSV || format == table.JSON {
		return int(score)
	}
	return score.String()
}
