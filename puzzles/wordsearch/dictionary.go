package wordsearch

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/wordsearch/internal/wordlist"
)

// shortList is the most words that are taken for somebody's own list, and not for a language's.
const shortList = 1000

// A Dictionary is a named set of words. It never changes. Wherever one is asked for, nil means [English].
type Dictionary struct {
	name string
	spelling
	badLanguage bool
	minLength   int  // 0 for the default
	syllabic    bool // so the default is 2

	entries   []string          // as typed, or nil if the keys say as much
	keys      []string          // folded, sorted and distinct
	spellings map[string]string // for the few keys that are spelled otherwise
	listed    []listedWord      // sorted; nil unless the list is short

	shorter  []int32  // for each key, the longest other key that starts it, or -1
	openings []uint64 // a bit for each hash of a key's first three bytes
	triples  *tripleIndex
}

// A listedWord is a word of a short list, for telling its owner what became of it.
type listedWord struct {
	word, typed string
	squares     int
}

func compareListed(a, b listedWord) int { return strings.Compare(a.word, b.word) }

var english struct {
	once       sync.Once
	dictionary *Dictionary
}

// English returns the default dictionary: the lower-case entries of SCOWL's
// American list, without slurs and obscenities. The name of its result
// tells the kernel that a kept value may refer to it, and need not copy it.
func English() (singleton *Dictionary) {
	english.once.Do(func() {
		english.dictionary = &Dictionary{name: "English", keys: wordlist.English()}
		english.dictionary.index()
	})
	return english.dictionary
}

// NewDictionary makes a dictionary of the given words. Case, order and repeats
// do not matter, and a phrase loses its spaces and hyphens.
//
// In a list of 1,000 words or fewer, words lose their punctuation too, as in [Make]: don't is
// searched for as dont. In a longer one such entries match nothing, as in the handout's.
func NewDictionary(name string, words ...string) *Dictionary {
	d := &Dictionary{name: name}
	d.fill(slices.Clone(words))
	return d
}

// LoadDictionary reads a file in any form that [ParseList] takes, and names the dictionary after it.
func LoadDictionary(path string) (*Dictionary, error) {
	list, err := LoadList(path)
	if err != nil {
		return nil, err
	}
	return NewDictionary(filepath.Base(path), list.Words()...), nil
}

// fill sets the words. It may keep the entries.
func (d *Dictionary) fill(entries []string) {
	d.entries, d.keys, d.spellings = nil, make([]string, 0, len(entries)), map[string]string{}
	typed := map[string]string{}
	for _, entry := range entries {
		word := d.spelling.word(entry)
		if len(entries) <= shortList {
			word = withoutPunctuation(word)
		}
		key := d.key(word)
		if key != entry {
			d.entries = entries
		}
		if key == "" {
			continue
		}
		d.keys = append(d.keys, key)
		if word != key { // of several spellings keep the same one, whatever their order
			d.spellings[key] = min(word, cmp.Or(d.spellings[key], word))
		}
		if len(typed) <= shortList {
			typed[key] = max(strings.TrimSpace(entry), typed[key])
		}
	}
	slices.Sort(d.keys)
	d.keys = slices.Compact(d.keys)
	d.index()
	d.list(typed)
}

// list sets the listed words, given how each key was typed.
func (d *Dictionary) list(typed map[string]string) {
	d.listed = nil
	if len(d.keys) > shortList {
		return
	}
	for i, key := range d.keys {
		d.listed = append(d.listed, listedWord{d.word(i), typed[key], len(d.squares(d.word(i)))})
	}
	slices.SortFunc(d.listed, compareListed)
}

// With returns the dictionary as [MinLength], [FoldAccents] and [Language] change it.
// The result carries them into every search and study, and its name says so.
func (d *Dictionary) With(options ...Option) *Dictionary {
	d = d.orEnglish()
	if len(options) == 0 {
		return d
	}
	s := settings{minLength: d.minLength, spelling: d.spelling}.with(options)
	changed := d.spelled(s.spelling)
	changed.minLength, changed.badLanguage = s.minLength, s.badLanguage != nil || d.badLanguage && s.language == ""
	return changed
}

// spelled returns a copy of the dictionary with its entries read in another way.
func (d *Dictionary) spelled(s spelling) *Dictionary {
	changed := *d
	changed.spelling = s
	switch {
	case s == d.spelling:
	case d.entries != nil:
		changed.fill(d.entries)
	default:
		changed.fill(d.keys)
	}
	return &changed
}

// unpunctuated returns the dictionary without the entries that have punctuation.
func (d *Dictionary) unpunctuated() *Dictionary {
	changed := *d.orEnglish()
	if changed.entries != nil {
		changed.fill(slices.DeleteFunc(slices.Clone(changed.entries), func(entry string) bool {
			word := changed.spelling.word(entry)
			return word != withoutPunctuation(word)
		}))
	}
	return &changed
}

// suitedTo returns the dictionary in the board's language, unless it has one of its own,
// and without the accents that Greek capitals do not show.
func (d *Dictionary) suitedTo(b *Board) *Dictionary {
	fold := d.foldAccents || b.greekCapitals && slices.ContainsFunc(d.keys, hasGreekAccent)
	if s := (spelling{cmp.Or(d.language, b.language), fold}); s != d.spelling {
		return d.spelled(s)
	}
	return d
}

func (d *Dictionary) orEnglish() *Dictionary {
	if d == nil {
		return English()
	}
	return d
}

// Name returns what outputs call the dictionary.
func (d *Dictionary) Name() string {
	d = d.orEnglish()
	var changes []string
	if d.shortest() != defaultMinLength {
		changes = append(changes, fmt.Sprintf("%d+ letters", d.shortest()))
	}
	if d.badLanguage {
		changes = append(changes, "language not understood")
	}
	if d.language != "" {
		changes = append(changes, "language "+d.language)
	}
	if d.foldAccents {
		changes = append(changes, "accents folded")
	}
	if changes == nil {
		return d.name
	}
	return fmt.Sprintf("%s (%s)", d.name, strings.Join(changes, ", "))
}

// Len returns the number of words, counting those too short to be searched for.
func (d *Dictionary) Len() int { return len(d.orEnglish().keys) }

// Contains reports whether word is in the dictionary, in any case.
func (d *Dictionary) Contains(word string) bool {
	d = d.orEnglish()
	word = d.spelling.word(word)
	_, found := slices.BinarySearch(d.keys, d.key(word))
	if !found && d.listed != nil {
		_, found = slices.BinarySearch(d.keys, d.key(withoutPunctuation(word)))
	}
	return found
}

// Words returns a copy of the words, in lower case. They are sorted as < compares them, for a binary search.
func (d *Dictionary) Words() []string {
	d = d.orEnglish()
	words := make([]string, len(d.keys))
	for i := range words {
		words[i] = d.word(i)
	}
	if len(d.spellings) > 0 {
		slices.Sort(words)
	}
	return words
}

// String returns the name and the size.
func (d *Dictionary) String() string { return d.Name() + ": " + number.Plain(d.Len(), "word") }

func (d *Dictionary) word(i int) string {
	if len(d.spellings) == 0 {
		return d.keys[i]
	}
	return cmp.Or(d.spellings[d.keys[i]], d.keys[i])
}

func (d *Dictionary) shortest() int {
	switch {
	case d.minLength > 0:
		return d.minLength
	case d.syllabic:
		return 2
	}
	return defaultMinLength
}
