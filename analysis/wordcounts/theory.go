package wordcounts

import (
	"math"

	"puzzlebook/puzzles/wordsearch"
)

// If letters are uniform and independent, each place spells a given word of n
// letters with chance 1/26ⁿ. Means add up however the places overlap.

// expectedCopies returns the mean copies of one word on a board, in the given directions or else in all.
func expectedCopies(counter *wordsearch.Counter, length int, directions ...wordsearch.Direction) float64 {
	if len(directions) == 0 {
		directions = wordsearch.AllDirections()
	}
	places := 0
	for _, direction := range directions {
		places += counter.Places(length, direction)
	}
	return float64(places) / math.Pow(26, float64(length))
}

// expectedWords adds up expectedCopies over the dictionary.
func expectedWords(counter *wordsearch.Counter, directions ...wordsearch.Direction) (mean float64) {
	for length, words := range counter.Lengths() {
		// The conversion forbids a fused multiply-add, so that every machine gives the same digits.
		mean += float64(float64(words) * expectedCopies(counter, length, directions...))
	}
	return mean
}
