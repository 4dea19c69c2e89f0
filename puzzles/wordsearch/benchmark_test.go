package wordsearch

import (
	"fmt"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/wordsearch/internal/wordlist"
)

// BenchmarkWords makes and searches one board for each operation, with the Unix list.
// The larger side gives ten times the squares.
func BenchmarkWords(b *testing.B) {
	d := unixDictionary(b)
	for _, side := range []int{10, 32} {
		counter, letters, total := testenv.Must(NewCounter(d).OfSize(side, side)), make([]byte, side*side), 0
		visit := func(p Placement) { total += p.Length }
		for _, search := range []struct {
			name string
			run  func(seed int)
		}{
			{"Handout", func(seed int) { handoutSearch(handoutLetters(seed, letters), side, side, 3, d.keys, visit) }},
			{"Solve", func(seed int) { seededBoard(seed, side, side).Solve(d) }},
			{"Each", func(seed int) { counter.Each(seed, visit) }},
			{"Count", func(seed int) { counter.Count(seed) }},
		} {
			b.Run(fmt.Sprintf("%dx%d/%s", side, side, search.name), func(b *testing.B) {
				b.ReportAllocs()
				for seed := 0; b.Loop(); seed++ {
					search.run(seed)
				}
			})
		}
		b.Run(fmt.Sprintf("%dx%d/CountStream", side, side), func(b *testing.B) {
			counts := make([]int32, 1<<16)
			for seed := 0; b.Loop(); seed = Advance(seed, len(counts)) {
				counter.CountStream(seed, counts)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(counts)), "ns/op")
		})
	}
}

// BenchmarkStart is what a new process pays before its first search.
func BenchmarkStart(b *testing.B) {
	b.Run("English", func(b *testing.B) {
		for b.Loop() {
			(&Dictionary{keys: wordlist.English()}).index()
		}
	})
	b.Run("NewCounter", func(b *testing.B) {
		for b.Loop() {
			NewCounter(nil)
		}
	})
}
