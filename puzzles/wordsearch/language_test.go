package wordsearch

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestBoardsInManyLanguages(t *testing.T) {
	in, fold := Language, FoldAccents()
	for _, c := range []struct {
		board, words string
		options      []Option
		want         string
	}{
		{"KEDİ/KAPI", "kedi kapı", []Option{in("tr")}, "[kapı B0 E kedi A0 E] []"},
		{"KEDİ/KAPI", "KEDİ KAPI", nil, "[kapı B0 E kedi A0 E] []"},
		{"KAPI", "kapi kapı", []Option{in("tr-TR"), fold}, "[kapı A0 E] [Not found: kapi]"},
		{"KAPI", "kapi kapı", nil, "[kapi A0 E] [Not found: kapı]"},
		{"ANO/ÑXX", "año", []Option{in("es"), fold}, "[] [Not found: año]"},
		{"AÑO/MAS", "año más", []Option{fold, in("es-MX")}, "[año A0 E mas B0 E] []"},
		{"ANO", "año", []Option{fold}, "[ano A0 E] []"},
		{"МОЙ/ЕЛЬ", "мой мои ёль", []Option{in("ru"), fold}, "[ель B0 E мой A0 E] [Not found: мои]"},
		{"SCHOEN", "schön", []Option{in("de"), fold}, "[schoen A0 E] []"},
		{"VIÊT", "việt viet", []Option{in("vi"), fold}, "[viêt A0 E] [Not found: viet]"},
		{"COEUR", "cœur", []Option{fold}, "[coeur A0 E] []"},
		{"CŒUR", "coeur", []Option{fold}, "[coeur A0 E] []"},
		{"שלום", "שָׁלוֹם", []Option{fold}, "[שלום A0 E] []"},
		{"שלומ", "שלום", []Option{in("he")}, "[שלום A0 E] []"},
		{"كتاب", "كِتَاب", []Option{fold}, "[كتاب A0 E] []"},
		{"R IJ S T/IJ S X X", "rijst ijs", nil, "[rijst A0 E] [Left out as too short (under 3 letters): ijs]"},
		{"RIJST/KAAS", "rijst kaas", []Option{in("nl")}, "[kaas B0 E rijst A0 E] []"},
		{"RĲST", "rijst", nil, "[rijst A0 E] []"},
		{"사과가/바나나", "사과 바나나", nil, "[바나나 B0 E 사과 A0 E] []"},
		{"사과가/바나나", "사과 바나나", []Option{MinLength(3)}, "[바나나 B0 E] [Left out as too short (under 3 letters): 사과]"},
		{"sun/xox", "sun ox", nil, "[sun A0 E] [Left out as too short (under 3 letters): ox]"},
		{"cat-/-o--/--w-", "cat cow", nil, "[cat A0 E cow A0 SE] []"},
		{"cat./.o../..w.", "cat cow", nil, "[cat A0 E cow A0 SE] []"},
		{"c a t -\n- - - -\no - - -\nw - - -", "cat cow", nil, "[cat A0 E] [Not found: cow]"},
		{"cat/---/oxx/wxx", "cat cow", nil, "[cat A0 E] [Not found: cow]"},
		{"ca.t", "cat", nil, "[] [Not found: cat]"},
	} {
		b, err := ParseBoard(c.board)
		if err != nil {
			t.Errorf("%s: %v", c.board, err)
			continue
		}
		d := NewDictionary("", strings.Fields(c.words)...)
		s := b.Solve(d, c.options...)
		if got := fmt.Sprint(s.Words, s.Notes()); got != c.want {
			t.Errorf("%s on %s: got %s, want %s", c.words, c.board, got, c.want)
		}
		g := NewGame(b, d, c.options...)
		for _, p := range s.Words {
			testenv.Must(g.Guess(squareName(p.Row, p.Column) + " " + s.typed(p.Word)))
		}
		if again, err := ParseGame(g.Text(), d); err != nil || !g.Won() || !slices.Equal(again.Found(), s.Words) {
			t.Errorf("the game %s pasted back as %s, %v", g.Text(), again.Text(), err)
		}
	}
}

func TestAHoleIsNoPunctuation(t *testing.T) {
	long := NewDictionary("", append(English().Words(), "u.s", "it's")...)
	if found := testenv.Must(ParseBoard("u.s/its")).Solve(long).Distinct(); !slices.Equal(found, []string{"its"}) {
		t.Errorf("found %q", found)
	}
}

