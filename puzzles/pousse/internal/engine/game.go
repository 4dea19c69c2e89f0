package engine

import (
	"slices"

	"puzzlebook/internal/splitmix"
)

// A Game is a board with its history. A move is a number: on N×N, 0 to N-1 are
// L1 to LN, and R, T and B follow likewise.
type Game struct {
	board
	steps []step
	made  [1 << 11]int32 // how many steps have a key that ends in these bits: most boards need no other test
}

// A step is a move made, or at the start the empty board.
type step struct {
	lane   lane
	before markers
	hash   uint64
	fresh  int    // the latest step that added a marker: no earlier board can recur
	past   uint64 // a hash of the set of boards from that step on, less this one
}

// NewGame returns an empty board.
func NewGame(w *Weights) *Game { return &Game{board: newBoard(w), steps: []step{{}}} }

func (g *Game) clone() *Game {
	clone := *g
	clone.steps = slices.Clone(g.steps)
	return &clone
}

func (g *Game) mover() int { return (len(g.steps) - 1) & 1 }

// key stands for the board and the player to move.
func (g *Game) key() uint64 { return g.hash + uint64(g.mover()) }

func (g *Game) last() *step { return &g.steps[len(g.steps)-1] }

// Push makes a move.
func (g *Game) Push(move int) {
	l := g.lanes[move]
	x, o := g.pushed(l, g.mover())
	next := step{lane: l, before: g.lines[l.line], hash: g.hashAfter(l, x, o), fresh: len(g.steps)}
	if !g.adds(l) {
		next.fresh, next.past = g.last().fresh, g.last().past+splitmix.Mix(g.key())
	}
	g.set(l, x, o)
	g.hash = next.hash
	g.steps = append(g.steps, next)
	g.made[g.key()%uint64(len(g.made))]++
}

// Undo takes back the last move.
func (g *Game) Undo() {
	g.made[g.key()%uint64(len(g.made))]--
	last := g.last()
	g.set(last.lane, last.before[0], last.before[1])
	g.steps = g.steps[:len(g.steps)-1]
	g.hash = g.last().hash
}

// repeats reports whether a move would make a board that the mover has made before.
func (g *Game) repeats(move int) bool {
	l := g.lanes[move]
	if g.adds(l) {
		return false
	}
	x, o := g.pushed(l, g.mover())
	hash := g.hashAfter(l, x, o)
	if g.made[(hash+uint64(1-g.mover()))%uint64(len(g.made))] == 0 {
		return false
	}
	for i := len(g.steps) - 2; i >= g.last().fresh; i -= 2 {
		if g.steps[i].hash == hash {
			return true
		}
	}
	return false
}

// glance scores a move for its maker by the board that it makes, which is so many moves from the root.
// It does not look for a repetition.
func (g *Game) glance(move, ply int) int {
	switch sum := -int(g.peek(g.lanes[move], g.mover())); {
	case sum > straight/2:
		return Won - ply
	case sum < -straight/2:
		return ply - Won
	default:
		return max(-MaxEstimate, min(sum, MaxEstimate))
	}
}

// Score returns the worth of a move to its maker, without looking ahead. It is proven if the move ends the game.
func (g *Game) Score(move int) int {
	score := g.glance(move, 1)
	if !Proven(score) && g.repeats(move) {
		return 1 - Won
	}
	return score
}

// AppendLines appends the rows and columns.
func (g *Game) AppendLines(lines []Line) []Line {
	for i, l := range g.lines[:2*g.size] {
		lines = append(lines, Line{g.ring(i), l[g.mover()], l[1-g.mover()]})
	}
	return lines
}
