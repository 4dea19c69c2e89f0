package solvability_test

import (
	"fmt"

	"puzzlebook/analysis/solvability"
	"puzzlebook/puzzles/chiffres"
)

func ExampleByLargeTiles() {
	study, _ := solvability.ByLargeTiles(chiffres.Standard)
	for _, row := range study.Rows {
		fmt.Printf("%d large: %.2f%%\n", row.Large, 100*row.Weighted)
	}
	// Output:
	// 0 large: 83.88%
	// 1 large: 97.75%
	// 2 large: 98.20%
	// 3 large: 94.73%
	// 4 large: 90.46%
}

func ExampleSweepSets() {
	survey, _ := solvability.SweepSets(chiffres.Standard, [][]int{{3, 5, 6, 6, 7, 100}, {1, 1, 2, 2, 3, 3}})
	for _, finding := range survey.BySet().Findings() {
		fmt.Println(finding)
	}
	// Output:
	// The best set, [3 5 6 6 7 100], makes 897 of 900 targets.
	// The worst set, [1 1 2 2 3 3], makes no target.
}
