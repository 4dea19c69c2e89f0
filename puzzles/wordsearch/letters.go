package wordsearch

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// spell returns text as it is shown: lower-case and composed.
func spell(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(strings.ToLower(norm.NFD.String(text)))
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// splitLetters cuts text into what a reader takes for letters, one for each square.
func splitLetters(text string) []string {
	if isASCII(text) {
		return strings.Split(text, "")
	}
	var letters []string
	for each := graphemes.FromString(text); each.Next(); {
		letters = append(letters, each.Value())
	}
	return letters
}

// isLetter reports whether a square can hold this result of splitLetters. Digits and pictures count.
func isLetter(letter string) bool {
	first := firstRune(letter)
	return first != utf8.RuneError && unicode.In(first, unicode.L, unicode.Nd, unicode.So) &&
		!strings.ContainsFunc(letter, func(r rune) bool { return r < utf8.RuneSelf && isGap(r) })
}

// isGap reports whether r only stands between the parts of a guess.
func isGap(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }

// isInvisible reports whether r is left behind by copying from a page or by joining files.
func isInvisible(r rune) bool {
	return r == '\x1a' || r >= '\u00ad' && (strings.ContainsRune("\u00ad\u200b\u2060\ufeff", r) || unicode.Is(unicode.Bidi_Control, r))
}

// withoutPunctuation writes "don't" as it lies on a board.
func withoutPunctuation(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) {
			return -1
		}
		return r
	}, text)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

// textWidth returns how many columns of a terminal the text fills.
func textWidth(text string) int {
	if isASCII(text) {
		return len(text)
	}
	total := 0
	for _, letter := range splitLetters(text) {
		total++
		properties, _ := width.LookupString(letter)
		if kind := properties.Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total++
		}
	}
	return total
}

// padRight fills text out to the given width.
func padRight(text string, width int) string {
	return text + strings.Repeat(" ", max(width-textWidth(text), 0))
}

// isGapInPhrase reports whether r is a space or a hyphen, or cannot be seen.
func isGapInPhrase(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || isInvisible(r)
}
