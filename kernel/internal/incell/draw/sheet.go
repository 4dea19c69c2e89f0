package draw

import (
	"fmt"
	"strings"

	"puzzlebook/internal/base/number"
	"puzzlebook/puzzles/wordsearch"
)

// The room for a board on A4 or Letter paper, in pixels.
const (
	paperWidth  = 660
	boardHeight = 640
)

// A Sheet is a made puzzle as it is handed out, or as its answer key.
type Sheet struct {
	Puzzle  *wordsearch.Puzzle
	Answers bool
}

func (s Sheet) title() string {
	if s.Answers {
		return s.Puzzle.Title + ": answer key"
	}
	return s.Puzzle.Title
}

// Figure draws the sheet for a screen, which gets only a part of a huge one.
func (s Sheet) Figure(marks []Mark) Figure {
	return Stack(Heading(s.title()), Beside(s.grid(marks, false).figure(), s.words(false)), s.notes())
}

// Page is the whole sheet as an HTML document, laid out for paper.
func (s Sheet) Page() Figure {
	g := s.grid(nil, true)
	side := max(14, min(44, paperWidth/(g.columns+1), boardHeight/(g.rows+1)))
	g.width, g.height, g.font = side, side, fmt.Sprintf("%dpx/1 %s", side*11/20+1, mono)
	title, name := Figure{"<h1>" + escape(s.title()) + "</h1>", s.title()}, Figure{}
	if !s.Answers {
		name.HTML = `<p class="name">Name</p>`
	}
	body := Stack(name, title, g.figure(), s.words(true), s.notes())
	body.HTML = fmt.Sprintf(page, escape(s.title()), max(paperWidth, side*(g.columns+1)), Frame("sheet", body).HTML)
	return body
}

const page = `<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>%s</title>
<style>
@page { margin: 14mm }
body { margin: 24px auto; width: %dpx; color: #000; background: #fff; -webkit-print-color-adjust: exact }
h1 { font-size: 26px; text-align: center; margin: 12px 0 4px }
.name { margin: 0 0 0 auto; width: 260px; border-bottom: 1px solid #000 }
.pb-grid { margin: 0 auto 20px !important }
@media print { body { margin: 0 auto } }
</style>
</head>
<body>
%s
</body>
</html>
`

func (s Sheet) grid(marks []Mark, whole bool) grid {
	if !s.Answers {
		return boardGrid(s.Puzzle.Board, nil, marks, whole)
	}
	g := boardGrid(s.Puzzle.Board, s.Puzzle.Key, marks, whole)
	g.dimUnmarked = true
	return g
}

func (s Sheet) words(whole bool) Figure {
	words, rest := s.Puzzle.Key, Figure{}
	switch {
	case len(words) == 0:
		return Figure{}
	case s.Answers && whole:
		return placementColumns(words, 4, false)
	case s.Answers:
		return WordTable(words, false)
	case !whole && len(words) > maxListed:
		words, rest = words[:maxListed], Note("… and "+number.Of(len(words)-maxListed, "more word"))
	}
	var list strings.Builder
	names := make([]string, len(words))
	for i, p := range words {
		names[i] = p.Word
		list.WriteString(styled("div", "min-width:140px;margin:3px 0", "☐ "+escape(p.Word)))
	}
	room := "max-width:310px"
	if whole {
		room = "font-size:16px"
	}
	return Stack(Line("Find "+number.Of(len(s.Puzzle.Key), "word")+":"),
		Figure{styled("div", "display:flex;flex-wrap:wrap;gap:0 20px;"+room, list.String()), strings.Join(names, ", ")}, rest)
}

// notes are for the teacher alone.
func (s Sheet) notes() Figure {
	if !s.Answers {
		return Figure{}
	}
	var notes []Figure
	for _, note := range s.Puzzle.Notes {
		notes = append(notes, Note(note))
	}
	return Stack(notes...)
}
