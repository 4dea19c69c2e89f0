package wordsearch

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Greek is written without accents when it is all in capitals: γάτα is ΓΑΤΑ.

func isGreek(r rune) bool { return unicode.Is(unicode.Greek, r) }

// withoutGreekAccents leaves the accents of other scripts.
func withoutGreekAccents(text string) string {
	if !strings.ContainsFunc(text, isGreek) {
		return text
	}
	var base rune
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if !isAccent(r) {
			base = r
		} else if isGreek(base) {
			return -1
		}
		return r
	}, norm.NFD.String(text)))
}

func hasGreekAccent(text string) bool { return withoutGreekAccents(text) != text }

// inGreekCapitals reports whether the squares hold Greek, and all of it in capitals without the mark of stress.
func inGreekCapitals(squares []string) (found bool) {
	for _, square := range squares {
		if first := firstRune(square); isGreek(first) {
			if unicode.IsLower(first) || strings.ContainsRune(norm.NFD.String(square), '\u0301') {
				return false
			}
			found = true
		}
	}
	return found
}

// dropGreekAccents rewrites a puzzle that nobody else has seen yet. It reports whether the
// key is still right: without their accents two words may be one, or a word gain a copy.
func (p *Puzzle) dropGreekAccents() (ok bool) {
	count := func() (words, copies int) {
		d := NewDictionary("", wordsOf(p.Key)...).With(MinLength(2)).suitedTo(p.Board)
		return d.Len(), len(p.Board.sortedWords(d))
	}
	if !slices.ContainsFunc(p.Board.letters, hasGreekAccent) {
		return true
	}
	words, copies := count()
	p.Board.letters = mapLetters(p.Board.letters, withoutGreekAccents)
	entries := map[string]Entry{}
	for i, placed := range p.Key {
		p.Key[i].Word = withoutGreekAccents(placed.Word)
		entries[p.Key[i].Word] = p.Entries[placed.Word]
	}
	p.Entries = entries
	wordsNow, copiesNow := count()
	return wordsNow == words && copiesNow == copies
}
