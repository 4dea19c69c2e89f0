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

// In JupyterLab the controls move. Elsewhere the first settings are drawn.
func ExampleInteract() {
	nb.Interact(func(target int, large int) (chiffres.Solution, error) {
		return chiffres.NewPuzzle(target, 3, 7, large).Solve()
	}, nb.Slider("target", 100, 999).Start(103), nb.Choice("large tile", 100, 75))
	// Output:
	// target = 103, large tile = 100
	// [3] [7] [100] → 103
	//   100 + 3 = 103
	// Exact, with 2 tiles: 100 + 3 = 103
}

// In a notebook each line replaces the one before.
func ExampleOutput() {
	var out nb.Output
	for n := range 2 {
		out.Show(nb.Markdown(fmt.Sprint("**Round ", n, "**")))
	}
	// Output:
	// **Round 0**
	// **Round 1**
}
