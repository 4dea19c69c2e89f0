package straights

import (
	"cmp"
	"fmt"
	"slices"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
)

// Sizes holds a sample for each board size, smallest first.
type Sizes []Sample

// BySize plays the same number of random games on each size of board.
func BySize(sizes sweep.Range, games, seed int, options ...sweep.Option) (Sizes, error) {
	if err := cmp.Or(checkSample(sizes.First, games), checkSample(sizes.Last, games)); err != nil {
		return nil, err
	}
	if sizes.Len() == 0 {
		return nil, fmt.Errorf("the sizes %v run backwards", sizes)
	}
	var samples Sizes
	for size := sizes.First; size <= sizes.Last; size++ {
		sample, err := Random(size, games, seed, options...)
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample)
	}
	return samples, nil
}

// ends returns the samples of the smallest and the largest board, or the only one.
func (s Sizes) ends() []Sample {
	if len(s) > 2 {
		return []Sample{s[0], s[len(s)-1]}
	}
	return s
}

func (s Sizes) findings(sentence func(Sample) string) []string {
	if len(s) == 0 {
		return noGames()
	}
	return present.Map(s.ends(), sentence)
}

// title completes a subject with a rate on the smallest and on the largest board.
func (s Sizes) title(format string, rate func(Sample) sweep.Rate) string {
	ends := slices.DeleteFunc(slices.Clone(s.ends()), func(s Sample) bool { return rate(s).Trials == 0 })
	if len(ends) == 0 {
		return "There are no games to compare"
	}
	title := fmt.Sprintf(format, percent(rate(ends[0]))) + " on " + board(ends[0].Size)
	if len(ends) > 1 {
		title += fmt.Sprintf(", and %s on %s", percent(rate(ends[1])), board(ends[1].Size))
	}
	return title
}

func (s Sizes) sizes() []int { return present.Map(s, func(s Sample) int { return s.Size }) }

func (s Sizes) series(name string, rate func(Sample) sweep.Rate) chart.Series {
	return chart.Rates(name, present.Map(s, rate)).At(s.sizes()...)
}

func (s Sizes) lines(title, values string, series ...chart.Series) *chart.Chart {
	c := chart.Lines(series...).Percent().Titled(title, "Board size", values)
	if len(s) > 0 {
		c.Noted(fmt.Sprintf("%s on each board, seed %d", s[0].games(), s[0].Seed))
	}
	return c
}

// Findings says what moving first is worth on the smallest and the largest board.
func (s Sizes) Findings() []string { return s.findings(Sample.advantageFinding) }

// Chart draws the first player's advantage by board size.
func (s Sizes) Chart() *chart.Chart {
	xWins := func(s Sample) sweep.Rate { return s.XWins }
	c := s.lines(s.title("X, who moves first, wins %s of random games", xWins), "Games won by X", s.series("", xWins)).MarkY(0.5, "even")
	for _, end := range s.ends() {
		c.Highlight(float64(end.Size), percent(end.XWins))
	}
	return c
}

// Table has a row for each size.
func (s Sizes) Table() *table.Table {
	t := newTable("size", "games", "x_wins", "repetitions", "own_goals", "mean_moves", "edge_straights")
	for _, s := range s {
		t.Add(s.Size, table.Count(s.Games), share(s.XWins), share(s.Repetitions), share(s.OwnGoals), s.Lengths.Summary().Mean,
			share(s.Edge))
	}
	return t
}

// String returns the findings and the table.
func (s Sizes) String() string { return present.Text(s) }

// MIMEBundle returns the samples as a notebook shows them.
func (s Sizes) MIMEBundle() (map[string][]byte, error) { return present.Bundle(s) }

// Endings shows how games end on each board, and how many go on through tied straights.
func (s Sizes) Endings() View {
	t := newTable("size", "games", "straights", "own_goals", "repetitions", "ties")
	for _, s := range s {
		t.Add(s.Size, table.Count(s.Games), share(s.moverWins()), share(s.OwnGoals), share(s.Repetitions), share(s.Ties))
	}
	findings := s.findings(func(s Sample) string {
		const sentence = "On %s the mover's straight ends %s of games, an own goal %s and a repetition %s; %s pass through tied straights."
		return fmt.Sprintf(sentence, board(s.Size), percent(s.moverWins()), percent(s.OwnGoals), percent(s.Repetitions), percent(s.Ties))
	})
	repetitions := func(s Sample) sweep.Rate { return s.Repetitions }
	return View{findings, s.lines(s.title("A repeated board ends %s of random games", repetitions), "Share of games",
		s.series(byMover, Sample.moverWins),
		s.series(byOwnGoal, func(s Sample) sweep.Rate { return s.OwnGoals }),
		s.series(byRepetition, repetitions),
		s.series("Tied on the way", func(s Sample) sweep.Rate { return s.Ties }),
	), t}
}

// Edges sets the edges' share of the winning straights against their share of the lines, on each board.
func (s Sizes) Edges() View {
	t := newTable("size", "edge_lines", "edge_straights", "low", "high")
	for _, s := range s {
		t.Add(rateCells(s.Edge, s.Size, table.Percent(s.evenEdge()))...)
	}
	edge := func(s Sample) sweep.Rate { return s.Edge }
	title := s.title("The edges hold %s of the winning straights", edge)
	inDoubt := func(s Sample) bool {
		low, _ := s.Edge.Interval()
		return s.Edge.Trials == 0 || low <= s.evenEdge()
	}
	if len(s) > 1 && !slices.ContainsFunc(s, inDoubt) {
		title = "On each of these boards, the edges win more than their share"
	}
	return View{s.findings(Sample.edgeFinding), s.lines(title, "Share on the edge",
		s.series("Winning straights", edge),
		chart.XY("All lines", s.sizes(), present.Map(s, Sample.evenEdge)),
	), t}
}
