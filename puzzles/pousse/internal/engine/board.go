package engine

import (
	"math/bits"

	"puzzlebook/internal/splitmix"
)

const (
	maxSize  = 20
	maxMoves = 4 * maxSize
)

// markers are those of a row or column: one bit a square for X, and the same for O.
type markers [2]uint32

// A board keeps its estimate and its hash up to date as lines change, so that a
// move costs as much as the squares that it changes. Player 0 is X, and 1 is O.
type board struct {
	*Weights
	full  uint32
	lanes [maxMoves]lane
	lines [2 * maxSize]markers // the rows, and then the columns
	codes [2 * maxSize]int32
	sums  [2]int32 // of the lines' worths, by the player to move
	hash  uint64
}

// A lane is where a move pushes.
type lane struct {
	line     uint8
	place    uint8 // of that line, in the lines that cross it
	crossing uint8 // the first of those
	backward bool
}

// zobrist holds a random number for each player on each square. A board's hash is their sum.
var zobrist = func() (numbers [maxSize][maxSize][2]uint64) {
	for i := range maxSize * maxSize * 2 {
		numbers[i/2/maxSize][i/2%maxSize][i%2] = splitmix.Mix(uint64(i+1) * splitmix.Step)
	}
	return numbers
}()

func newBoard(w *Weights) board {
	size := w.size
	b := board{Weights: w, full: 1<<size - 1}
	for move := range 4 * size {
		side, place := move/size, move%size
		first := side / 2 * size
		b.lanes[move] = lane{uint8(first + place), uint8(place), uint8(size - first), side%2 == 1}
	}
	for i := range 2 * size {
		b.codes[i] = int32(w.Code(Line{Ring: b.ring(i)}))
		b.sums[0] += w.worth[0][b.codes[i]]
		b.sums[1] += w.worth[1][b.codes[i]]
	}
	return b
}

func (b *board) ring(line int) int { return min(line%b.size, b.size-1-line%b.size) }

// adds reports whether a push adds a marker, as the line has a gap.
func (b *board) adds(l lane) bool { return b.lines[l.line][0]|b.lines[l.line][1] != b.full }

// pushed returns a line as a push would leave it.
func (b *board) pushed(l lane, player int) (x, o uint32) {
	x, o = b.lines[l.line][0], b.lines[l.line][1]
	gaps := b.full &^ (x | o)
	entering := uint32(player) // 1 for an O
	if l.backward {
		shifted, last := ^uint32(0)<<(bits.Len32(gaps)&31), uint(b.size-1)&31
		return x&^shifted | x&shifted>>1 | (entering^1)<<last, o&^shifted | o&shifted>>1 | entering<<last
	}
	shifted := (gaps - 1) &^ gaps
	return x&^shifted | x&shifted<<1&b.full | entering ^ 1, o&^shifted | o&shifted<<1&b.full | entering
}

// change returns 1 if a square gains a marker, -1 if it loses one, and else 0.
func change(from, to uint32, square int) int32 {
	return int32(to>>(square&31)&1) - int32(from>>(square&31)&1)
}

// peek returns the sum that a push would leave for the other player, and does not make it.
func (b *board) peek(l lane, player int) int32 {
	from := b.lines[l.line]
	x, o := b.pushed(l, player)
	worth, across := b.worth[1-player], b.units[l.place]
	code := b.codes[l.line]
	sum := b.sums[1-player] - worth[code]
	for changed := (from[0] ^ x) | (from[1] ^ o); changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros32(changed)
		dx, do := change(from[0], x, i), change(from[1], o, i)
		code += dx*b.units[i][0] + do*b.units[i][1]
		crossing := b.codes[int(l.crossing)+i]
		sum += worth[crossing+dx*across[0]+do*across[1]] - worth[crossing]
	}
	return sum + worth[code]
}

// hashAfter returns the hash that the board would have with a line replaced.
func (b *board) hashAfter(l lane, x, o uint32) uint64 {
	from, hash := b.lines[l.line], b.hash
	for changed := (from[0] ^ x) | (from[1] ^ o); changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros32(changed)
		row, column := int(l.place), i
		if l.crossing == 0 {
			row, column = column, row
		}
		numbers := &zobrist[row][column]
		hash += uint64(change(from[0], x, i))*numbers[0] + uint64(change(from[1], o, i))*numbers[1]
	}
	return hash
}

// set replaces a line, and mends the lines that cross it and the sums. It leaves the hash to the caller.
func (b *board) set(l lane, x, o uint32) {
	from, across := b.lines[l.line], b.units[l.place]
	code := b.codes[l.line]
	for changed := (from[0] ^ x) | (from[1] ^ o); changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros32(changed)
		dx, do := change(from[0], x, i), change(from[1], o, i)
		code += dx*b.units[i][0] + do*b.units[i][1]
		crossing := int(l.crossing) + i
		b.lines[crossing][0] ^= uint32(dx&1) << (l.place & 31)
		b.lines[crossing][1] ^= uint32(do&1) << (l.place & 31)
		b.recode(crossing, b.codes[crossing]+dx*across[0]+do*across[1])
	}
	b.lines[l.line] = markers{x, o}
	b.recode(int(l.line), code)
}

func (b *board) recode(line int, code int32) {
	old := b.codes[line]
	b.sums[0] += b.worth[0][code] - b.worth[0][old]
	b.sums[1] += b.worth[1][code] - b.worth[1][old]
	b.codes[line] = code
}
