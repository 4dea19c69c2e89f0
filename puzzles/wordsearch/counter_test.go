package wordsearch

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestEverySearchEqualsTheHandouts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 150 {
		seed, rows, columns := random.Int(), 1+random.IntN(14), 1+random.IntN(14)
		d := denseDictionary(random, seed, columns)
		if trial%10 == 0 {
			d = English()
		}
		counter := testenv.Must(NewCounter(d).OfSize(rows, columns))
		counts := make([]int32, 12)
		counter.CountStream(seed, counts)
		for i, streamed := range counts {
			seed := Advance(seed, i)
			want := plainWords(seed, rows, columns, d)
			var each []Placement
			counter.Each(seed, func(p Placement) { each = append(each, p) })
			slices.SortFunc(each, comparePlacements)
			solved := testenv.Must(NewBoardOfSize(seed, rows, columns)).Solve(d).Words
			if !slices.Equal(each, want) || !slices.Equal(solved, want) || counter.Count(seed) != len(want) || int(streamed) != len(want) {
				t.Fatalf("seed %d, %d×%d, %v: Count %d, CountStream %d\nEach  %v\nSolve %v\nwant  %v",
					seed, rows, columns, d, counter.Count(seed), streamed, each, solved, want)
			}
		}
	}
}

func TestStreamSlicesEqualThePlainSearch(t *testing.T) {
	counter, counts := NewCounter(nil), make([]int32, 2*streamPiece+50)
	for _, start := range []int{0, 63, Advance(0, -streamPiece), Advance(0, Seeds/2)} {
		counter.CountStream(start, counts)
		for i, got := range counts {
			want := counter.Count(Advance(start, i))
			if atSeam := (i+5)%streamPiece < 10; atSeam {
				want = len(plainWords(Advance(start, i), 10, 10, English()))
			}
			if int(got) != want {
				t.Fatalf("%d steps from seed %d: got %d words, want %d", i, start, got, want)
			}
		}
	}
}

func TestEveryTripleAWord(t *testing.T) {
	var words []string
	for i := range 26 * 26 * 26 {
		words = append(words, string([]byte{latin[i/676], latin[i/26%26], latin[i%26]}))
	}
	counter, counts := NewCounter(NewDictionary("triples", words...)), make([]int32, 300)
	counter.CountStream(7, counts)
	const placements = 4*8*10 + 4*8*8
	if counter.Count(7) != placements || slices.Min(counts) != placements || slices.Max(counts) != placements ||
		counter.Lengths()[3] != len(words) {
		t.Errorf("got %d, %d to %d and %v, want %d each",
			counter.Count(7), slices.Min(counts), slices.Max(counts), counter.Lengths(), placements)
	}
}

func TestLargestBoardIsCounted(t *testing.T) {
	counter, counts := testenv.Must(NewCounter(nil).OfSize(MaxSide, MaxSide)), make([]int32, 2)
	counter.CountStream(63, counts)
	want := len(testenv.Must(NewBoardOfSize(63, MaxSide, MaxSide)).search(English()))
	if counter.Count(63) != want || int(counts[0]) != want {
		t.Errorf("got %d and %d words, want %d", counter.Count(63), counts[0], want)
	}
}

func TestAdvanceWalksOneCycleOfEverySeed(t *testing.T) {
	got, want := handoutLetters(Advance(63, 37), make([]byte, 63)), handoutLetters(63, make([]byte, 100))[37:]
	if !slices.Equal(got, want) {
		t.Errorf("37 steps on: got %s, want %s", got, want)
	}
	// The period divides 2³¹, so it is the whole of that unless it divides half.
	if Advance(63, Seeds) != 63 || Advance(63, Seeds/2) == 63 || Advance(Advance(63, 1000), -1000) != 63 {
		t.Error("the cycle is not 2³¹ steps long")
	}
}

func TestCountingDoesNotAllocate(t *testing.T) {
	counter, seed, letters := NewCounter(nil), 0, 0
	allocations := math.Inf(1)
	for range 20 { // the race detector empties pools at random
		allocations = min(allocations, testing.AllocsPerRun(1, func() {
			seed += counter.Count(seed)
			counter.Each(seed, func(p Placement) { letters += p.Length })
		}))
	}
	if allocations != 0 {
		t.Errorf("%v allocations for a board", allocations)
	}
}
