package straights_test

import (
	"fmt"
	"log"

	"puzzlebook/analysis/straights"
	"puzzlebook/puzzles/pousse"
)

func ExampleRandom() {
	sample, err := straights.Random(4, 100_000, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("X wins", sample.XWins)
	fmt.Println(sample.Findings()[0])
	// Output:
	// X wins 57.0% (95% interval 56.7–57.3%)
	// In 100,000 random games on 4×4, the average edge line is a winning straight in 13.3% of games, and the average inner line in 9.7%.
}

func ExampleTournament() {
	// mirror answers each move from the opposite side.
	mirror := pousse.PlayerFunc(func(game *pousse.Game) pousse.Move {
		last, _ := game.LastPush()
		opposite := map[pousse.Side]pousse.Side{pousse.Left: pousse.Right, pousse.Right: pousse.Left, pousse.Top: pousse.Bottom,
			pousse.Bottom: pousse.Top}
		return pousse.Move{Side: opposite[last.Move.Side], Index: last.Move.Index}
	})
	standings, err := straights.Tournament{
		Players: straights.Players{"mirror": mirror, "random": pousse.Random{}, "greedy": pousse.Greedy{}},
	}.Play()
	if err != nil {
		log.Fatal(err)
	}
	for _, player := range standings.Players {
		fmt.Println(player.Name, player.Wins.Hits)
	}
	// Output:
	// greedy 197
	// random 60
	// mirror 43
}

func ExampleSolve() {
	solution, err := straights.Solve(3)
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range solution.Findings() {
		fmt.Println(finding)
	}
	// Output:
	// With perfect play on 3×3, X wins after all 12 first moves.
	// After each of them the game is over by move 9, whatever the loser does.
}
