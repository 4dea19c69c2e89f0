package straights

import (
	"cmp"
	"fmt"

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
	return s.lines("The first player's advantage", "Games won by X",
		s.series("", func(s Sample) sweep.Rate { return s.XWins })).MarkY(0.5, "even")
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
	return View{findings, s.lines("How games end, by board size", "Share of games",
		s.series(byMover, Sample.moverWins),
		s.series(byOwnGoal, func(s Sample) sweep.Rate { return s.OwnGoals }),
		s.series(byRepetition, func(s Sample) sweep.Rate { return s.Repetitions }),
		s.series("Tied on the way", func(s Sample) sweep.Rate { return s.Ties }),
	), t}
}

// Edges sets the edges' share of the winning straights against their share of the lines, on each board.
func (s Sizes) Edges() View {
	t := newTable("size", "edge_lines", "edge_straights", "low", "high")
	for _, s := range s {
		t.Add(rateCells(s.Edge, s.Size, table.Percent(s.evenEdge()))...)
	}
	return View{s.findings(Sample.edgeFinding), s.lines("Edges against inner lines, by board size", "Share on the edge",
		s.series("Of winning straights", func(s Sample) sweep.Rate { return s.Edge }),
		chart.XY("Of all lines", s.sizes(), present.Map(s, Sample.evenEdge)),
	), t}
}
