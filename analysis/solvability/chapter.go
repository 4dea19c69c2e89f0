package solvability

import (
	"fmt"
	"slices"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/report"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/number"
	"puzzlebook/kernel/board"
	"puzzlebook/puzzles/chiffres"
)

// Chapter runs every study under the rules, for a report. It opens with a picture of one puzzle.
func Chapter(rules chiffres.Rules, options ...sweep.Option) (report.Chapter, error) {
	s, err := Sweep(rules, options...)
	if err != nil {
		return report.Chapter{}, err
	}
	cost, err := s.CostOfCap(options...)
	if err != nil {
		return report.Chapter{}, err
	}
	pools, err := comparePools(s, options)
	if err != nil {
		return report.Chapter{}, err
	}
	example, err := exampleSection(rules, options)
	if err != nil {
		return report.Chapter{}, err
	}
	productCap := "none"
	if s.Rules.MaxProduct != 0 {
		productCap = number.Count(s.Rules.MaxProduct)
	}
	ranking, targets := s.BySet(), present.Main("Targets", s.ByTarget())
	targets.Headline = fmt.Sprintf("%s of the puzzles dealt can be solved. %s", number.Percent(s.Solvable.Weighted), targets.Headline)
	return report.Chapter{
		Title: "Chiffres",
		Intro: "A player draws tiles and must make a target from them by adding, subtracting, multiplying and dividing. " +
			"How often can that be done? Every set of tiles is solved for every target, so these figures are exact.\n\n" +
			"Per set, each distinct set of tiles counts once. Weighted, a set counts by the chance of drawing it.",
		Settings: []report.Setting{
			{Name: "Pool", Value: spaced(s.Rules.Pool)},
			{Name: "Tiles drawn", Value: fmt.Sprint(s.Rules.Tiles)},
			{Name: "Targets", Value: fmt.Sprintf("%d..%d", s.Rules.MinTarget, s.Rules.MaxTarget)},
			{Name: "Cap on products", Value: productCap},
		},
		Sections: []report.Section{
			example,
			targets,
			present.Main("Large tiles", s.ByLargeTiles()),
			present.Main("Tiles needed", s.ByTilesNeeded()),
			present.Main("Near misses", s.ByDistance()),
			present.Main("Best and worst sets", ranking),
			report.SectionOf("The ten worst sets", ranking.Worst(10)),
			pools,
			report.SectionOf("The cap on products", cost),
		},
	}, nil
}

// comparePools sets the survey's pool beside the 28-tile one, or that one beside the 24-tile pool.
func comparePools(s *Survey, options []sweep.Option) (report.Section, error) {
	rules := s.Rules
	if rules.Pool = chiffres.Pool28(); slices.Equal(rules.Pool, s.Rules.Pool) {
		rules.Pool = chiffres.Pool24()
	}
	other, err := ByLargeTiles(rules, options...)
	if err != nil {
		return report.Section{}, err
	}
	section := report.SectionOf(fmt.Sprintf("The %d-tile pool", len(rules.Pool)), other)
	comparison := fmt.Sprintf("With the %d-tile pool, %s of the puzzles can be solved, against %s with the pool above (both weighted).",
		len(rules.Pool), number.Percent(other.Solvable.Weighted), number.Percent(s.Solvable.Weighted))
	section.Findings = []string{comparison, section.Findings[0]}
	section.Chart.Title = fmt.Sprintf("The %d-tile pool makes %s of the puzzles dealt solvable. %s",
		len(rules.Pool), number.Percent(other.Solvable.Weighted), section.Chart.Title)
	return section, nil
}

// exampleSection shows one deal and its solution.
func exampleSection(rules chiffres.Rules, options []sweep.Option) (report.Section, error) {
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
		finding = fmt.Sprintf("The deal of seed %d asks for %d, which cannot be made: the nearest value is %d.",
			seed, puzzle.Target, solution.Value)
	}
	return report.Section{Title: "One puzzle", Findings: []string{finding}, Picture: board.Of(solution)}, nil
}
