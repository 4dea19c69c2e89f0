package play

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/pousse"
)

// analyst has the usual limits of time.
var analyst pousse.Analyst

// An analyser holds the analysis and the review beside a Pousse board.
type analyser struct {
	analysing bool             // each position in which a person is to move
	analysis  *pousse.Analysis // of the last position that was analysed

	reviewing bool
	review    *pousse.Review // nil until it is ready
	shown     int            // which of its moves, from 1
}

func (c *analyser) buttons(g *pousse.Game) []draw.Button {
	return []draw.Button{
		{Label: "Analyse", Action: "analyse", Key: "a", Chosen: c.analysing, Disabled: g.Over() && !c.analysing},
		{Label: "Review the game", Action: "review", Key: "r", Disabled: len(g.Moves()) == 0},
	}
}

// press reports whether the action is the analyser's. Any other ends a review.
func (c *analyser) press(g *pousse.Game, verb, argument string) bool {
	if verb == "move" && c.review != nil {
		_ = withNumber(argument, func(n int) error { // only our own buttons send it
			c.shown = min(max(n, 1), len(c.review.Moves))
			return nil
		})
		return true
	}
	c.reviewing, c.review = verb == "review" && len(g.Moves()) > 0, nil
	if verb == "analyse" {
		c.analysing = !c.analysing
	}
	return slices.Contains([]string{"analyse", "review", "back", "move"}, verb)
}

func (c *analyser) hasAnalysed(g *pousse.Game) bool {
	return c.analysis != nil && c.analysis.Game.Text() == g.Text()
}

// panel is what stands under the buttons. idle says that no person is to move.
func (c *analyser) panel(g *pousse.Game, idle bool) draw.Figure {
	switch {
	case c.reviewing:
		return draw.Line("Reviewing the game…")
	case !c.analysing || idle:
		return draw.Figure{}
	case c.hasAnalysed(g):
		return draw.Worths(c.analysis)
	}
	return draw.Line("Analysing…")
}

// reviewControls takes the board's place while there is a review.
func (c *analyser) reviewControls() draw.Figure {
	step := func(label, key string, to int) draw.Button {
		return draw.Button{Label: label, Action: fmt.Sprint("move ", to), Key: key, Disabled: to < 1 || to > len(c.review.Moves)}
	}
	position := draw.ReviewedMove(c.review, c.shown)
	position.HTML = strings.ReplaceAll(position.HTML, ` data-place="`, ` data-action="`) // the graph's bars become buttons
	return draw.Stack(draw.Heading(c.review.Summary()), draw.Buttons("",
		step("Previous move", "p", c.shown-1), step("Next move", "n", c.shown+1), step("Next marked move", "m", c.nextMarked()),
		draw.Button{Label: "Back to the game", Action: "back", Key: "r"}, doneButton),
		position, draw.Line(c.review.Moves[c.shown-1].String()))
}

// nextMarked returns the number of the first blunder or mistake after the move shown, or 0.
func (c *analyser) nextMarked() int {
	for _, j := range c.review.Moves[c.shown:] {
		if j.Mark != "" {
			return j.Number
		}
	}
	return 0
}

func (c *analyser) work(g *pousse.Game, idle bool) job {
	switch {
	case c.reviewing && c.review == nil:
		return c.reviewJob(g.Clone())
	case c.analysing && !idle && !c.hasAnalysed(g):
		return c.analysisJob(g.Clone())
	}
	return nil
}

func (c *analyser) analysisJob(g *pousse.Game) job {
	return func(ctx context.Context) func() (string, error) {
		analysis, err := analyst.Analyse(ctx, g)
		return func() (string, error) {
			c.analysis, c.analysing = analysis, err == nil
			return "", err
		}
	}
}

func (c *analyser) reviewJob(g *pousse.Game) job {
	return func(ctx context.Context) func() (string, error) {
		review, err := analyst.Review(ctx, g)
		return func() (string, error) {
			if err != nil {
				c.reviewing = false
				return "", err
			}
			c.review, c.shown = review, review.TurningPoint()
			return "", nil
		}
	}
}
