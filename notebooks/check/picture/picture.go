// Package picture draws the lessons' algorithms at work, on any input that a student cares to try.
package picture

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/compare"
)

// A Series is pictures that nb.Show puts one above another.
// The lessons handed out from commit bd54380 show these, so they stay.
type Series []board.Picture

// String returns the pictures as text.
func (s Series) String() string {
	texts := make([]string, len(s))
	for i, p := range s {
		texts[i] = p.String()
	}
	return strings.Join(texts, "\n\n")
}

// MIMEBundle returns the pictures as HTML and as text.
func (s Series) MIMEBundle() (map[string][]byte, error) {
	var page []byte
	for _, p := range s {
		page = fmt.Appendf(page, `<div style="margin-bottom:14px">%s</div>`, p.HTML())
	}
	return map[string][]byte{"text/html": page, "text/plain": []byte(s.String())}, nil
}

// Search draws each look of a binary search in a sorted list.
func Search(words []string, word string) Series {
	var looks Series
	for low, high := 0, len(words)-1; low <= high; {
		middle := (low + high) / 2
		var marks []board.Mark
		if low > 0 {
			marks = append(marks, board.Line(0, 0, 0, low-1).Faint())
		}
		if high < len(words)-1 {
			marks = append(marks, board.Line(0, high+1, 0, len(words)-1).Faint())
		}
		title, look := fmt.Sprintf("low %d, high %d, middle %d: ", low, high, middle), board.Square(0, middle)
		switch {
		case word == words[middle]:
			return append(looks, board.Strip(words, append(marks, look.Good())...).Titled(title+"found "+word))
		case word < words[middle]:
			title, high = title+word+" comes before "+words[middle], middle-1
		default:
			title, low = title+word+" comes after "+words[middle], middle+1
		}
		looks = append(looks, board.Strip(words, append(marks, look)...).Titled(title))
	}
	var gone board.Mark
	if len(words) > 0 {
		gone = board.Line(0, 0, 0, len(words)-1).Faint()
	}
	return append(looks, board.Strip(words, gone).Titled("No words are left, so "+word+" is not there"))
}

// Sort draws a list after each pass of a bubble sort, with the words that are sure of their places in green.
func Sort(words []string) Series {
	words = slices.Clone(words)
	passes := Series{board.Strip(words).Titled("At the start")}
	for end := len(words) - 1; end > 0; end-- {
		var swaps []string
		for i := range end {
			if words[i] > words[i+1] {
				swaps = append(swaps, words[i]+" ↔ "+words[i+1])
				words[i], words[i+1] = words[i+1], words[i]
			}
		}
		title := fmt.Sprintf("Pass %d swaps %s", len(passes), strings.Join(swaps, ", "))
		if swaps == nil {
			title = fmt.Sprintf("Pass %d swaps nothing, so the list is sorted", len(passes))
		}
		if swaps == nil || end == 1 {
			end = 0
		}
		passes = append(passes, board.Strip(words, board.Line(0, end, 0, len(words)-1).Good()).Titled(title))
	}
	return passes
}

// Push draws a token as it travels east from cell to cell, along a line such as "XO.X".
func Push(line string, token rune) Series {
	cells := []rune(strings.ReplaceAll(line, " ", "."))
	first := fmt.Sprintf("Before the push, %c arrives from the west", token)
	var steps Series
	for i, held := range cells {
		title := fmt.Sprintf("Cell %d keeps %c, and passes on its %c", i+1, token, held)
		if held == '.' {
			title = fmt.Sprintf("Cell %d keeps %c. It was empty, so the push stops", i+1, token)
		} else if i == len(cells)-1 {
			title = fmt.Sprintf("Cell %d keeps %c, and its %c falls off the edge", i+1, token, held)
		}
		cells[i], token = token, held
		marks := []board.Mark{board.Square(0, i).Good()}
		if held != '.' {
			marks = []board.Mark{board.Arrow(0, i, 0, i+1)}
		}
		if steps = append(steps, board.Tokens([]string{string(cells)}, marks...).Titled(title)); held == '.' {
			break
		}
	}
	return slices.Insert(steps, 0, board.Tokens([]string{line}, board.Arrow(0, -1, 0, 0)).Titled(first))
}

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
