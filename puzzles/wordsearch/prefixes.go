package wordsearch

import (
	"slices"
	"strings"
)

// The search asks a dictionary one question: which words does this text start with?
// A trie would answer it too, but takes longer to build than a board takes to solve.

const openingLength = 3

// search reads each line of the board from edge to edge, in each direction, and finds the words in it.
// It takes any board. The order of its results decides the letters that [Make] draws, and must stay.
func (b *Board) search(d *Dictionary) (found []Placement) {
	if b.Rows() == 0 || d.Len() == 0 {
		return nil
	}
	keys := b.keys(d.spelling)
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

// appendWords adds the words in the text of one line.
func (d *Dictionary) appendWords(found []Placement, line Placement, text string, starts []int) []Placement {
	for first := range len(starts) - d.shortest() {
		for i := d.longestPrefix(text[starts[first]:]); i >= 0; i = int(d.shorter[i]) {
			length, endsWithSquare := slices.BinarySearch(starts[first:], starts[first]+len(d.keys[i]))
			counts := length >= d.shortest() && (length > 1 || line.Direction == E)
			if endsWithSquare && counts {
				row, column := line.Square(first)
				found = append(found, Placement{d.word(i), row, column, line.Direction, length})
			}
		}
	}
	return found
}

// opening hashes the first three bytes of text, without collisions among a to z.
func opening(text string) int {
	return int(text[0]&31)<<10 | int(text[1]&31)<<5 | int(text[2]&31)
}

func (d *Dictionary) index() {
	d.triples, d.syllabic = newTripleIndex(d.keys), mostlyIn(d.keys, isSyllable)
	d.shorter, d.openings = make([]int32, len(d.keys)), make([]uint64, 1<<15/64)
	for i, key := range d.keys {
		d.shorter[i] = int32(d.shorten(i-1, key))
		if len(key) >= openingLength {
			d.openings[opening(key)/64] |= 1 << (opening(key) % 64)
		}
	}
}

// shorten returns the longest key that starts both key i and text, or -1.
func (d *Dictionary) shorten(i int, text string) int {
	for i >= 0 && !strings.HasPrefix(text, d.keys[i]) {
		i = int(d.shorter[i])
	}
	return i
}

// longestPrefix returns the longest key that text starts with, or -1; the others follow in d.shorter.
// It may pass over keys that are too short to count.
func (d *Dictionary) longestPrefix(text string) int {
	if d.shortest() >= openingLength && (len(text) < openingLength || d.openings[opening(text)/64]>>(opening(text)%64)&1 == 0) {
		return -1
	}
	return d.longestPrefixAmong(0, len(d.keys), text)
}

// longestPrefixAmong is longestPrefix for a text that is known to sort within a range of the keys.
func (d *Dictionary) longestPrefixAmong(first, end int, text string) int {
	// Whatever sorts between text and a prefix of it starts with that prefix too.
	i, found := slices.BinarySearch(d.keys[first:end], text)
	i += first
	if found {
		return i
	}
	return d.shorten(i-1, text)
}
