package wordsearch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/number"
)

// A Solution is every word of a dictionary on a board.
type Solution struct {
	Board      *Board
	Dictionary string      // its name
	Words      []Placement // sorted by word, as a dictionary is, then by square and direction
	Missing    []string    // the words not found, if the dictionary has 1,000 or fewer
	TooShort   []string    // the words of such a dictionary that are under the minimum length, and so not searched for

	listed   []listedWord
	shortest int
	spelling spelling
}

// Solve finds every placement of the dictionary's words. A word of one letter,
// which [MinLength] can allow, has no direction and is listed once, as E.
//
// A nil board is what a failed [ParseBoard] or [NewBoardOfSize] returns. Solve panics
// on it, since "no words" would pass for a result; a sweep returns that as its error.
func (b *Board) Solve(d *Dictionary, options ...Option) *Solution {
	if b == nil {
		panic(illegal("cannot solve a nil board: check the error of the call that should have made it"))
	}
	d = d.With(options...).suitedTo(b)
	b = b.in(d.spelling)
	s := &Solution{Board: b, Dictionary: d.Name(), Words: b.sortedWords(d), listed: d.listed, shortest: d.shortest(), spelling: d.spelling}
	found := s.Words
	for _, listed := range d.listed {
		for len(found) > 0 && found[0].Word < listed.word {
			found = found[1:]
		}
		switch {
		case len(found) > 0 && found[0].Word == listed.word:
		case listed.squares < d.shortest():
			s.TooShort = append(s.TooShort, listed.word)
		default:
			s.Missing = append(s.Missing, listed.word)
		}
	}
	d.alphabetise(s.Words)
	slices.SortFunc(s.Missing, d.compareWords)
	slices.SortFunc(s.TooShort, d.compareWords)
	return s
}

func (b *Board) sortedWords(d *Dictionary) []Placement {
	if b.Rows() == 0 || d.Len() == 0 {
		return nil
	}
	found, indexed := b.indexedSearch(d, b.keys(d.spelling))
	if !indexed {
		found = b.search(d)
	}
	if !indexed || len(d.spellings) > 0 {
		slices.SortFunc(found, comparePlacements)
	}
	return found
}

// Distinct returns the words found, sorted, each once.
func (s *Solution) Distinct() []string {
	if s == nil {
		return nil
	}
	return slices.Compact(wordsOf(s.Words))
}

// A WordCount is how often a word is on a board.
type WordCount struct {
	Word  string
	Count int
}

// Counts returns each word that was found, with its number of copies. Of a dictionary of
// 1,000 words or fewer it gives the words as they were typed, and the missing ones too.
func (s *Solution) Counts() (counts []WordCount) {
	if s == nil {
		return nil
	}
	copies := map[string]int{}
	for _, p := range s.Words {
		copies[p.Word]++
	}
	for _, word := range slices.SortedFunc(slices.Values(append(s.Distinct(), s.Missing...)), s.spelling.compareWords) {
		counts = append(counts, WordCount{s.typed(word), copies[word]})
	}
	return counts
}

// Notes returns a line that names the missing words, and one for those that are too short, where there are any.
func (s *Solution) Notes() (notes []string) {
	if s == nil {
		return nil
	}
	add := func(heading string, words []string) {
		typed := make([]string, len(words))
		for i, word := range words {
			typed[i] = s.typed(word)
		}
		if len(words) > 0 {
			notes = append(notes, heading+": "+strings.Join(typed, ", "))
		}
	}
	add("Not found", s.Missing)
	add(fmt.Sprintf("Left out as too short (under %d letters)", cmp.Or(s.shortest, defaultMinLength)), s.TooShort)
	return notes
}

func (s *Solution) typed(word string) string {
	i, found := slices.BinarySearchFunc(s.listed, listedWord{word: word}, compareListed)
	if !found {
		return word
	}
	return s.listed[i].typed
}

// String returns the board, the count and each word with its place.
func (s *Solution) String() string {
	if s == nil {
		return ""
	}
	text := fmt.Sprintf("%v\n%s (%d distinct) from %s\n", s.Board, number.Plain(len(s.Words), "word"), len(s.Distinct()), s.Dictionary)
	text += listPlacements(s.Words)
	for _, note := range s.Notes() {
		text += note + "\n"
	}
	return text
}

func wordsOf(placements []Placement) []string {
	words := make([]string, len(placements))
	for i, p := range placements {
		words[i] = p.Word
	}
	return words
}

// listPlacements writes a line for each, in columns.
func listPlacements(placements []Placement) string {
	widest := 0
	for _, p := range placements {
		widest = max(widest, textWidth(p.Word))
	}
	var text strings.Builder
	for _, p := range placements {
		fmt.Fprintf(&text, "%s  %-4s %v\n", padRight(p.Word, widest), squareName(p.Row, p.Column), p.Direction)
	}
	return text.String()
}
