package board_test

import (
	"fmt"

	"puzzlebook/kernel/board"
	"puzzlebook/kernel/nb"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

func ExampleLetters() {
	nb.Show(board.Letters([]string{"cat", "ore"}, board.Line(0, 0, 0, 2).Good().Label("cat")).Titled("One word"))
	// Output:
	// One word
	//     0  1  2
	//  A [c][a][t]
	//  B  o  r  e
	// ✓ A0–A2: cat
}

func ExampleStrip() {
	nb.Show(board.Strip([]string{"ant", "bee", "cat"}, board.Square(0, 0).Faint(), board.Square(0, 1).Label("middle")).Titled("Searching"))
	// Output:
	// Searching
	//    0    1    2
	// (ant)[bee] cat
	// 1: middle
}

func ExampleOf() {
	game, _ := pousse.ParseGame("3 L1 L1")
	nb.Show(board.Of(game, board.Square(0, 2).Bad().Label("still empty")))
	// Output:
	// X to move.
	//      T1  T2  T3
	//  L1 [ O][ X][ .] R1
	//  L2   .   .   .  R2
	//  L3   .   .   .  R3
	//      B1  B2  B3
	// Move 2: O played L1
	// ✗ (1,3): still empty
	// Moves: L1 L1
}

func ExampleAnswerKey() {
	puzzle, _ := wordsearch.ParsePuzzle(`cat/oxe/wqd A0-A2 A0-C0 "Farm"`)
	fmt.Println(board.AnswerKey(puzzle))
	// Output:
	// Farm: answer key
	//     0  1  2
	//  A [c][a][t]
	//  B [o] x  e
	//  C [w] q  d
	// cat A0 E
	// cow A0 S
}
