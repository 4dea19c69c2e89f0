package chiffres

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// A Game is a puzzle being played, with the controls of the handheld. A
// control that returns an error has changed nothing.
type Game struct {
	puzzle  Puzzle
	steps   []Step
	earlier [][]int // the available numbers before each step
	numbers []int   // those available now
	marked  []int   // ascending indexes into numbers

	constraints constraints // what NewProblem and NewTarget deal
	redeals     int         // how often they have dealt
}

// NewGame starts a game on a copy of the puzzle. The conditions bind
// [Game.NewProblem] and [Game.NewTarget], and not this first puzzle.
func NewGame(p Puzzle, conditions ...Condition) (*Game, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	g := &Game{puzzle: p.clone()}
	if err := g.constraints.add(p.Rules.filled(), conditions...); err != nil {
		return nil, err
	}
	g.Retry()
	return g, nil
}

// state lets a nil game read as an empty one.
func (g *Game) state() *Game {
	if g == nil {
		return &Game{}
	}
	return g
}

func (g *Game) started() error {
	if len(g.state().numbers) == 0 {
		return illegal("the game has no puzzle: make it with NewGame")
	}
	return nil
}

// Clone returns a copy that can be played without changing g.
func (g *Game) Clone() *Game {
	clone := *g.state()
	// No control changes numbers, marked or the puzzle in place, so they can be shared.
	clone.steps, clone.earlier = slices.Clone(clone.steps), slices.Clone(clone.earlier)
	return &clone
}

// Puzzle returns the tiles, the target and the rules.
func (g *Game) Puzzle() Puzzle { return g.state().puzzle.clone() }

// Available returns the unused tiles, then the unused results in the order they were made.
func (g *Game) Available() []int { return slices.Clone(g.state().numbers) }

// Marked returns up to two indexes into [Game.Available], in ascending order.
func (g *Game) Marked() []int { return slices.Clone(g.state().marked) }

// Steps returns the worked lines.
func (g *Game) Steps() []Step { return slices.Clone(g.state().steps) }

// Won reports whether the target is among the available numbers.
func (g *Game) Won() bool { return g != nil && slices.Contains(g.numbers, g.puzzle.Target) }

// Over reports whether the target is made, or no step is left to take.
func (g *Game) Over() bool { return g.Won() || len(g.state().numbers) == 1 }

// Mark marks the available number at an index from 0, or unmarks it if it is
// marked. Marking a third number clears the first two.
func (g *Game) Mark(index int) error {
	if err := g.started(); err != nil {
		return err
	}
	switch {
	case index < 0 || index >= len(g.numbers):
		return illegal("no available number has index %d: the indexes are 0..%d", index, len(g.numbers)-1)
	case slices.Contains(g.marked, index):
		g.marked = slices.DeleteFunc(g.Marked(), func(i int) bool { return i == index })
	case len(g.marked) == 2:
		g.marked = []int{index}
	default:
		g.marked = sorted(append(g.Marked(), index))
	}
	return nil
}

// Apply replaces the two marked numbers by their result, the larger going first.
func (g *Game) Apply(op Op) error {
	if len(g.state().marked) != 2 {
		return illegal("mark two numbers first")
	}
	i, j := g.marked[0], g.marked[1]
	step, err := g.puzzle.Rules.Step(max(g.numbers[i], g.numbers[j]), op, min(g.numbers[i], g.numbers[j]))
	if err == nil {
		g.record(step, i, j)
	}
	return err
}

// record takes a step that uses the numbers at two different indexes.
func (g *Game) record(step Step, i, j int) {
	i, j = min(i, j), max(i, j)
	g.steps, g.earlier = append(g.steps, step), append(g.earlier, g.numbers)
	g.numbers = slices.Concat(g.numbers[:i], g.numbers[i+1:j], g.numbers[j+1:], []int{step.Result})
	g.marked = nil
}

