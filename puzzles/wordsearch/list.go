package wordsearch

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlebook/internal/number"
)

// An Entry is a word or a phrase as it was typed, and its clue if it has one.
type Entry struct{ Word, Clue string }

// A List is a word list as a person wrote it. [List.Make] hides it in a puzzle.
type List struct {
	Entries []Entry
	Notes   []string // how the lines were read that could mean two things
}

func (l *List) orEmpty() *List {
	if l == nil {
		return &List{}
	}
	return l
}

// Words returns the words without their clues, for [NewDictionary].
func (l *List) Words() []string {
	words := make([]string, len(l.orEmpty().Entries))
	for i := range words {
		words[i] = l.Entries[i].Word
	}
	return words
}

// String returns a line for each entry, and then the notes.
func (l *List) String() string {
	var text strings.Builder
	for _, e := range l.orEmpty().Entries {
		text.WriteString(strings.TrimSuffix(e.Word+": "+e.Clue, ": ") + "\n")
	}
	for _, note := range l.orEmpty().Notes {
		text.WriteString("# " + note + "\n")
	}
	return text.String()
}

// LoadList reads a file in any form that [ParseList] takes.
func LoadList(path string) (*List, error) { return load(path, ParseList) }

// ParseList reads a word list, in UTF-8 or UTF-16.
//
// Entries stand on lines of their own or between commas, semicolons, bars or tabs; in
// a list with none of those, between spaces. Padding, quotes, bullets and
// numbering are dropped, as are lines that start with # or end with a colon.
//
// A word may have a clue, as in "otter: a river mammal" or in a table with the columns
// Word and Clue. In "Animals: otter, badger" the first word is a heading instead.
// Where a line could be either, a note says how it was read.
//
// A clue may also follow " - " or " = ", or stand in brackets. A table's columns may be named Term, Definition
// and the like, in any order; its other columns are left out. A word of over 1,000 letters is refused.
func ParseList(text string) (*List, error) {
	text, err := decode(text)
	if err != nil {
		return nil, err
	}
	r := listReader{text: text}
	r.Entries = make([]Entry, 0, min(strings.Count(text, "\n")+1, len(text)/4))
	if !r.readTable() && !r.readSpaced() {
		r.readLines()
	}
	switch {
	case r.err != nil:
		return nil, r.err
	case len(r.Entries) == 0:
		return nil, malformed("the word list is empty")
	}
	r.dropCounting()
	if r.unsaid > 0 {
		r.Notes = append(r.Notes, "and "+number.Of(r.unsaid, "more such note"))
	}
	return &r.List, nil
}

// A listReader fills a List from decoded text.
type listReader struct {
	List
	text   string
	unsaid int   // notes past the most that anybody reads
	err    error // the first
}

func (r *listReader) note(format string, args ...any) {
	const maxNotes = 10
	if len(r.Notes) == maxNotes {
		r.unsaid++
		return
	}
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *listReader) add(line int, word, clue string) {
	if err := checkLength(word); err != nil && r.err == nil {
		r.err = fmt.Errorf("line %d: %w", line, err)
	}
	word, clue = trimEntry(word), unquoted(clue)
	if bare, remark, found := strings.Cut(word, " ("); found && clue != "" && strings.HasSuffix(remark, ")") {
		word, clue = bare, "("+remark+" "+clue // as in "run (verb): to go fast"
	}
	if word != "" {
		r.Entries = append(r.Entries, Entry{word, clue})
	}
}

// addWords adds each entry of a line that has no clue.
func (r *listReader) addWords(line int, text string) {
	text = strings.ReplaceAll(text, "   ", "\t") // as between the columns of a printed list
	for word := range strings.FieldsFuncSeq(withBreaks(text), partsEntries) {
		if mayBeSeveral(word) {
			r.note("line %d: read %.40q as one word; put commas between words, and a colon before a clue", line, trimEntry(word))
		}
		r.add(line, word, "")
	}
}

