package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/wordsearch"
)

// A Sheet is a made word search as it is handed out, or as its answer key.
type Sheet struct {
	Head   // its title is the puzzle's, unless set
	Puzzle *wordsearch.Puzzle
	Clues  bool // in place of the words that have one
}

func (s Sheet) head() Head {
	s.Title = cmp.Or(s.Title, s.Puzzle.Title)
	return s.Head
}

// Figure draws the sheet for a screen, which gets only a part of a huge one.
func (s Sheet) Figure(marks []Mark) Figure {
	items, rest := s.items(), Figure{}
	if len(items) > maxListed {
		items, rest = items[:maxListed], Note("… and "+number.Of(len(items)-maxListed, "more word"))
	}
	list := Figure{}
	if len(items) > 0 {
		list = Stack(s.task(), s.list(items, min(5, (len(items)+19)/20), roomyType, "max-width:340px"), rest)
	}
	f := Stack(Heading(s.head().title()), Beside(s.grid(marks, false).figure(), list), s.notes())
	if s.Puzzle.Board.RightToLeft() {
		f.HTML = `<div dir="rtl" style="width:fit-content">` + f.HTML + "</div>"
	}
	return f
}

func (s Sheet) grid(marks []Mark, whole bool) grid {
	if !s.Answers {
		return boardGrid(s.Puzzle.Board, nil, marks, whole)
	}
	g := boardGrid(s.Puzzle.Board, s.Puzzle.Key, marks, whole)
	g.dimUnmarked = true
	return g
}

// task is the line above a worksheet's list.
func (s Sheet) task() Figure {
	if s.Answers || len(s.Puzzle.Key) == 0 {
		return Figure{}
	}
	text := s.Head.task(len(s.Puzzle.Key), "Find "+number.Of(len(s.Puzzle.Key), "word")+":")
	return Figure{styled("div", "margin:4px 0", isolated(text)), text}
}

// An item is a line of a sheet's list.
type item struct {
	label string // the number of a clue, if there are clues
	text  string
	word  wordsearch.Placement
}

// items returns the words as they were typed, or their clues. Clues are in an order that gives nothing away.
func (s Sheet) items() []item {
	words, entries := slices.Clone(s.Puzzle.Key), s.Puzzle.Entries
	clued := s.Clues && slices.ContainsFunc(words, func(p wordsearch.Placement) bool { return entries[p.Word].Clue != "" })
	if clued {
		slices.SortStableFunc(words, func(a, b wordsearch.Placement) int {
			return strings.Compare(entries[a.Word].Clue, entries[b.Word].Clue)
		})
	}
	items := make([]item, len(words))
	for i, p := range words {
		items[i] = item{text: cmp.Or(entries[p.Word].Word, p.Word), word: p}
		if clued {
			items[i].label = strconv.Itoa(i+1) + "."
		}
		if clue := entries[p.Word].Clue; clued && clue != "" && !s.Answers {
			items[i].text = fmt.Sprintf("%s (%d)", clue, p.Length)
		}
	}
	return items
}

// The widths of a list's fixed parts, in ems.
const (
	boxWidth     = 1.3
	labelWidth   = 1.9
	squareWidth  = 2.9
	pointerWidth = 2.7
)

// list draws the items down one column and then the next.
func (s Sheet) list(items []item, columns, size int, columnStyle string) Figure {
	rowStyle := fmt.Sprintf("display:flex;align-items:baseline;padding-bottom:%dpx;break-inside:avoid", rowGap(size))
	if s.Answers { // a rule keeps an arrow from pointing at the next column's word
		columnStyle += ";box-sizing:border-box;padding-inline-start:.3em;border-inline-start:" + rule
	}
	var page strings.Builder
	for column := range slices.Chunk(items, (len(items)+columns-1)/columns) {
		var rows strings.Builder
		for _, it := range column {
			rows.WriteString(styled("div", rowStyle, s.itemHTML(it)))
		}
		page.WriteString(styled("div", columnStyle, rows.String()))
	}
	lines, joint := make([]string, len(items)), ", "
	for i, it := range items {
		lines[i] = strings.TrimSpace(it.label + " " + it.text)
		if s.Answers {
			lines[i] += fmt.Sprintf(" %s %v", squareOf(it.word), it.word.Direction)
		}
		if s.Answers || it.label != "" {
			joint = "\n"
		}
	}
	style := fmt.Sprintf("display:flex;gap:%dpx;font-size:%dpx;line-height:%g", columnGap, size, listSpacing)
	return Figure{styled("div", style, page.String()), strings.Join(lines, joint)}
}

func (s Sheet) itemHTML(it item) string {
	fixed := func(ems float64, content string) string {
		return styled("span", fmt.Sprintf("flex:none;white-space:nowrap;min-width:%gem", ems), content) + " "
	}
	lead := ""
	switch {
	case it.label != "":
		lead = fixed(labelWidth, it.label)
	case !s.Answers:
		lead = fixed(boxWidth, "☐")
	}
	if !s.Answers {
		return lead + styled("span", "min-width:0", isolated(it.text))
	}
	return lead + styled("b", "flex:1;min-width:0;padding:0 .2em", isolated(it.text)) + " " +
		fixed(squareWidth, squareOf(it.word)) + fixed(pointerWidth, pointer(it.word.Direction, s.Puzzle.Board.RightToLeft()))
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
	f := Stack(notes...)
	f.HTML = `<div dir="ltr">` + f.HTML + "</div>"
	return f
}
