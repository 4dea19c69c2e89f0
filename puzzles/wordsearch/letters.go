package wordsearch

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/cases"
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

// fold returns text as it is compared. Unlike spell it can change the number of letters: ß is ss.
func fold(text string, accents bool) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	if accents {
		text = stripAccents(text)
	}
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(spell(text))))
}

// stripAccents drops the accents of Latin, Greek and Cyrillic letters. The marks
// of other scripts are vowels and tones, without which a word is another word.
func stripAccents(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case 0x300 <= r && r <= 0x36f:
			return -1
		case r == 'ø':
			return 'o'
		case r == 'ł':
			return 'l'
		case r == 'đ':
			return 'd'
		}
		return r
	}, norm.NFD.String(spell(text))))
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
	first, _ := utf8.DecodeRuneInString(letter)
	return first != utf8.RuneError && unicode.In(first, unicode.L, unicode.Nd, unicode.So) &&
		!strings.ContainsFunc(letter, func(r rune) bool { return r < utf8.RuneSelf && isGap(r) })
}

// isGap reports whether r only stands between the parts of a guess.
func isGap(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }

// isInvisible reports whether r is left behind by copying from a page or by joining files.
func isInvisible(r rune) bool {
	return r == '\ufeff' || r == '\u200b' || r == '\u00ad' || r == '\u200e' || r == '\u200f' || r == '\x1a'
}

// joinPhrase writes "Ice cream" and "ice-cream" as they lie on a board: icecream.
func joinPhrase(text string) string {
	return spell(strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || !unicode.IsSpace(r) && !unicode.Is(unicode.Pd, r) && !isInvisible(r) {
			return r
		}
		return -1
	}, text))
}

// textWidth returns how many columns of a terminal the text fills.
func textWidth(text string) int {
	if isASCII(text) {
		return len(text)
	}
	total := 0
	for _, letter := range splitLetters(text) {
		total++
		if properties, _ := width.LookupString(letter); properties.Kind() == width.EastAsianWide || properties.Kind() == width.EastAsianFullwidth {
			total++
		}
	}
	return total
}

// padRight fills text out to the given width.
func padRight(text string, width int) string {
	return text + strings.Repeat(" ", max(width-textWidth(text), 0))
}
