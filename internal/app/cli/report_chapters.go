package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/report"
	"puzzlebook/analysis/solvability"
	"puzzlebook/analysis/straights"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/wordcounts"
	"puzzlebook/kernel/board"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

// Each chapter opens with a picture of its puzzle. Those are added here, as analysis does not draw boards.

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
			chapter, err := wordcounts.Chapter(boards, *seed, options...)
			if err == nil {
				chapter.Sections[0].Picture = board.Of(wordsearch.NewBoard(*seed).Solve(boards.Dictionary))
			}
			return chapter, err
		}, err
	}
}

func chiffresChapterFlags(cmd *cobra.Command) func() (chapterFunc, error) {
	readRules := chiffresRulesFlags(cmd)
	return func() (chapterFunc, error) {
		rules, err := readRules()
		return func(options []sweep.Option) (report.Chapter, error) {
			chapter, err := solvability.Chapter(rules, options...)
			if err != nil {
				return chapter, err
			}
			example, err := chiffresExample(rules, options)
			chapter.Sections = slices.Insert(chapter.Sections, 0, example)
			return chapter, err
		}, err
	}
}

func chiffresExample(rules chiffres.Rules, options []sweep.Option) (report.Section, error) {
	const seed = 1
	puzzle, err := rules.Deal(seed)
	if err != nil {
		return report.Section{}, err
	}
	solution, err := puzzle.SolveContext(sweep.ContextOf(options))
	if err != nil {
		return report.Section{}, err
	}
	finding := fmt.Sprintf("The deal of seed %d asks for %d, and the shortest way to make it takes %d of the %d tiles.",
		seed, puzzle.Target, solution.TilesUsed(), len(puzzle.Tiles))
	if solution.Distance() != 0 {
		finding = fmt.Sprintf("The deal of seed %d asks for %d, which cannot be made: the nearest value is %d.", seed, puzzle.Target, solution.Value)
	}
	return report.Section{Title: "One puzzle", Findings: []string{finding}, Picture: board.Of(solution)}, nil
}

func pousseChapterFlags(cmd *cobra.Command) func() (chapterFunc, error) {
	sizes := rangeFlag(cmd, "sizes", sweep.Range{First: 3, Last: 8}, "the range of Pousse board sizes")
	games := decimalFlag(cmd, "games", 100_000, "play `N` random games of Pousse on each size")
	seed := decimalFlag(cmd, "game-seed", 1, "the seed `S` of those games")
	run := func(options []sweep.Option) (report.Chapter, error) {
		chapter, err := straights.Chapter(*sizes, *games, *seed, options...)
		if err != nil {
			return chapter, err
		}
		example, err := pousseExample(min(max(pousse.DefaultSize, sizes.First), sizes.Last), *seed)
		chapter.Sections = slices.Insert(chapter.Sections, 0, example)
		return chapter, err
	}
	return func() (chapterFunc, error) {
		if *games < 1 {
			return nil, fmt.Errorf("--games is %d, and must be at least 1", *games)
		}
		return run, cmp.Or(pousse.CheckSize(sizes.First), pousse.CheckSize(sizes.Last))
	}
}

func pousseExample(size, seed int) (report.Section, error) {
	games, err := pousse.NewRandomGames(size, seed)
	if err != nil {
		return report.Section{}, err
	}
	// A straight makes the better picture, but on a large board few games end with one.
	game := games.Game(0)
	for next := 1; next < 100 && game.Reason() != pousse.ByStraights; next++ {
		game = games.Game(next)
	}
	finding := fmt.Sprintf("This random game on %d×%d is over after %d moves. %s", size, size, len(game.Moves()), game.Status())
	return report.Section{Title: "One game", Findings: []string{finding}, Picture: board.Of(game)}, nil
}
