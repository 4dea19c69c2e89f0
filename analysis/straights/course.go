package straights

import (
	"fmt"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
)

// The ways in which a game ends, as charts name them.
const (
	byMover      = "The mover's straight"
	byOwnGoal    = "Own goal"
	byRepetition = "Repetition"
)

// moverWins is the share of games that the last mover won.
func (s Sample) moverWins() sweep.Rate {
	return sweep.Rate{Hits: s.Games - s.OwnGoals.Hits - s.Repetitions.Hits, Trials: s.Games}
}

// ByEnding shows how games end, and how many go on through tied straights.
func (s Sample) ByEnding() View {
	if s.Games == 0 {
		return View{findings: noGames()}
	}
	labels := []string{byMover, byOwnGoal, byRepetition, "Tied on the way"}
	rates := []sweep.Rate{s.moverWins(), s.OwnGoals, s.Repetitions, s.Ties}
	t := newTable("event", "games", "share", "low", "high")
	for i, rate := range rates {
		t.Add(rateCells(rate, labels[i], table.Count(rate.Hits))...)
	}
	return View{[]string{
		fmt.Sprintf("The last mover wins %v of %s.", s.moverWins(), s.describe()),
		fmt.Sprintf("Own goals, where a move puts the other player ahead in straights, end %v; a repeated board ends %v.",
			s.OwnGoals, s.Repetitions),
		fmt.Sprintf("In %v both players have equally many straights at some point, and play goes on.", s.Ties),
	}, chart.Bars(labels, chart.Rates("", rates)).Percent().Noted(s.note()).Highlight(0, "").
		Titled("The last mover wins "+percent(s.moverWins())+" of games", "Event", "Share of games"), t}
}

// ByMove shows at which move games end, and how.
func (s Sample) ByMove() View {
	if len(s.Endings) == 0 {
		return View{findings: noGames()}
	}
	median := s.Lengths.Quantile(0.5)
	var early, late sweep.Rate
	t := newTable("move", "games", "straights", "own_goals", "repetitions", "edge_straights")
	for _, e := range s.Endings {
		t.Add(e.Move, table.Count(e.games()), table.Count(e.Straights), table.Count(e.OwnGoals), table.Count(e.Repetitions), share(e.Edge))
		if e.Move <= median {
			early.Merge(e.Edge)
		} else {
			late.Merge(e.Edge)
		}
	}
	first, last := s.Endings[0].Move, s.Endings[len(s.Endings)-1].Move
	commonest := present.Leaders(s.Endings, func(a, b Ending) int { return a.games() - b.games() })
	lengths := present.Few(commonest, func(e Ending) string { return fmt.Sprint(e.Move) })
	subject, often := "A random game", "most often"
	if s.Players != "" {
		subject = "A game of " + s.Players
	}
	if len(commonest) > 1 {
		often = "most often, and equally often,"
	}
	findings := []string{fmt.Sprintf("%s on %s lasts %.1f moves on average, and %s %s; the shortest here has %d, and the longest %d.",
		subject, board(s.Size), s.Lengths.Summary().Mean, often, lengths, first, last)}
	if early.Trials > 0 && late.Trials > 0 {
		findings = append(findings, fmt.Sprintf("Edges are %v of the winning straights up to move %d, and %v of the later ones.",
			early, median, late))
	}
	return View{findings, s.chartByMove(first, last), t}
}

// mostPoints keeps the chart of long games from drowning in noise.
const mostPoints = 60

func (s Sample) chartByMove(first, last int) *chart.Chart {
	width, axis := 1, "Move (X makes the odd ones)"
	if last-first >= mostPoints {
		width = 2 * ((last-first)/(2*mostPoints) + 1) // even, to hold as many moves of X as of O
		axis = fmt.Sprintf("Move, in groups of %d", width)
	}
	series := func(name string, count func(Ending) int) chart.Series {
		points := (last-first)/width + 1
		moves, rates := make([]int, points), make([]sweep.Rate, points)
		for i := range moves {
			moves[i], rates[i].Trials = first+i*width+width/2, s.Games
		}
		for _, e := range s.Endings {
			rates[(e.Move-first)/width].Hits += count(e)
		}
		return chart.Rates(name, rates).At(moves...)
	}
	mean := s.Lengths.Summary().Mean
	return chart.Lines(
		series(byMover, func(e Ending) int { return e.Straights }),
		series(byOwnGoal, func(e Ending) int { return e.OwnGoals }),
		series(byRepetition, func(e Ending) int { return e.Repetitions }),
	).Percent().Noted(s.note()).MarkX(mean, fmt.Sprintf("mean: %.1f", mean)).
		Titled(fmt.Sprintf("A game on %s lasts %.1f moves on average", board(s.Size), mean), axis, "Games that end there")
}

// ByOpening shows how often X wins after each first move.
func (s Sample) ByOpening() View {
	if s.Games == 0 {
		return View{findings: noGames()}
	}
	// Turns and mirror images make openings equal if they are equally far from a corner.
	alike := make([]sweep.Rate, (s.Size+1)/2)
	sides := make([][]sweep.Rate, 4)
	t := newTable("move", "games", "x_wins", "low", "high")
	for i, o := range s.Openings {
		alike[min(o.Move.Index-1, s.Size-o.Move.Index)].Merge(o.XWins)
		sides[i/s.Size] = append(sides[i/s.Size], o.XWins)
		if o.XWins.Trials > 0 {
			t.Add(rateCells(o.XWins, o.Move.String(), table.Count(o.XWins.Trials))...)
		}
	}
	lines := present.Map(s.Openings[:s.Size], func(o Opening) int { return o.Move.Index })
	var series []chart.Series
	for side, name := range []string{"Left", "Right", "Top", "Bottom"} {
		series = append(series, chart.Rates(name, sides[side]).At(lines...))
	}
	title, findings := s.compareOpenings(alike)
	return View{append(findings, s.advantageFinding()), chart.Points(series...).Percent().MarkY(0.5, "even").Noted(s.note()).
		Titled(title, "Row or column of the first move", "Games won by X"), t}
}

func (s Sample) advantageFinding() string {
	return fmt.Sprintf("X wins %v of %s: %s.", s.XWins, s.describe(),
		against(s.XWins, 0.5, "moving first is a handicap", "too close to a half to show an advantage", "moving first is an advantage"))
}

// compareOpenings compares first moves by their distance from a corner.
func (s Sample) compareOpenings(byDistance []sweep.Rate) (title string, findings []string) {
	corner, middle := byDistance[0], byDistance[len(byDistance)-1]
	if corner.Trials == 0 || middle.Trials == 0 {
		return "X wins " + percent(s.XWins) + " of games", nil
	}
	cornerLow, cornerHigh := corner.Interval()
	middleLow, middleHigh := middle.Interval()
	verdict := "Corner and middle are too close to call"
	if cornerLow > middleHigh {
		verdict = "The corner is better"
	} else if middleLow > cornerHigh {
		verdict = "The middle is better"
	}
	title = fmt.Sprintf("%s as a first move: X wins %s after a corner, and %s after a middle", verdict, percent(corner), percent(middle))
	return title, []string{fmt.Sprintf("%s: after a first move into a corner X wins %v, and after one into the middle of a side %v.",
		verdict, corner, middle)}
}
