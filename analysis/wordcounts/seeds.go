package wordcounts

import (
	"errors"
	"fmt"
	"slices"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
)

// maxKeptSeeds bounds the memory of BySeed and of its table.
const maxKeptSeeds = 10_000_000

// EachSeed hands emit the count of each board, in the order of the seeds, keeping none of them.
func EachSeed(b Boards, emit func(SeedCount) error, options ...sweep.Option) error {
	s, err := b.searcher()
	if err != nil {
		return err
	}
	if emit == nil {
		return errors.New("EachSeed needs a function to hand the counts to")
	}
	count := func(item int) (int, error) { return s.count(b.Seeds.First + item), nil } //nolint:unparam // Stream sets the signature
	hand := func(item, words int) error { return emit(SeedCount{b.Seeds.First + item, words}) }
	return sweep.Stream(b.Seeds.Len(), func() func(int) (int, error) { return count }, hand, present.Labelled("Counting words", options)...)
}

// PerSeed is the number of words on each board.
type PerSeed struct {
	Scope  string // the dictionary, the size and the seeds
	Counts []SeedCount
}

// BySeed keeps the count of each board, for up to ten million boards.
func BySeed(b Boards, options ...sweep.Option) (PerSeed, error) {
	if b.Seeds.Len() > maxKeptSeeds {
		return PerSeed{}, fmt.Errorf("BySeed keeps at most %s boards: for more, use Histogram or EachSeed", number.Count(maxKeptSeeds))
	}
	counts := make([]SeedCount, 0, max(b.Seeds.Len(), 0))
	err := EachSeed(b, func(board SeedCount) error {
		counts = append(counts, board)
		return nil
	}, options...)
	if err != nil {
		return PerSeed{}, err
	}
	return PerSeed{b.String(), counts}, nil
}

// Findings returns the result in sentences.
func (p PerSeed) Findings() []string {
	if len(p.Counts) == 0 {
		return []string{"No boards were counted."}
	}
	name := func(board SeedCount) string { return fmt.Sprint(board.Seed) }
	where := func(boards []SeedCount) string {
		if len(boards) > 1 {
			return "seeds " + present.Few(boards, name)
		}
		return "seed " + name(boards[0])
	}
	poorest := present.Leaders(p.Counts, func(a, b SeedCount) int { return b.Words - a.Words })
	richest := present.Leaders(p.Counts, func(a, b SeedCount) int { return a.Words - b.Words })
	if len(richest) == len(p.Counts) {
		return []string{fmt.Sprintf("Every board holds %s.", number.Of(richest[0].Words, "word"))}
	}
	return []string{fmt.Sprintf("The counts run from %s, on %s, to %s, on %s.",
		number.Of(poorest[0].Words, "word"), where(poorest), number.Count(richest[0].Words), where(richest))}
}

// Chart returns a point for each board, or for the first 5,000.
func (p PerSeed) Chart() *chart.Chart {
	const maxPoints = 5000
	note := p.Scope
	if len(p.Counts) > maxPoints {
		note += fmt.Sprintf("; only the first %s are drawn", number.Count(maxPoints))
	}
	var seeds, words []int
	for _, board := range p.Counts[:min(len(p.Counts), maxPoints)] {
		seeds, words = append(seeds, board.Seed), append(words, board.Words)
	}
	c := chart.Points(chart.XY("Words", seeds, words)).Titled("No boards were counted", "Seed", "Words on the board").Noted(note)
	if len(words) == 0 {
		return c
	}
	least, most := slices.Min(words), slices.Max(words)
	if c.Title = "Every board holds " + number.Of(most, "word"); least == most {
		return c
	}
	c.Title = fmt.Sprintf("These %s hold from %d to %d words", number.Of(len(words), "board"), least, most)
	for _, n := range []int{least, most} {
		seed := seeds[slices.Index(words, n)]
		c.Highlight(float64(seed), fmt.Sprintf("seed %d: %s", seed, number.Of(n, "word")))
	}
	return c
}

// Table returns the columns seed and words.
func (p PerSeed) Table() *table.Table {
	t := newTable("seed", "words")
	t.Title = p.Scope
	for _, board := range p.Counts {
		t.Add(board.Seed, board.Words)
	}
	return t
}

func (p PerSeed) String() string { return present.Text(p) }

// MIMEBundle returns the study as a notebook shows it.
func (p PerSeed) MIMEBundle() (map[string][]byte, error) { return present.Bundle(p) }
