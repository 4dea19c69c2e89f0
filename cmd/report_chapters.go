package cmd

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/report"
	"puzzlebook/analysis/solvability"
	"puzzlebook/analysis/straights"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/wordcounts"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

func wordsearchChapterFlags(cmd *cobra.Command) func() (chapterFunc, error) {
	seeds := rangeFlag(cmd, "seeds", sweep.Range{Last: 99_999}, "the seeds of the word-search boards")
	seed := decimalFlag(cmd, "seed", 63, "the seed `N` of the board that is drawn, and compared with them")
	path := cmd.Flags().String("dict", "", "the word list `FILE` (default built in)")
	return func() (_ chapterFunc, err error) {
		boards := wordcounts.Boards{Seeds: *seeds}
		if cmd.Flags().Changed("dict") {
			boards.Dictionary, err = wordsearch.LoadDictionary(*path)
		}
		return func(options []sweep.Option) (report.Chapter, error) {
			return wordcounts.Chapter(boards, *seed, options...)
		}, err
	}
}

func chiffresChapterFlags(cmd *cobra.Command) func() (chapterFunc, error) {
	readRules := chiffresRulesFlags(cmd)
	return func() (chapterFunc, error) {
		rules, err := readRules()
		return func(options []sweep.Option) (report.Chapter, error) {
			return solvability.Chapter(rules, options...)
		}, err
	}
}

func pousseChapterFlags(cmd *cobra.Command) func() (chapterFunc, error) {
	sizes := rangeFlag(cmd, "sizes", sweep.Range{First: 3, Last: 8}, "the range of Pousse board sizes")
	games := decimalFlag(cmd, "games", 100_000, "play `N` random games of Pousse on each size")
	seed := decimalFlag(cmd, "game-seed", 1, "the seed `S` of those games")
	run := func(options []sweep.Option) (report.Chapter, error) {
		return straights.Chapter(*sizes, *games, *seed, options...)
	}
	return func() (chapterFunc, error) {
		if *games < 1 {
			return nil, fmt.Errorf("--games is %d, and must be at least 1", *games)
		}
		return run, cmp.Or(pousse.CheckSize(sizes.First), pousse.CheckSize(sizes.Last))
	}
}
