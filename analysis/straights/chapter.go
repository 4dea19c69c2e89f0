package straights

import (
	"fmt"
	"strconv"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/report"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/number"
	drawing "puzzlebook/kernel/board"
	"puzzlebook/puzzles/pousse"
)

// Chapter returns the report's chapter on Pousse, from so many random games on
// each size. It looks closely at 4×4, or at the nearest of the sizes.
func Chapter(sizes sweep.Range, games, seed int, options ...sweep.Option) (report.Chapter, error) {
	samples, err := BySize(sizes, games, seed, options...)
	if err != nil {
		return report.Chapter{}, err
	}
	sample := samples[min(max(pousse.DefaultSize, sizes.First), sizes.Last)-sizes.First]
	standings, err := Tournament{Seed: seed, Players: Players{
		"random":   pousse.Random{},
		"greedy":   pousse.Greedy{},
		"search:2": pousse.Search{Depth: 2},
		"search:4": pousse.Search{Depth: 4},
	}}.Play(options...)
	if err != nil {
		return report.Chapter{}, err
	}
	solution, err := Solve(pousse.MinSize, options...)
	if err != nil {
		return report.Chapter{}, err
	}
	example, err := exampleSection(sample.Size, seed)
	if err != nil {
		return report.Chapter{}, err
	}
	const searchers = " (search:N looks N moves ahead)"
	tournament := present.Main("A tournament", standings)
	tournament.Headline += searchers
	tournament.Chart.Note += searchers
	perfect := report.SectionOf("Perfect play", solution)
	perfect.Headline = present.Title(perfect.Findings[0])
	return report.Chapter{
		Title: "Pousse",
		Intro: "X and O take turns to push a marker into a square board from one of its sides, and X starts. " +
			"A straight is a row or column full of one player's markers. Which straights win, and what is it worth to move first?",
		Settings: []report.Setting{
			{Name: "Rules", Value: "after any move the player with more straights wins; making the same board twice loses"},
			{Name: "Board sizes", Value: sizes.String()},
			{Name: "Random games", Value: number.Count(games) + " on each size, with every move equally likely"},
			{Name: "Game seed", Value: strconv.Itoa(seed)},
			{Name: "Tournament", Value: fmt.Sprintf("%s; two random moves open each game; search:N looks N moves ahead", standings.note())},
		},
		Sections: []report.Section{
			example,
			report.SectionOf("Winning straights", sample),
			present.Main("Rows against columns", sample.ByLine()),
			report.SectionOf("Edges by board size", samples.Edges()),
			report.SectionOf("Endings by move number", sample.ByMove()),
			present.Main("Own goals, repetitions and ties", samples.Endings()),
			present.Main("The first player's advantage", samples),
			report.SectionOf("The value of each opening", sample.ByOpening()),
			tournament,
			perfect,
		},
	}, nil
}

// exampleSection shows the end of one random game.
func exampleSection(size, seed int) (report.Section, error) {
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
	return report.Section{Title: "One game", Findings: []string{finding}, Picture: drawing.Of(game)}, nil
}
