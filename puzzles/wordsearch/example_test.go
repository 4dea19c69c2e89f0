package wordsearch_test

import (
	"fmt"

	"puzzlebook/puzzles/wordsearch"
)

func ExampleNewBoard() {
	fmt.Println(wordsearch.NewBoard(63).Text())
	// Output: rwvqzwqfit/upnpqhimww/kbvtdqlkaa/pmsdbztrnh/fjeyejripg/snladmvmch/zpirdcouhi/zpotarugxj/vsvtpnktzc/tujoowdvzm
}

func ExampleBoard_Solve() {
	board, _ := wordsearch.ParseBoard("cat/ore/wed")
	fmt.Print(board.Solve(wordsearch.NewDictionary("farm", "cat", "cow", "dew", "hen")).Words)
	// Output:
	// [cat A0 E cow A0 S dew C2 W]
}

func ExampleGame_Guess() {
	game := wordsearch.NewGame(wordsearch.NewBoard(63), wordsearch.English())
	for _, guess := range []string{"d 3 den", "D3 DEN", "a7, fits", "z 0 zoo"} {
		if reply, err := game.Guess(guess); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(reply)
		}
	}
	// Output:
	// Congratulations, you found: den
	// You previously guessed that word. Try again.
	// That word is not on the board.
	// that square is off the board: the rows are A to J, and the columns 0 to 9
}

func ExampleMake() {
	puzzle, _ := wordsearch.Make([]string{"otter", "heron", "eel"},
		wordsearch.Size(5, 6), wordsearch.Directions(wordsearch.E, wordsearch.S), wordsearch.Title("The river"))
	fmt.Println(puzzle.Key)
	fmt.Println(puzzle.Text())
	// Output:
	// [eel B4 S heron A5 S otter C1 E]
	// mfdnmh/zhbmee/uotter/pwthlo/zvhenn B4-D4 A5-E5 C1-C5 "The river"
}

func ExampleCounter() {
	counter := wordsearch.NewCounter(wordsearch.English())
	fmt.Println(counter.Count(63))
	counter.Each(63, func(p wordsearch.Placement) {
		if p.Length > 4 {
			fmt.Println(p)
		}
	})
	// Output:
	// 57
	// voile I2 N
}
