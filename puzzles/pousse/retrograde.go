package pousse

// This file builds an endgame tablebase by retrograde analysis: the worth of
// every position of a small board, if the repetition rule is left out.
//
// A position with a straight is finished. Any other is won if some move leads
// to a lost one, and lost if all lead to won ones. The work goes backwards by
// shape, the set of occupied squares. A push into a line with a gap adds a
// square, and so leads to a fuller shape, which is done already. A push into a
// full line keeps the shape, and may go round in a circle. Those positions start
// as open, and are gone over until none changes. A verdict is only ever made from
// true ones, so each is true. When nothing changes, each forced win has been
// found, by induction on its length. What stays open is for proof.go.
//
// For example, with X to move on 3×3:
//
//	X X .    L1 fills the top row, so it leads to a finished position of a
//	O O .    fuller shape, which is lost for O: -127. This one gets 126, a win
//	. . .    in 1. A position whose moves all led to such would get -125.
//
// A position's index is the start of its shape's file, plus the mover's markers
// among the occupied squares, packed together (bit extraction, or PEXT). Above,
// X holds the first two of four, which is binary 0011: entry 3 of a file of 16.

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"puzzlebook/internal/yield"
)

// maxSolvedSize is the largest board that can be solved. Its markers fit 16 bits.
const maxSolvedSize = 4

// A position is a small board as the player to move sees it.
type position struct{ mine, theirs uint16 }

func (p position) occupied() uint16 { return p.mine | p.theirs }

// after returns the position that a move hands to the other player.
func (p position) after(l *lane) position {
	mine, theirs := l.push(uint64(p.mine), uint64(p.theirs))
	return position{uint16(theirs), uint16(mine)}
}

// A verdict is a position's worth to the player to move, without the repetition
// rule: finished less the number of moves to a forced win, the negative of that
// for a loss, and open where neither player can force a straight.
type verdict int8

const (
	finished verdict = 127
	open     verdict = 0
)

// forMaker returns the worth of a move that leads to a position with this verdict.
func (v verdict) forMaker() verdict { return verdict(cmp.Compare(v, open)) - v }

// distance returns the moves to the end, which for an open position is more than for any other.
func (v verdict) distance() int { return int(finished - max(v, -v)) }

// A tablebase holds the verdict of every position. Positions are filed by shape,
// the set of occupied squares; shapes that are turns or mirror images of each other share a file.
type tablebase struct {
	lanes     []lane
	shapes    []shape // by their squares
	turns     [8]shuffle
	verdicts  []verdict
	extracted [256][256]uint8 // [a][b] is the bits of b that a selects, packed together
}

type shape struct {
	start uint32 // of its file
	filed uint16 // the shape that it is filed under
	turn  uint8  // which takes it there
}

// A shuffle moves each square of a bitboard elsewhere, a byte at a time.
type shuffle [2][256]uint16

func (s *shuffle) apply(squares uint16) uint16 { return s[0][uint8(squares)] | s[1][squares>>8] }

// newTablebase lays out the files, all open, and returns their shapes, fullest first.
func newTablebase(size int) (*tablebase, []uint16) {
	t := &tablebase{lanes: newLanes(size, size), shapes: make([]shape, 1<<(size*size))}
	for turn := range t.turns {
		t.turns[turn] = newTurn(size, turn)
	}
	for selected := range 256 {
		for subset, packed := uint8(0), 0; packed < 1<<bits.OnesCount(uint(selected)); packed++ {
			t.extracted[selected][subset] = uint8(packed)
			subset = (subset - uint8(selected)) & uint8(selected)
		}
	}
	var filed []uint16
	var length uint32
	for squares := range t.shapes {
		s := shape{start: length, filed: uint16(squares)}
		for turn := range t.turns {
			if turned := t.turns[turn].apply(uint16(squares)); turned < s.filed {
				s = shape{t.shapes[turned].start, turned, uint8(turn)}
			}
		}
		t.shapes[squares] = s
		if s.turn == 0 {
			filed = append(filed, s.filed)
			length += 1 << bits.OnesCount16(s.filed)
		}
	}
	t.verdicts = make([]verdict, length)
	slices.SortStableFunc(filed, func(a, b uint16) int { return bits.OnesCount16(b) - bits.OnesCount16(a) })
	return t, filed
}

