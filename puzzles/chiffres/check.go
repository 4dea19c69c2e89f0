package chiffres

import (
	"fmt"
	"slices"
)

// Check judges a typed answer: one expression, such as "(100 + 6) x 3", or
// steps, each with or without its result. It takes them as people post them:
// "25(4+2)", "100 x 50 = 5,000, 5,000 / 10 = 500." or "25 x 4 = 100 + 7 = 107".
//
// The error is nil only for a legal answer that makes the target. Otherwise it
// says what is wrong, and matches [ErrMalformed], [ErrIllegal] or
// [ErrOffTarget]. With the last of these the Solution is filled in too.
//
// It reads any operator that [ParseOp] does. A bracket stands for ×, but not after ÷: 100/5(2+2) can mean two things.
func (p Puzzle) Check(answer string) (Solution, error) {
	if err := p.check(); err != nil {
		return Solution{}, err
	}
	lines, err := parseAnswer(answer)
	if err != nil {
		return Solution{}, err
	}
	sheet := worksheet{puzzle: p, hand: tileTerms(p.Tiles)}
	if err := sheet.work(lines); err != nil {
		return Solution{}, err
	}
	typed := sheet.hand[len(sheet.hand)-1]
	solution := newSolution(p.clone(), typed.tidy(p.Rules.arithmetic()))
	solution.Steps = typed.steps()
	if solution.Distance() != 0 {
		const format = "the answer makes %d, not %d: off by %d"
		return solution, errorOf(ErrOffTarget, format, solution.Value, p.Target, solution.Distance())
	}
	return solution, nil
}

// A worksheet follows typed lines, using up numbers and adding results.
type worksheet struct {
	puzzle Puzzle
	hand   terms
	steps  []Step
}

func (w *worksheet) work(lines []line) error {
	for _, l := range lines {
		result, err := w.evaluate(l.postfix)
		if err != nil {
			return err
		}
		if l.claim != noClaim && l.claim != result.value {
			return illegal("%s is %d, not %d", l.written(result), result.value, l.claim)
		}
		w.hand = append(w.hand, result)
	}
	return nil
}

// written returns result in the numbers of the line, without the steps that made those.
func (l line) written(result *term) string {
	if len(l.postfix) == 1 || result.isTile() {
		return fmt.Sprint(result.value)
	}
	return fmt.Sprintf("%d %s %d", result.left.value, result.op.Symbol(), result.right.value)
}

func (w *worksheet) evaluate(postfix []token) (*term, error) {
	var stack []*term
	for _, next := range postfix {
		if next.op == 0 {
			t := w.hand.take(next.number)
			if t == nil {
				return nil, w.unavailable(next.number)
			}
			stack = append(stack, t)
			continue
		}
		a, b := stack[len(stack)-2], stack[len(stack)-1]
		step, err := w.puzzle.Rules.Step(a.value, next.op, b.value)
		if err != nil {
			return nil, err
		}
		w.steps = append(w.steps, step)
		stack = append(stack[:len(stack)-2], &term{step.Result, next.op, a, b})
	}
	return stack[0], nil
}

// unavailable says why a number is not at hand.
func (w *worksheet) unavailable(number int) error {
	dealt := len(slices.DeleteFunc(slices.Clone(w.puzzle.Tiles), func(tile int) bool { return tile != number }))
	switch {
	case dealt == 1:
		return illegal("tile %d is used twice, but was dealt only once", number)
	case dealt > 1:
		return illegal("tile %d is used %d times, but only %d were dealt", number, dealt+1, dealt)
	case slices.ContainsFunc(w.steps, func(s Step) bool { return s.Result == number }):
		return illegal("the result %d is already used", number)
	}
	return illegal("%d was not dealt: the tiles are %s", number, spaced(w.puzzle.Tiles))
}