func TestMadeBoardsInManyLanguages(t *testing.T) {
	for _, c := range []struct {
		word    string
		options []Option
		want    string // the squares of the word
		note    string
	}{
		{"año", []Option{FoldAccents(), Language("es")}, "a ñ o", ""},
		{"año", []Option{FoldAccents()}, "a n o", "with the language es it would be año"},
		{"cœur", []Option{FoldAccents()}, "c o e u r", ""},
		{"ﬁsh", nil, "f i s h", ""},
		{"שָׁלוֹם", []Option{FoldAccents()}, "ש ל ו ם", ""},
		{"שלום", []Option{Language("he")}, "ש ל ו מ", ""},
		{"ijsbeer", []Option{Language("nl"), Capitals()}, "IJ S B E E R", ""},
		{"KAPIcı", []Option{Language("tr")}, "k a p ı c ı", ""},
		{"kedi", []Option{Language("tr"), Capitals()}, "K E D İ", ""},
		{"Straße", []Option{Capitals()}, "S T R A ẞ E", ""},
		{"사과", nil, "사 과", ""},
	} {
		p := testenv.Must(Make([]string{c.word}, c.options...))
		var squares []string
		for i := range p.Key[0].Length {
			squares = append(squares, p.Board.Letter(p.Key[0].Square(i)))
		}
		notes := strings.Join(p.Notes, "")
		if got := strings.Join(squares, " "); got != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s lies as %s, noting %q; want %s", c.word, got, notes, c.want)
		}
		for _, b := range []*Board{p.Board, testenv.Must(ParseBoard(p.Board.String()))} {
			if found := b.Solve(NewDictionary("", c.word), c.options...).Words; len(found) != 1 || found[0].text() != p.Key[0].text() {
				t.Errorf("%s is at %v, and not only at %v, on\n%v", c.word, found, p.Key, b)
			}
		}
	}
}

func TestForwardsIsRightToLeftInHebrewAndArabic(t *testing.T) {
	for word, want := range map[string]bool{"שלום": true, "كتاب": true, "book": false} {
		made := testenv.Must(Make([]string{word}, Directions(E))).Board
		if made.RightToLeft() != want || testenv.Must(ParseBoard(made.String())).RightToLeft() != want {
			t.Errorf("%s: want right to left to be %t", word, want)
		}
		if testenv.Must(Make([]string{word}, Directions(W, S))).Board.RightToLeft() {
			t.Errorf("%s, asked for as W, would be turned round twice", word)
		}
	}
}

func TestABadLanguageIsNamed(t *testing.T) {
	_, err := Make([]string{"cat"}, Language("Turkish"))
	if name := English().With(Language("Turkish")).Name(); err == nil || !strings.Contains(name, "language not understood") {
		t.Errorf("got %v, and the name %s", err, name)
	}
}

// The alphabets are small, so that words abound, and have letters whose codes collide.
func TestIndexedSearchEqualsThePlainOneInAnyAlphabet(t *testing.T) {
	random, total := rand.New(rand.NewPCG(5, 6)), 0
	for trial := range 300 {
		alphabet := strings.Split([]string{"ab.é", "аябa", "猫犬1z.", "aÁb"}[trial%4], "")
		draw := func(n int) (letters []string) {
			for range n {
				letters = append(letters, alphabet[random.IntN(len(alphabet))])
			}
			return letters
		}
		var words []string
		for range 1 + random.IntN(60) {
			words = append(words, strings.Join(draw(1+random.IntN(7)), ""))
		}
		d := NewDictionary("", words...).With(MinLength(3 + random.IntN(2)))
		if trial%3 == 0 {
			d = d.With(FoldAccents())
		}
		b := &Board{rows: 1 + random.IntN(9), columns: 1 + random.IntN(9)}
		b.letters = draw(b.rows * b.columns)
		want := b.search(d)
		slices.SortFunc(want, comparePlacements)
		d.alphabetise(want)
		if got := b.Solve(d).Words; !slices.Equal(got, want) {
			t.Fatalf("%q on %s:\ngot  %v\nwant %v", words, b.Text(), got, want)
		}
		total += len(want)
	}
	if total < 1000 {
		t.Errorf("only %d words were compared", total)
	}
}

func TestNothingIsCountedOnABoardThatFailed(t *testing.T) {
	board, _ := NewBoardOfSize(1, 0, 10)
	counter, _ := NewCounter(&Dictionary{}).OfSize(0, 10)
	for name, search := range map[string]func(){
		"Solve":       func() { board.Solve(nil) },
		"Count":       func() { counter.Count(1) },
		"Each":        func() { counter.Each(1, func(Placement) {}) },
		"CountStream": func() { counter.CountStream(1, make([]int32, 1)) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if cause := fmt.Sprint(recover()); !strings.Contains(cause, "check the error") {
					t.Errorf("got %s", cause)
				}
			}()
			search()
		})
	}
}
