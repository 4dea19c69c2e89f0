package chiffres

import (
	"math"
	"slices"
	"sync"
)

const (
	// maxRemembered bounds a Surveyor's memory, in bytes.
	maxRemembered = 64 << 20

	// largestShared is the most tiles whose parts' values all fit that memory, for
	// a standard pool. A larger set is first asked of its parts' reaches, which are
	// far smaller and settle two sets in three.
	largestShared = 6
)

// A Surveyor finds the reach of many sets of tiles. It remembers what the
// parts of a set can make, since other sets share those parts. It is safe for
// concurrent use, and its memory is bounded.
//
// That memory is 64 MB at most, and a notebook does not keep it from cell to cell.
type Surveyor struct {
	rules   Rules
	targets bitset

	mu         sync.RWMutex
	values     map[partKey]*reachable
	reaches    map[partKey][]bitset // as Reach.missed
	remembered int                  // bytes
}

// A partKey holds a part's tiles, and which of its values are kept.
type partKey struct {
	tiles        [MaxTiles]uint16
	limit, grain int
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
	return &Surveyor{
		rules: resolved, targets: fullBitset(span{resolved.MinTarget, resolved.MaxTarget}),
		values: map[partKey]*reachable{}, reaches: map[partKey][]bitset{},
	}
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
	v.measure()
	missed := append(make([]bitset, 0, most+1), s.targets)
	if v.narrow && len(tiles) > largestShared && most >= len(tiles)-1 {
		missed = v.missedByParts(missed)
	} else {
		v.recallAll()
	}
	levels := make(bitset, 0, (most+1-len(missed))*len(s.targets))
	for size := len(missed); size <= most && !missed[size-1].isEmpty(); size++ {
		levels = append(levels, missed[size-1]...)
		still := levels[len(levels)-len(s.targets):]
		if size == len(tiles) && size > 1 {
			v.finish(still)
		} else {
			for _, part := range v.ofSize[size] {
				v.reachable(part).strike(still)
			}
		}
		missed = append(missed, still)
	}
	return newReach(v.tiles, s.rules, missed)
}

func recall[T any](s *Surveyor, from map[partKey]T, key partKey) T {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return from[key]
}

// remember forgets everything when the memory is full.
func remember[T any](s *Surveyor, in map[partKey]T, key partKey, value T, bytes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remembered += bytes
	if s.remembered > maxRemembered {
		clear(s.values)
		clear(s.reaches)
		s.remembered = bytes
	}
	in[key] = value
}

// A survey is the work on one set of tiles.
type survey struct {
	*Surveyor
	subsets
	arithmetic
	largest int  // of the tiles
	grain   int  // divides each tile that can bring a large value down to a target
	narrow  bool // any target plus any tile is a small value
	known   [1 << MaxTiles]*reachable
}

// measure counts the pool's tiles with the set's own, so that all the pool's sets share their parts.
func (v *survey) measure() {
	for _, tiles := range [][]int{v.rules.Pool, v.tiles} {
		v.largest = max(v.largest, tiles[len(tiles)-1])
		for i := len(tiles) - 1; i >= 0 && tiles[i]*v.rules.MaxTarget >= dense; i-- {
			for tile := tiles[i]; tile != 0; {
				v.grain, tile = tile, v.grain%tile
			}
		}
	}
	v.grain = max(v.grain, 1)
	v.narrow = canShift(v.rules.MaxTarget, v.largest)
}

// missedByParts adds the levels below the whole set: what it misses with fewer tiles, each of its parts misses.
func (v *survey) missedByParts(missed []bitset) []bitset {
	for range len(v.tiles) - 1 {
		missed = append(missed, slices.Clone(v.targets))
	}
	for i := range v.tiles {
		part := Reach{missed: v.missedWithout(i)}
		for size := 1; size < len(missed); size++ {
			missed[size].keepOnly(part.missedWith(size))
		}
	}
	if last := slices.IndexFunc(missed, bitset.isEmpty); last >= 0 {
		return missed[:last+1]
	}
	return missed
}

func (v *survey) missedWithout(tile int) []bitset {
	key := partKey{tiles: v.tilesOf(v.whole() &^ (1 << tile))}
	missed := recall(v.Surveyor, v.reaches, key)
	if missed == nil {
		missed = v.reach(slices.Concat(v.tiles[:tile], v.tiles[tile+1:]), len(v.tiles)-1).missed
		remember(v.Surveyor, v.reaches, key, missed, len(missed)*(8*len(v.targets)+24)+100)
	}
	return missed
}

func (v *survey) reachable(part subset) *reachable {
	if r := v.known[part]; r != nil {
		return r
	}
	return v.find(part)
}

func (v *survey) find(part subset) *reachable {
	key := v.keyOf(part)
	r := recall(v.Surveyor, v.values, key)
	if r == nil {
		r = v.newReachable(part)
		remember(v.Surveyor, v.values, key, r, r.bytes())
	}
	v.known[part] = r
	return r
}

// recallAll looks up the largest parts, and takes the others from those, which is quicker than looking each up.
func (v *survey) recallAll() {
	for part := v.whole() - 1; part > 0; part-- {
		lacks := part.firstLacking()
		whole := part | 1<<lacks
		switch {
		case whole == v.whole():
			v.known[part] = recall(v.Surveyor, v.values, v.keyOf(part))
		case v.known[whole] != nil:
			v.known[part] = v.known[whole].lessOne[lacks]
		}
	}
}

func (v *survey) keyOf(part subset) partKey {
	key := partKey{tiles: v.tilesOf(part), limit: v.limitFor(part)}
	if key.limit != math.MaxInt {
		key.grain = v.grain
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
