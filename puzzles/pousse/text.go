package pousse

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Text returns the size and the moves, such as "4x4 L1 T1", which ParseGame takes back.
func (g *Game) Text() string {
	words := []string{fmt.Sprintf("%dx%[1]d", g.Size())}
	for _, move := range g.Moves() {
		words = append(words, move.String())
	}
	return strings.Join(words, " ")
}

// ParseGame replays a size and a list of moves: what [Game.Text] writes, or the
// contest's input, which is N and then one move a line.
func ParseGame(text string) (*Game, error) {
	words := splitWords(text)
	if len(words) == 0 {
		return nil, fmt.Errorf("%w game: it is empty; give the board's size and then the moves, such as 4 L1 T1", ErrMalformed)
	}
	rows, columns, both := strings.Cut(strings.NewReplacer("×", "x", "X", "x").Replace(words[0]), "x")
	size, err := strconv.Atoi(rows)
	if err != nil || both && columns != rows {
		return nil, fmt.Errorf("%w game: it must start with the size of a square board, such as 4 or 4x4, not %s",
			ErrMalformed, quote(words[0]))
	}
	g := NewGame(size)
	if err := g.Err(); err != nil {
		return nil, err
	}
	if err := g.playWords(words[1:]); err != nil {
		return nil, err
	}
	return g, nil
}

// splitWords cuts at spaces and at the punctuation of printed lists. It keeps "L 1" together.
func splitWords(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;:[]\"\ufeff", r)
	}) {
		last := len(words) - 1
		afterSide := last >= 0 && len(words[last]) == 1 && strings.ContainsAny(words[last], "LRTBlrtb")
		if afterSide && unicode.IsDigit(rune(word[0])) {
			words[last] += word
		} else {
			words = append(words, word)
		}
	}
	return words
}

// Board returns the rows from the top, such as "OXO./X.../..../....".
func (g *Game) Board() string {
	rows := make([]string, g.Size())
	for row := range rows {
		for column := range rows {
			rows[row] += g.At(row, column).dotted()
		}
	}
	return strings.Join(rows, "/")
}

func (t Token) dotted() string {
	if t == Empty {
		return "."
	}
	return t.String()
}

// Status says whose turn it is, or who has won and how.
func (g *Game) Status() string {
	if err := g.Err(); err != nil {
		return err.Error()
	}
	if !g.Over() {
		return fmt.Sprintf("%v to move.", g.Turn())
	}
	if g.reason == ByRepetition {
		return fmt.Sprintf("%v wins: %v made the same board twice.", g.winner, g.winner.Opponent())
	}
	var lines []string
	for _, straight := range g.Straights() {
		if straight.Token == g.winner {
			lines = append(lines, straight.String())
		}
	}
	return fmt.Sprintf("%v wins with %s.", g.winner, strings.Join(lines, " and "))
}

// String draws the board inside the names of its moves. An arrow marks the last
// push, and brackets mark straights.
func (g *Game) String() string {
	if g.Err() != nil {
		return g.Status() + "\n"
	}
	last, moved := g.LastPush()
	label := func(side Side, index int) string {
		if move := (Move{side, index}); move != last.Move {
			return move.String()
		}
		return []string{">>", "<<", "vv", "^^"}[side-Left]
	}
	var picture strings.Builder
	writeLine := func(left, right string, column func(index int) string) {
		text := fmt.Sprintf("%3s ", left)
		for index := 1; index <= g.board.size; index++ {
			text += fmt.Sprintf("%3s ", column(index))
		}
		picture.WriteString(strings.TrimRight(text+right, " ") + "\n")
	}
	straights := g.Straights()
	writeLine("", "", func(index int) string { return fmt.Sprintf("%-3s", label(Top, index)) })
	for row := range g.board.size {
		writeLine(label(Left, row+1), label(Right, row+1), func(index int) string {
			for _, straight := range straights {
				if straight.Contains(row, index-1) {
					return "[" + straight.Token.String() + "]"
				}
			}
			return g.At(row, index-1).dotted() + " "
		})
	}
	writeLine("", "", func(index int) string { return fmt.Sprintf("%-3s", label(Bottom, index)) })
	if moved {
		fmt.Fprintf(&picture, "Move %d: %v played %v. ", len(g.steps), last.Token, last.Move)
	}
	return picture.String() + g.Status() + "\n"
}
