package wordsearch

import (
	"slices"

	"puzzlebook/internal/collation"
)

// compareWords orders words as a dictionary of the language does. Searches and
// seeds go by the order of bytes, so this is only for the lists that people read.
func (s spelling) compareWords(a, b string) int { return collation.CompareIn(s.language, a, b) }

// alphabetise takes placements from the order of [comparePlacements] to that of a dictionary.
func (s spelling) alphabetise(words []Placement) {
	if s.language != "" || slices.ContainsFunc(words, func(p Placement) bool { return !isPlain(p.Word) }) {
		slices.SortStableFunc(words, func(a, b Placement) int { return s.compareWords(a.Word, b.Word) })
	}
}

// isPlain reports whether a word has only the letters a to z, whose bytes are in alphabetical order.
func isPlain(word string) bool {
	for i := range len(word) {
		if word[i] < 'a' || word[i] > 'z' {
			return false
		}
	}
	return true
}
