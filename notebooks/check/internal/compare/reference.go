package compare

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"puzzlebook/puzzles/wordsearch"
)

// The numbers of the Compare handout.
const (
	minLength = 3
	MaxWords  = 200
)

// The replies to a guess.
const (
	replyNotOnBoard = "That word is not on the board."
	replyNotAWord   = "That word is not in the dictionary."
	replyRepeated   = "You previously guessed that word. Try again."
	replyFound      = "Congratulations, you found: "
	replyFoundAll   = "Congratulations, you found all the words!"
	replyHowToGuess = "Type a row, a column and a word, such as: d 3 den"
)

// A Run is a straight run of squares. Directions go clockwise from 0 for north.
type Run struct{ Row, Column, Direction, Length int }

// directionName returns "N", "NE" and so on.
func directionName(direction int) string {
	return [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[direction]
}

// Square returns the place of the run's i-th square, which may be off the board.
func (r Run) Square(i int) (row, column int) {
	return r.Row + i*[...]int{-1, -1, 0, 1, 1, 1, 0, -1}[r.Direction], r.Column + i*[...]int{0, 1, 1, 1, 0, -1, -1, -1}[r.Direction]
}

// Fits reports whether the whole run is on the board.
func (r Run) Fits(board []string) bool {
	inside := func(row, column int) bool {
		return row >= 0 && row < len(board) && column >= 0 && column < len(board[row])
	}
	return inside(r.Row, r.Column) && inside(r.Square(r.Length-1))
}

// Letters reads a run that fits.
func (r Run) Letters(board []string) string {
	letters := make([]byte, r.Length)
	for i := range letters {
		row, column := r.Square(i)
		letters[i] = board[row][column]
	}
	return string(letters)
}

// allRuns yields the runs of the given lengths from every square, fitting or not, in the handout's order.
func allRuns(board []string, shortest, longest int) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for row := range board {
			for column := range len(board[row]) {
				for direction := range 8 {
					for length := shortest; length <= longest; length++ {
						if !yield(Run{row, column, direction, length}) {
							return
						}
					}
				}
			}
		}
	}
}

// placedRuns returns the runs that are long enough to be words and that fit.
func placedRuns(board []string) []Run {
	if len(board) == 0 {
		return nil
	}
	runs := slices.Collect(allRuns(board, minLength, max(len(board), len(board[0]))))
	return slices.DeleteFunc(runs, func(r Run) bool { return !r.Fits(board) })
}

// Search returns an index of word in the sorted words, or -1.
func Search(words []string, word string) int {
	if i, found := slices.BinarySearch(words, word); found {
		return i
	}
	return -1
}

// MakeBoard returns the rows of a seed's board.
func MakeBoard(seed int) []string {
	b := wordsearch.NewBoard(seed)
	rows := make([]string, b.Rows())
	for row := range rows {
		for column := range b.Columns() {
			rows[row] += b.Letter(row, column)
		}
	}
	return rows
}

// BoardText lays a board out as the handout does.
func BoardText(board []string) string {
	if len(board) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("   ")
	for column := range len(board[0]) {
		fmt.Fprintf(&text, "%d ", column)
	}
	text.WriteString("\n  " + strings.Repeat("--", len(board[0])) + "\n")
	for row, letters := range board {
		fmt.Fprintf(&text, "%c| %s \n", 'A'+row, strings.Join(strings.Split(letters, ""), " "))
	}
	return text.String()
}

// AllStrings returns every string on the board that is long enough to be a word.
func AllStrings(board []string) []string {
	var all []string
	for _, run := range placedRuns(board) {
		all = append(all, run.Letters(board))
	}
	return all
}

// Words returns the strings on the board that are in the sorted dictionary.
func Words(board, dictionary []string) []string {
	return slices.DeleteFunc(AllStrings(board), func(s string) bool { return Search(dictionary, s) < 0 })
}

// MarkFound sets the flag of the word's first copy, and reports whether that was news.
func MarkFound(words []string, found []bool, word string) bool {
	i := Search(words, word)
	if i < 0 || found[i] {
		return false
	}
	found[i] = true
	return true
}

// MarkNextCopy sets the flag of the first copy of word that has not been found, if there is one.
func MarkNextCopy(words []string, found []bool, word string) bool {
	for i := range words {
		if words[i] == word && !found[i] {
			found[i] = true
			return true
		}
	}
	return false
}

// ListWords returns the words whose flag is as wanted, with spaces between.
func ListWords(words []string, found []bool, wanted bool) string {
	var list []string
	for i, word := range words {
		if found[i] == wanted {
			list = append(list, word)
		}
	}
	return strings.Join(list, " ")
}

// Locate returns a run that spells word from the given square.
func Locate(board []string, row, column int, word string) (Run, bool) {
	for direction := range 8 {
		if run := (Run{row, column, direction, len(word)}); run.Fits(board) && run.Letters(board) == word {
			return run, true
		}
	}
	return Run{}, false
}

// Judge returns the reply to a guess, and marks the word if it is newly found.
func Judge(board, words []string, found []bool, row, column int, word string) string {
	switch _, there := Locate(board, row, column, word); {
	case !there:
		return replyNotOnBoard
	case Search(words, word) < 0:
		return replyNotAWord
	case !MarkFound(words, found, word):
		return replyRepeated
	}
	return replyFound + word
}

// countsLine returns the line above the board.
func countsLine(words, found int) string {
	return fmt.Sprintf("Computer has found %d words.  User has found %d words.", words, found)
}

// Play runs the game loop.
func Play(board, words []string, ask func() string, say func(string)) {
	found := make([]bool, len(words))
	for slices.Contains(found, false) {
		say(countsLine(len(words), len(strings.Fields(ListWords(words, found, true)))))
		say(BoardText(board))
		var row rune
		var column int
		var word string
		answer := ask()
		_, err := fmt.Sscanf(strings.ToLower(strings.TrimSpace(answer)), "%c%d%s", &row, &column, &word)
		switch {
		case answer == "x":
			say("Exiting...")
			return
		case answer == "l" || answer == "s":
			say(ListWords(words, found, answer == "l"))
		case err != nil:
			say(replyHowToGuess)
		default:
			say(Judge(board, words, found, int(row-'a'), column, word))
		}
	}
	say(replyFoundAll)
}
