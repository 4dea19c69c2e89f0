package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/kernel/internal/incell/guard"
	"puzzlebook/puzzles/console"
)

// MoveVerb starts the action of each button of a notebook's own game. A space and the move follow.
const MoveVerb = "move"

// A Position is a notebook's own game at one moment.
type Position struct {
	Status  string
	Squares [][]draw.Button
	Picture draw.Figure
	Buttons []draw.Button
}

// Still draws the position without its buttons.
func (p Position) Still() draw.Figure {
	return draw.Stack(draw.Heading(p.Status), draw.Squares(p.Squares, false), p.Picture)
}

// moves returns those that a button makes, each once.
func (p Position) moves() (moves []string) {
	for _, b := range append(slices.Concat(p.Squares...), p.Buttons...) {
		if move, ok := strings.CutPrefix(b.Action, MoveVerb+" "); ok && !slices.Contains(moves, move) {
			moves = append(moves, move)
		}
	}
	return moves
}

// An ownController cannot write its game down, so its record is the list of the moves.
type ownController struct {
	game any
	look func() Position
	play func(move string) error

	now    Position
	played record // but for its Summary and Code
}

// Own returns the controller of a game, which it plays by two functions that may panic.
func Own(game any, look func() Position, play func(move string) error) (Controller, error) {
	t := &ownController{game: game, look: look, play: play, played: record{Type: fmt.Sprintf("%T", game)}}
	err := t.refresh()
	t.played.Start, t.played.StartData = t.played.End, t.played.EndData
	return t, err
}

func (t *ownController) refresh() error {
	err := guard.Call(func() { t.now = t.look() })
	t.played.End, t.played.EndData = t.played.Type+"\n"+t.now.Still().Text+"\n"+t.now.Picture.HTML, digest(t.game)
	return err
}

func (t *ownController) still() (string, draw.Figure) { return "own", t.now.Still() }
func (t *ownController) work() job                    { return nil }

func (t *ownController) controls() draw.Figure {
	board := draw.Stack(draw.Heading(t.now.Status), draw.Squares(t.now.Squares, true), t.now.Picture)
	return draw.Stack(board, draw.Buttons("", append(slices.Clip(t.now.Buttons), doneButton)...))
}

func (t *ownController) press(verb, move string) (string, error) {
	if verb != MoveVerb {
		return "", errUnknown
	}
	var refusal error
	panicked := guard.Call(func() { refusal = t.play(move) })
	if panicked == nil && refusal == nil {
		t.played.Moves = append(t.played.Moves, move)
	}
	return "", errors.Join(panicked, refusal, t.refresh())
}

func (t *ownController) record() record {
	r := t.played
	if r.StartData == "" || r.StartData == r.EndData && r.Start != r.End { // the game keeps its state elsewhere
		r.StartData, r.EndData = "", ""
	}
	if len(r.Moves) > 0 {
		r.Summary = number.Of(len(r.Moves), "move")
		r.Code = fmt.Sprintf("for _, move := range %#v { game.Play(move) } // on the game as it was before these clicks", r.Moves)
	}
	return r
}

func (t *ownController) restoreExtras(r record) {
	t.played.Start, t.played.StartData, t.played.Moves = r.Start, r.StartData, r.Moves
}

func (t *ownController) resume(r record) error {
	made := t.played.Moves
	if len(made) > len(r.Moves) || !slices.Equal(made, r.Moves[:len(made)]) {
		return errors.New("this game has gone another way since: press Done for the Go that rebuilds the earlier one")
	}
	for _, move := range r.Moves[len(made):] {
		if _, err := t.press(MoveVerb, move); err != nil {
			return fmt.Errorf("the earlier game's move %.40q fails now: %w", move, err)
		}
	}
	if isReworded := t.played.Start != r.Start && t.played.EndData == r.EndData; t.played.End != r.End && !isReworded {
		return errors.New("the same moves have led to another position: the game has changed, or has chance in it")
	}
	return nil
}

// PlayTyped ends when no move is on offer, unless a picture may hold some.
func (t *ownController) PlayTyped(ctx context.Context, c console.Console) error {
	for ctx.Err() == nil {
		still, moves := t.now.Still(), t.now.moves()
		c.Draw(draw.Frame("own", still), still.Text+"\n")
		switch {
		case len(moves) > 0:
			c.Say("Moves: " + strings.Join(moves, ", ") + "\n")
		case !strings.Contains(t.now.Picture.HTML, "data-action"):
			return nil
		}
		move, err := c.Ask("Your move, or an empty line to stop: ")
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if move = strings.TrimSpace(move); move == "" {
			return nil
		}
		if _, err := t.press(MoveVerb, move); err != nil {
			c.Say(sentence("", err) + "\n")
		}
	}
	return ctx.Err()
}
