package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"puzzlebook/internal/number"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/console"
	"puzzlebook/puzzles/pousse"
)

// pause lets a person see their own move before the reply to it.
const pause = 400 * time.Millisecond

var (
	// defaultOpponent is the computer unless the cell names another. A person can beat it.
	defaultOpponent = pousse.Search{Depth: 4, Time: time.Second}
	// hinter gives hints.
	hinter = pousse.Search{Time: 500 * time.Millisecond}
)

type pousseController struct {
	g        *pousse.Game
	computer pousse.Player
	side     pousse.Token // that the computer plays, or Empty
	hinting  bool
	analyser analyser
	cleared  *pousse.Game // the game before Start again, which Undo brings back
}

// Pousse returns the controller of a Pousse game. The opponent takes the side that is not to move, and is a person if nil.
func Pousse(g *pousse.Game, opponent pousse.Player) (Controller, error) {
	if opponent == nil {
		return &pousseController{g: g, computer: defaultOpponent}, g.Err()
	}
	return &pousseController{g: g, computer: opponent, side: g.Turn().Opponent()}, g.Err()
}

func (t *pousseController) PlayTyped(ctx context.Context, c console.Console) error {
	players := map[pousse.Token]pousse.Player{t.side: t.computer}
	return pousse.Play(ctx, c, t.g, players[pousse.X], players[pousse.O])
}

func (t *pousseController) still() (string, draw.Figure) { return draw.Of(t.g, nil) }

func (t *pousseController) record() record {
	r := record{Start: fmt.Sprint("pousse ", t.g.Size()), End: t.g.Text(), Computer: t.side.String()}
	if moves := len(t.g.Moves()); moves > 0 {
		r.Summary = number.Of(moves, "move")
		r.Code = fmt.Sprintf("game := nb.Must(pousse.ParseGame(%q))", r.End)
	}
	return r
}

var sides = map[string]pousse.Token{"X": pousse.X, "O": pousse.O}

// restoreExtras keeps an opponent on its side if the game was left before it had replied.
func (t *pousseController) restoreExtras(r record) {
	if t.side != pousse.Empty && sides[r.Computer] == t.g.Turn() {
		t.side = t.g.Turn()
	}
}

func (t *pousseController) resume(r record) error {
	earlier, err := pousse.ParseGame(r.End)
	if err != nil {
		return err
	}
	*t.g, t.side, t.hinting, t.analyser = *earlier, sides[r.Computer], false, analyser{}
	return nil
}

func (t *pousseController) computersTurn() bool { return !t.g.Over() && t.g.Turn() == t.side }

// idle reports whether no person is to move.
func (t *pousseController) idle() bool { return t.g.Over() || t.computersTurn() }

// undoable is how many moves lead back to a person's turn, or 0 if none do.
func (t *pousseController) undoable() int {
	moves := 1
	if t.g.Turn().Opponent() == t.side {
		moves = 2
	}
	if moves > len(t.g.Moves()) {
		return 0
	}
	return moves
}

func (t *pousseController) controls() draw.Figure {
	if t.analyser.review != nil {
		return t.analyser.reviewControls()
	}
	status, idle := t.g.Status(), t.idle()
	if t.computersTurn() {
		status = fmt.Sprintf("%v is thinking…", t.side)
	}
	sideButton := func(label, name string, side pousse.Token) draw.Button {
		return draw.Button{Label: label, Action: "computer " + name, Chosen: t.side == side}
	}
	return draw.Stack(draw.Heading(status), draw.Beside(draw.PushButtons(t.g, idle), draw.Stack(
		draw.Buttons("",
			draw.Button{Label: "Undo", Action: "undo", Key: "u", Disabled: t.undoable() == 0 && t.cleared == nil},
			draw.Button{Label: "Hint", Action: "hint", Key: "h", Disabled: idle},
			draw.Button{Label: "Start again", Action: "restart", Disabled: len(t.g.Moves()) == 0},
			doneButton),
		draw.Buttons("The computer plays",
			sideButton("nobody", "off", pousse.Empty), sideButton("X", "X", pousse.X), sideButton("O", "O", pousse.O)),
		draw.Field("Click an arrow, or type a move in the box:", "push", "L1"),
		draw.Buttons("", t.analyser.buttons(t.g)...),
		draw.MoveList(t.g),
		t.analyser.panel(t.g, idle))))
}

func (t *pousseController) press(verb, argument string) (string, error) {
	t.hinting = verb == "hint" && !t.idle()
	if taken := t.analyser.press(t.g, verb, argument); taken {
		return "", nil
	}
	switch verb {
	case "hint":
	case "push":
		if t.computersTurn() {
			return "", errors.New("it is the computer's turn")
		}
		move, err := pousse.ParseMove(argument)
		if err != nil {
			return "", err
		}
		return t.push(move)
	case "undo":
		if t.undoable() == 0 && t.cleared != nil {
			*t.g, t.cleared = *t.cleared, nil
			return fmt.Sprintf("Back to the game of %s.", number.Of(len(t.g.Moves()), "move")), nil
		}
		return "", t.undo(t.undoable())
	case "restart":
		if t.undoable() > 0 { // a second click must not put the computer's opening move in its place
			t.cleared = t.g.Clone()
		}
		return "", t.undo(len(t.g.Moves()))
	case "computer":
		t.side = sides[argument]
	default:
		return "", errUnknown
	}
	return "", nil
}

func (t *pousseController) push(move pousse.Move) (string, error) {
	reply := fmt.Sprintf("%v played %v.", t.g.Turn(), move)
	err := t.g.Push(move)
	if t.g.Over() {
		reply += " " + t.g.Status()
	}
	return reply, err
}

func (t *pousseController) undo(moves int) (err error) {
	for ; moves > 0 && err == nil; moves-- {
		err = t.g.Undo()
	}
	return err
}

func (t *pousseController) work() job {
	player, use, wait := t.computer, t.answer, pause
	if t.hinting {
		player, use, wait = hinter, t.advise, 0
	} else if t.analyser.reviewing || !t.computersTurn() {
		return t.analyser.work(t.g, t.idle())
	}
	g := t.g.Clone()
	return func(ctx context.Context) func() (string, error) {
		due := time.After(wait)
		move, err := pousse.Ask(ctx, player, g)
		select {
		case <-due:
		case <-ctx.Done():
		}
		return func() (string, error) { return use(move, err) }
	}
}

func (t *pousseController) advise(move pousse.Move, err error) (string, error) {
	t.hinting = false
	return fmt.Sprintf("Try %v.", move), err
}

func (t *pousseController) answer(move pousse.Move, err error) (string, error) {
	if err != nil {
		t.side = pousse.Empty
		return "", fmt.Errorf("the computer has left the game: %w", err)
	}
	return t.push(move)
}
