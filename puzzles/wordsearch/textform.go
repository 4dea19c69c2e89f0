package wordsearch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/base/number"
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
	if g.foldAccents {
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
	if words >= 0 && words != len(g.words) {
		return nil, illegal("the game had %s, but %s gives %d: it began with another dictionary", number.Plain(words, "word"), g.dictionary, len(g.words))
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
func (p *Puzzle) Text() string {
	if p == nil {
		return ""
	}
	fields := []string{p.Board.Text()}
	for _, word := range p.Key {
		fields = append(fields, word.text())
	}
	return strings.Join(append(fields, strconv.Quote(p.Title)), " ")
}

// ParsePuzzle reads the result of [Puzzle.Text].
func ParsePuzzle(text string) (*Puzzle, error) {
	p := &Puzzle{}
	text, title, titled := strings.Cut(text, `"`)
	b, fields, err := cutBoard(text)
	if err != nil {
		return nil, err
	}
	if p.Board = b; titled {
		if p.Title, err = strconv.Unquote(`"` + strings.TrimSpace(title)); err != nil {
			return nil, malformed("the title must come last, in double quotes")
		}
	}
	for _, field := range fields {
		line, err := b.parseLine(field)
		if err != nil {
			return nil, err
		}
		p.Key = append(p.Key, line)
	}
	slices.SortFunc(p.Key, comparePlacements)
	return p, nil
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
