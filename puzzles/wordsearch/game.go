package wordsearch

import (
	"fmt"
	"slices"
	"strings"
)

// A Game is a person's search for the words that the computer has found.
// A nil or zero Game has an empty board.
type Game struct {
	board      *Board
	dictionary string
	minLength  int
	spelling   spelling
	everyCopy  bool
	words      []Placement
	found      []bool // parallel to words
}

// NewGame starts a game. It heeds [MinLength], [FoldAccents], [Language] and [EveryCopy].
func NewGame(b *Board, d *Dictionary, options ...Option) *Game {
	d = d.With(options...)
	var words []Placement
	if b != nil {
		d = d.suitedTo(b)
		solution := b.Solve(d)
		b, words = solution.Board, solution.Words
	}
	return &Game{
		board: b, dictionary: d.Name(), minLength: d.shortest(), spelling: d.spelling,
		everyCopy: settings{}.with(options).everyCopy, words: words, found: make([]bool, len(words)),
	}
}

func (g *Game) orEmpty() *Game {
	if g == nil {
		return &Game{}
	}
	return g
}

// Board returns the board being searched.
func (g *Game) Board() *Board { return g.orEmpty().board }

// Dictionary returns the name of the dictionary.
func (g *Game) Dictionary() string { return g.orEmpty().dictionary }

// Found returns the words that the player has found, sorted.
func (g *Game) Found() []Placement { return g.orEmpty().pick(true) }

// Remaining returns the words not yet found, sorted, duplicates included.
func (g *Game) Remaining() []Placement { return g.orEmpty().pick(false) }

func (g *Game) pick(found bool) (words []Placement) {
	for i, p := range g.words {
		if g.found[i] == found {
			words = append(words, p)
		}
	}
	return words
}

// Won reports whether no word is left to find. If a word appears twice, that takes [EveryCopy].
func (g *Game) Won() bool { return !slices.Contains(g.orEmpty().found, false) }

// Over reports whether no word is left that the player may claim. Unlike [Game.Won], it
// is also true when all that remain are further copies of words that have been found.
func (g *Game) Over() bool {
	if g.orEmpty().everyCopy {
		return g.Won()
	}
	found := map[string]bool{}
	for _, p := range g.Found() {
		found[p.Word] = true
	}
	return !slices.ContainsFunc(g.Remaining(), func(p Placement) bool { return !found[p.Word] })
}

// Ending returns what the player is told once the game is over, or "" before then.
func (g *Game) Ending() string {
	switch copies := len(g.Remaining()); {
	case !g.Over():
		return ""
	case len(g.Found()) == 0:
		return "There are no words to find on this board."
	case copies == 1:
		return "The one word left is another copy of a word that you found. " + congratulations
	case copies > 1:
		return fmt.Sprintf("The %d words left are other copies of words that you found. %s", copies, congratulations)
	}
	return congratulations
}

const congratulations = "Congratulations, you found all the words!"

// String returns the handout's counts line and board.
func (g *Game) String() string {
	const format = " Computer has found %d words.  User has found %d words. \n\n%v"
	return fmt.Sprintf(format, len(g.orEmpty().words), len(g.Found()), g.Board())
}

// An Outcome is how a guess turned out.
type Outcome int

// The outcomes of a guess. Only Correct changes the game.
const (
	Correct    Outcome = iota + 1
	Repeated           // a word that the player has found before
	NotOnBoard         // these letters do not start on that square
	NotAWord           // on the board, but not in the dictionary
	TooShort           // on the board, but under the minimum length
)

// A Reply is the game's answer to a guess.
type Reply struct {
	Outcome Outcome
	Word    string
}

// String returns what the player is told.
func (r Reply) String() string {
	switch r.Outcome {
	case Correct:
		return "Congratulations, you found: " + r.Word
	case Repeated:
		return "You previously guessed that word. Try again."
	case NotOnBoard:
		return "That word is not on the board."
	case NotAWord:
		return "That is on the board, but it is not in the dictionary."
	case TooShort:
		return "That is on the board, but it is too short to count."
	}
	return ""
}

// Guess plays a starting square and a word, as in "d 3 den", "D3 DEN" or "d3, den".
// A wrong guess is a [Reply]. Text that is no guess is [ErrMalformed]; a square
// off the board, or a guess after the last word, is [ErrIllegal].
func (g *Game) Guess(text string) (Reply, error) {
	g = g.orEmpty()
	row, column, word, ok := cutSquare(text)
	word = g.spelling.word(withoutPunctuation(word))
	if !ok || word == "" {
		return Reply{}, malformed("a guess is a row, a column and a word, such as: d 3 den")
	}
	if err := g.board.checkSquare(row, column); err != nil {
		return Reply{}, err
	}
	var lines []Placement
	key := g.spelling.key(word)
	for direction := N; direction <= NW; direction++ {
		if line := (Placement{Row: row, Column: column, Direction: direction}); g.spells(&line, key) {
			lines = append(lines, line)
		}
	}
	return g.claim(word, lines)
}

// spells reports whether key can be read along the line, and sets the line's length if so.
func (g *Game) spells(line *Placement, key string) bool {
	for ; key != ""; line.Length++ {
		letter := g.board.Letter(line.Square(line.Length))
		rest, ok := strings.CutPrefix(key, g.spelling.key(letter))
		if !ok || letter == "" {
			return false
		}
		key = rest
	}
	return true
}

// GuessLine plays the word whose first and last letters are on the given squares.
// Squares that are not in line are [ErrIllegal].
func (g *Game) GuessLine(fromRow, fromColumn, toRow, toColumn int) (Reply, error) {
	line, err := g.Board().line(fromRow, fromColumn, toRow, toColumn)
	if err != nil {
		return Reply{}, err
	}
	return g.claim(line.Word, []Placement{line})
}

// claim marks the first of the lines, which all spell word, that the player may still find.
func (g *Game) claim(word string, lines []Placement) (Reply, error) {
	if g.Won() {
		return Reply{}, illegal("the game is over: no word is left to find")
	}
	if len(lines) == 0 {
		return Reply{NotOnBoard, word}, nil
	}
	reply := Reply{NotAWord, word}
	if lines[0].Length < g.minLength {
		reply.Outcome = TooShort
	}
	for _, line := range lines {
		i := g.indexOf(line)
		if i < 0 {
			continue
		}
		reply = Reply{Repeated, g.words[i].Word}
		mayClaim := g.everyCopy || !slices.Contains(wordsOf(g.Found()), reply.Word)
		if !g.found[i] && mayClaim {
			g.found[i], reply.Outcome = true, Correct
			break
		}
	}
	return reply, nil
}

// indexOf returns which word lies on exactly these squares, or -1.
func (g *Game) indexOf(line Placement) int {
	return slices.IndexFunc(g.words, func(p Placement) bool {
		sameStart := p.Row == line.Row && p.Column == line.Column
		sameWay := p.Direction == line.Direction || p.Length == 1
		return sameStart && sameWay && p.Length == line.Length
	})
}
