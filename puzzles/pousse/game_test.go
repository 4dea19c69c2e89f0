package pousse

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func readCSV(t testing.TB, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s has %d rows: %v", name, len(rows), err)
	}
	return rows[1:]
}

func atoi(t testing.TB, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func parse(t testing.TB, text string) *Game {
	t.Helper()
	g, err := ParseGame(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestReferenceGames(t *testing.T) {
	for _, row := range readCSV(t, "pousse-games.csv") {
		name, before, after, want := row[0], row[3], row[4], row[5]
		g := parse(t, row[1]+" "+row[2])
		outcome := map[Reason]string{
			"":           "ongoing",
			ByStraights:  g.Winner().String() + "_wins_straight",
			ByRepetition: g.Winner().String() + "_wins_" + g.Winner().Opponent().String() + "_repeated",
		}[g.Reason()]
		if g.Board() != after || outcome != want {
			t.Errorf("%s: got %s %s, want %s %s", name, g.Board(), outcome, after, want)
		}
		if err := g.Undo(); err != nil || g.Board() != before || g.Over() {
			t.Errorf("%s: undo gave %s, %v; want %s", name, g.Board(), err, before)
		}
	}
}

// perft counts move sequences in the reference file's columns, from "sequences" on.
func perft(g *Game, moves []Move, depth int, counts *[6]int) {
	for _, move := range moves {
		g.push(move)
		switch {
		case depth > 1 && !g.Over():
			perft(g, moves, depth-1, counts)
		case depth == 1:
			counts[0]++
			switch g.reason {
			case ByStraights:
				counts[2+g.winner-X]++
			case ByRepetition:
				counts[4+g.winner.Opponent()-X]++
			default:
				counts[1]++
			}
		}
		g.undo()
	}
}

// perftBySymmetry plays only the first moves from the left, down to the middle. Turning the board gives the others.
func perftBySymmetry(t *testing.T, g *Game, depth int) (counts [6]int) {
	for row := 1; 2*row-1 <= g.Size(); row++ {
		alike := 8
		if 2*row-1 == g.Size() {
			alike = 4
		}
		var after [6]int
		perft(parse(t, fmt.Sprintf("%d L%d", g.Size(), row)), g.LegalMoves(), depth-1, &after)
		for i, count := range after {
			counts[i] += alike * count
		}
	}
	return counts
}

func TestMoveCounts(t *testing.T) {
	for _, row := range readCSV(t, "pousse-perft.csv") {
		t.Run(row[0]+"x"+row[0]+"/"+row[1], func(t *testing.T) {
			var got, want [6]int
			for i := range want {
				want[i] = atoi(t, row[2+i])
			}
			if want[0] > 3_000_000 {
				testenv.Long(t)
			}
			g := NewGame(atoi(t, row[0]))
			if want[0] > 100_000_000 {
				got = perftBySymmetry(t, g, atoi(t, row[1]))
			} else {
				perft(g, g.LegalMoves(), atoi(t, row[1]), &got)
			}
			if got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestGameEqualsThePlainArrayAndUndoes(t *testing.T) {
	for size := MinSize; size <= MaxSize; size++ {
		whole, g, plain := randomGames(t, size, 3).Game(0), NewGame(size), newPlainGame(size)
		var boards []string
		for _, move := range whole.Moves() {
			boards = append(boards, g.Board())
			if err := g.Push(move); err != nil {
				t.Fatal(err)
			}
			plain.push(move)
			for square, want := range plain.squares {
				if g.At(square/size, square%size) != want || g.Winner() != plain.outcome.Winner {
					t.Fatalf("%s differs from the plain array %v", g.Text(), plain.squares)
				}
			}
		}
		if middle := len(boards) / 2; whole.After(middle).Board() != boards[middle] || !whole.Over() {
			t.Errorf("%s: After(%d) is wrong, or changed the game", whole.Text(), middle)
		}
		for _, want := range slices.Backward(boards) {
			if err := g.Undo(); err != nil || g.Board() != want || g.Over() {
				t.Fatalf("%s: undo gave %s, %v; want %s", whole.Text(), g.Board(), err, want)
			}
		}
		if g.board != NewGame(size).board || len(g.made) > 0 || !errors.Is(g.Undo(), ErrIllegal) {
			t.Errorf("undoing all of %s leaves a trace", whole.Text())
		}
	}
}

func TestAClashOfHashesDecidesNothing(t *testing.T) {
	g := parse(t, "4 L1 T2")
	g.made[parse(t, "4 L1 T2 L3").board.key(0)]++
	if err := g.Play("L3"); err != nil || g.Over() {
		t.Errorf("got %v, %s", err, g.Status())
	}
}

func TestRefusedMovesChangeNothing(t *testing.T) {
	for _, c := range []struct {
		game, moves string
		kind        error
		cause       string
	}{
		{"4 L1", "Z1", ErrMalformed, `"Z1"`},
		{"4 L1", "", ErrMalformed, `""`},
		{"4 L1", "L-1", ErrMalformed, `"L-1"`},
		{"4 L1", "L0", ErrIllegal, "from 1 to 4"},
		{"4 L1", "T1 T2 T5", ErrIllegal, "move 3 of 3"},
		{"4 L1", "T1 nonsense", ErrMalformed, "move 2 of 2"},
		{"3 L1 L2 L1 L2", "L1 L2", ErrIllegal, "X has won"},
		{"3 L1 L2 L1 L2 L1", "L3", ErrIllegal, "the game is over"},
	} {
		g := parse(t, c.game)
		err := g.Play(c.moves)
		if !errors.Is(err, c.kind) || errors.Is(err, ErrMalformed) == errors.Is(err, ErrIllegal) ||
			!strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s, then %q: got %v, want %v and %s", c.game, c.moves, err, c.kind, c.cause)
		}
		if !reflect.DeepEqual(g, parse(t, c.game)) {
			t.Errorf("%s, then %q: the game changed to %s", c.game, c.moves, g.Text())
		}
	}
}

func TestLastPush(t *testing.T) {
	for text, want := range map[string]Push{
		"4 L1 R1 L1":    {Move{Left, 1}, X, []Square{{0, 0}, {0, 1}}, Empty},
		"3 B2 B2 B2 B2": {Move{Bottom, 2}, O, []Square{{2, 1}, {1, 1}, {0, 1}}, X},
	} {
		if got, ok := parse(t, text).LastPush(); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestUnusableGamesSayWhy(t *testing.T) {
	for _, g := range []*Game{nil, {}, NewGame(-1), NewGame(2), NewGame(21), NewGame(1 << 40)} {
		_, chosen := Random{}.Choose(t.Context(), g)
		for _, err := range []error{g.Play("L1"), g.Push(Move{Left, 1}), g.Undo(), chosen} {
			if err == nil || err.Error() != g.Err().Error() {
				t.Errorf("got %v, want %v", err, g.Err())
			}
		}
		_, moved := g.LastPush()
		if moved || g.Over() || g.At(0, 0) != Empty || g.After(1).Board() != "" || len(g.LegalMoves())+len(g.Straights()) > 0 ||
			g.String() != g.Err().Error()+"\n" {
			t.Errorf("%v: it has squares", g.Err())
		}
	}
}
