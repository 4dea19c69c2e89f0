package e2e

import (
	"testing"

	"puzzlebook/internal/testenv"
)

func TestAReviewIsShownInThePlayer(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	path := newNotebook(t,
		"game := nb.Must(pousse.ParseGame(\"4x4 L2 L4 L2 B1 L2 T4 L2\"))\n"+
			"review := nb.Must(pousse.Analyst{Depth: 2}.Review(context.Background(), game))",
		"review",
	)
	p := installed(t).openInLab(t, path)
	p.runCell(0)
	p.runCell(1)
	review := p.playerIn(1)
	review.shows(".pb-caption", "Move 6")
	review.press("first")
	review.clickOn(`[data-place="move 6"]`)
	review.shows(".pb-caption", "O played T4 (loses in 2), a blunder")
	review.press("next")
	review.shows(".pb-caption", "X played L2 (wins in 1)")
}
