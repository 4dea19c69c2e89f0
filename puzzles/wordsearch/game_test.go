package wordsearch

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestSpellingsOfOneGuess(t *testing.T) {
	for _, guess := range []string{"d 3 den", "D3 DEN", "d3, den", " d,3,Den. ", "d3den", "D\t3\tden\r", "(d, 3) den"} {
		if reply, err := NewGame(NewBoard(63), nil).Guess(guess); err != nil || reply != (Reply{Correct, "den"}) {
			t.Errorf("%q gave %+v, %v", guess, reply, err)
		}
	}
}

func TestOnlyACorrectGuessChangesTheGame(t *testing.T) {
	g := NewGame(NewBoard(63), nil)
	testenv.Must(g.Guess("d3 den"))
	before := g.Text()
	for guess, want := range map[string]Outcome{"d3 den": Repeated, "a7 fits": NotOnBoard, "d4 den": NotOnBoard, "a0 rwv": NotAWord,
		"a8 it": TooShort} {
		if reply, err := g.Guess(guess); err != nil || reply.Outcome != want {
			t.Errorf("%q gave %+v, %v, want outcome %d", guess, reply, err, want)
		}
	}
	for guess, want := range map[string]error{
		"": ErrMalformed, "den": ErrMalformed, "d3": ErrMalformed, "3 d den": ErrMalformed, "d -3 den": ErrMalformed,
		"k3 den": ErrIllegal, "d10 den": ErrIllegal, "aa0 den": ErrIllegal,
	} {
		if _, err := g.Guess(guess); !errors.Is(err, want) || errors.Is(err, ErrMalformed) == errors.Is(err, ErrIllegal) {
			t.Errorf("%q gave %v, want only %v", guess, err, want)
		}
	}
	if _, err := g.GuessLine(0, 0, 1, 2); !errors.Is(err, ErrIllegal) {
		t.Errorf("a knight's move gave %v", err)
	}
	if g.Text() != before {
		t.Errorf("the game changed from %s to %s", before, g.Text())
	}
}

func TestEveryCopyMakesAnyBoardWinnable(t *testing.T) {
	for seed := range 60 {
		board := NewBoard(seed)
		solution, strict, every := board.Solve(nil), NewGame(board, nil), NewGame(board, nil, EveryCopy())
		for _, p := range solution.Words {
			testenv.Must(strict.Guess(squareName(p.Row, p.Column) + p.Word))
			testenv.Must(every.Guess(squareName(p.Row, p.Column) + p.Word))
		}
		if !every.Won() || len(strict.Found()) != len(solution.Distinct()) {
			t.Errorf("seed %d: left %v with EveryCopy, and found %d of %d distinct without",
				seed, every.Remaining(), len(strict.Found()), len(solution.Distinct()))
		}
		if _, err := every.Guess("a0 cat"); !errors.Is(err, ErrIllegal) {
			t.Errorf("a guess after the win gave %v", err)
		}
	}
}

func TestGameTextPastesBack(t *testing.T) {
	d := NewDictionary("mots", "été", "eau")
	g := NewGame(testenv.Must(ParseBoard("ete/axx/uxx")), d, FoldAccents(), EveryCopy(), MinLength(2))
	testenv.Must(g.Guess("a2 ÉTÉ"))
	testenv.Must(g.GuessLine(0, 0, 2, 0))
	const want = "ete/axx/uxx words=3 min-length=2 fold-accents every-copy A0-C0 A2-A0"
	again := testenv.Must(ParseGame(want, d))
	if g.Text() != want || again.Text() != want || !slices.Equal(again.Remaining(), g.Remaining()) {
		t.Errorf("got %q and %q, want %q", g.Text(), again.Text(), want)
	}
	if _, err := ParseGame(want, nil); err == nil || !strings.Contains(err.Error(), "another dictionary") {
		t.Errorf("with the wrong dictionary: %v", err)
	}
}

func TestOtherAlphabets(t *testing.T) {
	for _, c := range []struct{ board, word, want string }{
		{"КОТ/ёжя", "кот", "кот A0 E"},
		{"ΟΔΟΣ", "οδος", "οδος A0 E"},
		{"STRASSE", "straße", "straße A0 E"},
		{"e\u0301te\u0301s", "étés", "étés A0 E"},
		{"ら/く/さ", "さくら", "さくら C0 N"},
		{"कि ता ब", "किताब", "किताब A0 E"},
	} {
		if got := testenv.Must(ParseBoard(c.board)).Solve(NewDictionary("", c.word)).Words; len(got) != 1 || got[0].String() != c.want {
			t.Errorf("%s on %s: got %v, want %s", c.word, c.board, got, c.want)
		}
	}
	got := testenv.Must(ParseBoard("étés")).Solve(NewDictionary("", "etes"))
	if len(got.Words) != 0 || !slices.Equal(got.Missing, []string{"etes"}) {
		t.Errorf("accents were folded unasked: %v", got)
	}
}

func TestRowsPastZ(t *testing.T) {
	g := NewGame(testenv.Must(ParseBoard(strings.Repeat("xxx/", 27)+"cat")), NewDictionary("", "cat"))
	if reply, err := g.Guess("ab 0 cat"); reply.Outcome != Correct || RowLabel(701)+RowLabel(702) != "ZZAAA" {
		t.Errorf("got %+v, %v, and the labels %s, %s", reply, err, RowLabel(701), RowLabel(702))
	}
}

func TestZeroValuesAreEmpty(t *testing.T) {
	for _, g := range []*Game{nil, {}, NewGame(nil, nil), NewGame(&Board{}, &Dictionary{})} {
		_, err := g.Guess("a0 cat")
		if err == nil || g.Text() != "" || len(g.Remaining()) != 0 || PlayContext(t.Context(), &script{}, g) == nil {
			t.Errorf("%#v is not empty", g)
		}
	}
	if new(Counter).Count(63)+NewCounter(&Dictionary{}).Count(63) != 0 {
		t.Error("an empty counter found words")
	}
}
