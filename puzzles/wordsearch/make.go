package wordsearch

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Puzzle is a board made to hide a list of words.
type Puzzle struct {
	Title string
	Board *Board
	Key   []Placement // one for each word, sorted
	Notes []string    // for the teacher: where the list forces a word to be readable twice
}

// String returns the worksheet as text: the title, the board and the words to find.
func (p *Puzzle) String() string {
	if p == nil {
		return ""
	}
	return fmt.Sprintf("%s\n\n%v\n%s", p.Title, p.Board, wrap(wordsOf(p.Key)))
}

// Make builds a puzzle in which each word can be read exactly once. It heeds
// [Size], [Directions], [Seed], [Title] and [FoldAccents]. The same words, in any
// order, and the same options give the same puzzle.
//
// Words lose their spaces and punctuation. A palindrome is placed once, and so is
// "cat" beside "catalog": inside the longer word. Where that cannot be, as with
// "sun", "sunset" and "sunny", or "evil" and "live" when they may not run backwards,
// the word gets a place of its own and a note.
// The other squares never spell a listed word or an obscenity.
//
// If some words do not fit, the error names them all.
func Make(words []string, options ...Option) (*Puzzle, error) {
	s := settings{title: "Word search", directions: AllDirections()}.with(options)
	if len(s.directions) == 0 || slices.ContainsFunc(s.directions, func(d Direction) bool { return !d.valid() }) {
		return nil, illegal("words need at least one direction to run in, each from N to NW")
	}
	s.directions = slices.Compact(slices.Sorted(slices.Values(s.directions)))
	entries, err := cleanEntries(words, s.foldAccents)
	if err != nil {
		return nil, err
	}
	if !s.sized {
		s.rows = roomySide(entries)
		s.columns = s.rows
	}
	if err := checkSize(s.rows, s.columns); err != nil {
		return nil, err
	}
	p, err := newMaker(entries, s).make()
	for tries := 0; err != nil && !s.sized && s.rows < MaxSide && tries < 3; tries++ {
		s.rows = min(s.rows+s.rows/4, MaxSide)
		s.columns = s.rows
		p, err = newMaker(entries, s).make()
	}
	return p, err
}

// An entry is a word to hide.
type entry struct {
	word    string
	letters []string
}

// cleanEntries returns the distinct words, longest first.
func cleanEntries(words []string, foldAccents bool) ([]entry, error) {
	cleaned := make([]string, 0, len(words))
	for _, written := range words {
		letters := slices.DeleteFunc(splitLetters(joinPhrase(written)), func(letter string) bool { return !strings.ContainsFunc(letter, func(r rune) bool { return !isGap(r) }) })
		word := spell(strings.Join(letters, ""))
		switch {
		case strings.TrimSpace(written) == "":
			continue
		case slices.ContainsFunc(letters, func(letter string) bool { return !isLetter(letter) }):
			return nil, malformed("%.40q holds a sign that is not a letter", written)
		case len(splitLetters(word)) < 2:
			return nil, illegal("%.40q is too short to hide: a word needs 2 letters", written)
		case foldAccents:
			word = stripAccents(word)
		}
		cleaned = append(cleaned, word)
	}
	var entries []entry
	for _, word := range NewDictionary("", cleaned...).Words() {
		entries = append(entries, entry{word, splitLetters(word)})
	}
	if len(entries) == 0 {
		return nil, malformed("the word list is empty")
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(len(b.letters), len(a.letters)) })
	return entries, nil
}

// roomySide returns the side of a square that the words fill about half of.
func roomySide(entries []entry) int {
	letters := 0
	for _, e := range entries {
		letters += len(e.letters)
	}
	return min(max(handoutSide, len(entries[0].letters), int(math.Ceil(math.Sqrt(2*float64(letters))))), MaxSide)
}
