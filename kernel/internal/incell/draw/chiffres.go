package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

const (
	numberShape   = "display:inline-block;box-sizing:border-box;padding:0 7px;text-align:center;"
	targetColours = "background-color:#14507f;color:#fff;border:1px solid #4d9bd6;"

	tileShape   = numberShape + "min-width:46px;line-height:42px;border-radius:7px;font-size:19px;font-weight:700;"
	tileColours = "background-color:#fbe7b2;color:#2d2200;"
	tileStyle   = tileShape + tileColours + "border:1px solid #c9a545"
	unusedStyle = tileShape + "border:1px dashed #888;opacity:.6"
	targetStyle = tileShape + targetColours + "min-width:72px;letter-spacing:1px"

	chipShape = numberShape + "min-width:36px;line-height:24px;font-weight:600;"
)

var symbols = strings.NewReplacer("-", "−", "*", "×", "/", "÷")

func tile(number int) string { return styled("span", tileStyle, strconv.Itoa(number)) }

// rack is a row of tiles, which stay apart with no styles too.
func rack(items []string) string {
	return styled("div", "display:flex;flex-wrap:wrap;align-items:center;gap:6px;margin:6px 0 10px", strings.Join(items, " "))
}

var towards = styled("span", "font-size:20px;margin:0 4px", "→")

// deal draws the tiles and the target. The tiles listed in unused are hollow.
func deal(p chiffres.Puzzle, unused []int) Figure {
	var items []string
	for _, number := range slices.Backward(p.Tiles) {
		if take(&unused, number) {
			items = append(items, `<span title="not used" style="`+unusedStyle+`">`+strconv.Itoa(number)+"</span>")
		} else {
			items = append(items, tile(number))
		}
	}
	slices.Reverse(items)
	items = append(items, towards, styled("b", targetStyle, strconv.Itoa(p.Target)))
	return Figure{rack(items) + productCap(p).HTML, p.String()}
}

func productCap(p chiffres.Puzzle) Figure {
	if p.Rules.MaxProduct == 0 {
		return Figure{}
	}
	return Note("No product may pass " + number.Count(p.Rules.MaxProduct) + ".")
}

// take removes one copy of a number, and reports whether there was one.
func take(numbers *[]int, number int) bool {
	i := slices.Index(*numbers, number)
	if i >= 0 {
		*numbers = slices.Concat((*numbers)[:i], (*numbers)[i+1:])
	}
	return i >= 0
}

// workedLines draws tiles square and results round. It also returns the tiles that no step takes.
func workedLines(p chiffres.Puzzle, steps []chiffres.Step) (lines Figure, unused []int) {
	unused = p.Tiles
	var results []int
	var rows, texts []string
	result := func(number int) string {
		return styled("span", chipShape+"border-radius:13px;border:1px solid #888", strconv.Itoa(number))
	}
	operand := func(number int) string {
		if take(&results, number) {
			return result(number)
		}
		take(&unused, number)
		return styled("span", chipShape+tileColours+"border-radius:4px;border:1px solid #c9a545", strconv.Itoa(number))
	}
	for _, step := range steps {
		parts := []string{operand(step.A), escape(step.Op.Symbol()), operand(step.B), "=", result(step.Result)}
		if step.Result == p.Target {
			parts[4] = styled("b", chipShape+targetColours+"border-radius:13px", strconv.Itoa(step.Result))
		}
		row := ""
		for _, part := range parts {
			row += td("padding:2px 7px 2px 0;text-align:center", part)
		}
		results, rows, texts = append(results, step.Result), append(rows, row), append(texts, "  "+step.String())
	}
	return Figure{table("pb-steps", "font-size:15px", rows), strings.Join(texts, "\n")}, unused
}

// Verdict says how near a solution comes, and how.
func Verdict(s chiffres.Solution) string {
	verdict := "✓ Exact"
	if s.Distance() != 0 {
		verdict = "≈ Off by " + number.Count(s.Distance())
	}
	return fmt.Sprintf("%s, with %s: %s", verdict, number.Of(s.TilesUsed(), "tile"), equation(s))
}

