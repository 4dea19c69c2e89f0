// Package wordcounts studies the words that chance puts on word-search boards.
//
// A study takes the [Boards] to look at and returns plain data, which can be
// shown in a notebook, charted, tabulated, or read as sentences. [Census] looks
// at every board that the generator can make.
package wordcounts

import (
	"cmp"
	"fmt"
	"math"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/wordsearch"
)

const handoutSide = 10

// Boards are the boards of a range of seeds, and the words to look for on them.
type Boards struct {
	Seeds         sweep.Range
	Dictionary    *wordsearch.Dictionary  // nil for English
	Rows, Columns int                     // 0 for the handout's 10
	Letters       *wordsearch.Frequencies // nil for the handout's, which are uniform
}

// Seeds returns the handout's 10×10 boards for the seeds first to last, both included, with the default dictionary.
func Seeds(first, last int) Boards { return Boards{Seeds: sweep.Range{First: first, Last: last}} }

// With returns the same boards with another dictionary.
func (b Boards) With(d *wordsearch.Dictionary) Boards {
	b.Dictionary = d
	return b
}

// WithLetters returns boards that are drawn with other letter frequencies.
func (b Boards) WithLetters(f *wordsearch.Frequencies) Boards {
	b.Letters = f
	return b
}

// OfSize returns boards of another size from the same seeds.
func (b Boards) OfSize(rows, columns int) Boards {
	b.Rows, b.Columns = rows, columns
	return b
}

// String names the dictionary, the size and the seeds.
func (b Boards) String() string {
	return b.Dictionary.Name() + ", " + b.sizeText() + ", " + b.drawText()
}

func (b Boards) sizeText() string {
	rows, columns := b.size()
	return fmt.Sprintf("%d×%d boards", rows, columns)
}

// drawText names the seeds, and the letters if they are not the usual ones.
func (b Boards) drawText() string {
	if b.Letters != nil {
		return b.Letters.String() + ", " + b.seedText()
	}
	return b.seedText()
}

func (b Boards) seedText() string {
	switch {
	case b.Seeds.Len() == wordsearch.Seeds:
		return "every seed"
	case b.Seeds.Len() == 1:
		return fmt.Sprint("seed ", b.Seeds.First)
	}
	return fmt.Sprint("seeds ", b.Seeds)
}

func (b Boards) size() (rows, columns int) {
	return cmp.Or(b.Rows, handoutSide), cmp.Or(b.Columns, handoutSide)
}

// searcher checks the boards, and returns what searches them.
func (b Boards) searcher() (searcher, error) {
	switch {
	case b.Seeds.Last < b.Seeds.First:
		return searcher{}, fmt.Errorf("the seeds %v run backwards: give the lower one first", b.Seeds)
	case b.Seeds.Len() > wordsearch.Seeds:
		return searcher{}, fmt.Errorf("the seeds %v repeat boards: there are only %s", b.Seeds, number.Count(wordsearch.Seeds))
	}
	counter, err := wordsearch.NewCounter(b.Dictionary).OfSize(b.size())
	return searcher{b, counter}, err
}

// figure writes a mean with two decimals, or with three digits if it is small.
func figure(x float64) string {
	if x != 0 && x < 1 {
		return fmt.Sprintf("%#.3g", x)
	}
	return number.Group(fmt.Sprintf("%.2f", x))
}

// roughly is figure without the decimals of a large number.
func roughly(x float64) string {
	if x < 100 {
		return figure(x)
	}
	return number.Count(int(math.Round(x)))
}
