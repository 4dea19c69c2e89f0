package board

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/number"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/wordsearch"
)

// A Sheet is one or more pages to print, on A4 or Letter paper. nb.Show shows it too.
type Sheet struct {
	content *sheetContent
	answers bool
	clues   bool
	wording Wording
}

type sheetContent struct {
	searches []*wordsearch.Puzzle
	deals    []chiffres.Solution
	err      error
}

// Wording replaces a sheet's own few words. An empty field keeps them.
type Wording struct {
	Title string // in place of a word search's own, or of "Chiffres"
	Name  string // "Name"
	Task  string // such as "Find {n} words:", where {n} stands for the number of words or puzzles
	Key   string // "answer key"
}

// Worksheet returns a puzzle as a class gets it: the board and the words to find.
func Worksheet(p *wordsearch.Puzzle) Sheet { return Worksheets(p) }

// AnswerKey returns a puzzle with its words ringed and their places listed.
func AnswerKey(p *wordsearch.Puzzle) Sheet { return AnswerKeys(p) }

// Worksheets returns numbered pages, each with a line for a name: one for each
// word search of a class set, or one for every six Chiffres puzzles, with room to work.
func Worksheets[P *wordsearch.Puzzle | chiffres.Puzzle | chiffres.Solution](puzzles ...P) Sheet {
	return newSheet(puzzles, false)
}

// AnswerKeys returns the key to each page of [Worksheets]. It solves a Chiffres puzzle that comes without its solution.
func AnswerKeys[P *wordsearch.Puzzle | chiffres.Puzzle | chiffres.Solution](puzzles ...P) Sheet {
	return newSheet(puzzles, true)
}

func newSheet[P any](puzzles []P, answers bool) Sheet {
	c := &sheetContent{}
	for i, puzzle := range puzzles {
		var err error
		switch p := any(puzzle).(type) {
		case *wordsearch.Puzzle:
			c.searches = append(c.searches, cmp.Or(p, &wordsearch.Puzzle{}))
		case chiffres.Solution:
			c.deals = append(c.deals, p)
		case chiffres.Puzzle:
			solution := chiffres.Solution{Puzzle: p}
			if answers {
				solution, err = p.Solve()
			} else {
				_, err = chiffres.NewGame(p) // which checks it
			}
			c.deals = append(c.deals, solution)
		}
		if err != nil {
			return Sheet{content: &sheetContent{err: fmt.Errorf("puzzle %d: %w", i+1, err)}}
		}
	}
	return Sheet{content: c, answers: answers}
}

// WithClues returns the sheet with clues in place of the words that have one, and the key in the same order.
func (s Sheet) WithClues() Sheet {
	s.clues = true
	return s
}

// WithWording returns the sheet in other words, such as those of another language.
func (s Sheet) WithWording(w Wording) Sheet {
	s.wording = w
	return s
}

// A side is one page of a sheet, of either puzzle.
type side interface {
	Page() draw.Page
	Figure([]draw.Mark) draw.Figure
	Overflow() string
}

func (s Sheet) sides() (sides []side) {
	c := cmp.Or(s.content, &sheetContent{})
	perPage := draw.PuzzlesPerPage(c.deals)
	head := func(title string) draw.Head {
		h := draw.Head{Title: title, Answers: s.answers,
			Wording: draw.Wording{Name: s.wording.Name, Task: s.wording.Task, Key: s.wording.Key}}
		if len(c.searches) > 1 || len(c.deals) > perPage {
			h.Number = len(sides) + 1
		}
		return h
	}
	searches := c.searches
	if len(searches)+len(c.deals) == 0 {
		searches = []*wordsearch.Puzzle{{}}
		if c.err != nil {
			searches[0].Title = c.err.Error()
		}
	}
	for _, p := range searches {
		sides = append(sides, draw.Sheet{Head: head(s.wording.Title), Puzzle: p, Clues: s.clues})
	}
	for deals := range slices.Chunk(c.deals, perPage) {
		sheet := draw.ChiffresSheet{Head: head(cmp.Or(s.wording.Title, "Chiffres")), First: len(sides)*perPage + 1, Puzzles: deals}
		sides = append(sides, sheet)
	}
	return sides
}

func (s Sheet) pages() (pages []draw.Page) {
	for _, side := range s.sides() {
		pages = append(pages, side.Page())
	}
	return pages
}

// HTML returns a whole document, which needs no other file and leaves no word out.
func (s Sheet) HTML() string { return draw.Document(s.pages()).HTML }

// String returns the whole sheet as text, with the letters of answers in brackets.
func (s Sheet) String() string { return draw.Document(s.pages()).Text }

// CheckFit returns an error if a word search is too large to be legible on one page. It is still written whole.
func (s Sheet) CheckFit() error {
	for _, side := range s.sides() {
		if why := side.Overflow(); why != "" {
			return errors.New(why)
		}
	}
	return nil
}

// Save writes the HTML to a file, to print from a browser. It refuses a Chiffres puzzle that breaks the rules.
func (s Sheet) Save(path string) error {
	if s.content != nil && s.content.err != nil {
		return s.content.err
	}
	return atomicfile.Save(path, func(w io.Writer) error {
		_, err := io.WriteString(w, s.HTML())
		return err
	})
}

// MIMEBundle returns the first pages as a picture, for nb.Show.
func (s Sheet) MIMEBundle() (map[string][]byte, error) {
	const most = 2
	if s.content != nil && s.content.err != nil {
		return nil, s.content.err
	}
	sides, kind := s.sides(), "wordsearch"
	var figures []draw.Figure
	for _, side := range sides[:min(len(sides), most)] {
		figures = append(figures, side.Figure(nil))
	}
	if len(sides) > most {
		figures = append(figures, draw.Note("… and "+number.Of(len(sides)-most, "more page")+", which Save writes too."))
	}
	if err := s.CheckFit(); err != nil {
		figures = append(figures, draw.Note("In print, "+err.Error()+"."))
	}
	if s.content != nil && len(s.content.deals) > 0 {
		kind = "chiffres"
	}
	return Picture{kind, draw.Stack(figures...)}.MIMEBundle()
}
