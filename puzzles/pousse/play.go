package pousse

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"puzzlebook/puzzles/console"
)

const hintTime = 500 * time.Millisecond

const help = `Push a marker in from the left, right, top or bottom: L1, R2, T3, B4.
The player with more full rows and columns wins; making the same board twice loses.
Type u to undo, h for a hint, m to list the moves, ? for this help, or x to exit.
`

// Play carries on a game at a console until it is over, a person exits, or input
// ends. A nil Player is a person. The moves made stay in g.
func Play(ctx context.Context, c console.Console, g *Game, x, o Player) error {
	if err := g.Err(); err != nil {
		return err
	}
	if c == nil {
		return errors.New("there is no console to play at: make one with console.New")
	}
	t := typedGame{c, g, [2]Player{x, o}}
	if x == nil || o == nil {
		c.Say(help)
	}
	for {
		c.Say("\n")
		c.Draw(g, g.String())
		if g.Over() {
			break
		}
		err := t.turn(ctx)
		if errors.Is(err, errLeft) {
			break
		}
		if err != nil {
			return err
		}
	}
	t.listMoves()
	return nil
}

var errLeft = errors.New("the player left")

// A typedGame is a game at a console, with its players.
type typedGame struct {
	console console.Console
	game    *Game
	players [2]Player
}

func (t typedGame) listMoves() { t.console.Say("Game: " + t.game.Text() + "\n") }

// turn returns once the board has changed.
func (t typedGame) turn(ctx context.Context) error {
	if player := t.players[t.game.mover()]; player != nil {
		move, err := Ask(ctx, player, t.game)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return fmt.Errorf("player %v: %w", t.game.Turn(), err)
		}
		return t.game.Push(move)
	}
	for ctx.Err() == nil {
		text, err := t.console.Ask(t.game.Turn().String() + "'s move: ")
		if errors.Is(err, io.EOF) {
			return errLeft
		}
		if err != nil {
			return err
		}
		switch changed, err := t.runCommand(ctx, text); {
		case changed || errors.Is(err, errLeft):
			return err
		case err != nil && ctx.Err() == nil:
			t.console.Say(err.Error() + "\n")
		}
	}
	return ctx.Err()
}

// runCommand carries out one typed line.
func (t typedGame) runCommand(ctx context.Context, text string) (changed bool, err error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "":
	case "x", "exit", "q", "quit":
		return false, errLeft
	case "?", "help":
		t.console.Say(help)
	case "m", "moves":
		t.listMoves()
	case "h", "hint":
		move, err := Search{Time: hintTime}.Choose(ctx, t.game)
		if err != nil {
			return false, err
		}
		t.console.Say(fmt.Sprintf("Try %v.\n", move))
	case "u", "undo":
		err = t.undo()
		return err == nil, err
	default:
		move, err := ParseMove(text)
		if err == nil {
			err = t.game.Push(move)
		}
		return err == nil, err
	}
	return false, nil
}

// undo takes back a person's last move, with the computer's reply to it.
func (t typedGame) undo() error {
	if t.players[1-t.game.mover()] == nil {
		return t.game.Undo()
	}
	if len(t.game.steps) < 2 {
		return fmt.Errorf("%w undo: you have not moved yet", ErrIllegal)
	}
	t.game.undo()
	t.game.undo()
	return nil
}
