package draw

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/internal/player"
	"puzzlebook/puzzles/pousse"
)

const (
	// graphedMoves is the most moves in one graph. A longer game has a graph for each stretch.
	graphedMoves = 120
	// maxReviewed is the most moves of a review that the player holds.
	maxReviewed = 1000
)

var markSigns = map[pousse.Mark]string{pousse.Blunder: "??", pousse.Mistake: "?"}

// analysis draws a position with its best move, beside the worth of every move.
func analysis(a *pousse.Analysis) Figure {
	if a == nil || len(a.Moves) == 0 {
		return Line(a.Summary())
	}
	best := entranceMark(a.Game, a.Moves[0].Move, Good, "Best move")
	f := Beside(gameGrid(a.Game, []Mark{best}).figure(), Worths(a))
	f.Text = strings.TrimRight(a.Game.String()+a.String(), "\n")
	return f
}

// Worths is the summary of an analysis over a table of its moves, with no board.
func Worths(a *pousse.Analysis) Figure {
	const cell = "padding:1px 10px 1px 0;text-align:left;white-space:nowrap;"
	rows := []string{styled("th", cell, "Move") + styled("th", cell, "Worth") + styled("th", cell, "") + styled("th", cell, "Best line")}
	for _, w := range a.Moves {
		rows = append(rows, td(cell+"font-weight:600", w.Move.String())+td(cell, scoreHTML(w.Score))+
			td(cell, chanceBar(w.Score))+td(cell+"white-space:normal;font-family:"+mono, moveNames(w.Line)))
	}
	list := styled("div", "max-height:360px;overflow:auto", table("pb-worths", "font-size:13px", rows))
	key := Note(fmt.Sprintf("Bold is proven, and counts both players' moves. The rest are estimates, from looking %s ahead.",
		number.Of(a.Depth, "move")))
	return Figure{styled("div", "width:420px;max-width:100%", Line(a.Summary()).HTML+list+key.HTML), strings.TrimRight(a.String(), "\n")}
}

func moveNames(moves []pousse.Move) string { return strings.Trim(fmt.Sprint(moves), "[]") }

func scoreHTML(s pousse.Score) string {
	if s.Proven() {
		return "<b>" + s.String() + "</b>"
	}
	return s.String()
}

func chanceBar(s pousse.Score) string {
	filled := styled("div", fmt.Sprintf("height:8px;width:%.0f%%;background-color:%s%s", 100*s.Chance(), green, paleUnlessProven(s)), "")
	return styled("div", "width:60px;background-color:rgba(128,128,128,.25)", filled)
}

func paleUnlessProven(s pousse.Score) string {
	if s.Proven() {
		return ""
	}
	return ";opacity:.5"
}

// entranceMark boxes a move's name in the margin.
func entranceMark(g *pousse.Game, m pousse.Move, ink Ink, place string) Mark {
	line, size := m.Index-1, g.Size()
	at := map[pousse.Side]Point{pousse.Left: {line, -1}, pousse.Right: {line, size}, pousse.Top: {-1, line}, pousse.Bottom: {size, line}}
	return Mark{Shape: Box, From: at[m.Side], To: at[m.Side], Ink: ink, Place: place, Label: m.String()}
}

// reviewStill is a review's last frame. Of draws that, so that a program that only draws boards does not link the player.
func reviewStill(r *pousse.Review) Figure {
	if r == nil || len(r.Moves) == 0 {
		return Line(r.Summary())
	}
	return Figure{Stack(Line(r.Summary()), ReviewedMove(r, len(r.Moves))).HTML, strings.TrimRight(r.String(), "\n")}
}

// ReviewFilm puts a review in the player.
func ReviewFilm(r *pousse.Review) Figure {
	if r == nil || len(r.Moves) == 0 {
		return Line(r.Summary())
	}
	film := player.Film{Title: r.Summary(), Frames: reviewFrames(r)}
	film.Start = max(r.TurningPoint()-1-max(len(r.Moves)-maxReviewed, 0), 0)
	if len(r.Moves) > maxReviewed {
		film.Title += fmt.Sprintf(" The last %s of %s are shown.", number.Count(maxReviewed), number.Of(len(r.Moves), "move"))
	}
	return Figure{film.HTML(), strings.TrimRight(r.String(), "\n")}
}

