package nb

import (
	"errors"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/play"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

// Play lets a person play a game in the cell's output, by clicks or from the
// keyboard. It returns when they press Done or interrupt the kernel, with
// their moves made in game. An interrupt also stops the cells that wait.
//
// Each move is kept on disk, and the board offers to resume the last game
// of its cell, even after a restart. For a game of your own, see [PlayGame].
//
// Pousse takes an opponent, who plays the side that is not to move. Without
// one, two people play, and can hand a side to the computer on the board.
//
// Where clicks are not to be had, as on stock GoNB or in a terminal, the game
// is typed. Where nobody can answer, as under nbconvert, it is only drawn.
// Errors are reported as [Show] reports them.
func Play[G *wordsearch.Game | *chiffres.Game | *pousse.Game](game G, opponent ...pousse.Player) {
	controller, err := controllerFor(game, opponent)
	if err == nil && canPlay() {
		err = playWith(controller)
	} else if err == nil {
		err = show(game)
	}
	if err != nil {
		fail(err)
	}
}

// interrupted is set once an interrupt has ended a game on our kernel. Later games of the cell are only drawn.
var interrupted bool

func canPlay() bool { return !nobodyCanAnswer() && !interrupted }

func playWith(controller play.Controller) error {
	ctx, stop := untilInterrupt()
	defer stop()
	client, err := pipe.Open()
	ours := err == nil && pipe.OurKernel()
	if ours {
		err = play.Click(ctx, client, controller)
	}
	if !ours || errors.Is(err, play.ErrNoClicks) {
		err = controller.PlayTyped(ctx, typed{ctx.Done()})
	}
	switch {
	case ctx.Err() == nil:
		return err
	case ours:
		interrupted = true
		return client.Send(pipe.AddressInterrupted, "")
	}
	return nil
}

func controllerFor(game any, opponents []pousse.Player) (play.Controller, error) {
	switch g, isPousse := game.(*pousse.Game); {
	case isPousse && len(opponents) == 0:
		return play.Pousse(g, nil)
	case isPousse && len(opponents) == 1:
		return play.Pousse(g, opponents[0])
	case isPousse:
		return nil, errors.New("nb.Play takes one opponent: for a game between two programs, use pousse.Match")
	case len(opponents) > 0:
		return nil, errors.New("nb.Play takes an opponent for Pousse only")
	}
	if g, ok := game.(*chiffres.Game); ok {
		return play.Chiffres(g)
	}
	return play.WordSearch(game.(*wordsearch.Game))
}
