package board

import (
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/wordsearch"
)

// A Sheet is a page to print. nb.Show shows it too.
type Sheet struct{ sheet draw.Sheet }

// Worksheet returns a puzzle as a class gets it: the board and the words to find.
func Worksheet(p *wordsearch.Puzzle) Sheet { return Sheet{draw.Sheet{Puzzle: p}} }

// AnswerKey returns a puzzle with its words ringed and their places listed.
func AnswerKey(p *wordsearch.Puzzle) Sheet { return Sheet{draw.Sheet{Puzzle: p, Answers: true}} }

func (s Sheet) filled() draw.Sheet {
	if s.sheet.Puzzle == nil {
		s.sheet.Puzzle = &wordsearch.Puzzle{}
	}
	return s.sheet
}

// HTML returns a whole document, which needs no other file and leaves nothing out.
func (s Sheet) HTML() string { return s.filled().Page().HTML }

// String returns the whole sheet as text, with the letters of answers in brackets.
func (s Sheet) String() string { return s.filled().Page().Text }

// MIMEBundle returns the sheet as a picture, for nb.Show.
func (s Sheet) MIMEBundle() (map[string][]byte, error) {
	return Picture{"wordsearch", s.filled().Figure(nil)}.MIMEBundle()
}
