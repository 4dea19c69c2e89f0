package wordsearch

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"puzzlebook/internal/base/number"
	"puzzlebook/puzzles/wordsearch/internal/wordlist"
)

// A Dictionary is a named set of words. It never changes. Wherever one is asked for, nil means [English].
type Dictionary struct {
	name        string
	keys        []string          // folded, sorted and distinct
	spellings   map[string]string // for the few keys that are spelled otherwise
	minLength   int               // 0 for the default
	foldAccents bool

	shorter  []int32  // for each key, the longest other key that starts it, or -1
	openings []uint64 // a bit for each hash of a key's first three bytes
}

var english struct {
	once       sync.Once
	dictionary *Dictionary
}

// English returns the default dictionary: the lower-case entries of SCOWL's
// American list, without slurs and obscenities.
func English() *Dictionary {
	english.once.Do(func() {
		english.dictionary = &Dictionary{name: "English", keys: wordlist.English()}
		english.dictionary.index()
	})
	return english.dictionary
}

// NewDictionary makes a dictionary of the given words. Case, order and repeats
// do not matter, and a phrase loses its spaces and hyphens.
func NewDictionary(name string, words ...string) *Dictionary {
	d := &Dictionary{name: name}
	d.fill(words)
	return d
}

// LoadDictionary reads a file in any form that [ParseWords] takes, and names the dictionary after it.
func LoadDictionary(path string) (*Dictionary, error) {
	words, err := LoadWords(path)
	if err != nil {
		return nil, err
	}
	return NewDictionary(filepath.Base(path), words...), nil
}

func (d *Dictionary) fill(words []string) {
	d.keys, d.spellings = make([]string, 0, len(words)), map[string]string{}
	for _, word := range words {
		word = joinPhrase(word)
		key := fold(word, d.foldAccents)
		if key == "" {
			continue
		}
		d.keys = append(d.keys, key)
		if d.foldAccents {
			word = stripAccents(word)
		}
		if word != key { // of several spellings keep the same one, whatever their order
			d.spellings[key] = min(word, cmp.Or(d.spellings[key], word))
		}
	}
	slices.Sort(d.keys)
	d.keys = slices.Compact(d.keys)
	d.index()
}

// With returns the dictionary as [MinLength] and [FoldAccents] change it. The
// result carries them into every search and study, and its name says so.
func (d *Dictionary) With(options ...Option) *Dictionary {
	d = d.orEnglish()
	if len(options) == 0 {
		return d
	}
	s := settings{minLength: d.minLength, foldAccents: d.foldAccents}.with(options)
	changed := *d
	changed.minLength, changed.foldAccents = s.minLength, s.foldAccents
	if changed.foldAccents != d.foldAccents {
		changed.fill(d.Words())
	}
	return &changed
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
	_, found := slices.BinarySearch(d.keys, fold(joinPhrase(word), d.foldAccents))
	return found
}

// Words returns a sorted copy of the words, in lower case.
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

func (d *Dictionary) word(i int) string { return cmp.Or(d.spellings[d.keys[i]], d.keys[i]) }

func (d *Dictionary) shortest() int { return cmp.Or(d.minLength, defaultMinLength) }
