package chiffres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"puzzlebook/puzzles/console"
)

const (
	playIntroduction = "Make the target. Type a step such as 100 + 6, or ? for help, or q to quit.\n"
	playHelp         = `  100 + 6       take a step, or several with a longer expression
  100           mark or unmark an available number
  + - * /       combine the two marked numbers
  u, undo       take back a step
  r, retry      take back every step
  h, hint       suggest a step from here
  s, solve      show the best solution
  n, new        deal a new problem
  t, target     deal a new target
  target 179    set the target
  tile 2 25     set the second tile to 25
  tiles 3 5 6   set all the tiles
  text          show the game as a line that can be pasted back
  q, quit       stop
`
)

// Play lets a person play g by typing, until they quit or the input ends. A
// win does not end it, since they may ask for a new problem.
func Play(ctx context.Context, c console.Console, g *Game) error {
	if err := g.started(); err != nil {
		return err
	}
	if c == nil {
		return illegal("there is no console to play on")
	}
	ctx = orBackground(ctx)
	c.Say(playIntroduction)
	c.Draw(g, g.String()+"\n")
	for ctx.Err() == nil {
		typed, err := c.Ask("> ")
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if word, _ := firstWord(typed); word == "q" || word == "quit" || word == "exit" {
			return nil
		}
		reply, err := g.runCommand(ctx, strings.TrimFunc(typed, isSpacing))
		switch {
		case errors.Is(err, ErrMalformed), errors.Is(err, ErrIllegal):
			c.Say("Sorry, " + err.Error() + ".\n")
		case err != nil:
			return err
		case reply != "":
			c.Say(reply)
		default:
			c.Draw(g, g.String()+"\n")
		}
	}
	return ctx.Err()
}

// runCommand carries out one typed line. Where the game itself is the reply, it returns "".
func (g *Game) runCommand(ctx context.Context, typed string) (reply string, err error) {
	if op, err := ParseOp(typed); err == nil {
		if len(g.marked) != 2 {
			return "", illegal("mark two numbers before you choose an operator (q quits)")
		}
		return "", g.Apply(op)
	}
	if number, err := parseNumber(typed); err == nil && isDigit(rune(typed[0])) {
		return "", g.markNumber(number)
	}
	switch strings.ToLower(typed) {
	case "":
	case "?", "help":
		return playHelp, nil
	case "u", "undo":
		return "", g.Undo()
	case "r", "retry":
		g.Retry()
	case "n", "new", "new problem":
		g.NewProblem()
	case "t", "target", "new target":
		g.NewTarget()
	case "h", "hint":
		return g.describeHint(ctx)
	case "s", "solve":
		solution, err := g.Solve(ctx)
		return solution.String() + "\n", err
	case "text":
		return g.Text() + "\n", nil
	default:
		return "", g.editOrPlay(typed)
	}
	return "", nil
}

func (g *Game) editOrPlay(typed string) error {
	word, rest := firstWord(typed)
	numbers, err := parseNumbers(rest)
	switch {
	case word == "" || word[0] == '-':
		return g.Play(typed)
	case !slices.Contains([]string{"t", "target", "tile", "tiles"}, word):
		return malformed("%.20q is not a step or a command (? lists them)", typed)
	case err != nil:
		return err
	case word == "tiles":
		return g.restart(Puzzle{numbers, g.puzzle.Target, g.puzzle.Rules})
	case word == "tile" && (len(numbers) != 2 || numbers[0] < 1 || numbers[0] > len(g.puzzle.Tiles)):
		return malformed("give the tile's place, 1..%d, and then its value, as in: tile 1 25", len(g.puzzle.Tiles))
	case word == "tile":
		return g.SetTile(numbers[0]-1, numbers[1])
	case len(numbers) != 1:
		return malformed("give one number, as in: target 179")
	}
	return g.SetTarget(numbers[0])
}

// markNumber marks a copy of the number that is not marked yet, or else unmarks one.
func (g *Game) markNumber(number int) error {
	for i, available := range slices.Backward(g.numbers) {
		if available == number && !slices.Contains(g.marked, i) {
			return g.Mark(i)
		}
	}
	if i := g.newest(number, -1); i >= 0 {
		return g.Mark(i)
	}
	return illegal("%d is not available: choose from %s", number, spaced(g.numbers))
}

func (g *Game) describeHint(ctx context.Context) (string, error) {
	best, err := g.Outlook(ctx)
	if err != nil {
		return "", err
	}
	step, err := firstStep(best)
	if best.Distance() == 0 {
		return fmt.Sprintf("Try %v.\n", step), err
	}
	return fmt.Sprintf("The nearest that you can make from here is %d. Try %v.\n", best.Value, step), err
}
