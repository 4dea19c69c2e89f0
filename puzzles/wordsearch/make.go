package wordsearch

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"puzzlebook/internal/number"
)

// A Puzzle is a board made to hide a list of words.
type Puzzle struct {
	Title   string
	Board   *Board
	Key     []Placement      // one for each word, sorted as a dictionary is
	Notes   []string         // for the teacher: words that were merged, or that the list forces to be readable twice
	Entries map[string]Entry // for each word of the key, how it was typed, and its clue
}

// String returns the worksheet as text: the title, the board and the words to find.
func (p *Puzzle) String() string {
	if p == nil {
		return ""
	}
	words := wordsOf(p.Key)
	for i, word := range words {
		if typed := p.Entries[word].Word; typed != "" {
			words[i] = typed
		}
	}
	if strings.Contains(strings.Join(words, ""), " ") { // spaces alone would not part the phrases
		for i := range len(words) - 1 {
			words[i] += ","
		}
	}
	return fmt.Sprintf("%s\n\n%v\n%s", p.Title, p.Board, wrap(words))
}

// Make builds a puzzle in which each word can be read exactly once. It heeds [Size],
// [Directions], [Seed], [Title], [Capitals], [Language] and [FoldAccents]. The same
// words, in any order, and the same options give the same puzzle.
//
// On the board, words lose their spaces and punctuation; the sheet lists them as typed.
// What follows a colon and a space is a clue, as in "otter: a river mammal".
//
// A palindrome is placed once, and so is "cat" beside "catalog": inside the longer word.
// Where that cannot be, as with "sun", "sunset" and "sunny", or "evil" and "live" when they
// may not run backwards, the word gets a place of its own and a note.
// The other squares never spell a listed word or an obscenity.
//
// If some words do not fit, the error names them all.
func Make(words []string, options ...Option) (*Puzzle, error) {
	list := List{Entries: make([]Entry, len(words))}
	for i, text := range words {
		list.Entries[i].Word, list.Entries[i].Clue, _ = strings.Cut(text, ": ")
	}
	return list.Make(options...)
}

// Make is the function [Make] for a list, whose words are taken as they stand.
func (l *List) Make(options ...Option) (*Puzzle, error) {
	puzzles, err := l.MakeSet(1, options...)
	if err != nil {
		return nil, err
	}
	return puzzles[0], nil
}

// maxSet is the most puzzles in a class set.
const maxSet = 500

// MakeSet makes a class set: count puzzles of the same words, no two of which have the same key.
// The first is that of [List.Make], and the others come from the seeds that follow.
func (l *List) MakeSet(count int, options ...Option) ([]*Puzzle, error) {
	const maxSetbacks = 20 // seeds in a row that fail or repeat a key
	if count < 1 || count > maxSet {
		return nil, illegal("a set of %d puzzles is outside the limits 1..%d", count, maxSet)
	}
	s, err := settingsToMake(options)
	if err != nil {
		return nil, err
	}
	words, err := l.toHide(s.spelling)
	if err != nil {
		return nil, err
	}
	var set []*Puzzle
	for setbacks := 0; len(set) < count; s.seed++ {
		p, err := l.makeShown(words, s)
		switch {
		case err != nil && len(set) == 0:
			return nil, err
		case err == nil && !slices.ContainsFunc(set, func(q *Puzzle) bool { return slices.Equal(q.Key, p.Key) }):
			set, setbacks = append(set, p), 0
		case setbacks == maxSetbacks:
			return nil, illegal("found only %s of the %d asked for: use a larger board or more directions",
				number.Of(len(set), "different puzzle"), count)
		default:
			setbacks++
		}
	}
	return set, nil
}

func settingsToMake(options []Option) (settings, error) {
	s := settings{title: "Word search", directions: AllDirections()}.with(options)
	if len(s.directions) == 0 || slices.ContainsFunc(s.directions, func(d Direction) bool { return !d.valid() }) {
		return s, illegal("words need at least one direction to run in, each from N to NW")
	}
	s.directions = slices.Compact(slices.Sorted(slices.Values(s.directions)))
	return s, s.badLanguage
}

// makeShown makes the puzzle of one seed, as people see it: in capitals if they ask, and with its key in order.
func (l *List) makeShown(words []hiddenWord, s settings) (*Puzzle, error) {
	p, err := makeOne(words, s)
	if err == nil && s.capitals && !p.dropGreekAccents() {
		s.foldAccents = true
		if words, err = l.toHide(s.spelling); err == nil {
			p, err = makeOne(words, s)
		}
	}
	if err != nil {
		return nil, err
	}
	if s.capitals {
		p.Board.capitalise()
	}
	slices.SortFunc(p.Key, func(a, b Placement) int { return s.compareWords(a.Word, b.Word) })
	return p, nil
}

// makeOne lays out the puzzle of one seed. Unless the size is set, the board grows if the words do not fit.
func makeOne(words []hiddenWord, s settings) (*Puzzle, error) {
	if !s.sized {
		s.rows = roomySide(words)
		s.columns = s.rows
	}
	if err := checkSize(s.rows, s.columns); err != nil {
		return nil, err
	}
	p, err := newMaker(words, s).make()
	for tries := 0; err != nil && !s.sized && s.rows < MaxSide && tries < 3; tries++ {
		s.rows = min(s.rows+s.rows/4, MaxSide)
		s.columns = s.rows
		p, err = newMaker(words, s).make()
	}
	if err != nil {
		return nil, err
	}
	p.Notes = slices.Concat(mergeNotes(words), languageNotes(words, s.spelling), p.Notes)
	p.Entries = map[string]Entry{}
	for _, w := range words {
		p.Entries[w.word] = w.entry()
	}
	// Someone who asks for W and not for E has turned the words round already.
	turned := slices.Contains(s.directions, W) && !slices.Contains(s.directions, E)
	p.Board.language, p.Board.rightToLeft = s.language, !turned && mostlyIn(p.Board.letters, isRightToLeft)
	return p, nil
}

// roomySide returns the side of a square that the words fill about half of.
func roomySide(words []hiddenWord) int {
	letters := 0
	for _, w := range words {
		letters += len(w.letters)
	}
	return min(max(handoutSide, len(words[0].letters), int(math.Ceil(math.Sqrt(2*float64(letters))))), MaxSide)
}
