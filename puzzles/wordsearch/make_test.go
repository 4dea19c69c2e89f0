package wordsearch

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/wordsearch/internal/wordlist"
)

// wantSound checks a puzzle by solving it: each word lies where the key says, and elsewhere only if a note says so.
func wantSound(t *testing.T, p *Puzzle, words []string, directions []Direction) {
	t.Helper()
	d := NewDictionary("", words...).With(MinLength(2))
	if !slices.Equal(wordsOf(p.Key), slices.SortedFunc(slices.Values(d.Words()), d.compareWords)) {
		t.Fatalf("the key is %v, want %q", p.Key, d.Words())
	}
	found := p.Board.Solve(d).Words
	for _, key := range p.Key {
		if !slices.Contains(found, key) || !slices.Contains(directions, key.Direction) {
			t.Fatalf("%v is not on the board, or runs the wrong way:\n%v", key, p)
		}
		noted := slices.ContainsFunc(p.Notes, func(note string) bool { return strings.HasPrefix(note, key.Word+" ") })
		if i := slices.IndexFunc(found, func(q Placement) bool { return q.Word == key.Word && !key.covers(q) }); i >= 0 && !noted {
			t.Fatalf("%v is also at %v:\n%v", key, found[i], p)
		}
	}
}

func TestMadePuzzlesAreSound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	english := slices.DeleteFunc(English().Words(), func(word string) bool { return len(word) < 2 || len(word) > 9 })
	for seed := range 60 {
		words := []string{"level", "evil", "live", "cat", "catalog", "an"}[:random.IntN(7)]
		for range 1 + random.IntN(12) {
			words = append(words, english[random.IntN(len(english))])
		}
		directions := AllDirections()
		random.Shuffle(8, func(i, j int) { directions[i], directions[j] = directions[j], directions[i] })
		directions = directions[:1+random.IntN(8)]
		p, err := Make(words, Seed(seed), Directions(directions...), Size(15, 17))
		if err != nil {
			t.Fatalf("%q in %v: %v", words, directions, err)
		}
		wantSound(t, p, words, directions)
		if again := testenv.Must(ParsePuzzle(p.Text())); again.Text() != p.Text() || !slices.Equal(again.Key, p.Key) {
			t.Fatalf("%s pasted back as %s", p.Text(), again.Text())
		}
	}
}

func TestLongListNeedsNoSpareRoom(t *testing.T) {
	var words []string
	for i, word := range English().Words() {
		if i%130 == 0 && len(word) > 2 {
			words = append(words, word)
		}
	}
	wantSound(t, testenv.Must(Make(words, Size(90, 90))), words, AllDirections())
}

func TestNestedWordsAreHiddenOnceOrNoted(t *testing.T) {
	if p := testenv.Must(Make([]string{"cat", "catalog", "noon"})); len(p.Notes) != 0 || !p.Key[1].covers(p.Key[0]) {
		t.Errorf("cat should lie inside catalog: %v, %q", p.Key, p.Notes)
	}
	p := testenv.Must(Make([]string{"sun", "sunset", "sunny"}))
	if len(p.Notes) != 1 || !strings.HasPrefix(p.Notes[0], "sun can also be read inside sunset and sunny") {
		t.Errorf("got the notes %q", p.Notes)
	}
}

func TestFillerSpellsNoObscenity(t *testing.T) {
	unsuitable := NewDictionary("", wordlist.Unsuitable()...)
	if len(testenv.Must(NewBoardOfSize(1, 80, 80)).Solve(unsuitable).Words) == 0 {
		t.Fatal("the board is too small to show anything")
	}
	if found := testenv.Must(Make([]string{"otter"}, Size(80, 80))).Board.Solve(unsuitable).Words; len(found) > 0 {
		t.Errorf("the filler spells %v", found)
	}
	if _, err := Make([]string{"class", "grape", "title"}); err != nil {
		t.Errorf("harmless words were refused: %v", err)
	}
}

func TestFillerUsesTheWordsAlphabet(t *testing.T) {
	words := []string{"кошка", "собака", "ёжик"}
	p := testenv.Must(Make(words))
	wantSound(t, p, words, AllDirections())
	if strings.ContainsAny(p.Board.Text(), latin) {
		t.Errorf("Latin filler gives the words away:\n%v", p)
	}
}

func TestTightBoardIsFilled(t *testing.T) {
	words := []string{"apple", "lemon", "mango", "peach", "grape"}
	wantSound(t, testenv.Must(Make(words, Size(5, 5), Directions(E))), words, []Direction{E})
}

func TestMakeIgnoresOrderAndCase(t *testing.T) {
	a, b := testenv.Must(Make([]string{"otter", "Sea lion", "heron"})),
		testenv.Must(Make([]string{"HERON", "otter", "sea-lion", "otter", " "}))
	if other := testenv.Must(Make([]string{"otter", "sealion", "heron"}, Seed(1))); a.Text() != b.Text() || a.Text() == other.Text() {
		t.Errorf("got %s, then %s, and with another seed %s", a.Text(), b.Text(), other.Text())
	}
}

func TestMakeNamesWhatItCannotDo(t *testing.T) {
	for _, c := range []struct {
		words   string
		options []Option
		cause   string
	}{
		{"giraffe cat elephant", []Option{Size(5, 5)}, "no room for elephant, giraffe:"},
		{"cat dog emu", []Option{Size(2, 3)}, "no room for emu:"},
		{"cat a", nil, `"a" is too short`},
		{"c+t", nil, "not a letter"},
		{"", nil, "empty"},
		{"cat", []Option{Directions()}, "at least one direction"},
		{"cat", []Option{Size(0, 5)}, "1,000×1,000"},
	} {
		if _, err := Make(strings.Fields(c.words), c.options...); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q gave %v, want %q", c.words, err, c.cause)
		}
	}
}
