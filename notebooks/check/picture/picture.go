// Package picture draws the lessons' algorithms at work, on any input that a student cares to try.
package picture

import (
	"fmt"
	"slices"

	"puzzlebook/kernel/board"
	"puzzlebook/kernel/nb"
	"puzzlebook/notebooks/check/internal/compare"
)

// Directions draws the eight directions of a word search, with their numbers.
func Directions() board.Picture {
	var arrows []board.Mark
	rows := slices.Repeat([]string{"     "}, 5)
	for direction := range 8 {
		row, column := compare.Run{Row: 2, Column: 2, Direction: direction}.Square(2)
		rows[row] = rows[row][:column] + fmt.Sprint(direction) + rows[row][column+1:]
		arrows = append(arrows, board.Arrow(2, 2, row, column))
	}
	return board.Letters(rows, arrows...).Titled("The eight directions")
}

// Lessons handed out from commit bd54380 call the demos by these three names, and have to run.

// Search is [SearchDemo].
func Search(words []string, word string) nb.Film { return SearchDemo(words, word) }

// Sort is [SortDemo].
func Sort(words []string) nb.Film { return SortDemo(words) }

// Push is [PushDemo] on one line, from the left.
func Push(line string, token rune) nb.Film { return PushDemo([]string{line}, "L1", token) }
