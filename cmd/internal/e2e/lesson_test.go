package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

// A student gets the first step of a teacher's lesson wrong, breaks the third, and chooses Run All.
func TestRunAllReachesTheScoreOfATeachersLesson(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const placeholder = "panic(check.ToDo())"
	const signed = `word := \"\"; for i := range length { word += string(board[(row+i*rowStep[direction])%len(board)]` +
		`[(column+i*columnStep[direction])%len(board[0])]) }; return word`
	text := strings.Replace(readFile(t, shipped("lessons/wrap.ipynb")), placeholder+" //", signed+" //", 1)
	last := strings.LastIndex(text, placeholder)
	path := filepath.Join(t.TempDir(), "wrap.ipynb")
	writeFile(t, path, text[:last]+"return everything"+text[last+len(placeholder):])

	p := installed(t).openInLab(t, path)
	p.command("notebook:run-all-cells")
	const wordAt, allStrings, score = 5, 9, 12
	wantAll(t, p.finishCell(score), "Score: 0 of 10", "Go does not know allStrings yet", "hidden cases")
	wantAll(t, p.finishCell(allStrings), "undefined: everything")
	wantAll(t, p.finishCell(wordAt), "wordAt crashes, after getting 3 cases right", "In Go, -1 % 4 is -1", "the first step")
	p.playerIn(wordAt).shows(".pb-caption", "wordAt(")
}
