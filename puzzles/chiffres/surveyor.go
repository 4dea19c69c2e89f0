package chiffres

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// maxRemembered bounds a Surveyor's memory, in bytes.
const maxRemembered = 64 << 20

// A Surveyor finds the reach of many sets of tiles. It remembers what the
// parts of a set can make, since other sets share those parts. It is safe for
// concurrent use, and its memory is bounded.
type Surveyor struct {
	rules   Rules
	targets bitset

	yields     sync.Map     // yieldKey to *yield
	remembered atomic.Int64 // bytes
}

type yieldKey struct {
	tiles [MaxTiles]uint16
	limit int
}

// NewSurveyor returns a Surveyor for the targets and the cap of the rules.
func NewSurveyor(r Rules) (*Surveyor, error) {
	r, err := r.Resolve()
	if err != nil {
		return nil, err
	}
	return newSurveyor(r), nil
}

func newSurveyor(resolved Rules) *Surveyor {
	return &Surveyor{rules: resolved, targets: fullBitset(span{resolved.MinTarget, resolved.MaxTarget})}
}

// Reach is [Rules.Reach].
func (s *Surveyor) Reach(tiles ...int) (Reach, error) {
	if s == nil || s.targets == nil {
		return Reach{}, illegal("the surveyor has no rules: make it with NewSurveyor")
	}
	if err := checkTiles(tiles); err != nil {
		return Reach{}, err
	}
	return s.reach(tiles, len(tiles)), nil
}

// reach looks no further than answers of most tiles.
func (s *Surveyor) reach(tiles []int, most int) Reach {
	v := survey{Surveyor: s, subsets: newSubsets(tiles), arithmetic: s.rules.arithmetic()}
	v.largest = max(slices.Max(s.rules.Pool), slices.Max(tiles))
	v.narrow = canShift(s.rules, v.largest)
	for _, part := range v.lessOne(v.whole()) {
		v.recall(part)
	}
	missed := append(make([]bitset, 0, most+1), s.targets)
	for size := 1; size <= most && missed[size-1].count() > 0; size++ {
		still := slices.Clone(missed[size-1])
		if size == len(tiles) && size > 1 {
			v.finish(still)
		} else {
			for part := range v.ofSize(size) {
				v.yieldOf(part).strike(still)
			}
		}
		missed = append(missed, still)
	}
	return Reach{Tiles: v.tiles, Rules: s.rules, missed: missed}
}

func (s *Surveyor) remember(key yieldKey, y *yield) {
	if s.remembered.Add(int64(y.bytes())) > maxRemembered {
		s.yields.Clear()
		s.remembered.Store(0)
	}
	s.yields.Store(key, y)
}

// A survey is the work on one set of tiles.
type survey struct {
	*Surveyor
	subsets
	arithmetic
	largest int  // of these tiles and of the pool, so that the pool's sets share their yields
	narrow  bool // any target plus any tile is a small value
	known   [1 << MaxTiles]*yield
}

func (v *survey) yieldOf(part subset) *yield {
	if v.known[part] == nil && !v.recall(part) {
		v.known[part] = v.newYield(part)
		v.remember(v.keyOf(part), v.known[part])
	}
	return v.known[part]
}

func (v *survey) recall(part subset) bool {
	y, found := v.yields.Load(v.keyOf(part))
	if found {
		v.adopt(part, y.(*yield))
	}
	return found
}

// adopt takes a yield and those of its parts, which is quicker than looking each up.
func (v *survey) adopt(part subset, y *yield) {
	v.known[part] = y
	for i, smaller := range v.lessOne(part) {
		if v.known[smaller] == nil {
			v.adopt(smaller, y.lessOne[i])
		}
	}
}

func (v *survey) keyOf(part subset) yieldKey {
	key, n := yieldKey{limit: v.limitFor(part)}, 0
	for i, tile := range v.tiles {
		if part&(1<<i) != 0 {
			key.tiles[n] = uint16(tile)
			n++
		}
	}
	return key
}

// limitFor returns the largest value of a part that can matter. With only one
// tile to go, that is what the largest tile can bring down to a target.
func (v *survey) limitFor(part subset) int {
	if part.size() != len(v.tiles)-1 || part.size() == 1 {
		return math.MaxInt
	}
	return (v.rules.MaxTarget + 1) * v.largest
}
