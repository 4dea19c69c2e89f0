package picture

import (
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/kernel/board"
	"puzzlebook/kernel/nb"
)

// A level is one call of the recursion: its numbers, and the steps that it has tried.
type level struct {
	numbers []int
	marks   []board.Mark
	dead    []string
	trying  string
}

// A ladder is the calls in progress, each above the one that it has made.
type ladder []*level

// MIMEBundle draws each level's tiles, with its dead ends beside them.
func (l ladder) MIMEBundle() (map[string][]byte, error) {
	const chip = `<span style="padding:1px 7px;border-radius:5px;white-space:nowrap;%s">%s</span> `
	const row = `<div style="display:flex;align-items:center;gap:14px;margin-left:%dpx;padding-left:6px;%s">` +
		`<div style="flex:none;margin-top:-20px">%s</div><div style="display:flex;flex-wrap:wrap;gap:4px;padding-top:38px">%s</div></div>`
	var page, text strings.Builder
	for depth, at := range l {
		var chips string
		for _, step := range at.dead {
			chips += fmt.Sprintf(chip, "background-color:rgba(229,96,42,.2)", "✗ "+html.EscapeString(step))
		}
		if at.trying != "" {
			chips += fmt.Sprintf(chip, "background-color:rgba(43,140,214,.3)", "<b>"+html.EscapeString(at.trying)+"</b>")
		}
		branch := ""
		if depth > 0 {
			branch = "border-left:2px solid #888"
		}
		fmt.Fprintf(&page, row, 24*depth, branch, board.Tiles(at.numbers, at.marks...).HTML(), chips)
		fmt.Fprintf(&text, "%s%v %s, after %s\n", strings.Repeat("  ", depth), at.numbers, at.trying, number.Of(len(at.dead), "dead end"))
	}
	return map[string][]byte{"text/html": []byte(page.String()), "text/plain": []byte(text.String())}, nil
}

type solveDemo struct {
	*demo
	target   int
	deadEnds int
}

// SolveDemo is a film of the recursion that looks for a way to make a target, with the dead ends from which it goes back.
// Three or four tiles are enough to watch. It takes up to six, each from 1 to 1,000.
func SolveDemo(target int, tiles ...int) nb.Film {
	d := &solveDemo{demo: newDemo(fmt.Sprintf("Make %d", target)), target: target}
	if len(tiles) == 0 || len(tiles) > 6 || slices.Min(tiles) < 1 || slices.Max(tiles) > 1000 {
		d.Add("", errors.New("the demo takes one to six tiles, each from 1 to 1,000"))
		return d.Film
	}
	top := ladder{{numbers: tiles}}
	d.add(top, "Each step turns two numbers into one. What is left is a smaller puzzle of the same kind.")
	if !d.solve(top) {
		d.add(top, "Every step has been tried, so %d cannot be made. That took %s.", target, number.Of(d.deadEnds, "dead end"))
	}
	return d.Film
}

func (d *solveDemo) solve(calls ladder) bool {
	at := calls[len(calls)-1]
	if i := slices.Index(at.numbers, d.target); i >= 0 {
		at.marks = []board.Mark{board.Square(0, i).Good()}
		d.add(calls, "There is %d! The steps on the way down are the solution, found after %s.",
			d.target, number.Of(d.deadEnds, "dead end"))
		return true
	}
	for i := range at.numbers {
		for j := i + 1; j < len(at.numbers) && !d.full(); j++ {
			if d.tryPair(calls, i, j) {
				return true
			}
		}
	}
	at.marks, at.trying = []board.Mark{board.Line(0, 0, 0, len(at.numbers)-1).Bad()}, ""
	if len(at.numbers) == 1 {
		d.deadEnds++
		d.add(calls, "A dead end: %d is not %d, and one number allows no step.", at.numbers[0], d.target)
	} else if len(calls) > 1 {
		d.add(calls, "No step from here leads to %d, so go back up.", d.target)
	}
	return false
}

func (d *solveDemo) tryPair(calls ladder, i, j int) bool {
	at := calls[len(calls)-1]
	a, b := max(at.numbers[i], at.numbers[j]), min(at.numbers[i], at.numbers[j])
	at.marks = []board.Mark{board.Square(0, i), board.Square(0, j)}
	for _, step := range []struct {
		sign   string
		result int
		legal  bool
	}{{"+", a + b, true}, {"−", a - b, a > b}, {"×", a * b, true}, {"÷", a / b, a%b == 0}} {
		if !step.legal {
			continue
		}
		at.trying = fmt.Sprintf("%d %s %d = %d", a, step.sign, b, step.result)
		rest := slices.Concat(at.numbers[:i], at.numbers[i+1:j], at.numbers[j+1:], []int{step.result})
		deeper := append(slices.Clip(calls), &level{numbers: rest})
		d.add(deeper, "Try %s, and go down to solve what is left.", at.trying)
		if d.solve(deeper) {
			return true
		}
		at.dead = append(at.dead, at.trying)
	}
	return false
}
