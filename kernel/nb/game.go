package nb

import (
	"errors"

	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/kernel/internal/incell/play"
)

// A Game is a game of your own, which [PlayGame] draws and lets a person play.
type Game interface {
	// Position says what to draw, and which moves a click can make.
	Position() Position
	// Play makes a move, and any reply of the computer's. An error is shown to the player, and should change nothing.
	Play(move string) error
}

// A Position is what the player of a [Game] sees, from top to bottom. Any part may be left out.
// [Show] draws one, without its buttons.
type Position struct {
	// Status is a line of plain text, such as "X to move."
	Status string
	// Squares is a board, row by row.
	Squares [][]Button
	// Picture is anything that [Show] can draw. In [HTML], a click
	// on an element with data-action="move a1" plays the move "a1".
	Picture any
	// Buttons stand in a row beside Done.
	Buttons []Button
}

// A Button is a square of a board, or a button under it.
type Button struct {
	// Text is plain text. On a square, "X" and "O" are drawn as Pousse's markers.
	Text string
	// Move is what a click passes to the game's Play. If it is empty, the button cannot be clicked.
	Move string
	// Marked makes it stand out, as a chosen piece or a winning line should.
	Marked bool
}

// PlayGame is [Play] for a game of your own: it has the same clicks and keys, the same typed
// play where there are no clicks, and the same offer to resume. A panic is shown to the player.
//
// A game resumes by playing its moves again, so any chance in it should come from a seed.
func PlayGame(game Game) {
	if err := playOwn(game); err != nil {
		fail(err)
	}
}

func playOwn(game Game) error {
	if game == nil {
		return errors.New("nb.PlayGame needs a game, not nil")
	}
	look := func() play.Position { return game.Position().layout() }
	controller, err := play.Own(game, look, game.Play)
	if err != nil {
		return err
	}
	if !canPlay() {
		return show(game.Position())
	}
	return playWith(controller)
}

// MIMEBundle returns the position as HTML and as text, for [Show].
func (p Position) MIMEBundle() (map[string][]byte, error) {
	return draw.Frame("own", p.layout().Still()).MIMEBundle()
}

func (p Position) layout() play.Position {
	layout := play.Position{Status: p.Status, Buttons: buttons(p.Buttons)}
	for _, row := range p.Squares {
		layout.Squares = append(layout.Squares, buttons(row))
	}
	if p.Picture != nil {
		layout.Picture = figureOf(paint(nil, []any{p.Picture}))
	}
	return layout
}

func buttons(row []Button) []draw.Button {
	drawn := make([]draw.Button, len(row))
	for i, b := range row {
		drawn[i] = draw.Button{Label: b.Text, Chosen: b.Marked, Disabled: b.Move == ""}
		if b.Move != "" {
			drawn[i].Action = play.MoveVerb + " " + b.Move
		}
	}
	return drawn
}
