package wordsearch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"puzzlebook/internal/number"
)

// A hiddenWord is a word to hide, and all the entries of the list that come to its letters.
type hiddenWord struct {
	word    string
	letters []string
	entries []Entry
}

// toHide returns the distinct words, longest first, and else in alphabetical order.
func (l *List) toHide(s spelling) ([]hiddenWord, error) {
	byKey := map[string]hiddenWord{}
	for _, e := range l.orEmpty().Entries {
		if err := checkLength(e.Word); err != nil {
			return nil, err
		}
		e = Entry{oneLine(e.Word), oneLine(e.Clue)}
		if e.Word == "" {
			continue
		}
		word, err := s.wordToHide(e.Word)
		if err != nil {
			return nil, err
		}
		// Of several spellings keep the same one, whatever their order: the lowest that is not the key itself.
		key := s.key(word)
		w := byKey[key]
		isPreferred := w.word == key || word != key && word < w.word
		if w.word == "" || isPreferred {
			w.word, w.letters = word, s.squares(word)
		}
		w.entries = append(w.entries, e)
		byKey[key] = w
	}
	if len(byKey) == 0 {
		return nil, malformed("the word list is empty")
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b hiddenWord) int {
		return cmp.Or(len(b.letters)-len(a.letters), strings.Compare(a.word, b.word))
	}), nil
}

func oneLine(text string) string { return norm.NFC.String(strings.Join(strings.Fields(text), " ")) }

// checkLength refuses a word that no board can hold. It reads no further than the limit.
func checkLength(word string) error {
	const mostBytes = 32 * MaxSide // a letter with its marks, or a picture, can take many
	letters := func() int { return len(splitLetters(withoutPunctuation(spelling{}.word(word)))) }
	if len(word) > mostBytes || len(word) > MaxSide && letters() > MaxSide {
		return illegal("the word %.20q… is over the limit of 1,000 letters", word)
	}
	return nil
}

// wordToHide returns a word without what has no square.
func (s spelling) wordToHide(typed string) (string, error) {
	// Some keyboards give an accent for an apostrophe, and text copied from a PDF has printers' ligatures.
	plain := strings.NewReplacer("´", "'", "`", "'", "ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl").Replace(typed)
	word := s.lower(withoutPunctuation(s.word(plain)))
	letters := s.squares(word)
	switch {
	case slices.ContainsFunc(letters, func(letter string) bool { return !isLetter(letter) }):
		return "", malformed("%.40q holds a sign that is not a letter", typed)
	case len(letters) < 2:
		return "", illegal("%.40q is too short to hide: a word needs 2 letters", typed)
	}
	return word, nil
}

// forms returns the ways in which the word was typed. Of those that differ only in case it keeps one.
func (w hiddenWord) forms() (forms []string) {
	for _, e := range w.entries {
		forms = append(forms, e.Word)
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(strings.Compare(spell(a), spell(b)), strings.Compare(b, a)) })
	return slices.CompactFunc(forms, strings.EqualFold)
}

// entry returns what the sheet lists for the word.
func (w hiddenWord) entry() Entry {
	var clues []string
	for _, e := range w.entries {
		if e.Clue != "" {
			clues = append(clues, e.Clue)
		}
	}
	slices.Sort(clues)
	return Entry{strings.Join(w.forms(), " / "), strings.Join(slices.Compact(clues), " / ")}
}

// mergeNotes names the entries that share their letters with another.
func mergeNotes(words []hiddenWord) (notes []string) {
	var repeated []string
	for _, w := range words {
		if len(w.entries) == 1 {
			continue
		}
		if forms := w.forms(); len(forms) > 1 {
			notes = append(notes, number.List(forms)+" have the same letters, so they are merged and hidden once")
		} else {
			repeated = append(repeated, forms[0])
		}
	}
	if repeated != nil {
		notes = append(notes, "listed more than once, and hidden once: "+strings.Join(repeated, ", "))
	}
	return notes
}

// languageNotes names the first word that would be spelled otherwise in its likely language, if none was given.
func languageNotes(words []hiddenWord, s spelling) []string {
	if s.language != "" {
		return nil
	}
	for _, w := range words {
		typed := w.entries[0].Word
		for _, hint := range []struct{ letters, language string }{{"ñÑ", "es"}, {"йЙ", "ru"}, {"ıİ", "tr"}} {
			own := spelling{hint.language, s.foldAccents}
			if strings.ContainsAny(typed, hint.letters) && own.word(typed) != s.word(typed) {
				const format = "%s is hidden as %s; with the language %s it would be %s"
				return []string{fmt.Sprintf(format, typed, w.word, hint.language, own.word(typed))}
			}
		}
	}
	return nil
}
