package wordsearch

import (
	"errors"
	"slices"
	"testing"
)

// refused reports whether there was an error, which must be of one of the two kinds.
func refused(t *testing.T, err error) bool {
	t.Helper()
	if err != nil && errors.Is(err, ErrMalformed) == errors.Is(err, ErrIllegal) {
		t.Fatalf("%v is not one kind of error", err)
	}
	return err != nil
}

func FuzzParseBoard(f *testing.F) {
	for _, text := range savedBoards {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := ParseBoard(text)
		if refused(t, err) {
			return
		}
		if again, err := ParseBoard(b.Text()); err != nil || again.rows != b.rows || !slices.Equal(again.letters, b.letters) {
			t.Fatalf("%+q pasted back as %+q, %v", b.Text(), again.Text(), err)
		}
	})
}

func FuzzParseList(f *testing.F) {
	for _, text := range savedLists {
		f.Add(text)
	}
	for _, c := range writtenLists {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, err := ParseList(text)
		words := list.Words()
		if refused(t, err) {
			return
		}
		d := NewDictionary("", words...)
		for _, word := range words {
			if withoutPunctuation(spelling{}.word(word)) != "" && !d.Contains(word) {
				t.Fatalf("%+q was lost", word)
			}
		}
	})
}

func FuzzGuess(f *testing.F) {
	for _, text := range []string{"d 3 den", "D3, DEN", "zz 99 été", "d"} {
		f.Add(text)
	}
	board, d := NewBoard(63), NewDictionary("", "den", "mead", "eye")
	f.Fuzz(func(t *testing.T, text string) {
		g := NewGame(board, d)
		reply, err := g.Guess(text)
		if correct := !refused(t, err) && reply.Outcome == Correct; correct != (len(g.Found()) == 1) {
			t.Fatalf("%+v, %v, but found %v", reply, err, g.Found())
		}
	})
}

func FuzzTextForms(f *testing.F) {
	f.Add("cat/ore/wed words=2 min-length=2 fold-accents every-copy A0-A2")
	f.Add(`cat/oxe/wqd A0-A2 A0-C0 "On the farm"`)
	f.Add(`CAT/OXE/W.D v2 language=en capitals A0-A2 "Farm" "Cat" "It purrs"`)
	d := NewDictionary("", "cat", "cow")
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := ParseGame(text, d); !refused(t, err) {
			if again, err := ParseGame(g.Text(), d); again.Text() != g.Text() {
				t.Fatalf("game %+q pasted back as %+q, %v", g.Text(), again.Text(), err)
			}
		}
		if p, err := ParsePuzzle(text); !refused(t, err) {
			if again, err := ParsePuzzle(p.Text()); again.Text() != p.Text() {
				t.Fatalf("puzzle %+q pasted back as %+q, %v", p.Text(), again.Text(), err)
			}
		}
	})
}
