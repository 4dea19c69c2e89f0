package wordsearch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/number"
)

// Text returns the game on one line, for [ParseGame] to read back: the board, how
// many words it holds, any options, and the first and last square of each word found.
//
//	cat/ore/wed words=5 every-copy A0-A2 B0-B2
func (g *Game) Text() string {
	if g.Board().Rows() == 0 {
		return ""
	}
	fields := []string{g.board.Text(), fmt.Sprint("words=", len(g.words))}
	if g.minLength != defaultMinLength {
		fields = append(fields, fmt.Sprint("min-length=", g.minLength))
	}
	if g.spelling.language != "" {
		fields = append(fields, "language="+g.spelling.language)
	}
	if g.spelling.foldAccents {
		fields = append(fields, "fold-accents")
	}
	if g.everyCopy {
		fields = append(fields, "every-copy")
	}
	for _, p := range g.Found() {
		fields = append(fields, p.text())
	}
	return strings.Join(fields, " ")
}

// ParseGame reads the result of [Game.Text]. It needs the dictionary that the game began with.
func ParseGame(text string, d *Dictionary) (*Game, error) {
	b, fields, err := cutBoard(text)
	if err != nil {
		return nil, err
	}
	b.greekCapitals = false // the text says whether accents were folded
	options, words := []Option{MinLength(defaultMinLength)}, -1
	var lines []Placement
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		number, err := strconv.Atoi(value)
		switch {
		case name == "words" && err == nil:
			words = number
		case name == "min-length" && err == nil:
			options = append(options, MinLength(number))
		case name == "language" && CheckLanguage(value) == nil:
			options = append(options, Language(value))
		case field == "fold-accents":
			options = append(options, FoldAccents())
		case field == "every-copy":
			options = append(options, EveryCopy())
		default:
			line, err := b.parseLine(field)
			if err != nil {
				return nil, err
			}
			lines = append(lines, line)
		}
	}
	g := NewGame(b, d, options...)
	if words >= 0 && words < len(g.words) { // stored by version 1, in which don't matched nothing
		if older := NewGame(b, d.unpunctuated(), options...); len(older.words) == words {
			g = older
		}
	}
	if words >= 0 && words != len(g.words) {
		return nil, illegal("the game had %s, but %s gives %d: it began with another dictionary",
			number.Plain(words, "word"), g.dictionary, len(g.words))
	}
	for _, line := range lines {
		if reply, err := g.claim(line.Word, []Placement{line}); err != nil || reply.Outcome != Correct {
			return nil, illegal("%s, %.40q, is not a word left to find with %s", line.text(), line.Word, g.dictionary)
		}
	}
	return g, nil
}

// Text returns the puzzle on one line, for [ParsePuzzle] to read back: the board,
// the first and last square of each word, and the title. It leaves out the notes.
//
//	cat/oxe/wqd A0-A2 A0-C0 "On the farm"
//
// A puzzle with clues, a language or capitals needs version 2 of the form. That
// also has each word as it was typed, and its clue, which version 1 leaves out.
//
//	CAT/OXE/WQD v2 language=en capitals A0-A2 A0-C0 "On the farm" "Cat" "It purrs" "Cow" ""
func (p *Puzzle) Text() string {
	if p == nil {
		return ""
	}
	traits := p.Board.traits()
	key := slices.SortedFunc(slices.Values(p.Key), comparePlacements) // an order that no release of Unicode changes
	hasClues := slices.ContainsFunc(p.Key, func(word Placement) bool { return p.Entries[word.Word].Clue != "" })
	fields, texts := []string{p.Board.Text()}, []string{strconv.Quote(p.Title)}
	if hasClues || len(traits) > 0 {
		fields = slices.Concat(fields, []string{secondVersion}, traits)
		for _, word := range key {
			texts = append(texts, strconv.Quote(p.Entries[word.Word].Word), strconv.Quote(p.Entries[word.Word].Clue))
		}
	}
	for _, word := range key {
		fields = append(fields, word.text())
	}
	return strings.Join(append(fields, texts...), " ")
}

const secondVersion = "v2"

// traits returns what the letters alone do not say of a board.
func (b *Board) traits() (traits []string) {
	if b == nil {
		return nil
	}
	if b.language != "" {
		traits = append(traits, "language="+b.language)
	}
	if b.capitals {
		traits = append(traits, "capitals")
	}
	if !b.rightToLeft && mostlyIn(b.letters, isRightToLeft) {
		traits = append(traits, "left-to-right")
	}
	return traits
}

// ParsePuzzle reads the result of [Puzzle.Text].
func ParsePuzzle(text string) (*Puzzle, error) {
	texts, text, err := cutQuoted(text)
	if err != nil {
		return nil, err
	}
	b, fields, err := cutBoard(text)
	if err != nil {
		return nil, err
	}
	p, capitals := &Puzzle{}, false
	for _, field := range fields {
		switch tag, isLanguage := strings.CutPrefix(field, "language="); {
		case field == secondVersion:
			p.Entries = map[string]Entry{}
		case field == "capitals":
			capitals = true
		case field == "left-to-right":
			b.rightToLeft = false
		case isLanguage:
			b.language, err = parseLanguage(tag)
			b = b.in(spelling{language: b.language})
		default:
			var line Placement
			line, err = b.parseLine(field)
			p.Key = append(p.Key, line)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := p.setTexts(texts); err != nil {
		return nil, err
	}
	if capitals {
		b.capitalise()
	}
	p.Board = b
	slices.SortFunc(p.Key, comparePlacements)
	spelling{language: b.language}.alphabetise(p.Key)
	return p, nil
}

// setTexts takes the title and, in version 2, two texts for each word of the key.
func (p *Puzzle) setTexts(texts []string) error {
	switch {
	case p.Entries == nil && len(texts) > 1:
		return malformed("the title must come last, in double quotes")
	case p.Entries != nil && len(texts) != 1+2*len(p.Key):
		return malformed("the title must be followed by each word and its clue, in double quotes")
	case len(texts) == 0:
		return nil
	}
	p.Title = texts[0]
	for i := range len(texts) / 2 {
		p.Entries[p.Key[i].Word] = Entry{texts[1+2*i], texts[2+2*i]}
	}
	return nil
}

// cutQuoted returns the quoted texts that end a text form, and what stands before them.
func cutQuoted(text string) (texts []string, before string, err error) {
	before, _, _ = strings.Cut(text, `"`)
	for rest := text[len(before):]; rest != ""; {
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return nil, "", malformed("the title must come last, in double quotes")
		}
		unquoted, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		texts, rest = append(texts, unquoted), strings.TrimSpace(rest[len(quoted):])
	}
	return texts, before, nil
}

// cutBoard reads the board that starts a text form, and returns the fields after it.
func cutBoard(text string) (*Board, []string, error) {
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return nil, nil, malformed("the text is empty")
	}
	b, err := ParseBoard(fields[0])
	return b, fields[1:], err
}
