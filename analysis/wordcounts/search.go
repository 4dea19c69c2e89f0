package wordcounts

import (
	"math"

	"puzzlebook/puzzles/wordsearch"
)

// A searcher finds the words on some boards, and knows how many to expect.
//
// The theory takes the squares as independent. A place then spells a word with the product of its letters'
// chances, which for uniform letters is 1/26ⁿ. Means add up however the places overlap.
type searcher struct {
	Boards
	counter *wordsearch.Counter // it searches only the handout's generator's boards, but knows the places on any
}

func (s searcher) count(seed int) int {
	if s.Letters == nil {
		return s.counter.Count(seed)
	}
	return len(s.solve(seed).Words)
}

func (s searcher) each(seed int, visit func(wordsearch.Placement)) {
	if s.Letters == nil {
		s.counter.Each(seed, visit)
		return
	}
	for _, p := range s.solve(seed).Words {
		visit(p)
	}
}

func (s searcher) solve(seed int) *wordsearch.Solution {
	rows, columns := s.size()
	board, _ := s.Letters.Board(seed, rows, columns) // the counter has checked the size
	return board.Solve(s.Dictionary)
}

// copies returns the mean copies on a board of a word of weight 1, in the given directions or else in all.
func (s searcher) copies(length int, directions ...wordsearch.Direction) float64 {
	if len(directions) == 0 {
		directions = wordsearch.AllDirections()
	}
	places := 0
	for _, direction := range directions {
		places += s.counter.Places(length, direction)
	}
	if s.Letters == nil {
		return float64(places) / math.Pow(26, float64(length))
	}
	return float64(places)
}

// weights adds up the words of each length. A word weighs its chance, or with uniform letters 1.
func (s searcher) weights() (byLength []float64) {
	if s.Letters == nil {
		for _, words := range s.counter.Lengths() {
			byLength = append(byLength, float64(words))
		}
		return byLength
	}
	s.Letters.EachChance(s.Dictionary, func(_ string, length int, chance float64) {
		for len(byLength) <= length {
			byLength = append(byLength, 0)
		}
		byLength[length] += chance
	})
	return byLength
}

// expected returns the mean number of words on a board, from the weights by length.
func (s searcher) expected(weights []float64, directions ...wordsearch.Direction) (mean float64) {
	for length, weight := range weights {
		// The conversion forbids a fused multiply-add, so that every machine gives the same digits.
		mean += float64(weight * s.copies(length, directions...))
	}
	return mean
}

// expectedCopies returns the mean copies on a board of each of the words.
func (s searcher) expectedCopies(words []string) map[string]float64 {
	means := map[string]float64{}
	for _, word := range words {
		means[word] = 0
	}
	s.Letters.EachChance(s.Dictionary, func(word string, length int, chance float64) {
		if s.Letters == nil {
			chance = 1 // its weight
		}
		if _, wanted := means[word]; wanted {
			means[word] += float64(chance * s.copies(length))
		}
	})
	return means
}
