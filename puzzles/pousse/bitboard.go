package pousse

import "math/bits"

// Boards up to 8×8 fit one uint64 for each player, a bit a square. Random
// games and the solver use these.
const maxBitboardSize = 8

// A lane is a move, laid out for bitboards.
type lane struct {
	line     uint64 // its squares
	entry    uint64 // the square at which the marker enters
	backward uint64 // all ones if markers travel towards lower bits
	step     int    // from one square's bit to the next's
}

// newLanes lays out allMoves for bitboards whose rows are stride bits apart.
func newLanes(size, stride int) []lane {
	var lanes []lane
	for _, move := range allMoves(size) {
		bit := func(steps int) int {
			square := move.square(size, steps)
			return square.Row*stride + square.Column
		}
		l := lane{entry: 1 << bit(0), step: bit(1) - bit(0)}
		for steps := range size {
			l.line |= 1 << bit(steps)
		}
		if move.Side.backward() {
			l.backward = ^uint64(0)
		}
		lanes = append(lanes, l)
	}
	return lanes
}

// shifted returns the squares from the entry up to the first gap, or the whole line if it has none.
// It has no branch, because random moves would defeat the processor's guesses.
func (l *lane) shifted(gaps uint64) uint64 {
	below, above := (gaps-1)&^gaps, ^uint64(0)<<bits.Len64(gaps)
	return (below&^l.backward | above&l.backward) & l.line
}

// slide moves those of a player's markers that are on the shifted squares.
func (l *lane) slide(markers, shifted uint64) uint64 {
	return markers&^shifted | bits.RotateLeft64(markers&shifted, l.step)&(l.line^l.entry)
}

// push returns the markers of the mover and of the other player after the move.
func (l *lane) push(mine, theirs uint64) (uint64, uint64) {
	shifted := l.shifted(l.line &^ (mine | theirs))
	return l.slide(mine, shifted) | l.entry, l.slide(theirs, shifted)
}