// mayBeSeveral reports whether an entry looks less like a phrase than like several words, or a word and its clue.
func mayBeSeveral(entry string) bool {
	if !strings.ContainsAny(entry, " /") {
		return false
	}
	entry = trimEntry(entry)
	long := slices.DeleteFunc(strings.Fields(entry), func(word string) bool { return utf8.RuneCountInString(word) < 3 })
	holds := func(mark string) bool { return strings.Contains(entry, mark) }
	return len(long) >= 3 || isSentence(entry) || slices.ContainsFunc([]string{"/", " -", "- "}, holds)
}

func partsEntries(r rune) bool { return strings.ContainsRune(",;|\t，、；،", r) }

// lines yields the lines that may hold words, trimmed, with their numbers.
func (r *listReader) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(r.text) {
			number++
			if !isSkipped(line) && !yield(number, strings.Trim(line, " \t\n,;|")) {
				return
			}
		}
	}
}

// isSkipped reports whether a line is blank, a comment, a heading or a rule.
func isSkipped(line string) bool {
	line = strings.TrimFunc(line, isSeparator)
	return isMadeOf(line, "-=:_`") || line[0] == '#' || strings.HasSuffix(strings.TrimRight(line, "_ "), ":") ||
		strings.HasPrefix(line, "sep=") || strings.HasPrefix(line, "```")
}

// readSpaced reads a single line of words between spaces, if that is what the text is.
func (r *listReader) readSpaced() bool {
	line := strings.TrimSpace(r.text)
	if strings.ContainsAny(line, "\n#") || strings.ContainsFunc(line, partsEntries) {
		return false
	}
	if p, found := cutPair(line); found {
		if p.surelyClue() {
			return false
		}
		r.note("line 1: read %.40q as a heading, and the rest as words; put a clue in quotes", p.head)
		line = p.tail
	}
	for word := range strings.FieldsSeq(line) {
		if !isSkipped(word) {
			r.add(1, word, "")
		}
	}
	return true
}

// readLines reads entries, clues and headings in any mixture.
func (r *listReader) readLines() {
	title, headed := r.columnName(), r.mostPairsAreHeaded()
	if title == 0 {
		title = r.titleLine()
	}
	clues, example := 0, ""
	for number, line := range r.lines() {
		if number == title {
			continue
		}
		for part := range splitPairs(line) {
			p, found := cutPair(part)
			switch {
			case !found:
				r.addWords(number, part)
			case r.readPair(number, p, headed):
				if clues == 0 {
					example = p.head
				}
				clues++
			}
		}
	}
	if clues > 0 {
		r.note("read %s, starting with what follows %.40q", number.Of(clues, "clue"), example)
	}
}

// columnName returns the number of a first line that names a lone column, or 0.
// "Word" is taken for that if it has a capital and the entry below it has none.
func (r *listReader) columnName() int {
	first, name := 0, ""
	for number, line := range r.lines() {
		switch line = unquoted(line); {
		case first == 0 && columnKind(line) != wordColumn:
			return 0
		case first == 0:
			first, name = number, line
		case unicode.IsUpper(firstRune(name)) && !unicode.IsUpper(firstRune(line)):
			r.note("line %d: read %q as a heading; write it in lower case if it is to be hidden", first, name)
			return first
		default:
			r.note("line %d: read %q as a word; end a heading with a colon", first, name)
			return 0
		}
	}
	return 0
}

// titleLine returns the number of a first line that is a title, or 0. A title stands
// above the list's only blank line, and is longer than the entries usually are.
func (r *listReader) titleLine() int {
	first, previous, title := 0, 0, ""
	for number, line := range r.lines() {
		switch {
		case first == 0:
			first, title = number, line
		case (previous == first) != (number > previous+1):
			return 0
		}
		previous = number
	}
	title = unquoted(title)
	if _, isPair := cutPair(title); previous == first || isPair || strings.ContainsFunc(title, partsEntries) {
		return 0
	}
	if len(strings.Fields(title)) < 3 {
		r.note("line %d: read %.40q as a word; end a title with a colon", first, title)
		return 0
	}
	r.note("line %d: read %.40q as a title; remove the blank line below it if it is to be hidden", first, title)
	return first
}
