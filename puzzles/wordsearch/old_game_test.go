package wordsearch

import (
	"testing"

	"puzzlebook/internal/testenv"
)

func TestAGameSavedBeforePunctuationCountedStillOpens(t *testing.T) {
	words := NewDictionary("mine", "cat", "don't")
	for text, remaining := range map[string]int{"cats/dont words=1 A0-A2": 0, "cats/dont words=2 A0-A2": 1} {
		game := testenv.Must(ParseGame(text, words))
		if game.Text() != text || len(game.Remaining()) != remaining {
			t.Errorf("%q opens as %q, with %v left", text, game.Text(), game.Remaining())
		}
	}
}
