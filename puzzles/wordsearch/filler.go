package wordsearch

import (
	"maps"
	"slices"
	"unicode"

	"puzzlebook/puzzles/wordsearch/internal/wordlist"
)

// unsuitableWords returns those unfit for a classroom.
func unsuitableWords() []string {
	return slices.DeleteFunc(wordlist.Unsuitable(), func(word string) bool { return len(word) < defaultMinLength })
}

// An alphabet is the common letters of a script.
type alphabet struct {
	script  *unicode.RangeTable
	letters string
}

var alphabets = []alphabet{
	{unicode.Latin, latin},
	{unicode.Greek, "αβγδεζηθικλμνξοπρστυφχψω"},
	{unicode.Cyrillic, "абвгдежзиклмнопрстуфхцчш"},
	{unicode.Hebrew, "אבגדהוזחטיכלמנסעפצקרשת"},
	{unicode.Arabic, "ابتثجحخدذرزسشصضطظعغفقكلمنهوي"},
	{unicode.Hiragana, "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわん"},
	{unicode.Digit, "0123456789"},
}

// syllabaries join the alphabets only where that changes no seed's puzzle: if a language is given,
// or if a board of the list's own letters would be sure to spell its word twice.
var syllabaries = []alphabet{
	{unicode.Hangul, "가나다라마바사아자차카타파하거너더러머버서어저고노도로모보소오조구누두루무부수우주기리미비이"},
	{unicode.Katakana, "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン"},
	{unicode.Han, "一二三人大小上下中山水火木土日月天田手口目心花雨石白年米"},
	{unicode.Devanagari, "कखगघचछजझटठडढतथदधनपफबभमयरलवशषसह"},
}

// fillerLetters returns the letters of the words and the rest of their alphabets,
// so that no letter gives a word away.
func fillerLetters(words []hiddenWord, language string) []string {
	letters := map[string]bool{}
	for _, w := range words {
		for _, letter := range w.letters {
			letters[letter] = true
		}
	}
	scripts := alphabets
	mustRepeat := len(letters) == 2 && len(words[len(words)-1].letters) == 2
	if language != "" || mustRepeat {
		scripts = slices.Concat(alphabets, syllabaries)
	}
	for _, letter := range slices.Collect(maps.Keys(letters)) {
		for _, alphabet := range scripts {
			if !unicode.Is(alphabet.script, firstRune(letter)) {
				continue
			}
			for _, r := range alphabet.letters + ownLetters[language] {
				if unicode.Is(alphabet.script, r) {
					letters[string(r)] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(letters))
}

// fill puts a letter on each free square, and changes any that spell an
// unwanted word. It returns the listed words that it could not keep clean.
func (m *maker) fill() (spoiled []string) {
	const maxRounds = 200
	free := make([]bool, len(m.board.letters))
	for i, letter := range m.board.letters {
		free[i] = letter == ""
		if free[i] {
			m.board.letters[i] = m.filler[m.below(len(m.filler))]
		}
	}
	owners := map[int][]Placement{}
	for _, p := range m.placed {
		for i := range p.Length {
			owners[m.index(p, i)] = append(owners[m.index(p, i)], p)
		}
	}
	for range maxRounds {
		m.effort -= len(compass) * len(free)
		spoiled = nil
		for _, stray := range m.board.search(m.unwanted) {
			if slices.ContainsFunc(owners[m.index(stray, 0)], func(p Placement) bool { return p.covers(stray) }) {
				continue
			}
			spoiled = append(spoiled, m.blame(stray, owners))
			if !m.change(stray, free) {
				return spoiled[len(spoiled)-1:]
			}
		}
		if spoiled == nil {
			break
		}
	}
	return spoiled
}

// change draws a new letter for one free square of a stray word, if it has any.
func (m *maker) change(stray Placement, free []bool) bool {
	first := m.below(stray.Length)
	for i := range stray.Length {
		if at := m.index(stray, (first+i)%stray.Length); free[at] {
			m.board.letters[at] = m.filler[m.below(len(m.filler))]
			return true
		}
	}
	return false
}

// blame names a stray word without ever printing an obscenity.
func (m *maker) blame(stray Placement, owners map[int][]Placement) string {
	if _, listed := m.placed[stray.Word]; listed {
		return stray.Word
	}
	if crossed := owners[m.index(stray, 0)]; len(crossed) > 0 {
		return slices.Min(wordsOf(crossed))
	}
	return squareName(stray.Row, stray.Column)
}

// completesStray reports whether a square that p has just filled is part of an unwanted word that reaches outside p.
func (m *maker) completesStray(p Placement, row, column int) bool {
	for _, axis := range axes {
		run := Placement{Row: row, Column: column, Direction: axis}
		for m.board.Letter(run.Square(-1)) != "" {
			run.Row, run.Column = run.Square(-1)
		}
		var letters []string
		for m.board.Letter(run.Square(len(letters))) != "" {
			letters = append(letters, m.board.Letter(run.Square(len(letters))))
		}
		m.effort -= len(compass) * len(letters)
		for _, found := range searchRow(letters, m.unwanted) {
			stray := nesting{Placement: found}.within(run)
			if stray.covers(Placement{Row: row, Column: column, Length: 1}) && !p.covers(stray) {
				return true
			}
		}
	}
	return false
}

func searchRow(letters []string, d *Dictionary) []Placement {
	if len(letters) < d.shortest() {
		return nil
	}
	return (&Board{rows: 1, columns: len(letters), letters: letters}).search(d)
}