// Play takes typed steps, all or none: "100 + 6", "106 x 3 = 318", or a longer
// expression in the available numbers.
func (g *Game) Play(steps ...string) error {
	if err := g.started(); err != nil {
		return err
	}
	lines, err := parseAnswer(strings.Join(steps, ";"))
	if err != nil {
		return err
	}
	sheet := worksheet{g.puzzle, tileTerms(g.numbers), g.Steps()}
	if err := sheet.work(lines); err != nil {
		return err
	}
	if len(sheet.steps) == len(g.steps) {
		return malformed("a step needs two numbers and an operator, as in 100 + 6")
	}
	for _, step := range sheet.steps[len(g.steps):] {
		i := g.newest(step.A, -1)
		g.record(step, i, g.newest(step.B, i))
	}
	return nil
}

// newest returns the last index other than except that holds number, or -1.
func (g *Game) newest(number, except int) int {
	for i, available := range slices.Backward(g.numbers) {
		if available == number && i != except {
			return i
		}
	}
	return -1
}

// Undo takes back the last step.
func (g *Game) Undo() error {
	last := len(g.state().steps) - 1
	if last < 0 {
		return illegal("there is no step to undo")
	}
	g.numbers, g.marked = g.earlier[last], nil
	g.steps, g.earlier = g.steps[:last], g.earlier[:last]
	return nil
}

// Retry takes back every step.
func (g *Game) Retry() {
	if g != nil {
		*g = Game{puzzle: g.puzzle, numbers: g.puzzle.Tiles, constraints: g.constraints, redeals: g.redeals}
	}
}

// SetTile changes the tile at an index from 0, and starts again.
func (g *Game) SetTile(index, value int) error {
	if err := g.started(); err != nil {
		return err
	}
	p := g.Puzzle()
	if index < 0 || index >= len(p.Tiles) {
		return illegal("no tile has index %d: the indexes are 0..%d", index, len(p.Tiles)-1)
	}
	p.Tiles[index] = value
	return g.restart(p)
}

// SetTarget changes the target, and starts again.
func (g *Game) SetTarget(value int) error {
	if err := g.started(); err != nil {
		return err
	}
	p := g.Puzzle()
	p.Target = value
	return g.restart(p)
}

func (g *Game) restart(p Puzzle) error {
	if err := p.check(); err != nil {
		return err
	}
	g.puzzle = p
	g.Retry()
	return nil
}

// Solve solves the puzzle from its tiles. It leaves the game as it is.
func (g *Game) Solve(ctx context.Context) (Solution, error) {
	if err := g.started(); err != nil {
		return Solution{}, err
	}
	return solve(ctx, g.Puzzle())
}

// Outlook returns the best that can still be done: the solution of a puzzle
// whose tiles are the available numbers. It leaves the game as it is.
func (g *Game) Outlook(ctx context.Context) (Solution, error) {
	if err := g.started(); err != nil {
		return Solution{}, err
	}
	p := g.Puzzle()
	p.Tiles = g.Available()
	return solve(ctx, p)
}

// Hint returns the first step of [Game.Outlook], without taking it. If no step
// brings the target nearer, the error says so.
func (g *Game) Hint(ctx context.Context) (Step, error) {
	best, err := g.Outlook(ctx)
	if err != nil {
		return Step{}, err
	}
	return firstStep(best)
}

func firstStep(best Solution) (Step, error) {
	switch {
	case len(best.Steps) > 0:
		return best.Steps[0], nil
	case best.Distance() == 0:
		return Step{}, illegal("the target is already made")
	}
	return Step{}, illegal("no step from here comes nearer than %d", best.Value)
}

// String draws the puzzle, the worked lines and the available numbers, marked ones in angle brackets.
func (g *Game) String() string {
	if err := g.started(); err != nil {
		return err.Error()
	}
	var picture strings.Builder
	fmt.Fprintln(&picture, g.puzzle)
	for _, step := range g.steps {
		fmt.Fprintln(&picture, " ", step)
	}
	picture.WriteString("Available:")
	for i, number := range g.numbers {
		if slices.Contains(g.marked, i) {
			fmt.Fprintf(&picture, " <%d>", number)
		} else {
			fmt.Fprintf(&picture, " %d", number)
		}
	}
	if g.Won() {
		fmt.Fprintf(&picture, "\nLe compte est bon! You made %d.", g.puzzle.Target)
	}
	return picture.String()
}