// equation is the whole expression and its value, or the value alone if it is a tile.
func equation(s chiffres.Solution) string {
	if len(s.Steps) == 0 {
		return strconv.Itoa(s.Value)
	}
	return symbols.Replace(s.Expression()) + " = " + strconv.Itoa(s.Value)
}

func chiffresSolution(s chiffres.Solution) Figure {
	lines, unused := workedLines(s.Puzzle, s.Steps)
	if len(s.Steps) == 0 {
		take(&unused, s.Value)
	}
	return Stack(deal(s.Puzzle, unused), lines, Heading(Verdict(s)))
}

// chiffresSolutions lists solutions, each under its puzzle unless the one before has the same.
func chiffresSolutions(solutions []chiffres.Solution) Figure {
	const most = 100
	figures := []Figure{Heading(number.Of(len(solutions), "solution"))}
	for i, s := range solutions[:min(len(solutions), most)] {
		if i == 0 || s.Puzzle.String() != solutions[i-1].Puzzle.String() {
			figures = append(figures, deal(s.Puzzle, nil))
		}
		figures = append(figures, Line(Verdict(s)))
	}
	if len(solutions) > most {
		figures = append(figures, Note("… and "+number.Of(len(solutions)-most, "more solution")))
	}
	return Stack(figures...)
}

func chiffresGame(g *chiffres.Game) Figure {
	if len(g.Available()) == 0 {
		return Line(g.String())
	}
	lines, _ := workedLines(g.Puzzle(), g.Steps())
	available := Figure{}
	if len(g.Steps()) > 0 || len(g.Marked()) > 0 {
		items := []string{styled("span", "margin-right:4px", "Available:")}
		for i, number := range g.Available() {
			items = append(items, tile(number))
			if slices.Contains(g.Marked(), i) {
				items[i+1] = styled("u", tileStyle+";border:3px solid "+blue, strconv.Itoa(number))
			}
		}
		available.HTML = rack(items)
	}
	return Stack(deal(g.Puzzle(), nil), lines, available, Heading(ChiffresWin(g)))
}

// ChiffresWin congratulates the winner of a game, and is empty until then.
func ChiffresWin(g *chiffres.Game) string {
	if !g.Won() {
		return ""
	}
	return fmt.Sprintf("✓ Le compte est bon! You made %d.", g.Puzzle().Target)
}

// Handheld is the screen of a game, with the given worked lines and their caption. Its actions are
// "tile INDEX NUMBER", "target NUMBER", "mark INDEX" and "apply OPERATOR".
func Handheld(g *chiffres.Game, caption string, steps []chiffres.Step) Figure {
	p := g.Puzzle()
	field := func(style, action, name string, number int) string {
		text := strconv.Itoa(number)
		const format = `<input style="%s;width:%dpx" data-action="%s" aria-label="%s" title="%[4]s: type another and press Enter" ` +
			`value="%s" inputmode="numeric" autocomplete="off">`
		return fmt.Sprintf(format, style, 20+13*max(len(text), 3), action, name, text)
	}
	var fields, available []string
	for i, number := range p.Tiles {
		fields = append(fields, field(tileStyle, fmt.Sprint("tile ", i), fmt.Sprint("Tile ", i+1), number))
	}
	fields = append(fields, towards, field(targetStyle, "target", "Target", p.Target))
	for i, number := range g.Available() {
		b := Button{Action: fmt.Sprint("mark ", i), Key: strconv.Itoa(i + 1), Chosen: slices.Contains(g.Marked(), i), class: "pb-number"}
		available = append(available, b.around(tile(number)))
	}
	var operators []Button
	for _, op := range []chiffres.Op{chiffres.Add, chiffres.Subtract, chiffres.Multiply, chiffres.Divide} {
		operators = append(operators, Button{Label: op.Symbol(), Action: "apply " + op.String(), Key: op.String(), class: "pb-operator"})
	}
	lines, _ := workedLines(p, steps)
	return Figure{HTML: `<div class="pb-handheld">` + rack(fields) + productCap(p).HTML + `<div class="pb-panels">` +
		`<div>` + Note(caption).HTML + lines.HTML + `</div>` +
		`<div>` + Note("Available numbers").HTML + rack(available) + Buttons("", operators...).HTML + `</div></div></div>`}
}
