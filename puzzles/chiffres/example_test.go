package chiffres_test

import (
	"fmt"

	"puzzlebook/puzzles/chiffres"
)

func ExamplePuzzle_Solve() {
	solution, _ := chiffres.NewPuzzle(179, 3, 5, 6, 6, 7, 100).Solve()
	fmt.Println(solution)
	// Output:
	// [3] [5] [6] [6] [7] [100] → 179
	//   7 × 6 = 42
	//   100 − 42 = 58
	//   58 × 3 = 174
	//   174 + 5 = 179
	// Exact, with 5 tiles: (100 − 7 × 6) × 3 + 5 = 179
}

func ExamplePuzzle_Solutions() {
	solutions, _ := chiffres.NewPuzzle(952, 25, 50, 75, 100, 3, 6).Solutions()
	for _, solution := range solutions {
		fmt.Println(solution.Expression())
	}
	// Output:
	// (100 + 3) * 6 * 75 / 50 + 25
	// ((100 + 6) * 3 * 75 - 50) / 25
}

func ExamplePuzzle_Check() {
	_, err := chiffres.NewPuzzle(179, 3, 5, 6, 6, 7, 100).Check("100 + 7 x 7 + 5 x 6")
	fmt.Println(err)
	// Output: tile 7 is used twice, but was dealt only once
}

func ExampleRules_Deal() {
	puzzle, _ := chiffres.Standard.Deal(1, chiffres.Large(1), chiffres.Needing(4))
	fmt.Println(puzzle.Text())
	// Output: 1 6 6 8 10 100 -> 595
}

func ExampleRules_Reach() {
	reach, _ := chiffres.Standard.Reach(3, 5, 6, 6, 7, 100)
	fmt.Println(reach.Count(), reach.TilesNeeded(179))
	// Output: 897 5
}

func ExampleGame() {
	game, _ := chiffres.NewGame(chiffres.NewPuzzle(179, 3, 5, 6, 6, 7, 100))
	fmt.Println(game.Play("100 / 7"))
	if err := game.Play("7 x 6", "100 - 42"); err == nil {
		fmt.Println(game)
	}
	// Output:
	// 100 ÷ 7 is a fraction: each step must give a whole number
	// [3] [5] [6] [6] [7] [100] → 179
	//   7 × 6 = 42
	//   100 − 42 = 58
	// Available: 3 5 6 58
}
