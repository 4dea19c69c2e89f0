package nb_test

import (
	"fmt"

	"puzzlebook/kernel/nb"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
)

func ExampleShow() {
	nb.Show(chiffres.NewPuzzle(103, 3, 7, 100).Solve())
	nb.Show(map[string]int{"b": 2, "a": 1})
	// Output:
	// [3] [7] [100] → 103
	//   100 + 3 = 103
	// Exact, with 2 tiles: 100 + 3 = 103
	// map[string]int{"a": 1, "b": 2}
}

func ExamplePlay() {
	game := pousse.NewGame(4)
	nb.Play(game, pousse.Search{Depth: 2})
	fmt.Println(game.Status())
}

func ExampleProgress() {
	for i := range nb.Progress("Counting", 1000) {
		if fmt.Println(i); i == 1 {
			break
		}
	}
	// Output:
	// 0
	// 1
}
