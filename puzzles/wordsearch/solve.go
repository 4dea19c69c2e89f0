package wordsearch

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/base/number"
)

// shortList is the most words for which a solution lists those not found.
const shortList = 1000

// A Solution is every word of a dictionary on a board.
type Solution struct {
	Board      *Board
	Dictionary string      // its name
	Words      []Placement // sorted by word, then by square and direction
	Missing    []string    // the words not found, if the dictionary has 1,000 or fewer
}

// Solve finds every placement of the dictionary's words. A word of one letter,
// which [MinLength] can allow, has no direction and is listed once, as E.
func (b *Board) Solve(d *Dictionary, options ...Option) *Solution {
	d = d.With(options...)
	s := &Solution{Board: b, Dictionary: d.Name(), Words: b.search(d)}
	slices.SortFunc(s.Words, comparePlacements)
	if d.Len() <= shortList {
		s.Missing = slices.DeleteFunc(d.Words(), func(word string) bool {
			_, found := slices.BinarySearchFunc(s.Words, word, func(p Placement, word string) int { return strings.Compare(p.Word, word) })
			return found
		})
	}
	return s
}

// search reads each line of the board from edge to edge, in each direction, and finds the words in it.
func (b *Board) search(d *Dictionary) (found []Placement) {
	if b.Rows() == 0 || d.Len() == 0 {
		return nil
	}
	keys := b.keys(d.foldAccents)
	var text []byte
	var starts []int // where each square starts in text, and where the last one ends
	for direction := N; direction <= NW; direction++ {
		dRow, dColumn := direction.Step()
		for row := range b.rows {
			for column := range b.columns {
				if b.holds(row-dRow, column-dColumn) {
					continue
				}
				text, starts = text[:0], append(starts[:0], 0)
				for r, c := row, column; b.holds(r, c); r, c = r+dRow, c+dColumn {
					text = append(text, keys[r*b.columns+c]...)
					starts = append(starts, len(text))
				}
				found = d.appendWords(found, Placement{Row: row, Column: column, Direction: direction}, string(text), starts)
			}
		}
	}
	return found
}

// keys returns the letters as they are compared.
func (b *Board) keys(foldAccents bool) []string {
	keys, folded := slices.Clone(b.letters), map[string]string{}
	for i, letter := range keys {
		if len(letter) > 1 {
			if folded[letter] == "" {
				folded[letter] = fold(letter, foldAccents)
			}
			keys[i] = folded[letter]
		}
	}
	return keys
}

// appendWords adds the words in the text of one line.
func (d *Dictionary) appendWords(found []Placement, line Placement, text string, starts []int) []Placement {
	for first := range len(starts) - d.shortest() {
		for i := d.longestPrefix(text[starts[first]:]); i >= 0; i = int(d.shorter[i]) {
			length, endsWithSquare := slices.BinarySearch(starts[first:], starts[first]+len(d.keys[i]))
			if endsWithSquare && length >= d.shortest() && (length > 1 || line.Direction == E) {
				row, column := line.Square(first)
				found = append(found, Placement{d.word(i), row, column, line.Direction, length})
			}
		}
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

// String returns the board, the count and each word with its place.
func (s *Solution) String() string {
	if s == nil {
		return ""
	}
	text := fmt.Sprintf("%v\n%s (%d distinct) from %s\n%s", s.Board, number.Plain(len(s.Words), "word"), len(s.Distinct()), s.Dictionary, listPlacements(s.Words))
	if len(s.Missing) > 0 {
		text += "Not found: " + strings.Join(s.Missing, ", ") + "\n"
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
