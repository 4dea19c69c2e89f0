package solvability

import (
	"fmt"
	"slices"

	"puzzlebook/analysis/report"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/base/number"
	"puzzlebook/puzzles/chiffres"
)

// Chapter runs every study under the rules, for a report.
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
	productCap := "none"
	if s.Rules.MaxProduct != 0 {
		productCap = number.Count(s.Rules.MaxProduct)
	}
	ranking := s.BySet()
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
			report.SectionOf("Targets", s.ByTarget()),
			report.SectionOf("Large tiles", s.ByLargeTiles()),
			report.SectionOf("Tiles needed", s.ByTilesNeeded()),
			report.SectionOf("Near misses", s.ByDistance()),
			report.SectionOf("Best and worst sets", ranking),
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
	section.Chart.Title += fmt.Sprintf(", %d-tile pool", len(rules.Pool))
	return section, nil
}
