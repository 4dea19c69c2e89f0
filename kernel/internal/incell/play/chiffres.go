package play

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/console"
)

type chiffresController struct {
	g        *chiffres.Game
	asked    string             // "solve" or "hint", while the solver runs
	solution *chiffres.Solution // shown in place of the player's lines, until the next action
	replaced []*chiffres.Game   // by a new problem, an edit or Retry, for Undo to bring back
}

// Chiffres returns the controller of a Chiffres game.
func Chiffres(g *chiffres.Game) (Controller, error) {
	if len(g.Available()) == 0 {
		return nil, errors.New("the game has no puzzle: make it with chiffres.NewGame")
	}
	return &chiffresController{g: g}, nil
}

func (t *chiffresController) PlayTyped(ctx context.Context, c console.Console) error {
	return chiffres.Play(ctx, c, t.g)
}

func (t *chiffresController) still() (string, draw.Figure) { return draw.Of(t.g, nil) }

func (t *chiffresController) record() record {
	text := t.g.Text()
	return record{
		Start: "chiffres", End: text,
		Summary: fmt.Sprintf("%v, with %s", t.g.Puzzle(), number.Of(len(t.g.Steps()), "step")),
		Code:    fmt.Sprintf("game := nb.Must(chiffres.ParseGame(%q))", text),
	}
}

func (t *chiffresController) restoreExtras(record) {}

func (t *chiffresController) resume(r record) error {
	earlier, err := chiffres.ParseGame(r.End)
	if err != nil {
		return err
	}
	t.asked, t.solution = "", nil
	*t.g, t.replaced = *earlier, append(t.replaced, t.g.Clone())
	return nil
}

func (t *chiffresController) controls() draw.Figure {
	caption, steps := "Your steps", t.g.Steps()
	if t.solution != nil {
		caption, steps = "The computer's steps", t.solution.Steps
	}
	return draw.Stack(draw.Handheld(t.g, caption, steps), draw.Buttons("",
		draw.Button{Label: "New problem", Action: "new-problem", Key: "n"},
		draw.Button{Label: "New target", Action: "new-target", Key: "t"},
		draw.Button{Label: "Solve", Action: "solve", Key: "s", Disabled: t.asked != ""},
		draw.Button{Label: "Stop", Action: "stop", Key: "x", Disabled: t.asked == ""},
		draw.Button{Label: "Hint", Action: "hint", Key: "h"},
		draw.Button{Label: "Undo", Action: "undo", Key: "u", Disabled: len(steps)+len(t.replaced) == 0},
		draw.Button{Label: "Retry", Action: "retry", Key: "r"},
		doneButton))
}

func (t *chiffresController) press(verb, argument string) (string, error) {
	wasSolved := t.solution != nil
	t.asked, t.solution = "", nil
	var err error
	switch verb {
	case "solve", "hint":
		t.asked = verb
		return "Solving…", nil
	case "stop":
		return "Stopped.", nil
	case "undo":
		if !wasSolved {
			return t.undo()
		}
	case "apply":
		var op chiffres.Op
		if op, err = chiffres.ParseOp(argument); err == nil {
			err = t.g.Apply(op)
		}
	case "mark":
		err = withNumber(argument, t.g.Mark)
	default:
		before := t.g.Clone()
		err = t.startAgain(verb, argument)
		if t.g.Text() != before.Text() {
			t.replaced = append(t.replaced, before)
		}
	}
	return draw.ChiffresWin(t.g), err
}

// startAgain carries out the actions that drop the player's steps.
func (t *chiffresController) startAgain(verb, argument string) error {
	switch verb {
	case "new-problem":
		t.g.NewProblem()
	case "new-target":
		t.g.NewTarget()
	case "retry":
		t.g.Retry()
	case "target":
		return withNumber(argument, t.g.SetTarget)
	case "tile":
		index, value, _ := strings.Cut(argument, " ")
		return withNumber(index, func(i int) error {
			return withNumber(value, func(n int) error { return t.g.SetTile(i, n) })
		})
	default:
		return errUnknown
	}
	return nil
}

// undo takes back a step, or with none left, what replaced the game before.
func (t *chiffresController) undo() (string, error) {
	last := len(t.replaced) - 1
	if len(t.g.Steps()) > 0 || last < 0 {
		return "", t.g.Undo()
	}
	*t.g, t.replaced = *t.replaced[last], t.replaced[:last]
	return fmt.Sprintf("Back to %v.", t.g.Puzzle()), nil
}

func withNumber(text string, use func(int) error) error {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if errors.Is(err, strconv.ErrRange) {
		return fmt.Errorf("%.20q is too large", text)
	} else if err != nil {
		return fmt.Errorf("%.20q is not a whole number", text)
	}
	return use(n)
}

func (t *chiffresController) work() job {
	if t.asked == "" {
		return nil
	}
	g := t.g.Clone()
	solve, report := g.Solve, t.showSolution
	if t.asked == "hint" {
		solve, report = g.Outlook, hint
	}
	return func(ctx context.Context) func() (string, error) {
		best, err := solve(ctx)
		return func() (string, error) {
			t.asked = ""
			if err != nil {
				return "", err
			}
			return report(best), nil
		}
	}
}

func (t *chiffresController) showSolution(s chiffres.Solution) string {
	t.solution = &s
	return draw.Verdict(s)
}

func hint(best chiffres.Solution) string {
	switch exact := best.Distance() == 0; {
	case exact && len(best.Steps) == 0:
		return "The target is already made."
	case exact:
		return fmt.Sprintf("Try %v.", best.Steps[0])
	case len(best.Steps) == 0:
		return fmt.Sprintf("No step from here comes nearer than %d.", best.Value)
	}
	return fmt.Sprintf("The nearest that you can make from here is %d. Try %v.", best.Value, best.Steps[0])
}
