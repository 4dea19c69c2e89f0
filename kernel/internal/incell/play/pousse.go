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
	// houseOpponent is the computer unless the cell names another. A person can beat it.
	houseOpponent = pousse.Search{Depth: 4, Time: time.Second}
	// adviser gives hints.
	adviser = pousse.Search{Time: 500 * time.Millisecond}
)

type pousseTable struct {
	g        *pousse.Game
	computer pousse.Player
	side     pousse.Token // that the computer plays, or Empty
	hinting  bool
	coach    coach
	cleared  *pousse.Game // the game before Start again, which Undo brings back
}

// Pousse seats a player at a board. The opponent takes the side that is not to move, and is a person if nil.
func Pousse(g *pousse.Game, opponent pousse.Player) (Table, error) {
	if opponent == nil {
		return &pousseTable{g: g, computer: houseOpponent}, g.Err()
	}
	return &pousseTable{g: g, computer: opponent, side: g.Turn().Opponent()}, g.Err()
}

func (t *pousseTable) Type(ctx context.Context, c console.Console) error {
	players := map[pousse.Token]pousse.Player{t.side: t.computer}
	return pousse.Play(ctx, c, t.g, players[pousse.X], players[pousse.O])
}

func (t *pousseTable) still() (string, draw.Figure) { return draw.Of(t.g, nil) }

func (t *pousseTable) record() record {
	r := record{Start: fmt.Sprint("pousse ", t.g.Size()), End: t.g.Text(), Computer: t.side.String()}
	if moves := len(t.g.Moves()); moves > 0 {
		r.Summary = number.Of(moves, "move")
		r.Code = fmt.Sprintf("game := nb.Must(pousse.ParseGame(%q))", r.End)
	}
	return r
}

var sides = map[string]pousse.Token{"X": pousse.X, "O": pousse.O}

// carryOn keeps an opponent on its side if the game was left before it had replied.
func (t *pousseTable) carryOn(r record) {
	if t.side != pousse.Empty && sides[r.Computer] == t.g.Turn() {
		t.side = t.g.Turn()
	}
}

func (t *pousseTable) resume(r record) error {
	earlier, err := pousse.ParseGame(r.End)
	if err != nil {
		return err
	}
	*t.g, t.side, t.hinting, t.coach = *earlier, sides[r.Computer], false, coach{}
	return nil
}

func (t *pousseTable) computersTurn() bool { return !t.g.Over() && t.g.Turn() == t.side }

// idle reports whether no person is to move.
func (t *pousseTable) idle() bool { return t.g.Over() || t.computersTurn() }

// undoable is how many moves lead back to a person's turn, or 0 if none do.
func (t *pousseTable) undoable() int {
	moves := 1
	if t.g.Turn().Opponent() == t.side {
		moves = 2
	}
	if moves > len(t.g.Moves()) {
		return 0
	}
	return moves
}

func (t *pousseTable) controls() draw.Figure {
	if t.coach.review != nil {
		return t.coach.reviewControls()
	}
	status, idle := t.g.Status(), t.idle()
	if t.computersTurn() {
		status = fmt.Sprintf("%v is thinking…", t.side)
	}
	seat := func(label, name string, side pousse.Token) draw.Button {
		return draw.Button{Label: label, Action: "computer " + name, Chosen: t.side == side}
	}
	return draw.Stack(draw.Heading(status), draw.Beside(draw.PushButtons(t.g, idle), draw.Stack(
		draw.Buttons("",
			draw.Button{Label: "Undo", Action: "undo", Key: "u", Disabled: t.undoable() == 0 && t.cleared == nil},
			draw.Button{Label: "Hint", Action: "hint", Key: "h", Disabled: idle},
			draw.Button{Label: "Start again", Action: "restart", Disabled: len(t.g.Moves()) == 0},
			doneButton),
		draw.Buttons("The computer plays", seat("nobody", "off", pousse.Empty), seat("X", "X", pousse.X), seat("O", "O", pousse.O)),
		draw.Field("Click an arrow, or type a move:", "push", "L1"),
		draw.Buttons("", t.coach.buttons(t.g)...),
		draw.MoveList(t.g),
		t.coach.panel(t.g, idle))))
}

func (t *pousseTable) press(verb, argument string) (string, error) {
	t.hinting = verb == "hint" && !t.idle()
	if taken := t.coach.press(t.g, verb, argument); taken {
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

func (t *pousseTable) push(move pousse.Move) (string, error) {
	reply := fmt.Sprintf("%v played %v.", t.g.Turn(), move)
	err := t.g.Push(move)
	if t.g.Over() {
		reply += " " + t.g.Status()
	}
	return reply, err
}

func (t *pousseTable) undo(moves int) (err error) {
	for ; moves > 0 && err == nil; moves-- {
		err = t.g.Undo()
	}
	return err
}

func (t *pousseTable) work() job {
	player, use, wait := t.computer, t.answer, pause
	if t.hinting {
		player, use, wait = adviser, t.advise, 0
	} else if t.coach.reviewing || !t.computersTurn() {
		return t.coach.work(t.g, t.idle())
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

func (t *pousseTable) advise(move pousse.Move, err error) (string, error) {
	t.hinting = false
	return fmt.Sprintf("Try %v.", move), err
}

func (t *pousseTable) answer(move pousse.Move, err error) (string, error) {
	if err != nil {
		t.side = pousse.Empty
		return "", fmt.Errorf("the computer has left the game: %w", err)
	}
	return t.push(move)
}
