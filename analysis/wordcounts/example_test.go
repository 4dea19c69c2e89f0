package wordcounts_test

import (
	"fmt"

	"puzzlebook/analysis/wordcounts"
	"puzzlebook/puzzles/wordsearch"
)

func ExampleHistogram() {
	counts, _ := wordcounts.Histogram(wordcounts.Seeds(0, 9999))
	for _, finding := range counts.Findings() {
		fmt.Println(finding)
	}
	// Output:
	// A board holds 24.25 words on average (95% interval 24.11 to 24.40); theory for uniform letters gives 24.23.
	// The counts run from 3 to 68. The median is 24, and the middle half lie from 19 to 29.
	// The assignment keeps the words found in an array of 200, which overflows on none of 10,000 boards.
}

func ExampleRank() {
	standing, _ := wordcounts.Rank(63, wordcounts.Seeds(0, 9999))
	fmt.Print(standing)
	// Output:
	// Seed 63 holds 57 words. Of 9,999 other boards, 3 hold more, 0 as many and 9,996 fewer.
	// About one board in 3,333 is at least as rich: 0.03% (95% interval 0.01–0.09%).
	// It lies 4.4 standard deviations above the mean of 24.25.
	//
	// English, 10×10 boards, seeds 0..9999
	// seed  words  richer  equal  poorer
	// ----  -----  ------  -----  ------
	//   63     57       3      0   9,996
}

func ExampleBySize() {
	pets := wordsearch.NewDictionary("pets", "cat", "dog", "fish")
	sizes, _ := wordcounts.BySize(wordcounts.Seeds(1, 1000).With(pets), []int{10, 30})
	fmt.Print(sizes)
	// Output:
	// The mean runs from 0.0820 words on a 10×10 board to 0.736 words on a 30×30 board.
	//
	// pets, seeds 1..1000
	// size    mean     low    high  expected  most
	// -----  -----  ------  ------  --------  ----
	// 10×10  0.082  0.0641  0.0999    0.0666     2
	// 30×30  0.736  0.6838  0.7882    0.7527     4
}
