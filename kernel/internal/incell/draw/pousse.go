package draw

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/pousse"
)

func gameGrid(g *pousse.Game, marks []Mark) grid {
	var own []Mark
	for _, s := range g.Straights() {
		own = append(own, straightMark(s, g.Size(), s.Token == g.Winner() && g.Reason() == pousse.ByStraights))
	}
	if push, ok := g.LastPush(); ok {
		own = append(own, pushMark(push, len(g.Moves())))
	}
	return tokenGrid(g.Size(), g.Size(), func(row, column int) string { return g.At(row, column).String() }, slices.Concat(own, marks))
}

func straightMark(s pousse.Straight, size int, wins bool) Mark {
	m := Mark{Shape: Box, From: Point{s.Index - 1, 0}, To: Point{s.Index - 1, size - 1}, Ink: Ink{Colour: purple, Dashed: true}}
	if s.Vertical {
		m.From, m.To = Point{0, s.Index - 1}, Point{size - 1, s.Index - 1}
	}
	m.Place, m.Label = "Straight", fmt.Sprintf("%v holds %v", s.Token, s)
	if wins {
		m.Ink, m.Place = Good, "Winning straight"
	}
	return m
}

// pushMark runs from the move's name in the margin over the markers that it shifted.
func pushMark(push pousse.Push, number int) Mark {
	first, last := push.Squares[0], push.Squares[len(push.Squares)-1]
	outside := [...]Point{pousse.Left: {0, -1}, pousse.Right: {0, 1}, pousse.Top: {-1, 0}, pousse.Bottom: {1, 0}}[push.Move.Side]
	m := Mark{
		Shape: Arrow, From: Point{first.Row + outside.Row, first.Column + outside.Column}, To: Point{last.Row, last.Column},
		Ink: Ink{Colour: vermilion}, Place: fmt.Sprint("Move ", number), Label: fmt.Sprintf("%v played %v", push.Token, push.Move),
	}
	if push.Off != pousse.Empty {
		m.Label += fmt.Sprintf(" and pushed an %v off", push.Off)
	}
	return m
}

func pousseGame(g *pousse.Game, status string, marks []Mark) Figure {
	if g.Err() != nil {
		return Line(g.Status())
	}
	return Stack(Heading(status), gameGrid(g, marks).figure(), MoveList(g))
}

func pousseResult(r pousse.Result, marks []Mark) Figure {
	status := r.Game.Status()
	if r.Fault != nil {
		status = fmt.Sprintf("%v wins by forfeit. %v: %v", r.Winner, r.Winner.Opponent(), r.Fault)
	} else if r.Winner == pousse.Empty {
		status = "The game was left unfinished."
	}
	return pousseGame(r.Game, status, marks)
}

func cellGrid(g *pousse.Grid, marks []Mark) Figure {
	var own []Mark
	for _, s := range g.Straights() {
		own = append(own, straightMark(s, g.Size(), false))
	}
	token := func(row, column int) string { return g.Cell(row, column).Token().String() }
	return Tokens(g.Size(), g.Size(), token, slices.Concat(own, marks))
}

// MoveList names the moves of a game, or the last of them if they are many.
func MoveList(g *pousse.Game) Figure {
	const most = 40
	moves, text := g.Moves(), "Moves: "
	if len(moves) == 0 {
		return Figure{}
	}
	if len(moves) > most {
		text, moves = fmt.Sprintf("The last %d of %s: ", most, number.Of(len(moves), "move")), moves[len(moves)-most:]
	}
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = move.String()
	}
	return Note(text + strings.Join(names, " "))
}

// PushButtons is a game's board in a ring of arrows, whose action is "push MOVE".
func PushButtons(game *pousse.Game, disabled bool) Figure {
	g := gameGrid(game, nil)
	for i := range g.marks {
		g.marks[i].Label = "" // the reply says the same
	}
	still := g.at
	g.at = func(p Point) cell {
		move := entrance(p, g.rows, g.columns)
		if move == "" {
			return still(p)
		}
		arrow := map[byte]string{'L': "→", 'R': "←", 'T': "↓", 'B': "↑"}[move[0]]
		return cell{
			text: move, html: arrow + "<small>" + move + "</small>",
			Button: Button{Action: "push " + move, Disabled: disabled, name: move, class: "pb-square pb-arrow"},
		}
	}
	return g.figure()
}
