package pousse

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestGamesAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{
		"12x12 L1 T10 B3",
		"12\nL1\nT10\nB3\n",
		"\ufeff12\r\nl1\r\n\r\nt10 \r\nb3",
		"12×12: L 1, T 10, B 3",
		`12X12 ["L1","T10","B3"]`,
		fmt.Sprint(12, []Move{{Left, 1}, {Top, 10}, {Bottom, 3}}),
	} {
		if got := parse(t, text).Text(); got != "12x12 L1 T10 B3" {
			t.Errorf("%q reads as %s", text, got)
		}
	}
}

func TestBadGamesAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		" \n":                             "it is empty",
		"L1 T1":                           "start with the size",
		"4x5 L1":                          "square board",
		"2":                               "limits, 3 to 20",
		"1000000000 L1":                   "limits, 3 to 20",
		"4 L1 T":                          `move 2 of 2: malformed move "T"`,
		"4 " + strings.Repeat("z", 10000): `"zzzzzzzzzzzzzzzzzzzzzzzz…"`,
	} {
		if _, err := ParseGame(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q: got %v, want %s", text, err, cause)
		}
	}
}

func TestTextPastesBack(t *testing.T) {
	for size := MinSize; size <= MaxSize; size++ {
		if g := randomGames(t, size, 5).Game(0); !reflect.DeepEqual(parse(t, g.Text()), g) {
			t.Errorf("%s reads back as another game", g.Text())
		}
	}
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"L1", " t 20 ", "B", "R+1", "L99999999999", "\xff1", "ɐ1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		move, err := ParseMove(text)
		if err != nil {
			if !errors.Is(err, ErrMalformed) || strings.Contains(err.Error(), "\n") {
				t.Fatalf("got %q", err)
			}
			return
		}
		if again, err := ParseMove(move.String()); err != nil || again != move {
			t.Fatalf("%v reads back as %v, %v", move, again, err)
		}
	})
}

func FuzzParseGame(f *testing.F) {
	for _, text := range []string{"4x4 L1 T1", "3\nL1\nL1\nL1\nL1\nL1\nL1", "20×20 b 20,r20", "x", "-4", "3 R2 B1 B1 L3 T2 R2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := ParseGame(text)
		if err != nil {
			if g != nil || strings.Contains(err.Error(), "\n") {
				t.Fatalf("got %v and %q", g, err)
			}
			return
		}
		if again := parse(t, g.Text()); again.String() != g.String() || again.Text() != g.Text() {
			t.Fatalf("%s reads back as %s", g.Text(), again.Text())
		}
	})
}
