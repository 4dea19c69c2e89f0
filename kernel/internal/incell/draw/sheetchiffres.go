package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

// A ChiffresSheet is one page of puzzles with room to work, or their answers.
type ChiffresSheet struct {
	Head
	First   int                 // the number of the first puzzle
	Puzzles []chiffres.Solution // a worksheet needs only their puzzles
}

// PuzzlesPerPage returns how many fit, with a line for each step.
func PuzzlesPerPage(puzzles []chiffres.Solution) int {
	if slices.ContainsFunc(puzzles, func(s chiffres.Solution) bool { return len(s.Puzzle.Tiles) > 6 }) {
		return 4
	}
	return 6
}

func (s ChiffresSheet) task() Figure {
	if s.Answers {
		return Figure{}
	}
	text := s.Head.task(len(s.Puzzles), "Make each target with + − × ÷. Use each tile at most once, and keep to whole numbers above zero.")
	return Figure{styled("div", "margin:4px 0;text-align:center", isolated(text)), text}
}

// Figure draws the sheet for a screen. It has no squares to mark.
func (s ChiffresSheet) Figure([]Mark) Figure {
	f := Stack(Heading(s.title()), s.task(), s.cards(0))
	f.HTML = styled("div", fmt.Sprintf("max-width:%dpx", paperWidth), f.HTML)
	return f
}

// leastRoom is the height that a page of puzzles needs.
const leastRoom = 720

func (s ChiffresSheet) room() int {
	const margins = 16
	_, headHeight := s.onPaper()
	return paperHeight - headHeight - textHeight(lineCount(s.task().Text, 14, paperWidth), 14) - margins
}

// Overflow says why the sheet takes more than one page, or is empty.
func (s ChiffresSheet) Overflow() string {
	if s.room() < leastRoom {
		return "the title and the instruction are too long for one page"
	}
	return ""
}

// Page lays the sheet out for paper.
func (s ChiffresSheet) Page() Page {
	head, _ := s.onPaper()
	height := max(s.room(), leastRoom)/(PuzzlesPerPage(s.Puzzles)/2) - columnGap
	return Page{Figure: Stack(head, s.task(), s.cards(height)), title: s.title(), overflows: s.Overflow() != ""}
}

// cards draws the puzzles two abreast, each at least so high.
func (s ChiffresSheet) cards(height int) Figure {
	var page strings.Builder
	var texts []string
	style := fmt.Sprintf("box-sizing:border-box;width:%.0fpx;min-height:%dpx;padding:10px 12px 12px;border:1px solid #888;"+
		"border-radius:10px;display:flex;flex-direction:column;break-inside:avoid", columnWidth(2), height)
	for i, solution := range s.Puzzles {
		card := s.card(s.First+i, solution)
		page.WriteString(styled("div", style, card.HTML))
		texts = append(texts, card.Text)
	}
	all := styled("div", fmt.Sprintf("display:flex;flex-wrap:wrap;gap:%dpx;margin-top:8px", columnGap), page.String())
	return Figure{all, strings.Join(texts, "\n")}
}

// card is a puzzle's number, target and tiles, and a ruled line for each step and for the whole expression.
func (s ChiffresSheet) card(label int, solution chiffres.Solution) Figure {
	const shape = "box-sizing:border-box;padding:0 5px;line-height:28px;text-align:center;font-weight:700;border-radius:6px;"
	const row = "display:flex;align-items:center;gap:6px;margin-bottom:6px"
	p := solution.Puzzle
	var tiles []string
	for _, value := range p.Tiles {
		tiles = append(tiles,
			styled("span", shape+tileColours+"min-width:40px;font-size:15px;border:1px solid #c9a545", strconv.Itoa(value)))
	}
	limit := ""
	if p.Rules.MaxProduct != 0 {
		limit = "a × b ≤ " + number.Count(p.Rules.MaxProduct)
	}
	top := styled("b", "font-size:15px", strconv.Itoa(label)+".") + " " + styled("span", "flex:1;font-size:12px", limit) + " " + towards +
		" " +
		styled("b", shape+"min-width:72px;font-size:20px;border:2px solid #4d9bd6", strconv.Itoa(p.Target))
	f := Figure{styled("div", row, top) + styled("div", row+";flex-wrap:wrap", strings.Join(tiles, " ")), fmt.Sprintf("%d. %v", label, p)}
	answer := s.answer(solution)
	for i := range max(len(p.Tiles), len(answer), 4) {
		line, style := "", "flex:1;min-height:19px;display:flex;align-items:flex-end;border-bottom:"+rule
		if i < len(answer) {
			line = answer[i]
			f.Text += "\n   " + line
		}
		if i == len(answer)-1 {
			style += ";font-weight:700"
		}
		f.HTML += styled("div", style, escape(line))
	}
	return f
}

// answer returns the worked lines, and then the expression. It has no words, which would need translating.
func (s ChiffresSheet) answer(solution chiffres.Solution) (lines []string) {
	if !s.Answers {
		return nil
	}
	for _, step := range solution.Steps {
		lines = append(lines, step.String())
	}
	result := equation(solution)
	if solution.Distance() != 0 {
		result += " ≈ " + strconv.Itoa(solution.Puzzle.Target)
	}
	return append(lines, result)
}
