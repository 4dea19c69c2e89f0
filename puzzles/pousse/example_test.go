package pousse_test

import (
	"context"
	"fmt"
	"log"

	"puzzlebook/puzzles/pousse"
)

func Example() {
	game := pousse.NewGame(3)
	if err := game.Play("R2 B1 B1 L3 T2 R2"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Text())
	fmt.Print(game)
	// Output:
	// 3x3 R2 B1 B1 L3 T2 R2
	//     T1  T2  T3
	//  L1  .  [X]  .  R1
	//  L2  O  [X]  O  <<
	//  L3  O  [X]  .  R3
	//     B1  B2  B3
	// Move 6: O played R2. X wins with column 2.
}

func ExampleCell() {
	left, right := pousse.NewCell(), pousse.NewCell()
	if err := left.Accept(pousse.East, right); err != nil {
		log.Fatal(err)
	}
	for _, token := range []pousse.Token{pousse.O, pousse.X, pousse.X} {
		if err := left.Move(pousse.East, token); err != nil {
			log.Fatal(err)
		}
		fmt.Println(left.Display(pousse.East), left.IsStraight(pousse.East))
	}
	// Output:
	// [O][ ] false
	// [X][O] false
	// [X][X] true
}

func ExampleMatch() {
	stubborn := pousse.PlayerFunc(func(*pousse.Game) pousse.Move { return pousse.Move{Side: pousse.Left, Index: 2} })
	for _, opponent := range []pousse.Player{pousse.Random{}, pousse.Greedy{}, pousse.Search{Depth: 3}} {
		result, err := pousse.Match{X: stubborn, O: opponent, Seed: 1}.Play(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Game.Text())
		fmt.Println(result.Game.Status())
	}
	// Output:
	// 4x4 L2 L4 L2 B1 L2 T4 L2
	// X wins with row 2.
	// 4x4 L2 T3 L2 T3 L2 R2 L2
	// O wins: X made the same board twice.
	// 4x4 L2 T2 L2 T2 L2 T3 L2 R2 L2
	// O wins: X made the same board twice.
}

func ExampleRandomGames() {
	series, err := pousse.NewRandomGames(4, 1)
	if err != nil {
		log.Fatal(err)
	}
	outcome := series.Outcome(0)
	fmt.Println(outcome.Winner, "wins by", outcome.Reason, "at move", outcome.Moves)
	fmt.Println(series.Game(0).Text())
	// Output:
	// O wins by repetition at move 15
	// 4x4 T2 B2 L3 L4 R3 T4 B2 T3 T2 B4 T3 B1 R4 B2 T2
}

func ExampleSolve() {
	perfect, err := pousse.Solve(context.Background(), 3, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", perfect.Openings()[0])
	result, err := pousse.Match{X: perfect, O: pousse.Search{Depth: 8}, Size: 3}.Play(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Winner, "wins at move", len(result.Game.Moves()))
	// Output:
	// {Move:L1 Winner:X Within:9}
	// X wins at move 9
}

func ExampleAnalyst_Analyse() {
	game, err := pousse.ParseGame("3x3 R2 B1 B1 L3")
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := pousse.Analyst{Depth: 6}.Analyse(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(analysis.Summary())
	fmt.Println(analysis.Moves[0].Line, analysis.Moves[0].Score.Proven())
	// Output:
	// X to move has a proven win: L2 wins in 5.
	// [L2 B1 T1 L1 L2] true
}

func ExampleAnalyst_Review() {
	game, err := pousse.ParseGame("4x4 L2 L4 L2 B1 L2 T4 L2")
	if err != nil {
		log.Fatal(err)
	}
	review, err := pousse.Analyst{Depth: 4}.Review(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range review.Moves {
		if move.Mark == pousse.Blunder {
			fmt.Println(move)
		}
	}
	// Output:
}
