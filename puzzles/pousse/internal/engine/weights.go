package engine

import (
	_ "embed"
	"iter"
	"math/bits"
	"strconv"
	"strings"
	"sync"
)

// largestPatterned is the largest board on which every pattern of a line has a weight of its own.
// On larger ones only the counts of the markers tell lines apart.
const largestPatterned = 6

// straight is added to the worth of a full line. It is so much more than all
// the weights together that one sum gives both the estimate and who has won.
const straight = 1 << 24

// Weights estimate a board as the sum of a table's entries for its rows and
// columns, which Othello programs call pattern evaluation.
//
// A line's entry is at its code: a start for its distance from the edge, plus a
// unit for each marker. On 4×4 the units are the digits of base 3, so the edge
// row X.O. has the code 1×1 + 2×9 = 19. As a code is a sum, a changed square
// mends it by one addition.
type Weights struct {
	size  int
	codes int               // for each distance from the edge
	units [maxSize][2]int32 // by place in the line, and by player
	worth [2][]int32        // by the player to move, and by code
}

// A Line is a row or column as the player to move sees it, with a bit for each square.
type Line struct {
	Ring         int // its distance from the edge
	Mine, Theirs uint32
}

// NewWeights makes weights of what each line is worth to the player to move.
func NewWeights(size int, worth func(Line) int) *Weights {
	w := newLayout(size)
	full := uint32(1)<<size - 1
	for l := range w.Lines() {
		value := int32(worth(l))
		switch full {
		case l.Mine:
			value += straight
		case l.Theirs:
			value -= straight
		}
		w.worth[0][w.Code(l)] = value
		w.worth[1][w.Code(Line{l.Ring, l.Theirs, l.Mine})] = value
	}
	return w
}

func newLayout(size int) *Weights {
	w := &Weights{size: size, codes: 1}
	for place := range size {
		if size <= largestPatterned {
			w.units[place] = [2]int32{int32(w.codes), int32(2 * w.codes)}
			w.codes *= 3
		} else {
			w.units[place] = [2]int32{1, int32(size + 1)}
			w.codes = (size + 1) * (size + 1)
		}
	}
	w.worth = [2][]int32{make([]int32, w.Len()), make([]int32, w.Len())}
	return w
}

// Len returns one more than the largest code.
func (w *Weights) Len() int { return (w.size + 1) / 2 * w.codes }

// Code returns the number of a line's weight.
func (w *Weights) Code(l Line) int {
	code := l.Ring * w.codes
	for place, unit := range w.units[:w.size] {
		code += int(l.Mine>>place&1)*int(unit[0]) + int(l.Theirs>>place&1)*int(unit[1])
	}
	return code
}

// Worth returns a line's weight.
func (w *Weights) Worth(l Line) int {
	return int((w.worth[0][w.Code(l)]+straight/2)&(straight-1) - straight/2)
}

// Lines gives one line for each weight.
func (w *Weights) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for code := range w.Len() {
			if l, exists := w.lineOf(code); exists && !yield(l) {
				return
			}
		}
	}
}

func (w *Weights) lineOf(code int) (l Line, exists bool) {
	l.Ring, code = code/w.codes, code%w.codes
	if w.size > largestPatterned {
		mine, theirs := code%(w.size+1), code/(w.size+1)
		l.Mine, l.Theirs = 1<<mine-1, (1<<theirs-1)<<mine
		return l, mine+theirs <= w.size
	}
	for place := 0; code > 0; place, code = place+1, code/3 {
		l.Mine |= uint32(code%3&1) << place
		l.Theirs |= uint32(code%3>>1) << place
	}
	return l, true
}

// tuned has a paragraph for each tuned board, as [Weights.String] writes it.
//
//go:embed weights.txt
var tuned string

// String gives the size of the board, a colon, and the weights in the order of [Weights.Lines].
func (w *Weights) String() string {
	const perRow = 27
	text, n := []byte(strconv.Itoa(w.size)+":"), 0
	for l := range w.Lines() {
		gap := byte(' ')
		if n%perRow == 0 {
			gap = '\n'
		}
		text = strconv.AppendInt(append(text, gap), int64(w.Worth(l)), 10)
		n++
	}
	return string(text)
}

var shipped [maxSize + 1]struct {
	once    sync.Once
	weights *Weights
}

// Shipped returns the tuned weights for a board, or the [Untuned] ones if it has none.
func Shipped(size int) *Weights {
	s := &shipped[size]
	s.once.Do(func() { s.weights = readWeights(size) })
	return s.weights
}

func readWeights(size int) *Weights {
	for paragraph := range strings.SplitSeq(tuned, "\n\n") {
		if numbers, found := strings.CutPrefix(paragraph, strconv.Itoa(size)+":"); found {
			words := strings.Fields(numbers)
			return NewWeights(size, func(Line) int {
				worth, _ := strconv.Atoi(words[0]) // a test reads them all back
				words = words[1:]
				return worth
			})
		}
	}
	return Untuned(size)
}

// Untuned returns weights by a rule of thumb, which follows what tuning finds on
// 8×8: a marker counts double in the middle, and a nearly full line earns a bonus.
func Untuned(size int) *Weights {
	return NewWeights(size, func(l Line) int {
		worth := func(markers uint32) int {
			count := bits.OnesCount32(markers)
			return count*(10+24*l.Ring/size) + 128>>(size-count)
		}
		return worth(l.Mine) - worth(l.Theirs)
	})
}
