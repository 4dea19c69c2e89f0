// Solve makes and solves seeded boards, as a user's sweep does, and prints how many words they hold.
// It builds against the release too.
//
//	solve DICTIONARY SIDE BOARDS
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"

	"puzzlebook/puzzles/wordsearch"
)

func main() {
	dictionary, err := wordsearch.LoadDictionary(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	side, _ := strconv.Atoi(os.Args[2])
	boards, _ := strconv.Atoi(os.Args[3])
	words := 0
	for seed := range boards {
		board, err := wordsearch.NewBoardOfSize(seed, side, side)
		if err != nil {
			log.Fatal(err)
		}
		words += len(board.Solve(dictionary).Words)
	}
	fmt.Println(words)
}
