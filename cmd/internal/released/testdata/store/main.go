// Store prints the text forms of version 1, each after its kind. It builds against either release.
package main

import (
	"fmt"

	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func store(kind string, value interface{ Text() string }) { fmt.Printf("%s\t%s\n", kind, value.Text()) }

func main() {
	board := wordsearch.NewBoard(63)
	store("wordsearch board", board)
	store("wordsearch board", must(wordsearch.ParseBoard("été/ßøл")))
	for _, options := range [][]wordsearch.Option{nil, {wordsearch.EveryCopy(), wordsearch.MinLength(2), wordsearch.FoldAccents()}} {
		game := wordsearch.NewGame(board, wordsearch.English(), options...)
		must(game.Guess("d 3 den"))
		store("wordsearch game", game)
	}
	store("wordsearch puzzle", must(wordsearch.Make([]string{"Sea lion", "été", "level"}, wordsearch.Title(`The "zoo"`))))

	for _, text := range []string{"3 5 6 6 7 100 -> 179", "3 5 6 6 7 100 -> 179; pool 28; max-product 30000"} {
		store("chiffres puzzle", must(chiffres.ParsePuzzle(text)))
		store("chiffres game", must(chiffres.ParseGame(text+"; 100 + 6 = 106; mark 0 3")))
	}
	store("chiffres game", must(chiffres.ParseGame("1 2 3 -> 9; from 1 2 3 40; draw 3; targets 5..20; large 0; solvable; redeals 2")))

	for _, text := range []string{"3x3", "4x4 L2 L4 L2 B1 L2 T4 L2", "20x20 R20 B1"} {
		store("pousse game", must(pousse.ParseGame(text)))
	}
}
