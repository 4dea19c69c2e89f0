package wordcounts

import (
	"cmp"
	"slices"

	"puzzlebook/analysis/sweep"
	"puzzlebook/puzzles/wordsearch"
)

// extremesKept is how many of the richest and of the poorest boards are kept.
const extremesKept = 10

// A SeedCount is the number of words on one board.
type SeedCount struct{ Seed, Words int }

func richerFirst(a, b SeedCount) int { return cmp.Or(b.Words-a.Words, cmp.Compare(a.Seed, b.Seed)) }
func poorerFirst(a, b SeedCount) int { return cmp.Or(a.Words-b.Words, cmp.Compare(a.Seed, b.Seed)) }

// A tally adds up boards by their number of words.
type tally struct {
	boards           []int // by words
	richest, poorest []SeedCount
}

func (t *tally) count(words, boards int) {
	if words >= len(t.boards) {
		t.boards = append(t.boards, make([]int, words+1-len(t.boards))...)
	}
	t.boards[words] += boards
}

// isExtreme reports whether a board with this many words could be among the richest or the poorest.
func (t *tally) isExtreme(words int) bool {
	return len(t.richest) < extremesKept || words >= t.richest[extremesKept-1].Words || words <= t.poorest[extremesKept-1].Words
}

func (t *tally) addExtreme(board SeedCount) {
	t.richest, t.poorest = enter(t.richest, board, richerFirst), enter(t.poorest, board, poorerFirst)
}

func enter(top []SeedCount, board SeedCount, order func(a, b SeedCount) int) []SeedCount {
	if len(top) == extremesKept && order(board, top[extremesKept-1]) > 0 {
		return top
	}
	place, _ := slices.BinarySearchFunc(top, board, order)
	top = slices.Insert(top, place, board)
	return top[:min(len(top), extremesKept)]
}

func (t *tally) merge(other tally) {
	for words, boards := range other.boards {
		t.count(words, boards)
	}
	for i := range other.richest {
		t.richest, t.poorest = enter(t.richest, other.richest[i], richerFirst), enter(t.poorest, other.poorest[i], poorerFirst)
	}
}

func (t *tally) distribution() sweep.Distribution {
	d := sweep.Distribution{}
	for words, boards := range t.boards {
		if boards > 0 {
			d[words] = boards
		}
	}
	return d
}

// tallySeeds searches the boards of a range of seeds, one at a time.
func tallySeeds(s searcher, options []sweep.Option) (tally, error) {
	add := func(t *tally, seed int) {
		words := s.count(seed)
		if t.count(words, 1); t.isExtreme(words) {
			t.addExtreme(SeedCount{seed, words})
		}
	}
	return foldSeeds(s.Seeds, add, (*tally).merge, options)
}

func foldSeeds[A any](seeds sweep.Range, add func(part *A, seed int), merge func(*A, A), options []sweep.Option) (A, error) {
	return sweep.Fold(seeds.Len(), func() func(*A, int) error {
		return func(part *A, item int) error {
			add(part, seeds.First+item)
			return nil
		}
	}, merge, options...)
}

// tallyStream counts pieces of pieceSize boards along the generator's cycle, from the board of a seed on.
func tallyStream(counter *wordsearch.Counter, seed, pieces, pieceSize int, options []sweep.Option) (tally, error) {
	newWorker := func() func(*tally, int) error {
		counts := make([]int32, pieceSize)
		return func(t *tally, piece int) error {
			start := wordsearch.Advance(seed, piece*pieceSize)
			counter.CountStream(start, counts)
			known, at := start, 0 // seeds are worked out only where they are needed
			for i, words := range counts {
				if t.count(int(words), 1); t.isExtreme(int(words)) {
					known, at = wordsearch.Advance(known, i-at), i
					t.addExtreme(SeedCount{known, int(words)})
				}
			}
			return nil
		}
	}
	return sweep.Fold(pieces, newWorker, (*tally).merge, options...)
}

// copies adds up the words of one kind, board by board.
type copies struct {
	atLeast        []int // element k: the boards with more than k
	board, onBoard int   // the latest board that had any, and how many so far
}

func (c *copies) add(board int) {
	if c.board != board {
		c.board, c.onBoard = board, 0
	}
	if c.onBoard == len(c.atLeast) {
		c.atLeast = append(c.atLeast, 0)
	}
	c.atLeast[c.onBoard]++
	c.onBoard++
}

// summary describes the count on each of so many boards. A nil copies is a kind that never came up.
func (c *copies) summary(boards int) sweep.Summary {
	d, k := sweep.Distribution{}, 0
	for ; c != nil && k < len(c.atLeast); k++ {
		if exactly := boards - c.atLeast[k]; exactly > 0 {
			d[k] = exactly
		}
		boards = c.atLeast[k]
	}
	d[k] = boards
	return d.Summary()
}

type kinds[K comparable] map[K]*copies

func (m *kinds[K]) of(kind K) *copies {
	c := (*m)[kind]
	if c == nil {
		if *m == nil {
			*m = kinds[K]{}
		}
		c = new(copies)
		(*m)[kind] = c
	}
	return c
}

func (m *kinds[K]) merge(other kinds[K]) {
	for kind, theirs := range other {
		ours := m.of(kind)
		ours.atLeast = append(ours.atLeast, make([]int, max(len(theirs.atLeast)-len(ours.atLeast), 0))...)
		for k, boards := range theirs.atLeast {
			ours.atLeast[k] += boards
		}
	}
}

// tallyKinds sorts every word of the boards into a kind.
func tallyKinds[K comparable](b Boards, kind func(wordsearch.Placement) K, options []sweep.Option) (kinds[K], searcher, error) {
	s, err := b.searcher()
	if err != nil {
		return nil, s, err
	}
	add := func(m *kinds[K], seed int) {
		s.each(seed, func(p wordsearch.Placement) { m.of(kind(p)).add(seed) })
	}
	total, err := foldSeeds(b.Seeds, add, (*kinds[K]).merge, options)
	return total, s, err
}
