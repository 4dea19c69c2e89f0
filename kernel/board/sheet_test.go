package board_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/board"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/wordsearch"
)

func ExampleAnswerKeys() {
	key := board.AnswerKeys(chiffres.NewPuzzle(107, 4, 7, 25), chiffres.NewPuzzle(7, 2, 3))
	fmt.Println(key.WithWording(board.Wording{Title: "Le compte est bon", Key: "corrigé"}))
	// Output:
	// Le compte est bon: corrigé
	// 1. [4] [7] [25] → 107
	//    25 × 4 = 100
	//    100 + 7 = 107
	//    25 × 4 + 7 = 107
	// 2. [2] [3] → 7
	//    3 × 2 = 6
	//    3 × 2 = 6 ≈ 7
}

func TestAClassSetShowsItsFirstPagesAndSavesThemAll(t *testing.T) {
	sheet := board.Worksheets(testenv.Must(testenv.Must(wordsearch.ParseList("otter heron")).MakeSet(5))...)
	if shown := string(testenv.Must(sheet.MIMEBundle())["text/plain"]); !strings.Contains(shown, "3 more pages") {
		t.Errorf("got\n%s", shown)
	}
	path := filepath.Join(t.TempDir(), "set.html")
	testenv.OK(t, sheet.Save(path))
	if !strings.Contains(string(testenv.Must(os.ReadFile(path))), "Word search #5") {
		t.Error("the last page was not saved")
	}
}

func TestABadPuzzleIsNamedWhereTheSheetIsUsed(t *testing.T) {
	puzzles := []chiffres.Puzzle{chiffres.NewPuzzle(7, 2, 3), chiffres.NewPuzzle(0, 2, 3)}
	for _, sheet := range []board.Sheet{board.Worksheets(puzzles...), board.AnswerKeys(puzzles...)} {
		_, shown := sheet.MIMEBundle()
		for _, text := range []string{fmt.Sprint(shown), fmt.Sprint(sheet.Save(filepath.Join(t.TempDir(), "x.html"))), sheet.HTML()} {
			if !strings.Contains(text, "puzzle 2: target 0") {
				t.Errorf("got %.200s", text)
			}
		}
	}
}