// reviewFrames has the board after each move. The marked moves are the key frames.
func reviewFrames(r *pousse.Review) []player.Frame {
	var frames []player.Frame
	for i := max(len(r.Moves)-maxReviewed, 0); i < len(r.Moves); i++ {
		f, j := Frame("pousse", ReviewedMove(r, i+1)), r.Moves[i]
		frames = append(frames, player.Frame{Caption: j.String(), HTML: f.HTML, Text: f.Text, Key: j.Mark != "", Place: placeOf(j)})
	}
	return frames
}

func placeOf(j pousse.Judgement) string { return fmt.Sprint("move ", j.Number) }

// ReviewedMove draws the board after move n of a review, counted from 1, with any better move, beside [reviewGraph].
func ReviewedMove(r *pousse.Review, n int) Figure {
	j, then := r.Moves[n-1], r.Game.After(n)
	var marks []Mark
	if j.Mark != "" {
		marks = append(marks, entranceMark(then, j.Best.Move, Good, "Better"))
	}
	board := gameGrid(then, marks).figure()
	return Figure{Beside(board, reviewGraph(r, n)).HTML, board.Text}
}

// reviewGraph draws X's chance after each move, with move n lit, and lists the marked moves. It has no text form.
func reviewGraph(r *pousse.Review, n int) Figure {
	first := (max(n, 1) - 1) / graphedMoves * graphedMoves
	stretch := r.Moves[first:min(first+graphedMoves, len(r.Moves))]
	if len(stretch) == 0 {
		return Line(r.Summary())
	}
	var bars strings.Builder
	for _, j := range stretch {
		bars.WriteString(reviewBar(j, j.Number == n))
	}
	key := Note(fmt.Sprintf("Moves %d to %d. Up is good for X, and down for O. Solid bars are proven, and pale ones estimated. "+
		"?? is a blunder, and ? a mistake.", first+1, first+len(stretch)))
	graph := styled("div", "display:flex;gap:1px;margin-top:6px", bars.String())
	return Figure{HTML: styled("div", "width:460px;max-width:100%", graph+key.HTML+markedMoves(stretch, n))}
}

// reviewBar rises from the middle of the graph as far as X leads, or falls as far as O does.
func reviewBar(j pousse.Judgement, lit bool) string {
	const half = 50 // pixels
	lead := 2*j.Played.Score.Chance() - 1
	if j.Player == pousse.O {
		lead = -lead
	}
	height := max(int(half*max(lead, -lead)+0.5), 1)
	top, colour := half-height, blue
	if lead < 0 {
		top, colour = half, orange
	}
	ground := wash
	if lit {
		ground = "rgba(128,128,128,.45)"
	}
	bar := fmt.Sprintf("display:block;height:%dpx;background-color:%s%s", height, colour, paleUnlessProven(j.Played.Score))
	column := fmt.Sprintf("display:block;box-sizing:border-box;height:%dpx;padding-top:%dpx;background-color:%s", 2*half, top, ground)
	sign := styled("b", "display:flex;justify-content:center;height:16px;font-size:12px;color:"+vermilion, markSigns[j.Mark])
	return fmt.Sprintf(`<div data-place="%s" title="%s" style="flex:1;min-width:0">%s%s</div>`,
		placeOf(j), escape(j.String()), styled("span", column, styled("span", bar, "")), sign)
}

// markedMoves lists the blunders and mistakes, each with the better move and its line.
func markedMoves(stretch []pousse.Judgement, n int) string {
	var rows strings.Builder
	for _, j := range slices.DeleteFunc(slices.Clone(stretch), func(j pousse.Judgement) bool { return j.Mark == "" }) {
		style := "padding:2px 4px;font-size:13px"
		if j.Number == n {
			style += ";background-color:rgba(128,128,128,.25)"
		}
		played := fmt.Sprintf("%d. %v <b>%v%s</b> %s", j.Number, j.Player, j.Played.Move, markSigns[j.Mark], scoreHTML(j.Played.Score))
		better := fmt.Sprintf("better <b>%v</b> %s", j.Best.Move, scoreHTML(j.Best.Score))
		line := styled("span", "opacity:.75;font-family:"+mono, moveNames(j.Best.Line))
		fmt.Fprintf(&rows, `<div data-place="%s" style="%s">%s; %s: %s</div>`, placeOf(j), style, played, better, line)
	}
	return styled("div", "max-height:180px;overflow:auto", rows.String())
}