// newTurn returns one of the eight symmetries of the square.
func newTurn(size, turn int) (s shuffle) {
	for square := range size * size {
		row, column := square/size, square%size
		if turn&1 != 0 {
			row = size - 1 - row
		}
		if turn&2 != 0 {
			column = size - 1 - column
		}
		if turn&4 != 0 {
			row, column = column, row
		}
		for value := range 256 {
			s[square/8][value] |= uint16(value>>(square%8)&1) << (row*size + column)
		}
	}
	return s
}

func (t *tablebase) index(p position) uint32 {
	s := t.shapes[p.occupied()]
	mine := t.turns[s.turn].apply(p.mine)
	low, high := t.extracted[uint8(s.filed)][uint8(mine)], t.extracted[s.filed>>8][mine>>8]
	return s.start + uint32(high)<<bits.OnesCount8(uint8(s.filed)) + uint32(low)
}

func (t *tablebase) verdict(p position) verdict { return t.verdicts[t.index(p)] }

// lead returns how many more straights the player to move has than the other.
func (t *tablebase) lead(p position) (lead int) {
	for i := range t.lanes {
		if l := &t.lanes[i]; l.backward == 0 {
			switch squares := uint16(l.line); squares {
			case p.mine & squares:
				lead++
			case p.theirs & squares:
				lead--
			}
		}
	}
	return lead
}

// buildTablebase works backwards from the full board. A move either keeps the shape
// or adds a square to it, so each shape needs only itself and fuller ones.
func buildTablebase(ctx context.Context, size int, progress func(done, total int)) (*tablebase, error) {
	t, filed := newTablebase(size)
	done := 0
	var scratch unsettled
	for _, squares := range filed {
		if err := yield.Err(ctx); err != nil {
			return nil, err
		}
		t.fill(squares, &scratch)
		done += 1 << bits.OnesCount16(squares)
		progress(done, len(t.verdicts))
	}
	return t, nil
}

// unsettled lists a shape's positions that wait on others of the same shape.
type unsettled struct {
	indexes []uint32
	adding  []verdict // the best that each gets by adding a marker
	next    []uint32  // where each one's pushes into full lines lead, in equal runs
}

func (t *tablebase) fill(squares uint16, u *unsettled) {
	*u = unsettled{u.indexes[:0], u.adding[:0], u.next[:0]}
	index, mine := t.shapes[squares].start, uint16(0)
	for range 1 << bits.OnesCount16(squares) {
		t.start(position{mine, squares &^ mine}, index, u)
		index, mine = index+1, (mine-squares)&squares // the next subset
	}
	// Wins only appear or get shorter, so going round until nothing changes finds them all.
	for changed := len(u.indexes) > 0; changed; {
		changed = false
		run := len(u.next) / len(u.indexes)
		for i, index := range u.indexes {
			worst := finished
			for _, next := range u.next[i*run:][:run] {
				worst = min(worst, t.verdicts[next])
			}
			if best := max(u.adding[i], worst.forMaker()); best != t.verdicts[index] {
				t.verdicts[index], changed = best, true
			}
		}
	}
}

// start settles a position, or else lists it in u.
func (t *tablebase) start(p position, index uint32, u *unsettled) {
	if lead := t.lead(p); lead != 0 {
		t.verdicts[index] = finished * verdict(cmp.Compare(lead, 0))
		return
	}
	worst, waiting := finished, len(u.next)
	for i := range t.lanes {
		if next := p.after(&t.lanes[i]); next.occupied() == p.occupied() {
			u.next = append(u.next, t.index(next))
		} else {
			worst = min(worst, t.verdict(next))
		}
	}
	if len(u.next) == waiting {
		t.verdicts[index] = worst.forMaker()
	} else {
		u.indexes, u.adding = append(u.indexes, index), append(u.adding, worst.forMaker())
	}
}
