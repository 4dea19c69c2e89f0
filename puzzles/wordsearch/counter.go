package wordsearch

import (
	"math/bits"
	"slices"
	"sync"
)

// A Counter searches seeded boards of one size, finding what [Board.Solve] would
// but without allocating. It takes a few milliseconds to make, so make one and
// share it: it is safe for concurrent use. A zero Counter finds nothing. A nil one, which a
// failed [Counter.OfSize] returns, panics when asked to search, as a nil [Board] does.
type Counter struct {
	rows, columns int
	index         *quadIndex
	tiny          *tinyIndex // nil unless a word of one or two letters counts
}

// NewCounter returns a Counter for the handout's 10×10 boards.
func NewCounter(d *Dictionary) *Counter {
	d = d.orEnglish()
	return &Counter{handoutSide, handoutSide, newQuadIndex(d), newTinyIndex(d)}
}

// OfSize returns a Counter for the boards of [NewBoardOfSize], at no cost.
func (c *Counter) OfSize(rows, columns int) (*Counter, error) {
	if err := checkSize(rows, columns); err != nil {
		return nil, err
	}
	if c.isZero() {
		return c, nil
	}
	return &Counter{rows, columns, c.index, c.tiny}, nil
}

func (c *Counter) isZero() bool { return c == nil || c.index == nil }

// findsNothing is isZero for a search, whose "no words" would pass for a result.
func (c *Counter) findsNothing() bool {
	if c == nil {
		panic(illegal("cannot search with a nil Counter: check the error of the call that should have made it"))
	}
	return c.index == nil
}

// axes are the directions that lead on through a board stored row by row. The other four are their opposites.
var axes = [...]Direction{E, SE, S, SW}

func (d Direction) stride(width int) int { return compass[d].dRow*width + compass[d].dColumn }

// A scratch is the working memory of one search.
type scratch struct {
	codes []byte
	flags []byte
	hits  []hit
	rays  []ray
	edges []int32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// newScratch returns room for size letters, from first to end, between margins of zeros that quads may run into.
func newScratch(size, width int) (s *scratch, first, end int) {
	margin := quadLength * (width + 1)
	s = scratches.Get().(*scratch)
	s.codes, s.flags = resize(s.codes, size+2*margin), resize(s.flags, size+64)
	s.hits, s.rays = resize(s.hits, size), resize(s.rays, 2*size+1)
	clear(s.codes)
	return s, margin, margin + size
}

func resize[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

// layOut writes a board with a zero after each row, which ends any line that would wrap.
func (c *Counter) layOut(seed int) (s *scratch, first, end int) {
	width, state := c.columns+1, uint32(seed)
	s, first, end = newScratch(c.rows*width, width)
	for at := first; at < end; at += width {
		state = generate(state, s.codes[at:at+c.columns])
	}
	return s, first, end
}

// Count returns the number of words on the board of a seed.
func (c *Counter) Count(seed int) int {
	if c.findsNothing() {
		return 0
	}
	s, first, end := c.layOut(seed)
	defer scratches.Put(s)
	total := 0
	for _, axis := range axes {
		stride := axis.stride(c.columns + 1)
		hits := c.index.scan(s, first, end-2*stride, stride)
		for _, h := range hits {
			total += bits.OnesCount8(uint8(h.flags() % longForwards))
		}
		for _, r := range c.index.longCandidates(s.codes, hits, stride, s.rays) {
			c.index.verifyLong(s.codes, r, func(int, int) { total++ })
		}
		c.tiny.each(s.codes, first, end, axis, stride, func(ray, int, int) { total++ })
	}
	return total
}

// Each visits the words on the board of a seed, in no particular order.
func (c *Counter) Each(seed int, visit func(Placement)) {
	if c.findsNothing() || visit == nil {
		return
	}
	s, first, end := c.layOut(seed)
	defer scratches.Put(s)
	x, width := c.index, uint32(c.columns+1)
	for _, axis := range axes {
		found := func(r ray, key, length int) {
			square, direction := uint32(int(r.at)-first), axis
			if r.step < 0 {
				direction = axis.opposite()
			}
			visit(Placement{x.dictionary.word(key), int(square / width), int(square % width), direction, length})
		}
		stride := axis.stride(c.columns + 1)
		hits := x.scan(s, first, end-2*stride, stride)
		for _, r := range raysOf(hits, threeForwards, 3, stride, s.rays) {
			found(r, x.keyOfThree(s.codes, r), 3)
		}
		for _, r := range raysOf(hits, fourForwards, quadLength, stride, s.rays) {
			found(r, int(x.fours[r.quad(s.codes)]), quadLength)
		}
		for _, r := range x.longCandidates(s.codes, hits, stride, s.rays) {
			x.verifyLong(s.codes, r, func(key, length int) { found(r, key, length) })
		}
		c.tiny.each(s.codes, first, end, axis, stride, found)
	}
}

// Lengths returns how many words of each length could come up: element n counts
// the words of n letters, all from a to z, that are long enough and fit the board.
func (c *Counter) Lengths() (words []int) {
	if c.isZero() {
		return nil
	}
	d := c.index.dictionary
	for _, key := range d.keys {
		if len(key) >= d.shortest() && len(key) <= max(c.rows, c.columns) && isLatin(key) {
			for len(words) <= len(key) {
				words = append(words, 0)
			}
			words[len(key)]++
		}
	}
	return words
}

// Places returns in how many places a word of this length can lie, running in one direction.
func (c *Counter) Places(length int, d Direction) int {
	if c.isZero() || !d.valid() || length < 1 || length == 1 && d != E {
		return 0
	}
	return places(c.rows, c.columns, length, d)
}
