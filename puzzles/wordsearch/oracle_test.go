package wordsearch

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"puzzlebook/internal/testenv"
)

// handoutSearch is the handout's algorithm: for each square, direction and length,
// copy out the letters and look them up by binary search. It is the oracle for the
// fast searches, and their baseline. Letters are single bytes, row by row.
func handoutSearch(letters []byte, rows, columns, minLength int, sorted []string, visit func(Placement)) {
	var buffer [32]byte
	for row := range rows {
		for column := range columns {
			for direction := N; direction <= NW; direction++ {
				dRow, dColumn := direction.Step()
				for length := minLength; ; length++ {
					if r, c := row+(length-1)*dRow, column+(length-1)*dColumn; r < 0 || r >= rows || c < 0 || c >= columns {
						break
					}
					word := buffer[:0]
					for i := range length {
						word = append(word, letters[(row+i*dRow)*columns+column+i*dColumn])
					}
					if i, found := slices.BinarySearch(sorted, string(word)); found && (length > 1 || direction == E) {
						visit(Placement{sorted[i], row, column, direction, length})
					}
				}
			}
		}
	}
}

// handoutLetters is the handout's generator, written out.
func handoutLetters(seed int, letters []byte) []byte {
	next := uint32(seed)
	for i := range letters {
		next = next*1103515245 + 12345
		letters[i] = byte('a' + next/65536%32768%26)
	}
	return letters
}

func plainWords(seed, rows, columns int, d *Dictionary) (found []Placement) {
	handoutSearch(handoutLetters(seed, make([]byte, rows*columns)), rows, columns, d.shortest(), d.keys,
		func(p Placement) { found = append(found, p) })
	slices.SortFunc(found, comparePlacements)
	return found
}

// denseDictionary cuts words of every length out of the seed's letters, along the
// strides of a board and both ways, so that long, nested and edge-crossing words all occur.
func denseDictionary(random *rand.Rand, seed, columns int) *Dictionary {
	stream := handoutLetters(seed, make([]byte, 600))
	words := []string{"été", "it's"}
	for range 1500 {
		var word []byte
		stride := Direction(random.IntN(8)).stride(columns)
		for at, left := random.IntN(300), 1+random.IntN(14); left > 0 && at >= 0 && at < len(stream); at, left = at+stride, left-1 {
			word = append(word, stream[at])
		}
		words = append(words, string(word))
	}
	return NewDictionary("dense", words...).With(MinLength(1 + random.IntN(6)))
}

func unixDictionary(t testing.TB) *Dictionary {
	t.Helper()
	path := os.Getenv("PUZZLEBOOK_UNIXDICT")
	if path == "" {
		testenv.Missing(t, "the Unix word list: set PUZZLEBOOK_UNIXDICT")
	}
	return testenv.Must(LoadDictionary(path))
}
