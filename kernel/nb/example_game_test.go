package nb_test

import (
	"errors"
	"fmt"
	"strconv"

	"puzzlebook/kernel/nb"
)

// Matches is a game for two: take one to three matches, and whoever takes the last one wins.
type Matches struct{ left, turn int }

func (g *Matches) Position() nb.Position {
	if g.left == 0 {
		return nb.Position{Status: fmt.Sprintf("Player %d wins.", 2-g.turn)}
	}
	row := make([]nb.Button, g.left)
	for i := range row {
		row[i].Text = "|"
		if i < 3 {
			row[i].Move = strconv.Itoa(i + 1) // a click takes this match and those before it
		}
	}
	return nb.Position{Status: fmt.Sprintf("Player %d to take.", 1+g.turn), Squares: [][]nb.Button{row}}
}

func (g *Matches) Play(move string) error {
	taken, err := strconv.Atoi(move)
	if err != nil || taken < 1 || taken > min(3, g.left) {
		return errors.New("take one, two or three of the matches that are left")
	}
	g.left, g.turn = g.left-taken, 1-g.turn
	return nil
}

// In a notebook the matches are clicked. Here, with no input, the game is drawn and left.
func ExamplePlayGame() {
	nb.PlayGame(&Matches{left: 5})
	// Output:
	// Player 1 to take.
	//  |  |  |  |  |
	// Moves: 1, 2, 3
	// Your move, or an empty line to stop:
}
