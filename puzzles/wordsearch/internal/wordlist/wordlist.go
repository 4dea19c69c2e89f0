// Package wordlist holds the embedded word lists.
//
// english.txt comes from SCOWL, by Kevin Atkinson and others, as packaged in
// Debian's wamerican 2020.12.07-2. Its terms are in the file LICENSE.
//
// To make it again, install that package and run go generate. unsuitable.txt is model-labelled.
package wordlist

import (
	_ "embed"
	"slices"
	"strings"
	"unicode"
)

//go:generate go run ./generate /usr/share/dict/american-english english.txt

//go:embed english.txt
var english string

//go:embed unsuitable.txt
var unsuitable string

// English returns the default dictionary's words: sorted, distinct, lower-case and in NFC.
func English() []string {
	return strings.Split(strings.TrimSuffix(english, "\n"), "\n")
}

// Unsuitable returns the words to keep out of a classroom. The file holds
// them in ROT13, so that nobody comes across them while browsing the source.
func Unsuitable() []string {
	_, words, _ := strings.Cut(unsuitable, "\n")
	return strings.Fields(strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return r
		}
		return 'a' + (r-'a'+13)%26
	}, words))
}

// Select makes the text of english.txt from that of wamerican.
func Select(wamerican string) string {
	banned := Unsuitable()
	words := slices.DeleteFunc(strings.Fields(wamerican), func(word string) bool {
		return strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) || slices.Contains(banned, word)
	})
	slices.Sort(words)
	return strings.Join(slices.Compact(words), "\n") + "\n"
}
