package chiffres_test

import (
	"slices"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

// benchmarkSolve reports the median and the worst puzzle, beside the mean.
func benchmarkSolve(b *testing.B, puzzles []chiffres.Puzzle) {
	// The least time for each puzzle leaves out the pauses of a busy machine.
	least := slices.Repeat([]time.Duration{time.Hour}, len(puzzles))
	for b.Loop() {
		for i, p := range puzzles {
			start := time.Now()
			testenv.Must(p.Solve())
			least[i] = min(least[i], time.Since(start))
		}
	}
	slices.Sort(least)
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(puzzles)), "ns/op")
	b.ReportMetric(float64(least[len(least)/2].Nanoseconds()), "median-ns")
	b.ReportMetric(float64(least[len(least)-1].Nanoseconds()), "worst-ns")
}

func BenchmarkSolve(b *testing.B) {
	var dealt, unsolvable, eight []chiffres.Puzzle
	for seed := 0; len(unsolvable) < 200; seed++ {
		p := testenv.Must(chiffres.Standard.Deal(seed))
		if dealt = append(dealt, p); testenv.Must(p.Solve()).Distance() != 0 {
			unsolvable = append(unsolvable, p)
		}
	}
	// Different tiles and a far target leave the search nothing to skip.
	for random := seeded(1); len(eight) < 30; {
		tiles := random.Perm(pick(random, 20, 100, 1000, chiffres.MaxTile))[:8]
		for i := range tiles {
			tiles[i]++
		}
		eight = append(eight, chiffres.NewPuzzle(chiffres.MaxTarget-random.IntN(100_000), tiles...))
	}
	b.Run("six", func(b *testing.B) { benchmarkSolve(b, dealt[:200]) })
	b.Run("six-unsolvable", func(b *testing.B) { benchmarkSolve(b, unsolvable) })
	b.Run("eight", func(b *testing.B) { benchmarkSolve(b, eight) })
}

func BenchmarkSolutions(b *testing.B) {
	for b.Loop() {
		testenv.Must(example().Solutions())
	}
}

func BenchmarkReach(b *testing.B) {
	for b.Loop() {
		testenv.Must(chiffres.Standard.Reach(example().Tiles...))
	}
}
