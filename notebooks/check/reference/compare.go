// Package reference has a working version of the lessons' exercises, so that a student who is
// stuck on one can go on to the next:
//
//	func search(words []string, word string) int {
//		return reference.Search(words, word)
//	}
//
// An exercise that calls its own reference version, or that of a later exercise, earns no points.
// Those after it still can. Like the functions that they stand in for, these panic on
// arguments that the lesson rules out, such as an index out of range.
package reference

import (
	"fmt"
	"slices"

	"puzzlebook/notebooks/check/internal/compare"
	"puzzlebook/notebooks/check/internal/subprocess"
)

// Search returns an index of word in the sorted words, or -1.
func Search(words []string, word string) int {
	subprocess.UseReference("search")
	return compare.Search(words, word)
}

// MakeBoard returns the ten rows of a seed's board.
func MakeBoard(seed int) []string {
	subprocess.UseReference("makeBoard")
	return compare.MakeBoard(seed)
}

// BoardText returns a board with its row and column labels.
func BoardText(board []string) string {
	subprocess.UseReference("boardText")
	return compare.BoardText(board)
}

// Fits reports whether length squares in a direction all lie on the board.
func Fits(board []string, row, column, direction, length int) bool {
	subprocess.UseReference("fits")
	return compare.Run{Row: row, Column: column, Direction: direction, Length: length}.Fits(board)
}

// WordAt returns the letters of a string that fits.
func WordAt(board []string, row, column, direction, length int) string {
	subprocess.UseReference("wordAt")
	return compare.Run{Row: row, Column: column, Direction: direction, Length: length}.Letters(board)
}

// AllStrings returns every string of three letters or more on the board.
func AllStrings(board []string) []string {
	subprocess.UseReference("allStrings")
	return compare.AllStrings(board)
}

// CountWords prints the dictionary words on the board, and returns how many there are.
func CountWords(board, dictionary []string) int {
	subprocess.UseReference("countWords")
	words := compare.Words(board, dictionary)
	for _, word := range words {
		fmt.Print(word, " ")
	}
	return len(words)
}

// StoreWords returns the dictionary words on the board, at most 200, and how many it stored.
func StoreWords(board, dictionary []string) ([200]string, int) {
	subprocess.UseReference("storeWords")
	var words [compare.MaxWords]string
	count := copy(words[:], compare.Words(board, dictionary))
	return words, count
}

// BubbleSort puts words in alphabetical order.
func BubbleSort(words []string) {
	subprocess.UseReference("bubbleSort")
	slices.Sort(words)
}

// MarkFound sets the flag of a word, and reports whether it was newly found.
func MarkFound(words []string, found []bool, word string) bool {
	subprocess.UseReference("markFound")
	return compare.MarkFound(words, found, word)
}

// ListWords returns the words whose flag is as wanted, with spaces between.
func ListWords(words []string, found []bool, wanted bool) string {
	subprocess.UseReference("listWords")
	return compare.ListWords(words, found, wanted)
}

// OnBoard reports whether word starts at a square, in any direction.
func OnBoard(board []string, row, column int, word string) bool {
	subprocess.UseReference("onBoard")
	_, there := compare.Locate(board, row, column, word)
	return there
}

// Judge returns the reply to a guess, and marks the word if it is newly found.
func Judge(board, words []string, found []bool, row, column int, word string) string {
	subprocess.UseReference("judge")
	return compare.Judge(board, words, found, row, column, word)
}

// Play runs the game until the player types x or has found every word.
func Play(board, words []string, ask func() string, say func(string)) {
	subprocess.UseReference("play")
	compare.Play(board, words, ask, say)
}

// MarkNextCopy sets the flag of one more copy of a word, and reports whether there was one left.
func MarkNextCopy(words []string, found []bool, word string) bool {
	subprocess.UseReference("markNextCopy")
	return compare.MarkNextCopy(words, found, word)
}
