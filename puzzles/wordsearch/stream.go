package wordsearch

// The generator makes one cyclic stream of letters, and every board is a window on
// it. A word that lies along a stride of the stream is on each board that has it
// in a certain rectangle of squares. So each word is found once, and credited to
// all of those boards by marking four corners in a table that is then summed.

// streamPiece is how many boards are counted at a time, so that their tables stay in the cache.
const streamPiece = 1 << 12

// CountStream sets counts[i] to the number of words on the board of [Advance](seed, i).
// Those boards overlap, which makes it far quicker for each than [Counter.Count].
func (c *Counter) CountStream(seed int, counts []int32) {
	if c.findsNothing() {
		clear(counts)
		return
	}
	for len(counts) > 0 {
		n := min(len(counts), max(streamPiece, c.rows*c.columns))
		c.countPiece(seed, counts[:n])
		seed, counts = Advance(seed, n), counts[n:]
	}
}

func (c *Counter) countPiece(seed int, counts []int32) {
	area := c.rows * c.columns
	s, first, end := newScratch(len(counts)+area-1, c.columns)
	defer scratches.Put(s)
	generate(uint32(seed), s.codes[first:end])
	// The board that starts at codes[at] is summed in edges[at+area].
	s.edges = resize(s.edges, len(s.codes)+2*area)
	clear(s.edges)
	for _, axis := range axes {
		c.creditAxis(s, first, end, axis)
	}
	sum, columns := int32(0), c.columns
	for i := columns; i < first+area+len(counts); i++ {
		sum += s.edges[i]
		s.edges[i] = s.edges[i-columns] + sum
	}
	copy(counts, s.edges[first+area:])
}

func (c *Counter) creditAxis(s *scratch, first, end int, axis Direction) {
	stride := axis.stride(c.columns)
	credit := func(r ray, _, length int) {
		at := min(int(r.at), int(r.at)+(length-1)*int(r.step))
		c.footprint(axis, length).add(s.edges, at, 1)
	}
	c.tiny.each(s.codes, first, end, axis, stride, credit)
	if places(c.rows, c.columns, 3, axis) == 0 {
		return
	}
	hits := c.index.scan(s, first, end, stride)
	threes, fours, edges := c.footprint(axis, 3), c.footprint(axis, quadLength), s.edges
	for _, h := range hits {
		threes.add(edges, h.at(), h.flags().threes())
		fours.add(edges, h.at(), h.flags().fours())
	}
	for _, r := range c.index.longCandidates(s.codes, hits, stride, s.rays) {
		c.index.verifyLong(s.codes, r, func(key, length int) { credit(r, key, length) })
	}
}

// A footprint is the boards that hold a word: a rectangle, when the boards are
// laid out in rows as their letters are. The zero footprint is no board.
type footprint struct {
	corner       int // the earliest board, from the word's place in the stream
	across, down int // from there to just past the rectangle
}

func (c *Counter) footprint(axis Direction, length int) footprint {
	dRow, dColumn := axis.Step()
	rows, columns := c.rows-(length-1)*dRow, c.columns-(length-1)*dColumn*dColumn
	if rows <= 0 || columns <= 0 {
		return footprint{}
	}
	lastColumn := c.columns - 1 - (length-1)*max(dColumn, 0)
	return footprint{c.rows*c.columns - (rows-1)*c.columns - lastColumn, columns, rows * c.columns}
}

func (f footprint) add(edges []int32, at int, words int32) {
	at += f.corner
	edges[at] += words
	edges[at+f.across] -= words
	edges[at+f.down] -= words
	edges[at+f.down+f.across] += words
}
