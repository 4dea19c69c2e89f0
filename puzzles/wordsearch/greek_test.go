package wordsearch

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/testenv"
)

func TestGreekCapitalsHaveNoAccents(t *testing.T) {
	words := strings.Fields("γάτα ζώο νερό όχι προϊόν ώρα")
	d, moved := NewDictionary("", words...), 0
	const seeds = 60
	for seed := range seeds {
		p := testenv.Must(Make(words, Seed(seed), Capitals()))
		if text := p.Board.Text(); strings.Trim(text, "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ/") != "" || !strings.Contains(p.String(), "προϊόν") {
			t.Fatalf("seed %d gives\n%v", seed, p)
		}
		again := testenv.Must(ParsePuzzle(p.Text()))
		for _, b := range []*Board{p.Board, again.Board, testenv.Must(ParseBoard(p.Board.String()))} {
			if diff := cmp.Diff(p.Key, b.Solve(d).Words) + cmp.Diff(p.Key, again.Key); diff != "" {
				t.Fatalf("seed %d: the key is not what the board holds: %s", seed, diff)
			}
		}
		small := testenv.Must(Make(words, Seed(seed)))
		if strings.ToUpper(withoutGreekAccents(small.Board.Text())) != p.Board.Text() {
			moved++
		}
	}
	if moved == 0 || moved > seeds/2 {
		t.Errorf("%d of %d seeds give another board in capitals; want only the few that would spell a word twice", moved, seeds)
	}
}

func TestGreekCapitalsMergeWordsThatDifferInAccent(t *testing.T) {
	p := testenv.Must(Make([]string{"πότε", "ποτέ"}, Capitals()))
	if len(p.Key) != 1 || !strings.Contains(strings.Join(p.Notes, ""), "have the same letters") {
		t.Errorf("got the key %v and the notes %q", p.Key, p.Notes)
	}
}

func TestGreekCapitalsInGamesAndStoredForms(t *testing.T) {
	d := NewDictionary("", "γάτα", "φως")
	g := NewGame(testenv.Must(ParseBoard("ΓΑΤΑ/ΦΩΣΞ")), d)
	if reply := testenv.Must(g.Guess("a0 γάτα")); reply.Outcome != Correct || len(testenv.Must(ParseGame(g.Text(), d)).Found()) != 1 {
		t.Errorf("the guess got %q, and the game is %s", reply, g.Text())
	}
	if _, err := ParseGame("ΓΑΤΑ/ΦΩΣΞ words=1 B0-B2", d); err != nil {
		t.Errorf("a game that did not fold accents: %v", err)
	}
	const accented = `ΠΌΤΕ/ΠΟΤΈ v2 capitals B0-B3 A0-A3 "" "ποτέ" "" "πότε" ""`
	if got := testenv.Must(ParsePuzzle(accented)).Text(); got != accented {
		t.Errorf("a puzzle with accents on its capitals came back as %s", got)
	}
}
