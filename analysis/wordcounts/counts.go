package wordcounts

import (
	"fmt"
	"slices"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/wordsearch"
)

// arraySize is how many words the handout's program has room for.
const arraySize = 200

// Counts is the distribution of the number of words on a board.
type Counts struct {
	Scope    string             // the dictionary, the size and the seeds
	Boards   sweep.Distribution // by number of words
	Expected float64            // the mean, if the squares were independent

	// The ten boards with the most and the fewest words. Ties go to the lower seed.
	Richest, Poorest []SeedCount

	letters *wordsearch.Frequencies
}

// Histogram counts the words on each of the boards.
func Histogram(b Boards, options ...sweep.Option) (Counts, error) {
	s, err := b.searcher()
	if err != nil {
		return Counts{}, err
	}
	return histogram(s, options)
}

func histogram(s searcher, options []sweep.Option) (Counts, error) {
	t, err := tallySeeds(s, present.Labelled("Counting words", options))
	if err != nil {
		return Counts{}, err
	}
	return t.counts(s), nil
}

func (t *tally) counts(s searcher) Counts {
	return Counts{s.String(), t.distribution(), s.expected(s.weights()), t.richest, t.poorest, s.Letters}
}

// Census counts the words on every 10×10 board that the generator can make: all 2³¹.
// It takes under a minute on two cores.
func Census(d *wordsearch.Dictionary, options ...sweep.Option) (Counts, error) {
	const pieceSize = 1 << 16
	counter := wordsearch.NewCounter(d)
	t, err := tallyStream(counter, 0, wordsearch.Seeds/pieceSize, pieceSize, present.Labelled("Census of every board", options))
	if err != nil {
		return Counts{}, err
	}
	return t.counts(searcher{Seeds(0, wordsearch.Seeds-1).With(d), counter}), nil
}

func (c Counts) isCensus() bool { return c.letters == nil && c.Boards.Summary().N == wordsearch.Seeds }

// Findings returns the result in sentences.
func (c Counts) Findings() []string {
	if len(c.Richest) == 0 || len(c.Poorest) == 0 {
		return []string{"No boards were counted."}
	}
	s := c.Boards.Summary()
	mean := figure(s.Mean) + " words on average"
	if low, high := s.Interval(); s.N > 1 && !c.isCensus() {
		mean += fmt.Sprintf(" (95%% interval %s to %s)", figure(max(low, 0)), figure(high))
	}
	findings := []string{
		fmt.Sprintf("A board holds %s; theory for %v gives %s.", mean, c.letters, figure(c.Expected)),
		fmt.Sprintf("The counts run from %d to %d. The median is %d, and the middle half lie from %d to %d.",
			c.Poorest[0].Words, c.Richest[0].Words, c.Boards.Quantile(0.5), c.Boards.Quantile(0.25), c.Boards.Quantile(0.75)),
	}
	if c.isCensus() {
		findings = append(findings, c.Extremes().Findings()...)
	}
	return append(findings, c.overflow())
}

func (c Counts) extreme(which string, board SeedCount) string {
	words := number.Of(board.Words, "word")
	if tied := c.Boards[board.Words]; tied > 1 {
		return fmt.Sprintf("The %s %s boards hold %s each; the first is seed %d.", number.Count(tied), which, words, board.Seed)
	}
	return fmt.Sprintf("The %s board is seed %d, with %s.", which, board.Seed, words)
}

func (c Counts) overflow() string {
	over, how := c.Boards.AtLeast(arraySize+1), "none"
	if over.Hits > 0 {
		how = number.Count(over.Hits)
	}
	return fmt.Sprintf("The assignment keeps the words found in an array of %d, which overflows on %s of %s.",
		arraySize, how, number.Of(over.Trials, "board"))
}

// Chart returns the histogram, with the theory's mean marked. That of a census has a log scale, to show its tails.
func (c Counts) Chart() *chart.Chart {
	title := fmt.Sprintf("A board holds %s words on average", figure(c.Boards.Summary().Mean))
	if len(c.Boards) == 0 {
		title = "No boards were counted"
	}
	return c.histogram(title).MarkX(c.Expected, "mean in theory: "+figure(c.Expected))
}

func (c Counts) histogram(title string) *chart.Chart {
	h := chart.Histogram(c.Boards).Titled(title, "Words on the board", "Boards").Noted(c.Scope)
	if c.isCensus() {
		return h.Log()
	}
	return h
}

// Table returns the columns words and boards, with a row for each count that occurs.
func (c Counts) Table() *table.Table {
	t := newTable("words", "boards")
	t.Title = c.Scope
	for _, words := range c.Boards.Values() {
		t.Add(words, table.Count(c.Boards[words]))
	}
	return t
}

func (c Counts) String() string { return present.Text(c) }

// MIMEBundle returns the study as a notebook shows it.
func (c Counts) MIMEBundle() (map[string][]byte, error) { return present.Bundle(c) }

// Extremes are the richest and the poorest boards of a study.
type Extremes struct{ counts Counts }

// Extremes returns Richest and Poorest, to be shown side by side.
func (c Counts) Extremes() Extremes { return Extremes{c} }

// Findings returns the result in sentences.
func (e Extremes) Findings() []string {
	c := e.counts
	if len(c.Richest) == 0 || len(c.Poorest) == 0 {
		return c.Findings()
	}
	return []string{c.extreme("richest", c.Richest[0]), c.extreme("poorest", c.Poorest[0])}
}

// Chart returns a bar for each board, from the richest to the poorest.
func (e Extremes) Chart() *chart.Chart {
	var labels []string
	var words []int
	add := func(board SeedCount) {
		if label := fmt.Sprint("seed ", board.Seed); !slices.Contains(labels, label) {
			labels, words = append(labels, label), append(words, board.Words)
		}
	}
	for _, board := range e.counts.Richest {
		add(board)
	}
	for _, board := range slices.Backward(e.counts.Poorest) {
		add(board)
	}
	c := chart.Bars(labels, chart.Values("Words", words)).MarkY(e.counts.Boards.Summary().Mean, "mean").
		Titled("No boards were counted", "Board", "Words on the board").Noted(e.counts.Scope)
	for i, n := range words {
		if most, least := words[0], words[len(words)-1]; n == most || n == least {
			c.Highlight(float64(i), "")
			c.Title = fmt.Sprintf("The richest of %s holds %s, and the poorest %d",
				number.Of(e.counts.Boards.Summary().N, "board"), number.Of(most, "word"), least)
		}
	}
	return c
}

// Table returns the columns rank, richest_seed, richest_words, poorest_seed and poorest_words.
func (e Extremes) Table() *table.Table {
	t := newTable("rank", "richest_seed", "richest_words", "poorest_seed", "poorest_words")
	t.Title = e.counts.Scope
	for i := range min(len(e.counts.Richest), len(e.counts.Poorest)) {
		rich, poor := e.counts.Richest[i], e.counts.Poorest[i]
		t.Add(i+1, rich.Seed, rich.Words, poor.Seed, poor.Words)
	}
	return t
}

func (e Extremes) String() string { return present.Text(e) }

// MIMEBundle returns the study as a notebook shows it.
func (e Extremes) MIMEBundle() (map[string][]byte, error) { return present.Bundle(e) }
