package pousse

import (
	"math/bits"

	"puzzlebook/internal/splitmix"
)

// A line is a row or column: one bit a square for X, and the same for O.
type line [2]uint32

// A board of any size holds each square twice, in its row and in its column, so
// that all four sides push alike. Players are numbered here: 0 is X and 1 is O.
type board struct {
	size  int
	lines [2 * MaxSize]line // the rows, and then the columns
	hash  uint64
}

func (b *board) at(row, column int) Token {
	l := b.lines[row]
	return Token(l[0]>>column&1)*X + Token(l[1]>>column&1)*O
}

func (b *board) full() uint32 { return 1<<b.size - 1 }

func (b *board) lineOf(m Move) int {
	if m.Side.vertical() {
		return b.size + m.Index - 1
	}
	return m.Index - 1
}

// push makes a move, and returns its line as it was, for undo.
func (b *board) push(m Move, player int) (before line) {
	index := b.lineOf(m)
	before = b.lines[index]
	gaps := b.full() &^ (before[0] | before[1])
	var after line
	if m.Side.backward() {
		shifted := ^uint32(0) << bits.Len32(gaps)
		after = line{before[0]&^shifted | before[0]&shifted>>1, before[1]&^shifted | before[1]&shifted>>1}
		after[player] |= 1 << (b.size - 1)
	} else {
		shifted := (gaps - 1) &^ gaps
		after = line{before[0]&^shifted | before[0]&shifted<<1&b.full(), before[1]&^shifted | before[1]&shifted<<1&b.full()}
		after[player] |= 1
	}
	b.set(index, after)
	return before
}

func (b *board) undo(m Move, before line) { b.set(b.lineOf(m), before) }

// set replaces a line, and mends the lines that cross it and the hash.
func (b *board) set(index int, to line) {
	firstCrossing, place, along, across := b.size, index, 1, MaxSize
	if index >= b.size {
		firstCrossing, place, along, across = 0, index-b.size, MaxSize, 1
	}
	for player := range to {
		for changed := b.lines[index][player] ^ to[player]; changed != 0; changed &= changed - 1 {
			i := bits.TrailingZeros32(changed)
			b.lines[firstCrossing+i][player] ^= 1 << place
			b.hash ^= splitmix.Mix(uint64(2*(i*along+place*across)+player+1) * splitmix.Step)
		}
	}
	b.lines[index] = to
}

// key is the hash of the board as made by a player.
func (b *board) key(maker int) uint64 { return b.hash ^ uint64(maker) }

// lead returns how many more straights a player has than the other.
func (b *board) lead(player int) int {
	lines := b.straights()
	return bits.OnesCount64(lines[player]) - bits.OnesCount64(lines[1-player])
}

// straights returns, for each player, a bit for each line that the player fills.
func (b *board) straights() (lines [2]uint64) {
	full := b.full()
	for i, l := range b.lines[:2*b.size] {
		if l[0] == full {
			lines[0] |= 1 << i
		} else if l[1] == full {
			lines[1] |= 1 << i
		}
	}
	return lines
}
