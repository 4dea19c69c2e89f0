package wordcounts

import (
	"fmt"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/wordsearch"
)

// WordList returns the words found on one board, sorted, with the columns word, row, column and direction.
func WordList(s *wordsearch.Solution) *table.Table {
	t := newTable("word", "row", "column", "direction")
	if s == nil {
		return t
	}
	t.Title = fmt.Sprintf("%s (%s distinct) from %s", number.Of(len(s.Words), "word"), number.Count(len(s.Distinct())), s.Dictionary)
	for _, p := range s.Words {
		t.Add(p.Word, wordsearch.RowLabel(p.Row), p.Column, p.Direction.String())
	}
	return t
}

// maxListedWords bounds the memory of Words.
const maxListedWords = 5_000_000

// Words returns a row for each word on each of the boards, to be filtered and grouped. The columns are
// seed, word, length, row, column and direction. It refuses boards that would give over five million rows.
func Words(b Boards, options ...sweep.Option) (*table.Table, error) {
	s, err := b.searcher()
	if err != nil {
		return nil, err
	}
	if expected := s.expected(s.weights()) * float64(b.Seeds.Len()); expected > maxListedWords {
		return nil, fmt.Errorf("these boards hold about %s words, over the limit of %s: take fewer seeds",
			roughly(expected), number.Count(maxListedWords))
	}
	t := newTable("seed", "word", "length", "row", "column", "direction")
	t.Title = b.String()
	solve := func(item int) ([]wordsearch.Placement, error) { //nolint:unparam // Stream sets the signature
		return s.solve(b.Seeds.First + item).Words, nil
	}
	err = sweep.Stream(b.Seeds.Len(), func() func(int) ([]wordsearch.Placement, error) { return solve },
		func(item int, words []wordsearch.Placement) error {
			for _, p := range words {
				t.Add(b.Seeds.First+item, p.Word, p.Length, wordsearch.RowLabel(p.Row), p.Column, p.Direction)
			}
			return nil
		}, present.Labelled("Listing words", options)...)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// headings are the words for the columns whose names do not explain themselves.
var headings = map[string]string{
	"mean":          "Mean on a board",
	"expected":      "Mean in theory",
	"most":          "Most on a board",
	"richer":        "Richer boards",
	"equal":         "Equal boards",
	"poorer":        "Poorer boards",
	"richest_seed":  "Richest seed",
	"richest_words": "Words on the richest",
	"poorest_words": "Words on the poorest",
}

func newTable(columns ...string) *table.Table { return present.Table(headings, columns...) }
